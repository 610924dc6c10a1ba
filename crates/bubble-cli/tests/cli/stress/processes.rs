//! No false verdict, and nothing left running.

use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use super::*;

/// A run of `stress` on a shell script, which notes processes' numbers in the file `$0`.
struct Session {
    child: Child,
    pids: String,
    _folder: tempfile::TempDir,
}

fn wait_until(what: &str, is_so: impl Fn() -> bool) {
    let came = (0..6000).any(|_| {
        sleep(Duration::from_millis(10));
        is_so()
    });
    assert!(came, "{what}");
}

impl Session {
    /// `launcher` is shell text that comes before the call.
    fn start(launcher: &str, options: &str, script: &str) -> Self {
        let (_folder, pids) = scratch("pids");
        let call = format!(r#"{launcher} "$0" stress --json {options} -- sh -c "$1" "$2""#);
        let mut command = Command::new("sh");
        command.args(["-c", &call, env!("CARGO_BIN_EXE_bubble-cli"), script, &pids]);
        let child = command.current_dir(root()).stdout(Stdio::piped()).spawn().unwrap();
        Self { child, pids, _folder }
    }

    fn noted(&self) -> Vec<Pid> {
        let text = fs::read_to_string(&self.pids).unwrap_or_default();
        text.lines().map(|line| Pid::from_raw(line.parse().unwrap()).unwrap()).collect()
    }

    fn signal(&self, signal: Signal) {
        wait_until("the solution never starts", || !self.noted().is_empty());
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Lets a script that starts with `GATE` go on.
    fn open_gate(&self) {
        fs::write(format!("{}.open", self.pids), "").unwrap();
    }

    /// The exit code and the object, once every noted process is gone.
    fn end(mut self) -> (i32, Value) {
        let out = std::io::read_to_string(self.child.stdout.take().unwrap()).unwrap();
        let code = self.child.wait().unwrap().code().unwrap();
        assert!(!self.noted().is_empty(), "the solution never started");
        for pid in self.noted() {
            wait_until("a process lives on", || {
                test_kill_process(pid) == Err(rustix::io::Errno::SRCH)
            });
        }
        (code, serde_json::from_str(&out).unwrap_or_default())
    }
}

const SLEEPER: &str = r#"sleep 600 & echo $! >> "$0"; wait"#;
const GATE: &str = r#"echo $$ >> "$0"; until [ -e "$0.open" ]; do sleep 0.05; done"#;
const SAMPLE_ONLY: &str = "--input testdata/sample.in";

fn then_solve(script: &str) -> String {
    format!("{script}\nexec '{}' solve", env!("CARGO_BIN_EXE_bubble-cli"))
}

#[test]
fn a_timeout_kills_the_whole_group() {
    let (code, found) = Session::start("exec", "--timeout 1", SLEEPER).end();
    assert_eq!((code, &found["verdict"]), (1, &json!("timeout")));
}

#[test]
fn each_signal_that_ends_us_kills_the_whole_group() {
    for signal in [Signal::INT, Signal::QUIT, Signal::TERM] {
        let session = Session::start("exec", "--timeout 600", SLEEPER);
        session.signal(signal);
        assert_eq!(session.end(), (130, Value::Null));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_process_that_left_the_group_is_killed_too() {
    let stray = r#"sh -c 'echo $$ >> "$0"; exec sleep 600' "$0""#;
    for script in [format!("timeout 600 {stray}; true"), format!("(setsid {stray} &); sleep 600")] {
        let session = Session::start("exec", "--timeout 600", &script);
        session.signal(Signal::INT);
        assert_eq!(session.end().0, 130);
    }
}

#[test]
fn a_process_that_we_did_not_start_is_spared() {
    let launcher = r#"sleep 600 >&- & echo $! > "$2.ours"; exec"#;
    let session = Session::start(launcher, "--timeout 600", SLEEPER);
    session.signal(Signal::INT);
    let ours = fs::read_to_string(format!("{}.ours", session.pids)).unwrap();
    session.end();
    kill_process(Pid::from_raw(ours.trim().parse().unwrap()).unwrap(), Signal::KILL).unwrap();
}

/// On Linux `stress` inherits the orphan, as it does in a container.
#[test]
fn a_right_solution_may_leave_a_child() {
    let script = then_solve(r#"(true &); sleep 600 & echo $! >> "$0""#);
    let (code, found) =
        Session::start("exec", &format!("--timeout 600 {SAMPLE_ONLY}"), &script).end();
    assert_eq!((code, &found["notes"]), (0, &json!([])));
}

#[test]
fn time_spent_suspended_does_not_count() {
    let sessions = [Signal::TSTP, Signal::STOP].map(|signal| {
        let session =
            Session::start("exec", &format!("--timeout 3 {SAMPLE_ONLY}"), &then_solve(GATE));
        session.signal(signal);
        session
    });
    sleep(Duration::from_millis(3500));
    for session in sessions {
        session.signal(Signal::CONT);
        sleep(Duration::from_millis(100));
        session.open_gate();
        assert_eq!(session.end().0, 0);
    }
}

#[test]
fn nohup_protects_a_run() {
    let options = format!("--timeout 600 {SAMPLE_ONLY}");
    let session = Session::start("trap '' HUP; exec", &options, &then_solve(GATE));
    session.signal(Signal::HUP);
    session.open_gate();
    assert_eq!(session.end().0, 0);
}

#[test]
fn ctrl_c_reports_and_saves_the_failure_in_hand() {
    let (_folder, saved) = scratch("failing.in");
    let script = format!(r#"read line; [ -e "$0.ran" ] || exec touch "$0.ran"; {SLEEPER}"#);
    let session = Session::start("exec", &format!("--timeout 600 --save '{saved}'"), &script);
    session.signal(Signal::INT);
    let (code, found) = session.end();
    assert_eq!(
        (code, &found["verdict"], &found["input"]),
        (130, &json!("wrong-answer"), &json!(SAMPLE))
    );
    assert!(found["notes"].to_string().contains("interrupted"));
    assert_eq!(fs::read_to_string(saved).unwrap(), SAMPLE);
}
