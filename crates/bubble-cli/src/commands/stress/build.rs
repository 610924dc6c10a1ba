//! Builds a solution's source file in a temporary folder.

use std::cell::Cell;
use std::env::consts::EXE_EXTENSION;
use std::ffi::{OsStr, OsString};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use bubble_kit::wording::{clean, clean_lines};
use tempfile::TempDir;

use super::java;
use super::language::Language;
use super::process::Supervisor;
use crate::report::{self, Exit};

/// How much of a compiler's output is shown. Later errors usually follow from the first ones.
const MAX_MESSAGE_LINES: usize = 40;
const MAX_MESSAGE_BYTES: u64 = 16 << 10;
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Many judges define `ONLINE_JUDGE`, and solutions test it to leave out their debugging code.
const C_FLAGS: [&str; 2] = ["-O2", "-DONLINE_JUDGE"];
const SANITIZER_FLAGS: [&str; 5] =
    ["-O1", "-DONLINE_JUDGE", "-Wall", "-g", "-fsanitize=address,undefined"];
const RUST_FLAGS: [&str; 3] = ["-O", "--edition=2021", "--crate-name=solution"];

/// The C++ standards, newest first, under the names that the most compilers know.
const NEW_STANDARDS: [&str; 3] = ["-std=gnu++2c", "-std=gnu++2b", "-std=gnu++2a"];
/// Older judges accept code that later standards reject: C++20 removed `cin >> pointer`, and C++14
/// removed `gets`.
const OLD_STANDARDS: [&str; 2] = ["-std=gnu++17", "-std=gnu++11"];

/// A source file, and the folder for its build products, which is deleted when this is dropped.
pub struct Builder<'a> {
    source: &'a Path,
    language: Language,
    folder: TempDir,
    /// The flag of the C++ standard that is being used.
    standard: Cell<Option<&'static str>>,
    supervisor: &'a Supervisor,
}

