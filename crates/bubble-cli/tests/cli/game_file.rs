//! `init`, and a game file in place of a file of levels.

use std::fs;
use std::path::Path;

use crate::*;

const NAMES: [&str; 3] = ["arch.csv", "gate.csv", "start.csv"];
const ANSWERS: &str = "--empty 0 --layout alternating";

/// A folder with the example game's level files in `levels`.
fn game() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("levels")).unwrap();
    for name in NAMES {
        fs::copy(root().join("testdata/game").join(name), folder.path().join("levels").join(name))
            .unwrap();
    }
    folder
}

/// Runs a command line in `folder`. `LEVELS` stands for the example game's files.
fn run_in(folder: impl AsRef<Path>, line: &str) -> Run {
    let line = line.replace("LEVELS", "levels/arch.csv levels/gate.csv levels/start.csv");
    finish(command(&Vec::from_iter(line.split(' '))).current_dir(folder), "")
}

fn text(folder: impl AsRef<Path>, path: &str) -> String {
    fs::read_to_string(folder.as_ref().join(path)).unwrap()
}

#[test]
fn init_leaves_its_questions_in_the_file_and_never_replaces_one() {
    let folder = game();
    let done = run_in(&folder, "init LEVELS");
    done.assert_fails(0, "2 open questions");
    done.assert_fails(0, "the levels have no shot limit");
    run_in(&folder, "validate bubble.toml").assert_fails(1, "this question has no answer yet");
    let answered = text(&folder, "bubble.toml")
        .replacen("# layout = \"alt", "layout = \"alt", 1)
        .replace("# \"0\" = \".\"", "\"0\" = \".\"");
    assert!(answered.contains("files = \"levels/{name}.csv\""), "{answered}");
    fs::write(folder.path().join("bubble.toml"), &answered).unwrap();
    assert_eq!(run_in(&folder, "validate bubble.toml").out, "bubble.toml: valid, 3 levels\n");
    run_in(&folder, "init LEVELS").assert_fails(2, "exists, so nothing was written");
    assert_eq!(text(&folder, "bubble.toml"), answered);
}

#[test]
fn every_command_reads_a_game_file_as_it_reads_the_same_pack() {
    let folder = game();
    let flags = format!("{ANSWERS} --stone 9 --swap --shot-limit-from LIMIT");
    run_in(&folder, &format!("init LEVELS {flags}")).assert_fails(0, "reads 3 levels");
    let pack = run_in(&folder, &format!("import LEVELS {flags}")).out;
    assert_eq!(run_in(&folder, "import bubble.toml").out, pack);
    fs::write(folder.path().join("pack.json"), pack).unwrap();
    for line in ["render", "aim --case 3", "rate --games 2 --case 3 --json"] {
        // The game file's paths start at its own folder.
        let [game, pack] = ["bubble.toml", "pack.json"]
            .map(|file| run_in(folder.path().join("levels"), &format!("{line} ../{file}")));
        assert!(game.code == 0 && game == pack, "{game:?} {pack:?}");
    }
    run_in(&folder, "solve bubble.toml").assert_fails(1, "this is a game file");
}

#[test]
fn validate_points_into_each_level_file_that_has_a_fault() {
    let folder = game();
    assert_eq!(run_in(&folder, &format!("init LEVELS {ANSWERS}")).code, 0);
    for (path, old, new) in
        [("levels/arch.csv", "0,4,4", "0,5,4"), ("levels/start.csv", "0,0\n0,0", "0,0\n0,1")]
    {
        fs::write(folder.path().join(path), text(&folder, path).replacen(old, new, 1)).unwrap();
    }
    let done = run_in(&folder, "validate bubble.toml");
    for part in
        ["levels/arch.csv:4:3", "level 3 (start): 1 floating", "levels/start.csv:5:3", "2 faults"]
    {
        done.assert_fails(1, part);
    }
}

#[test]
fn levels_that_are_imported_and_exported_keep_their_own_files() {
    let folder = game();
    assert_eq!(run_in(&folder, &format!("import LEVELS {ANSWERS} -o pack.json")).code, 0);
    assert_eq!(run_in(&folder, &format!("init LEVELS {ANSWERS}")).code, 0);
    for (output, like) in [("a", format!("LEVELS {ANSWERS}")), ("b", "bubble.toml".into())] {
        let done = run_in(&folder, &format!("export pack.json -o {output} --like {like}"));
        assert_eq!(done.err, format!("wrote 3 levels to 3 files in {output}\n"));
        for name in NAMES {
            assert_eq!(
                text(&folder, &format!("{output}/{name}")),
                text(&folder, &format!("levels/{name}"))
            );
        }
    }
    run_in(&folder, "export pack.json -o c --like bubble.toml --empty 0")
        .assert_fails(2, "describes the whole game");
}
