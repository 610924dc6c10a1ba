use crate::*;

/// Runs the `console` blocks outside the guides. With `TRYCMD=overwrite` it updates them.
#[test]
fn the_examples_in_the_docs_are_true() {
    // The examples' paths start at the root. No other test depends on the working folder.
    std::env::set_current_dir(root()).unwrap();
    let cases = trycmd::TestCases::new();
    cases.register_bin("bubble-cli", PathBuf::from(env!("CARGO_BIN_EXE_bubble-cli")));
    let pages = std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    for page in pages.filter(|page| !page.to_string_lossy().contains("guide-")) {
        cases.case(page);
    }
    cases.case("README.md").run();
}

#[test]
fn the_readme_quotes_the_report_in_the_students_guide() {
    let [readme, guide] = ["README.md", "docs/guide-students.md"]
        .map(|path| std::fs::read_to_string(root().join(path)).unwrap());
    let quote = readme.split("```").find_map(|block| block.strip_prefix("text\n")).unwrap();
    assert!(quote.split("...\n").all(|part| guide.contains(part)), "{quote}");
}

/// Follows a guide in a temporary folder: runs each command, and makes each edit.
/// Returns the last command's output.
#[cfg(unix)]
fn follow_guide(path: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(root().join("testdata"), folder.path().join("testdata")).unwrap();
    let guide = std::fs::read_to_string(root().join(path)).unwrap();
    let mut last_output = String::new();
    for block in guide.split("```") {
        if let Some(diff) = block.strip_prefix("diff\n--- ") {
            let lines: Vec<&str> = diff.lines().collect();
            let path = folder.path().join(lines[0]);
            let mut text = std::fs::read_to_string(&path).unwrap();
            for pair in lines[1..].chunks(2) {
                let (old, new) = (&pair[0][1..], &pair[1][1..]);
                assert!(text.contains(old), "{old}");
                let new =
                    if pair[0].starts_with('-') { new.into() } else { format!("{old}\n{new}") };
                text = text.replace(old, &new);
            }
            std::fs::write(path, text).unwrap();
        }
        for example in block.strip_prefix("console").unwrap_or("").split("\n$ ").skip(1) {
            let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
            let script = format!("exec 2>&1; {}", line.replace("bubble-cli", "\"$0\""));
            let mut shell = Command::new("sh");
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_bubble-cli")]).current_dir(&folder);
            last_output = finish(&mut shell, "").out;
            // A line of three dots stands for any lines.
            if expected.contains("...\n") {
                let has = |part: &str| last_output.contains(part.trim_end());
                assert!(expected.split("...\n").all(has), "{line}\n{last_output}");
            } else {
                assert_eq!(last_output.trim_end(), expected.trim_end(), "{line}");
            }
        }
    }
    last_output
}

#[test]
#[cfg(unix)]
#[ignore = "needs Python"]
fn the_students_guide_leads_to_an_accepted_solution() {
    assert!(follow_guide("docs/guide-students.md").ends_with("answers are right\n"));
}

#[test]
#[cfg(unix)]
fn the_game_developers_guide_leads_to_exported_levels() {
    assert!(follow_guide("docs/guide-games.md").starts_with("LIMIT "));
}

#[test]
#[cfg(unix)]
fn the_guide_for_a_new_game_leads_to_levels_on_target() {
    assert_eq!(follow_guide("docs/guide-new-game.md").matches(" on target ").count(), 4);
}

#[test]
fn the_readmes_picture_is_what_render_draws() {
    let drawn = run(&["render", "testdata/picture.in", "--format", "svg"], "").out;
    assert_eq!(drawn, std::fs::read_to_string(root().join("docs/picture.svg")).unwrap());
}

#[test]
fn the_readmes_picture_is_a_shot_that_a_player_can_make() {
    let case = std::fs::read_to_string(root().join("testdata/picture.in")).unwrap();
    let mut rows: Vec<String> = case.lines().skip(1).map(|row| row.replace('E', ".")).collect();
    assert!(case.starts_with("6 9 3 6\n"));
    rows[2].replace_range(5..6, ".");
    let level = format!("12x9 alternating\n{}\n", rows.join("\n"));
    assert_eq!(run(&["validate", "-"], &level).code, 0);
    let shot = &run(&["aim", "-", "--bubble", "a", "--angle", "7", "--json"], &level).objects()[0];
    assert_eq!((shot["cell"].to_string(), &shot["dropped"]), ("[3,6]".into(), &5.into()));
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
