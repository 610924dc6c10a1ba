use crate::*;

/// Runs the `console` blocks. With `TRYCMD=overwrite` it updates them.
#[test]
fn the_examples_in_the_docs_are_true() {
    // The examples' paths start at the root. No other test depends on the working folder.
    std::env::set_current_dir(root()).unwrap();
    let cases = trycmd::TestCases::new();
    cases.register_bin("bubble-cli", PathBuf::from(env!("CARGO_BIN_EXE_bubble-cli")));
    cases.case("README.md").case("docs/*.md").run();
}

#[test]
fn the_readmes_picture_is_what_render_draws() {
    let drawn = run(&["render", "testdata/picture.in", "--format", "svg"], "").out;
    assert_eq!(drawn, std::fs::read_to_string(root().join("docs/picture.svg")).unwrap());
}

#[test]
fn each_command_has_help_with_an_example_a_manual_page_and_completions() {
    let completions = run(&["completions", "bash"], "").out;
    for name in &command_names() {
        let help = run(&[name, "--help"], "").out;
        assert!(
            help.lines().last().unwrap().starts_with(&format!("  bubble-cli {name} ")),
            "{help}"
        );
        assert!(run(&["man", name], "").out.contains(&format!(".TH bubble-cli-{name} 1")));
        assert!(completions.contains(&format!(",{name})")), "{name}");
    }
}
