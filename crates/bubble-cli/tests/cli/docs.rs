use crate::*;

/// Runs the `console` blocks of the pages that do, or do not, test a solution, which takes Python.
/// With `TRYCMD=overwrite` it updates them.
fn check_examples(needs_python: bool) {
    // The examples' paths start at the root. No other test depends on the working folder.
    std::env::set_current_dir(root()).unwrap();
    let cases = trycmd::TestCases::new();
    cases.register_bin("bubble-cli", PathBuf::from(env!("CARGO_BIN_EXE_bubble-cli")));
    let pages = std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    for page in pages.chain(["README.md".into()]) {
        if std::fs::read_to_string(&page).unwrap().contains("$ bubble-cli stress") == needs_python {
            cases.case(page);
        }
    }
    cases.run();
}

#[test]
fn the_examples_in_the_docs_are_true() {
    check_examples(false);
}

#[test]
#[ignore = "needs Python"]
fn the_examples_of_stress_in_the_docs_are_true() {
    check_examples(true);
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
