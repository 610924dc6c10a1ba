//! The languages that `stress` can build.

use std::path::Path;

/// The file extensions that the help and the messages list.
pub const EXTENSIONS: &str = ".c, .cpp, .java, .py or .rs";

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
            // By convention, a capital `.C` is C++.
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
}
