//! Builds a solution's source file in a temporary folder.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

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

/// A source file, and the folder for its build products, which is deleted when this is dropped.
pub struct Builder<'a> {
    source: &'a Path,
    language: Language,
    folder: TempDir,
    supervisor: &'a Supervisor,
}

/// The result of running a compiler.
struct Compilation {
    succeeded: bool,
    messages: String,
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a Path, language: Language, supervisor: &'a Supervisor) -> Result<Self> {
        let metadata = source.metadata();
        let metadata = metadata.with_context(|| format!("cannot read {}", source.display()))?;
        ensure!(metadata.is_file(), "{} is not a file", source.display());
        let folder = TempDir::with_prefix("bubble-").context("cannot make a temporary folder")?;
        Ok(Self { source, language, folder, supervisor })
    }

    /// Compiles the source if its language needs it, and returns the command that runs it.
    pub fn build(&self) -> Result<Vec<OsString>> {
        let command = match self.language {
            Language::Python => vec![self.language.tool().into(), self.source.into()],
            Language::Java => self.build_java()?,
            _ => {
                let program = self.program_path("solution");
                self.compile_or_report(self.source, &program)?;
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
        let Compilation { succeeded, messages } = self.compile(self.source, &program, true)?;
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

    fn build_java(&self) -> Result<Vec<OsString>> {
        let name = self.source.display();
        let bytes = fs::read(self.source).with_context(|| format!("cannot read {name}"))?;
        let text = String::from_utf8_lossy(&bytes);
        let stem = self.source.file_stem().unwrap_or_default().to_string_lossy();
        let class = java::public_class(&text).unwrap_or(&stem);
        let mut source = self.source.to_owned();
        if class != stem {
            // A judge accepts `public class Main` whatever the file is called, but javac does not.
            source = self.folder.path().join(format!("{class}.java"));
            fs::write(&source, &bytes).context("cannot write a temporary file")?;
        }
        let classes = self.folder.path().join("classes");
        fs::create_dir(&classes).context("cannot make a temporary folder")?;
        self.compile_or_report(&source, &classes)?;

        let found = java::main_classes(&classes).context("cannot read the compiled classes")?;
        let is_expected = |found: &&String| [class, "Main"].contains(&found.as_str());
        let Some(main) = found.iter().find(is_expected).or(found.first()) else {
            report::error(format_args!("{name} has no `public static void main(String[] args)`"));
            bail!(Exit::BadInput);
        };
        Ok(vec!["java".into(), "-cp".into(), classes.into(), main.into()])
    }

    fn compile_or_report(&self, source: &Path, output: &Path) -> Result<()> {
        let Compilation { succeeded, messages } = self.compile(source, output, false)?;
        if !succeeded {
            // Java may have been compiled from a renamed copy, which the user has never seen.
            let [compiled, own] = [source, self.source].map(|path| clean(&path.to_string_lossy()));
            report::to_stderr(&messages.replace(&compiled, &own));
            report::error(format_args!("{} does not compile", self.source.display()));
            bail!(Exit::BadInput);
        }
        Ok(())
    }

    fn compile(&self, source: &Path, output: &Path, sanitize: bool) -> Result<Compilation> {
        let words = self.language.compile_command(source, output, sanitize);
        announce("building", &words);
        let mut log = tempfile::tempfile().context("cannot write a temporary file")?;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::null());
        command.stdout(log.try_clone()?).stderr(log.try_clone()?);
        // An interrupted compiler is killed, so its own temporary files go where we delete them.
        command.env("TMPDIR", self.folder.path());

        let tool = self.language.tool();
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
fn announce(action: &str, command: &[OsString]) {
    let quoted = |word: &OsString| match clean(&word.to_string_lossy()) {
        word if word.contains(' ') => format!("\"{word}\""),
        word => word,
    };
    let words: Vec<String> = command.iter().map(quoted).collect();
    report::to_stderr(&format!("{action}: {}", words.join(" ")));
}