/// The result of running a compiler.
pub struct Compilation {
    pub succeeded: bool,
    pub messages: String,
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a Path, language: Language, supervisor: &'a Supervisor) -> Result<Self> {
        let metadata = source.metadata();
        let metadata = metadata.with_context(|| format!("cannot read {}", source.display()))?;
        ensure!(metadata.is_file(), "{} is not a file", source.display());
        let folder = TempDir::with_prefix("bubble-").context("cannot make a temporary folder")?;
        Ok(Self { source, language, folder, standard: Cell::new(None), supervisor })
    }

    /// Compiles the source if its language needs it, and returns the command that runs it.
    pub fn build(&self) -> Result<Vec<OsString>> {
        let command = match self.language {
            Language::Python => vec![self.language.tool().into(), self.source.into()],
            Language::Java => java::build(self, self.source, self.folder.path())?,
            _ => {
                let program = self.program_path("solution");
                self.require_success(self.compile_native(&program)?)?;
                vec![program.into()]
            }
        };
        announce("running", &command);
        Ok(command)
    }

    /// Compiles C or C++ with warnings and sanitizers, and returns the command that runs it.
    /// Returns `None` for other languages, and for a compiler without sanitizers, such as MinGW.
    pub fn build_with_sanitizers(&self) -> Result<Option<Vec<OsString>>> {
        if !self.language.has_sanitizers() {
            return Ok(None);
        }
        let program = self.program_path("sanitized");
        let Compilation { succeeded, messages } = self.compile(&SANITIZER_FLAGS, &program)?;
        if !succeeded {
            report::to_stderr("skipping the sanitizers, which this compiler could not build with");
        } else if !messages.is_empty() {
            report::to_stderr(&messages);
        }
        Ok(succeeded.then(|| vec![program.into()]))
    }

    /// The message for when `tool`, which this source needs, is not installed.
    pub fn missing_tool(&self, tool: &str) -> String {
        format!(
            "{} needs `{tool}`, which is not on the PATH; install it, or give the command that runs your solution, as in `bubble-cli stress -- ./solution`",
            self.language.name()
        )
    }

    fn program_path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name).with_extension(EXE_EXTENSION)
    }

    /// Compiles C, C++ or Rust. C++ is compiled with the newest standard that accepts the source.
    fn compile_native(&self, program: &Path) -> Result<Compilation> {
        if self.language != Language::Cpp {
            let is_rust = self.language == Language::Rust;
            return self.compile(if is_rust { &RUST_FLAGS } else { &C_FLAGS }, program);
        }
        let compile_as = |standard| {
            self.standard.set(Some(standard));
            self.compile(&C_FLAGS, program)
        };
        let mut first_failure = None;
        for standard in self.newest_standard()?.into_iter().chain(OLD_STANDARDS) {
            match compile_as(standard)? {
                compilation if compilation.succeeded => return Ok(compilation),
                compilation => first_failure = first_failure.or(Some(compilation)),
            }
        }
        first_failure.context("there is no C++ standard to try")
    }

    /// The first of [`NEW_STANDARDS`] with which the compiler preprocesses an empty input.
    fn newest_standard(&self) -> Result<Option<&'static str>> {
        for standard in NEW_STANDARDS {
            if self.run_compiler(&[standard, "-E", "-xc++", "-"].map(OsStr::new))?.succeeded {
                return Ok(Some(standard));
            }
        }
        Ok(None)
    }

    fn compile(&self, flags: &[&str], program: &Path) -> Result<Compilation> {
        // Without `-x`, GCC would take `a.Cpp` for a library.
        let as_cpp = self.standard.get().into_iter().flat_map(|standard| [standard, "-xc++"]);
        let mut args: Vec<&OsStr> = flags.iter().copied().chain(as_cpp).map(OsStr::new).collect();
        args.extend([self.source.as_os_str(), "-o".as_ref(), program.as_os_str()]);
        args.extend((self.language == Language::C).then_some(OsStr::new("-lm")));
        self.announce_compiler(&args);
        self.run_compiler(&args)
    }

    /// Reports the compiler's errors, if it failed.
    pub fn require_success(&self, Compilation { succeeded, messages }: Compilation) -> Result<()> {
        if !succeeded {
            report::to_stderr(&messages);
            report::error(format_args!("{} does not compile", self.source.display()));
            bail!(Exit::BadInput);
        }
        Ok(())
    }

    pub fn announce_compiler(&self, args: &[&OsStr]) {
        announce("building", &[&[self.language.tool().as_ref()], args].concat());
    }

    pub fn run_compiler(&self, args: &[&OsStr]) -> Result<Compilation> {
        let tool = self.language.tool();
        let mut log = tempfile::tempfile().context("cannot write a temporary file")?;
        let mut command = Command::new(tool);
        command.args(args).stdin(Stdio::null());
        command.stdout(log.try_clone()?).stderr(log.try_clone()?);
        // An interrupted compiler is killed, so its own temporary files go where we delete them.
        command.env("TMPDIR", self.folder.path());

        let mut child = match self.supervisor.spawn(command) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => bail!(self.missing_tool(tool)),
            child => child.with_context(|| format!("cannot start `{tool}`"))?,
        };
        let status = loop {
            ensure!(!self.supervisor.is_interrupted(), Exit::Interrupted);
            match child.try_wait().context("cannot wait for the compiler")? {
                Some(status) => break status,
                None => thread::sleep(POLL_INTERVAL),
            }
        };

        let mut bytes = Vec::new();
        log.rewind()?;
        log.take(MAX_MESSAGE_BYTES).read_to_end(&mut bytes)?;
        let text = clean_lines(&String::from_utf8_lossy(&bytes));
        let mut lines: Vec<&str> = text.lines().collect();
        if lines.len() > MAX_MESSAGE_LINES {
            lines.splice(MAX_MESSAGE_LINES.., ["..."]);
        }
        Ok(Compilation { succeeded: status.success(), messages: lines.join("\n") })
    }
}

/// Prints a command on standard error, with quotes around the words that contain spaces.
fn announce(action: &str, command: &[impl AsRef<OsStr>]) {
    let quoted = |word: &OsStr| match clean(&word.to_string_lossy()) {
        word if word.contains(' ') => format!("\"{word}\""),
        word => word,
    };
    let words: Vec<String> = command.iter().map(|word| quoted(word.as_ref())).collect();
    report::to_stderr(&format!("{action}: {}", words.join(" ")));
}
