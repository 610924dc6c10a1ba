//! A game's own level files: suggesting their form, reading them and writing them.

mod read;
mod suggest;
mod write;

use bubble_kit::Level;
use bubble_kit::diagnostic::Diagnostic;
use bubble_kit::game_file::{Export, GameFile, Hints, NamedFile, parse_range};
use bubble_kit::import::Imported;
use bubble_kit::level::rules::RULES;
use bubble_kit::read::read_all;
use serde_json::json;

/// Keys and hints from words like `empty=0 flipped`. A layout may stand alone, and `~` is a space.
fn declare(flags: &str) -> (GameFile, Hints) {
    let (mut game, mut hints) = (GameFile::default(), Hints::default());
    for word in flags.split_whitespace() {
        let (flag, value) = word.split_once('=').unwrap_or((word, ""));
        let value = value.replace('~', " ");
        match flag {
            "equal" | "alternating" => game = game.patched(&json!({"layout": flag})),
            "flipped" => game.flipped = Some(true),
            "rows" => game.rows = value.parse().ok(),
            "width" => game.width = value.parse().ok(),
            "columns" => game.text.columns = Some(value),
            "separator" => game.text.separator = Some(value),
            "empty" => hints.empty.push(value),
            "at" => hints.at = Some(value),
            "lines" => hints.lines = parse_range(&value).ok(),
            "shot-limit-from" => hints.shot_limit_from = Some(value),
            _ => {
                let rule = RULES.iter().find(|rule| rule.flags.iter().any(|it| it.name == flag));
                hints.rule_tokens.push((rule.unwrap(), vec![value]));
            }
        }
    }
    (game, hints)
}

/// Files named `a.txt`, `b.txt` and so on.
fn named(files: &[&[u8]]) -> Vec<NamedFile> {
    files
        .iter()
        .zip('a'..)
        .map(|(&bytes, name)| NamedFile::new(format!("{name}.txt"), bytes))
        .collect()
}

fn import_named(files: &[NamedFile], flags: &str) -> Result<Imported, Vec<Diagnostic>> {
    let (declared, hints) = declare(flags);
    let imported = bubble_kit::import::import(files, &declared, &hints);
    let questions = imported.questions.iter().map(|it| it.diagnostic.clone());
    let problems =
        Vec::from_iter(questions.chain(imported.fault().map(|it| it.diagnostic.clone())));
    if problems.is_empty() { Ok(imported) } else { Err(problems) }
}

fn import_all(files: &[&[u8]], flags: &str) -> Result<Imported, Vec<Diagnostic>> {
    import_named(&named(files), flags)
}

fn import(file: &str, flags: &str) -> Result<Imported, Vec<Diagnostic>> {
    import_all(&[file.as_bytes()], flags)
}

/// The boards, with `/` between lines and `|` between levels.
fn boards(levels: &[Level]) -> String {
    levels.iter().map(Level::to_string).collect::<Vec<_>>().join("|").replace('\n', "/")
}

fn export_like(levels: &[Level], files: &[&[u8]], flags: &str) -> Result<Export, String> {
    let game = import_all(files, flags).unwrap().game.ok_or("it is one of our own files")?;
    bubble_kit::game_file::write(&game, &named(files), levels, &[]).map_err(|error| error.message)
}

/// The levels of a pack, given what stands inside its `levels`. They have no pressure unless they set it.
fn levels(pack: &str) -> Vec<Level> {
    let mut file = read_all(format!(r#"{{"version":1,"levels":[{pack}]}}"#).as_bytes());
    assert_eq!(file.fault(), None);
    if !pack.contains("pressure_every") {
        file.pack.levels.iter_mut().for_each(|level| level.rules.pressure_every = 0);
    }
    file.pack.levels
}

/// A game file, given all but its version.
fn game(toml: &str) -> GameFile {
    GameFile::from_toml(format!("version = 1\n{toml}").as_bytes()).unwrap()
}

/// Runs `check` on every case, and fails with all the failures at once.
fn check_all<T>(cases: impl IntoIterator<Item = T>, check: impl Fn(T) -> Result<(), String>) {
    let failures: Vec<_> = cases.into_iter().filter_map(|case| check(case).err()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

fn describe(error: &Diagnostic) -> String {
    format!("{}: {} ({})\n", error.line, error.headline(), error.help.as_deref().unwrap_or(""))
}

fn summary(result: &Result<Imported, Vec<Diagnostic>>) -> String {
    result
        .as_ref()
        .map_or_else(|errors| errors.iter().map(describe).collect(), |it| boards(&it.pack.levels))
}

/// The file gives these boards, and exporting them like it gives the same bytes.
fn reads((file, flags, expected): (&str, &str, &str)) -> Result<(), String> {
    let result = import(file, flags);
    if summary(&result) != expected {
        return Err(format!("{file:?} {flags}\n{}", summary(&result)));
    }
    let Imported { pack, game: Some(_), .. } = result.unwrap() else { return Ok(()) };
    let exported = export_like(&pack.levels, &[file.as_bytes()], flags)?.files.remove(0).bytes;
    (exported == file.as_bytes())
        .then_some(())
        .ok_or(format!("{file:?} became {}", exported.escape_ascii()))
}

/// The file is refused, with all these words among the lines, causes and help of its errors.
fn is_refused((file, flags, words): (&str, &str, &[&str])) -> Result<(), String> {
    let result = import(file, flags);
    let is_right = result.is_err() && words.iter().all(|word| summary(&result).contains(word));
    let start = &file[..file.floor_char_boundary(200)];
    is_right.then_some(()).ok_or(format!("{start:?} {flags} {words:?}\n{}", summary(&result)))
}
