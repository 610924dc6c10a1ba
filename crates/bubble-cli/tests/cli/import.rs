//! The command. The kit's tests have the forms of a grid.

use std::fs;

use serde_json::json;

use crate::*;

fn import(flags: &[&str], input: impl AsRef<[u8]>) -> Run {
    run(&[&["import"], flags].concat(), input)
}

fn levels(run: &Run) -> Value {
    assert_eq!(run.code, 0, "{run:#?}");
    serde_json::from_str::<Value>(&run.out).unwrap()["levels"].take()
}

#[test]
fn it_says_how_it_read_a_grid() {
    let flags = ["--empty", "-1", "--stone", "rock", "--swap", "--shot-limit", "25"];
    let run = import(&flags, "LIMIT 25\nred;rock;red\n-1;blue\nblue;red;-1\n");
    let rules = json!({"may_swap": true, "stones": "#", "pressure_every": 0, "shot_limit": 25});
    let board = ["12x3 alternating", "r # r", " . b", "b r ."];
    assert_eq!(levels(&run), json!([{"limit": 25, "rules": rules, "board": board}]));
    assert_eq!(
        run.err,
        "<stdin>: 12x3 alternating, limit 25\n\
         tokens: `-1` is empty, `blue` is colour b, `red` is colour r, `rock` is stone #\n\
         above each grid: LIMIT {limit}\n"
    );
}

#[test]
fn each_question_names_flags_that_settle_it() {
    let two_arrays = r#"{"a/b": [[1, 1], [2]], "c": [[2, 2], [1]]}"#;
    for (file, choices) in [
        ("1,1,2,2\n0,2,0\n", &["--empty 0", "--empty ."][..]),
        ("1 1 2 2\n. 2 1 .\n", &["--layout alternating", "--layout equal"]),
        (two_arrays, &["--at '/a~1b'", "--at '/*'"]),
        ("1 1 2\n2 1\n\n2 2 1\n1 1\n", &["--all"]),
        ("A,B,C\n1,1\n2,2,1\n", &["--before 'A,B,C'", "--before ''"]),
        ("1,1,2,2\n1,2,1\n.,1\n", &["--width 4"]),
    ] {
        let refused = import(&[], file);
        assert_eq!(refused.out, "");
        for choice in choices {
            refused.assert_fails(1, &format!("`{choice}`"));
            let flags: Vec<_> = choice.split(' ').map(|word| word.trim_matches('\'')).collect();
            let done = import(&flags, file);
            assert!(
                done.code == 0 || *choice == "--width 4" && !done.err.contains("--width"),
                "{done:?}"
            );
        }
    }
}

#[test]
fn files_of_any_kind_make_one_pack_that_can_be_rated() {
    let (folder, pack) = scratch("pack.json");
    let utf16 = "\u{feff}1\t1\t2\r\n0\t2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let old = r#"{"version":1,"by":"me","levels":[{"name":"Kept","board":["5x2 equal","0 0"]}]}"#;
    let files =
        [("sheet.txt", utf16), ("old.json", old.into()), ("cases.in", FIRST.repeat(2).into())];
    let paths = files.map(|(name, bytes): (_, Vec<u8>)| {
        fs::write(folder.path().join(name), bytes).unwrap();
        folder.path().join(name).to_str().unwrap().to_owned()
    });
    let [sheet, old, cases] = paths.each_ref().map(String::as_str);
    assert_eq!(
        import(&[sheet, old, cases, "--empty", "0", "--rows", "6", "-o", &pack], "").code,
        0
    );

    let written: Value = serde_json::from_slice(&fs::read(&pack).unwrap()).unwrap();
    assert_eq!(written["by"], "me");
    assert_eq!(written["levels"][0]["board"], json!(["6x3 alternating", "1 1 2", " . 2"]));
    assert_eq!(written["levels"][1]["board"], json!(["6x2 equal", "0 0"]));
    let ratings = run(&["rate", &pack, "--json", "--games", "1"], "").objects();
    let names: Vec<_> = ratings.iter().map(|rating| &rating["name"]).collect();
    assert_eq!(names, ["sheet", "Kept", "cases 1", "cases 2"]);
}

#[test]
fn no_file_is_lost() {
    let (_folder, path) = scratch("level.csv");
    let grid = "1,1,2,2\n1,2,1\n";
    fs::write(&path, grid).unwrap();
    import(&["-", &path, "-o", &path], grid).assert_fails(2, "is the input");
    import(&["-o", &path], grid).assert_fails(2, "would be lost");
    assert_eq!(fs::read_to_string(&path).unwrap(), grid);

    fs::write(&path, PACK).unwrap();
    import(&["-o", &path, "--force"], "1,0\n1,1").assert_fails(1, "--empty");
    assert_eq!(fs::read_to_string(&path).unwrap(), PACK);
}

