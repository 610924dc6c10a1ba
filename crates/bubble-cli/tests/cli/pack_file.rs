//! `design` and `import` never lose the levels of an existing pack.

use std::collections::BTreeSet;
use std::fs;

use crate::*;

const BEFORE: &str = "\u{feff}{\"empty\": [], \"levels\": [\r\n\t{\"id\": 1.50, \"name\": \"Arch\", \"board\": [\"5x2 equal\", \"rr\"]}";
const AFTER: &str = "\r\n], \"version\": 1.0}\r\n";
const DESIGN: [&str; 7] = ["design", "--bot", "casual", "--median", "4", "--levels", "2"];

fn levels(path: &str) -> Vec<Value> {
    let text = fs::read_to_string(path).unwrap();
    let pack: Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap();
    pack["levels"].as_array().unwrap().clone()
}

fn outline(level: &Value) -> String {
    level["board"].to_string().replace(char::is_alphanumeric, "o")
}

#[test]
fn a_pack_with_levels_is_replaced_only_with_force() {
    let (_folder, path) = scratch("pack.json");
    let old = [BEFORE, AFTER].concat();
    for command in [&DESIGN[..], &["import"]] {
        let write =
            |flags: &[&str]| run(&[command, &["-o", &path], flags].concat(), "5x2 equal\ngg");
        fs::write(&path, &old).unwrap();
        write(&[]).assert_fails(2, "has 1 level, which would be lost; pass --append");
        write(&["--force", "--append"]).assert_fails(2, "cannot be used with");
        assert_eq!(fs::read_to_string(&path).unwrap(), old);
        assert_eq!(write(&["--force"]).code, 0);
        assert_ne!(levels(&path)[0]["name"], "Arch");

        for text in ["my notes", BEFORE] {
            fs::write(&path, text).unwrap();
            write(&["--force"]).assert_fails(2, "would be lost");
            write(&["--append"]).assert_fails(2, "would be lost");
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
        run(&[command, &["--append"]].concat(), "").assert_fails(2, "name the file with --output");
    }
}

#[test]
fn appending_changes_no_byte_of_the_pack() {
    let (_folder, path) = scratch("pack.json");
    for (before, after, count) in [(BEFORE, AFTER, 3), ("{\"version\": 1, \"levels\": [", " ]}", 2)]
    {
        fs::write(&path, [before, after].concat()).unwrap();
        assert_eq!(run(&[&DESIGN[..], &["-o", &path, "--append"]].concat(), "").code, 0);
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.starts_with(before) && text.ends_with(after), "{text}");
        assert_eq!(text.replace("\r\n", "").contains('\n'), !before.contains('\r'));
        assert_eq!(levels(&path).len(), count);
    }
}

#[test]
fn the_same_design_command_appends_new_names_and_outlines() {
    let (_folder, path) = scratch("pack.json");
    for _ in 0..4 {
        assert_eq!(run(&[&DESIGN[..], &["-o", &path, "--append"]].concat(), "").code, 0);
    }
    let levels = levels(&path);
    let names: BTreeSet<_> = levels.iter().map(|level| level["name"].to_string()).collect();
    let outlines: BTreeSet<_> = levels.iter().map(outline).collect();
    assert_eq!((levels.len(), names.len(), outlines.len()), (8, 8, 8));
}

#[test]
fn a_field_that_has_no_new_outline_is_an_error() {
    let (_folder, path) = scratch("pack.json");
    let args = "design --bot casual --median 1 --levels 1 --size 2x3 --colours 1 --append -o";
    let args: Vec<&str> = args.split(' ').chain([path.as_str()]).collect();
    // One row of three cells has seven outlines.
    let failure = (0..8).map(|_| run(&args, "")).find(|run| run.code != 0).unwrap();
    failure.assert_fails(1, "the existing levels have every outline");
    let levels = levels(&path);
    assert_eq!(levels.iter().map(outline).collect::<BTreeSet<_>>().len(), levels.len());
}

#[test]
fn import_skips_a_level_that_the_pack_has_and_numbers_a_taken_name() {
    let (_folder, path) = scratch("pack.json");
    fs::write(&path, [BEFORE, AFTER].concat()).unwrap();
    let new = r#"{"version": 1, "levels": [
        {"name": "Arch", "rules": {"shot_limit": 3}, "board": ["5x2 equal", "r r"]},
        {"name": "Arch", "board": ["5x2 equal", "g g"]}]}"#;
    for _ in 0..2 {
        run(&["import", "-o", &path, "--append"], new).assert_fails(0, "in the pack already");
        let names: Vec<_> = levels(&path).iter().map(|level| level["name"].clone()).collect();
        assert_eq!(names, ["Arch", "Arch 2"]);
    }
}

#[test]
fn import_adds_a_packs_own_keys_and_warns_of_one_that_is_taken() {
    let (_folder, path) = scratch("pack.json");
    fs::write(&path, [BEFORE, AFTER].concat()).unwrap();
    let new =
        r#"{"version": 1, "empty": 0, "price": 1.50, "levels": [{"board": ["5x2 equal", "g g"]}]}"#;
    for _ in 0..2 {
        run(&["import", "-o", &path, "--append"], new)
            .assert_fails(0, "the pack keeps its `empty`");
        let before = BEFORE.replace("\"levels", "\"price\": 1.50, \"levels");
        assert!(fs::read_to_string(&path).unwrap().starts_with(&before));
        assert_eq!(levels(&path).len(), 2);
    }
}

#[test]
fn levels_that_are_saved_during_a_run_are_kept() {
    let (_folder, path) = scratch("pack.json");
    for (flags, code, count) in [(&["--append"][..], 0, 2), (&[], 2, 1)] {
        fs::write(&path, "").unwrap();
        let mut child = spawn(&[&["import", "-o", &path], flags].concat());
        // More than a pipe holds, so the write returns only once `import` has checked its output.
        let input = format!("5x2 equal\ng g{}", "\n".repeat(1 << 20));
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        fs::write(&path, [BEFORE, AFTER].concat()).unwrap();
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(code));
        assert_eq!((levels(&path).len(), &levels(&path)[0]["name"]), (count, &"Arch".into()));
    }
}

#[test]
fn appending_keeps_a_packs_encoding() {
    let (_folder, path) = scratch("pack.json");
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    fs::write(&path, utf16(&[BEFORE, AFTER].concat())).unwrap();
    assert_eq!(run(&["import", "-o", &path, "--append"], "5x2 equal\ng g").code, 0);
    let bytes = fs::read(&path).unwrap();
    assert!(bytes.starts_with(&utf16(BEFORE)) && bytes.ends_with(&utf16(AFTER)));
    assert!(run(&["validate", &path], "").out.ends_with("valid, 2 levels\n"));
}
