//! The binary, run as a user would run it.

mod aim;
mod design;
mod design_like;
mod design_place;
mod diagnostics;
mod docs;
mod export;
#[cfg(unix)]
mod files;
mod forms;
mod game_file;
mod generate;
mod import;
mod levels;
mod pack_file;
mod packs;
mod rate;
mod render;
mod rule_flags;
mod solve;
mod special_pictures;
#[cfg(unix)]
mod stress;
#[cfg(unix)]
mod systems;
mod tune;
mod validate;

use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

const SAMPLE: &str =
    "2 2 2 1\naa\na\n3 3 3 3\naaa\nba\nbba\n3 3 3 1\naaa\nba\nbba\n3 3 3 3\naaa\nEa\naab\n";
/// The sample's first case, whose answer is 3. What follows it starts on line 4.
const FIRST: &str = "2 2 2 1\naa\na\n";

#[derive(Debug, PartialEq)]
struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Run {
    fn words(&self) -> String {
        self.out.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn assert_fails(&self, code: i32, message: &str) {
        assert!(
            self.code == code && self.err.contains(message),
            "expected {code} and {message:?}: {self:#?}"
        );
    }
}

fn root() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bubble-cli"));
    command.args(args).current_dir(root()).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command
}

fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).unwrap();
    file.rewind().unwrap();
    let output = command.stdin(file).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn run(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    finish(&mut command(args), input)
}

fn spawn(args: &[&str]) -> Child {
    command(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// The commands that `--help` lists.
fn command_names() -> Vec<String> {
    let usage = run(&["--help"], "").out;
    let listed = usage
        .lines()
        .skip_while(|&line| line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<String> =
        names.filter(|name| !["", "help"].contains(name)).map(String::from).collect();
    assert!(names.len() >= 8, "{names:?}");
    names
}

/// A fresh folder, and the path of `name` in it.
fn scratch(name: &str) -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name).to_str().unwrap().to_owned();
    (folder, path)
}
