//! No file is ever lost.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use crate::*;

/// A folder with the sample in `S` and a wrong solution in `sol`, for shell commands to run in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.0.path().join("S"), SAMPLE).unwrap();
        folder.sh("echo 'echo 7' > sol; chmod +x sol; echo old > log");
        folder
    }

    fn sh(&self, script: &str) -> Run {
        let script = format!(r#"b() {{ "$0" "$@"; }}; {script}"#);
        let binary = env!("CARGO_BIN_EXE_bubble-cli");
        finish(Command::new("sh").args(["-c", &script, binary]).current_dir(self.0.path()), "")
    }

    fn contents(&self) -> BTreeMap<String, Option<String>> {
        let entries = fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().path());
        let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
        entries.map(|path| (name(&path), fs::read_to_string(path).ok())).collect()
    }

    fn read(&self, name: &str) -> String {
        self.contents().remove(name).flatten().unwrap()
    }
}

#[test]
fn a_refused_output_changes_nothing() {
    let refusals = [
        ("b render -o S < S", 2, "is the input"),
        ("b render S -o hard", 2, "is the input"),
        ("b aim S -o soft", 2, "is the input"),
        ("b render S -o /dev/stdout >> S", 2, "is the input"),
        ("b solve S >> S", 2, "standard output is the input"),
        ("b stress --input - --save S -- sh sol < S", 2, "is the input"),
        ("b stress --save sol -- sh sol", 2, "part of the solution"),
        ("b stress --save sol -- sh -c 'cat >/dev/null;sh ./sol'", 2, "part of the solution"),
        ("PATH=$PWD:$PATH; cd /; b stress --save $OLDPWD/sol -- sol", 2, "part of the solution"),
        ("b stress -- sh sol >> sol", 2, "part of the solution"),
        ("b stress --save Main.class -- java Main", 2, "looks like a program"),
        ("b render S -o kept", 2, "cannot write kept"),
        ("b stress --save no/such -- touch ran", 2, "cannot write no/such: there is no folder no"),
        ("b render S -o astray", 2, "it is a link to no/such, and there is no folder no"),
        ("b render S -o x.gif", 2, "only text and SVG"),
        ("b render S -o x.WebP", 2, "only text and SVG"),
        ("b aim S -o x.svgz", 2, "only text and SVG"),
        ("b gen --package log", 2, "a folder is needed, but log is a file"),
        ("b gen --suite log/data", 2, "a folder is needed, but log is a file"),
        ("b gen --package astray", 2, "astray is a link to no/such, which does not exist"),
        ("b stress --save new/ -- touch ran", 2, "cannot write new/"),
        ("b stress --save . -- touch ran", 2, "cannot write ."),
        ("b stress --save - --json -- touch ran", 2, "--json needs standard output"),
        ("b render -o log --format svg < /dev/null", 1, "log was not written"),
        ("ulimit -f 20; b gen --suite new/data", 2, "cannot write new/data/secret"),
    ];
    let folder = Folder::new();
    folder.sh("ln S hard; ln -s S soft; ln -s no/such astray; echo mine | tee Main.class > kept; chmod 444 kept");
    let before = folder.contents();
    for (script, code, message) in refusals {
        folder.sh(script).assert_fails(code, message);
        assert_eq!(folder.contents(), before, "{script}");
    }
}

#[test]
fn a_file_that_the_shell_opened_is_added_to() {
    let picture = run(&["render"], SAMPLE).out;
    for output in ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log", "log >> log"] {
        let folder = Folder::new();
        assert_eq!(folder.sh(&format!("b render S -o {output}")).code, 0);
        assert_eq!(folder.read("log"), format!("old\n{picture}"), "{output}");
    }
}

#[test]
fn a_replaced_file_keeps_its_mode_and_its_links() {
    let folder = Folder::new();
    let done = folder.sh(
        "chmod 640 log; ln -s log a; ln -s new b; b render S -o a; b render S -o b; ls -l log a b",
    );
    assert_eq!(done.out.lines().map(|line| &line[..1]).collect::<String>(), "ll-");
    assert!(done.out.contains("-rw-r-----") && folder.read("log").starts_with("Case 1"));
    assert_eq!(folder.read("log"), folder.read("new"));
}

#[test]
fn another_hard_link_keeps_the_old_contents() {
    let folder = Folder::new();
    assert_eq!(folder.sh("ln log hard; b render S -o log").code, 0);
    assert!(folder.read("log").starts_with("Case 1") && folder.read("hard") == "old\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_replaced_file_keeps_its_owner_and_group() {
    if !rustix::process::geteuid().is_root() {
        return eprintln!("skipped: only root can make another user's file");
    }
    // Root, the owner, and another member of the file's group.
    for (user, mode) in [(0, 600), (1001, 600), (1003, 660)] {
        let folder = Folder::new();
        let done = folder.sh(&format!(
            r#"cp "$0" cli; chmod 777 . cli S; seq 9999 > log; chown 1001:1002 log; chmod {mode} log
            setpriv --reuid {user} --regid 1004 --groups 1002 ./cli render S -o log
            stat -c '%u:%g %a' log; ls -A"#
        ));
        assert_eq!(done.words(), format!("1001:1002 {mode} S cli log sol"), "{done:?}");
        assert_eq!(folder.read("log"), run(&["render"], SAMPLE).out);
    }
}

#[test]
fn a_failure_can_be_saved_to_standard_output() {
    let folder = Folder::new();
    let before = folder.contents();
    let done = folder.sh("b stress --save - -- sh sol");
    done.assert_fails(1, "wrong answer");
    assert_eq!((run(&["validate", "--strict"], done.out).code, folder.contents()), (0, before));
}

#[test]
fn an_interrupted_run_leaves_nothing() {
    let folder = Folder::new();
    let before = folder.contents();
    let mut child = spawn(&["render", "-o", folder.0.path().join("log").to_str().unwrap()]);
    // The warning shows that it is at work.
    child.stdin.as_mut().unwrap().write_all(format!("Title\n{SAMPLE}").as_bytes()).unwrap();
    assert!(BufReader::new(child.stderr.as_mut().unwrap()).lines().next().is_some());
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
    assert_eq!(folder.contents(), before);
}