const PACK: &str = r#"{"version": 1, "levels": [{"board": ["5x2 equal", "r r"]}]}"#;

#[test]
fn only_a_pack_or_an_empty_file_is_replaced() {
    let (_folder, path) = scratch("level");
    let frozen_bubble = "1 1 2 2 - - 3 3\n 1 2 2 - - - 3\n";
    let foreign_json = r#"{"version": 1, "levels": [{"board": [[1, 1], [2, 2]]}]}"#;
    let others =
        ["11223344\n1122334\n", "rrgg\nrgg\n", frozen_bubble, "5x2 equal\nr r\n", foreign_json];
    for text in others.into_iter().chain(["my notes", FIRST]) {
        fs::write(&path, text).unwrap();
        import(&["-o", &path], PACK).assert_fails(2, "is not a pack");
        run(&["design", "--median", "8", "-o", &path], "").assert_fails(2, "is not a pack");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    for text in ["", "\n", PACK] {
        fs::write(&path, text).unwrap();
        assert_eq!(import(&["-o", &path, "--force"], "5x2 equal\ng g\n").code, 0);
        assert!(fs::read_to_string(&path).unwrap().contains("g g"));
    }
}

#[test]
fn a_files_text_cannot_steer_the_terminal() {
    let grid = import(&["--stone", "\x1bc"], "\x1b[2J\n1,a\x1bb,1\n1,a\x1bb\n");
    let question = import(&[], r#"{"\u001b": [[1, 1]], "b": [[1, 1]]}"#);
    for run in [grid, question] {
        assert!(run.err.contains(r"\u{1b}") && !run.err.contains('\x1b'), "{run:#?}");
    }
}

#[test]
fn json_escapes_what_could_steer_a_terminal_and_text_keeps_joiners() {
    let pack =
        PACK.replace(r#"{"board""#, "{\"name\": \"a\u{7f}\u{9b}\u{202e}\u{200d}\", \"board\"");
    for done in [import(&[], &pack), run(&["rate", "--json", "--games", "1"], &pack)] {
        assert!(done.out.contains("a\\u007f\\u009b\\u202e\u{200d}"), "{done:?}");
    }
    assert!(run(&["render"], pack).out.contains("\\u{202e}\u{200d})"));
}

#[test]
fn a_question_that_many_files_raise_is_asked_once_and_an_idle_flag_is_an_error() {
    let (_folder, path) = scratch("a.csv");
    fs::write(&path, "1,1,2\n0,2\n").unwrap();
    let done = import(&[&path, "-", &path], "1,1,2,2\n1,2\n1,2,2,2\n");
    done.assert_fails(1, "<stdin>:2:1");
    assert_eq!(done.err.matches("`--empty 0`").count(), 1);
    let done = import(&[&path, "--empty", "0", "--stone", "rokc"], "");
    done.assert_fails(1, "`--stone rokc` has no effect on any file");
    assert_eq!(done.out, "");
}

#[cfg(target_os = "linux")]
#[test]
fn a_replaced_pack_keeps_its_acl() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};
    const NAME: &str = "system.posix_acl_access";
    // Version 2, then a tag, permissions and an id for the owner, one user, the group, the mask and others.
    let entries = [
        (1_u16, 6_u16, u32::MAX),
        (2, 6, 12345),
        (4, 4, u32::MAX),
        (16, 6, u32::MAX),
        (32, 0, u32::MAX),
    ];
    let entries = entries.map(|(tag, bits, id)| {
        [&tag.to_le_bytes()[..], &bits.to_le_bytes(), &id.to_le_bytes()].concat()
    });
    let acl = [2_u32.to_le_bytes().to_vec(), entries.concat()].concat();
    let (_folder, path) = scratch("pack.json");
    fs::write(&path, PACK).unwrap();
    if setxattr(&path, NAME, &acl, XattrFlags::empty()) == Err(rustix::io::Errno::NOTSUP) {
        return;
    }
    assert_eq!(import(&["-o", &path, "--force"], "5x2 equal\ng g\n").code, 0);
    let mut kept = [0; 64];
    let len = getxattr(&path, NAME, &mut kept[..]).unwrap();
    assert_eq!(kept[..len], acl);
}

#[cfg(unix)]
#[test]
fn an_endless_file_is_refused() {
    import(&["/dev/zero"], "").assert_fails(1, "longer than 4 MiB");
}
