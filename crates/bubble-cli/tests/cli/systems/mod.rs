//! Every command gives the same result in other conditions as it does here.

mod wine;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::*;

const NATIVE: &str = env!("CARGO_BIN_EXE_bubble-cli");

/// Each call's exit code, and its arguments. They run in order, in one folder, so a call may read
/// what an earlier one wrote. `SELF` is the program, and standard input is the sample.
const CALLS: &[(i32, &str)] = &[
    (0, "solve"),
    (0, "solve large.in --threads 2"),
    (0, "solve large.in --engine bfs --json"),
    (0, "validate large.in levels.txt pack-v1.json"),
    (1, "validate broken-promises.in"),
    (0, "render large.in --case 1 --show search"),
    (0, "render large.in --case 1 --output picture.svg"),
    (0, "render pack-v1.json --output picture.svg"),
    (2, "render large.in --output large.in"),
    (0, "aim large.in --case 1"),
    (0, "aim levels.txt --case 2 --angle -26.97 --output shot.svg"),
    (0, "aim pack-v1.json --json"),
    (0, "rate levels.txt --games 4"),
    (0, "rate pack-v1.json --games 4 --case 1"),
    (0, "import cave.csv pack-v1.json --empty 0 --layout alternating --output imported.json"),
    (0, "validate imported.json"),
    (0, "init cave.csv --empty 0 --layout alternating"),
    (0, "validate bubble.toml"),
    (0, "export levels.txt --output exported --like levels.txt"),
    (0, "design --levels 2 --median 3-4 --win-rate 80 --output designed.json"),
    (0, "tune designed.json --win-rate 60 --write"),
    (0, "gen --size 100x100"),
    (0, "gen --package bubble"),
    (0, "stress --seed 1 --timeout 120 -- SELF solve"),
    (1, "stress --seed 1 --timeout 120 --save failing.in -- SELF solve --json"),
    (0, "completions powershell"),
    (0, "man"),
];

/// A way to start `bubble-cli`: the words that come before the program, and the program.
struct System {
    launcher: &'static [&'static str],
    program: PathBuf,
}

impl System {
    fn native(launcher: &'static [&'static str]) -> Self {
        Self { launcher, program: NATIVE.into() }
    }

    fn run(&self, folder: &Path, call: &str) -> Run {
        let program = self.program.to_str().unwrap();
        let args = call.split(' ').map(|word| if word == "SELF" { program } else { word });
        let mut command = Command::new("env");
        command.args(self.launcher).arg(program).args(args).current_dir(folder);
        finish(&mut command, SAMPLE)
    }

    /// Makes every call, here and natively, and compares what they print and the files they leave.
    fn assert_same_as_native(&self) {
        let [ours, theirs] = [folder_of_inputs(), folder_of_inputs()];
        for &(code, call) in CALLS {
            let expected = Self::native(&[]).run(ours.path(), call);
            assert_eq!(expected.code, code, "{call}: {}", expected.err);
            let found = self.run(theirs.path(), call);
            assert!(
                found == expected,
                "{call}: exit {}\n{:.2000}{}",
                found.code,
                found.out,
                found.err
            );
        }
        assert!(files_in(ours.path()) == files_in(theirs.path()));
    }
}

fn folder_of_inputs() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in ["broken-promises.in", "levels.txt", "pack-v1.json", "grids/cave.csv"] {
        let path = root().join("testdata").join(name);
        fs::copy(&path, folder.path().join(path.file_name().unwrap())).unwrap();
    }
    // Enough for `solve` to start its threads.
    let large = run(&["gen", "--shape", "game", "--size", "100x100", "--cases", "70"], "").out;
    fs::write(folder.path().join("large.in"), large).unwrap();
    folder
}

/// Each file's path below `folder`, and its bytes.
fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            files.extend(
                files_in(&entry.path()).into_iter().map(|(path, bytes)| (name.join(path), bytes)),
            );
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

#[test]
fn every_command_has_a_call() {
    for name in command_names() {
        assert!(CALLS.iter().any(|(_, call)| call.split(' ').next() == Some(&name)), "{name}");
    }
}

/// The main thread gets 1 MiB on Windows. The test allows less, because inlining makes a release
/// build's frames larger than this build's.
#[test]
fn every_command_runs_in_1_mib_of_stack() {
    System::native(&["sh", "-c", r#"ulimit -s 768 && exec "$0" "$@""#]).assert_same_as_native();
}
