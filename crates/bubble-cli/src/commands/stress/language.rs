//! The languages that `stress` can build, and the command that compiles each one.

use std::ffi::OsString;
use std::path::Path;

/// The file extensions that the help and the messages list.
pub const EXTENSIONS: &str = ".c, .cpp, .java, .py or .rs";

/// Many judges define `ONLINE_JUDGE`, and solutions test it to leave out their debugging code.
const C_FLAGS: [&str; 2] = ["-O2", "-DONLINE_JUDGE"];
const SANITIZER_FLAGS: [&str; 5] =
    ["-O1", "-DONLINE_JUDGE", "-Wall", "-g", "-fsanitize=address,undefined"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

impl Language {
    /// Recognises a source file by its extension.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        match extension.to_ascii_lowercase().to_str()? {
            // GCC compiles a file that ends in a capital `.C` as C++.
            "c" if extension == "C" => Some(Self::Cpp),
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "py" => Some(Self::Python),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Java => "Java",
            Self::Python => "Python",
            Self::Rust => "Rust",
        }
    }

    /// The compiler, or the interpreter for Python. On macOS `gcc` and `g++` run Clang.
    pub const fn tool(self) -> &'static str {
        match self {
            Self::C => "gcc",
            Self::Cpp => "g++",
            Self::Java => "javac",
            Self::Python if cfg!(windows) => "python",
            Self::Python => "python3",
            Self::Rust => "rustc",
        }
    }

    pub const fn has_sanitizers(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// The command that compiles `source` to `output`, which for Java is a folder of classes.
    pub fn compile_command(self, source: &Path, output: &Path, sanitize: bool) -> Vec<OsString> {
        let (flags, output_flag): (&[&str], _) = match self {
            Self::Java => (&[], "-d"),
            Self::Rust => (&["-O", "--edition=2021", "--crate-name=solution"], "-o"),
            _ if sanitize => (&SANITIZER_FLAGS, "-o"),
            _ => (&C_FLAGS, "-o"),
        };
        let mut command: Vec<OsString> = vec![self.tool().into()];
        command.extend(flags.iter().map(OsString::from));
        command.extend([source.into(), output_flag.into(), output.into()]);
        command.extend((self == Self::C).then(|| "-lm".into()));
        command
    }
}
