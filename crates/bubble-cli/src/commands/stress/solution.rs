//! Running a program that may hang, flood its output or leave children behind.

use std::env::{self, consts::EXE_EXTENSION};
use std::ffi::{OsStr, OsString};
use std::fs::{File, FileTimes};
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail};
use bubble_kit::stress::{Execution, Rebuild, Runner, Termination};
use bubble_kit::wording::clean;
use indicatif::ProgressBar;

use super::build::Builder;
use super::capture::Capture;
use super::clock::Clock;
use super::java;
use super::language::{EXTENSIONS, Language};
use super::process::{Child, Supervisor, fault};
use crate::report::Exit;

/// How long to wait for output that is still on its way after the program has ended.
const GRACE: Duration = Duration::from_secs(2);
const LONGEST_PAUSE: Duration = Duration::from_millis(20);
/// How much of a program or a source file is searched for a word.
const SEARCH_LIMIT: u64 = 16 << 20;

/// The user's solution.
#[derive(Clone)]
pub struct Solution<'a> {
    pub command: Vec<OsString>,
    /// Present if we built the solution from its source.
    pub builder: Option<&'a Builder<'a>>,
    pub timeout: Duration,
    pub clock: &'a Clock,
    pub supervisor: &'a Supervisor,
    pub progress: ProgressBar,
}

impl Runner for Solution<'_> {
    type Error = anyhow::Error;

    fn run(&self, input: &str, timeout: Duration, output_limit: usize) -> Result<Execution> {
        let input = input_file(input).context("cannot write a temporary file")?;
        let mut child = self.start(&input)?;
        let started = self.now();
        let mut capture = Capture::start(child.take_output())?;
        let mut ending = loop {
            let elapsed = self.now() - started;
            if self.supervisor.is_interrupted() {
                bail!(Exit::Interrupted);
            }
            if let Some(status) = child.try_wait().context("cannot wait for the solution")? {
                break Termination::Exited {
                    code: status.code(),
                    status: status.to_string(),
                    fault: fault(status),
                };
            }
            if elapsed >= timeout || capture.stdout.len() > output_limit {
                break Termination::TimedOut;
            }
            let pause = (elapsed / 16).clamp(Duration::from_micros(50), LONGEST_PAUSE);
            if !capture.receive(pause) {
                thread::sleep(pause);
            }
        };
        drop(child);

        let ended = self.now();
        while self.now() - ended < GRACE
            && capture.stdout.len() <= output_limit
            && capture.receive(LONGEST_PAUSE)
        {}
        if capture.stdout.len() > output_limit {
            ending = Termination::TooMuchOutput;
        }
        let stderr = capture.stderr();
        Ok(Execution { ending, has_read: was_read(&input), stdout: capture.stdout, stderr })
    }

    fn timeout(&self) -> Duration {
        self.timeout
    }

    fn now(&self) -> Duration {
        self.clock.now()
    }

    fn mentions(&self, word: &str) -> bool {
        self.command.iter().filter(|path| Path::new(path).is_file()).any(|path| {
            let mut bytes = Vec::new();
            let read =
                File::open(path).and_then(|file| file.take(SEARCH_LIMIT).read_to_end(&mut bytes));
            read.is_ok() && String::from_utf8_lossy(&bytes).contains(word)
        })
    }

    fn rebuild_with_sanitizers(&self) -> Result<Rebuild<Self>> {
        let Some(builder) = self.builder else { return Ok(Rebuild::NoSource) };
        Ok(match self.progress.suspend(|| builder.build_with_sanitizers())? {
            Some(command) => Rebuild::Sanitized(Self { command, ..self.clone() }),
            None => Rebuild::Unsupported,
        })
    }

    fn with_default_stack(&self) -> Option<Self> {
        let mut command = self.command.clone();
        command.retain(|word| word != java::STACK_FLAG);
        (self.builder.is_some() && command != self.command)
            .then(|| Self { command, ..self.clone() })
    }

    fn announce(&self, step: &str) {
        self.progress.set_message(clean(step));
    }
}

impl Solution<'_> {
    fn start(&self, input: &File) -> Result<Child<'_>> {
        let (program, args) = self.command.split_first().context("there is no command to run")?;
        let mut command = Command::new(program);
        command.args(args).stdin(input.try_clone().context("cannot share a temporary file")?);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        if env::var_os("ASAN_OPTIONS").is_none() {
            // A judge does not mind a leak, and the crash for one would hide the real failure.
            command.env("ASAN_OPTIONS", "detect_leaks=0");
        }
        let error = match self.supervisor.spawn(command) {
            Ok(child) => return Ok(child),
            Err(error) => error,
        };
        let name = program.display();
        match (self.builder, launch_advice(program)) {
            (Some(builder), _) if error.kind() == io::ErrorKind::NotFound => {
                bail!(builder.missing_tool(&name.to_string()))
            }
            (None, Some(advice)) => bail!("cannot start `{name}`: {advice}"),
            _ => Err(error).context(format!("cannot start `{name}`")),
        }
    }
}

/// Explains the usual mistakes in the command, after `program` has failed to start.
fn launch_advice(program: &OsStr) -> Option<String> {
    let (path, name) = (Path::new(program), program.to_string_lossy());
    let exists = path.is_file() || path.with_added_extension(EXE_EXTENSION).is_file();
    if !exists {
        let first_word = Path::new(name.split_once(' ')?.0);
        // A mistyped path such as `my folder/solution` also contains a space.
        let is_command =
            first_word.is_file() || path.parent().is_none_or(|up| !up.is_dir() || up == "");
        return is_command.then(|| format!(
            "the quotes make it one program name; remove them, as in `bubble-cli stress -- {name}`"
        ));
    }
    let is_bare_name = path.components().count() == 1;
    Some(match Language::of(path) {
        Some(_) => format!(
            "it is a source file; leave out the `--` to have it built and run, as in `bubble-cli stress {name}`"
        ),
        None if is_bare_name && path.extension().is_none_or(|extension| extension == "out") => {
            format!("a program in this folder needs `./` before its name, as in `./{name}`")
        }
        None => format!(
            "it is not an executable program, or a source file that stress can build ({EXTENSIONS}); compile it, or name its interpreter first, as in `bubble-cli stress -- node solution.js`"
        ),
    })
}

/// Writes the input to a file, as a judge does. A pipe would block if the solution never read it.
fn input_file(input: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    // If this fails, `was_read` just returns true.
    let _ = file.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH));
    Ok(file)
}

/// Whether the solution read the input. Reading moves the file position, which we share with it.
/// Opening `/dev/stdin` or mapping the file changes only the access time.
fn was_read(mut input: &File) -> bool {
    let accessed = input.metadata().and_then(|metadata| metadata.accessed());
    input.stream_position().ok() != Some(0) || accessed.ok() != Some(SystemTime::UNIX_EPOCH)
}
