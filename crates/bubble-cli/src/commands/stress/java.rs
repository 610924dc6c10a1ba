//! Builds a Java solution, and finds the class to run.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path};
use std::{env, fs, io};

use anyhow::{Context, Result, bail};
use bubble_kit::wording::clean;

use super::build::Builder;
use crate::report::{self, Exit};

/// The stack that Kattis and DOMjudge give a solution. Java's own default is about 1 MB.
pub const STACK_FLAG: &str = "-Xss64m";

/// The JVM's descriptor of `void main(String[])`, which a class file stores as text.
const MAIN_DESCRIPTOR: &str = "([Ljava/lang/String;)V";

/// The key of javac's error for a public class in a file of another name. Unlike the message, it is
/// the same in every language, and the line ends with the class's name.
const WRONG_FILE_NAME: &str = "compiler.err.class.public.should.be.in.file";

/// Compiles `source` in `folder`, and returns the command that runs it.
pub fn build(builder: &Builder, source: &Path, folder: &Path) -> Result<Vec<OsString>> {
    let name = source.display();
    let classes = folder.join("classes");
    fs::create_dir(&classes).context("cannot make a temporary folder")?;
    let bytes = fs::read(source).with_context(|| format!("cannot read {name}"))?;
    // javac refuses a byte order mark, and a comment that was saved in another encoding.
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}');

    // A judge accepts any file name, but javac does not, so it compiles a renamed copy.
    let compile = |class: &str, flags: &[&OsStr]| {
        let copy = folder.join(format!("{class}.java"));
        fs::write(&copy, text).context("cannot write a temporary file")?;
        let mut args = ["-encoding", "UTF-8", "-d"].map(OsStr::new).to_vec();
        args.extend([classes.as_os_str(), "-cp".as_ref(), classes.as_os_str()]);
        args.extend(flags.iter().chain(&[copy.as_os_str()]));
        builder.announce_compiler(&args);
        let mut compilation = builder.run_compiler(&args)?;
        let [copy, own] = [&copy, source].map(|path| clean(&path.to_string_lossy()));
        compilation.messages = compilation.messages.replace(&copy, &own);
        anyhow::Ok(compilation)
    };
    let mut class = source.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut compilation = compile(&class, &["-XDrawDiagnostics".as_ref()])?;
    let wrong_name = compilation.messages.lines().find(|line| line.contains(WRONG_FILE_NAME));
    if let Some((_, public_class)) = wrong_name.and_then(|line| line.rsplit_once(' ')) {
        class = public_class.into();
        compilation = compile(&class, &[])?;
    }
    // The files beside the source come last, since a `Queue.java` there would hide `java.util`'s.
    if !compilation.succeeded {
        compilation = compile(&class, &["-sourcepath".as_ref(), &source_path(source)])?;
    }
    builder.require_success(compilation)?;

    let found = main_classes(&classes).context("cannot read the compiled classes")?;
    let named = |name: &str| found.iter().find(|found| found.rsplit('.').next() == Some(name));
    let Some(main) = named("Main").or(named(&class)).or(found.first()) else {
        report::error(format_args!("{name} has no `public static void main(String[] args)`"));
        bail!(Exit::BadInput);
    };
    let words = ["java", STACK_FLAG, "-DONLINE_JUDGE=true", "-cp"].map(OsString::from);
    Ok(words.into_iter().chain([classes.into(), main.into()]).collect())
}

/// The folder of `source`, and those above it, one of which is the root of its package.
fn source_path(source: &Path) -> OsString {
    let source = path::absolute(source).unwrap_or_else(|_| source.into());
    env::join_paths(source.ancestors().skip(1)).unwrap_or_default()
}

/// The qualified names of the classes under `folder` that declare `main`, in sorted order.
fn main_classes(folder: &Path) -> io::Result<Vec<String>> {
    let mut classes = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        if path.is_dir() {
            classes.extend(main_classes(&path)?.iter().map(|class| format!("{name}.{class}")));
            continue;
        }
        let bytes = fs::read(&path)?;
        let text = String::from_utf8_lossy(&bytes);
        // Each name in a class file follows its length, which tells `main` from `remain`.
        if text.contains("\0\u{4}main") && text.contains(MAIN_DESCRIPTOR) {
            classes.push(name.into());
        }
    }
    classes.sort();
    Ok(classes)
}
