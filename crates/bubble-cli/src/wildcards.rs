//! Expands `*` and `?` in paths, which the shells of Windows leave to each program.

use std::ffi::OsString;

use clap::{Command, ValueHint};
use glob::MatchOptions;

/// Replaces each of the command line's `words` that is a pattern of paths with its matches. Other
/// values, such as the `*` of `--stone *`, stay as they are.
pub fn expand(mut command: Command, words: Vec<OsString>) -> Vec<OsString> {
    command.build();
    let subcommand = words.iter().skip(1).find_map(|word| command.find_subcommand(word));
    let options_without_paths: Vec<OsString> = (subcommand.unwrap_or(&command).get_arguments())
        .filter(|arg| arg.get_action().takes_values() && arg.get_value_hint() == ValueHint::Unknown)
        .filter_map(|arg| Some(format!("--{}", arg.get_long()?).into()))
        .collect();

    let mut expanded = Vec::new();
    let mut may_be_path = false;
    for word in &words {
        match may_be_path.then(|| matches(word)).flatten() {
            Some(paths) => expanded.extend(paths),
            None => expanded.push(word.clone()),
        }
        may_be_path = !options_without_paths.contains(word);
    }
    expanded
}

/// The paths that `word` matches, or `None` if it is not a pattern or matches none.
fn matches(word: &OsString) -> Option<Vec<OsString>> {
    let pattern = word.to_str().filter(|word| word.contains(['*', '?']))?;
    // On Windows, `[` is an ordinary character of a name.
    let pattern = pattern.replace('[', "[[]");
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let paths: Vec<OsString> =
        glob::glob_with(&pattern, options).ok()?.flatten().map(Into::into).collect();
    (!paths.is_empty()).then_some(paths)
}
