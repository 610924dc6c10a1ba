//! A game's file as bytes and as text, and the problems that point into it.

use std::fmt::Display;
use std::ops::Range;

use crate::diagnostic::{Diagnostic, Fault, Source};

/// The most bytes in one of a game's files.
pub const MAX_FILE_BYTES: usize = 4 << 20;

/// A range of bytes in a text.
pub type Span = Range<usize>;

/// A file's path, with `/` between folders, and its contents.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedFile {
    /// The file's name is enough. Standard input has an empty path.
    pub path: String,
    /// The contents, in any [`Encoding`].
    pub bytes: Vec<u8>,
}

impl NamedFile {
    /// A file with this path and these contents.
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }

    /// The file's name without its folder and its extension.
    pub fn stem(&self) -> &str {
        let name = file_name(&self.path);
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }
}

/// The last part of a path.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A problem, and the file that has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileDiagnostic {
    /// The index of the level file. If there is none, the problem is in the game file and has no place.
    pub file: Option<usize>,
    /// The problem.
    pub diagnostic: Diagnostic,
}

/// How a file's text is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8 with no byte order mark.
    Utf8,
    /// UTF-8 after a byte order mark.
    MarkedUtf8,
    /// Little-endian UTF-16 after a byte order mark.
    Utf16Le,
    /// Big-endian UTF-16 after a byte order mark.
    Utf16Be,
    /// Any other bytes. Each is read as one character, so that it is written back as it was.
    Latin1,
}

impl Encoding {
    /// A file's encoding, and its text without any byte order mark.
    pub fn decode(bytes: &[u8]) -> (Self, String) {
        let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
            let (pairs, odd_byte) = rest.as_chunks();
            let units: Vec<u16> = pairs.iter().map(|&pair| unit(pair)).collect();
            String::from_utf16(&units).ok().filter(|_| odd_byte.is_empty())
        };
        let (encoding, text) = match bytes {
            [0xFF, 0xFE, rest @ ..] => (Self::Utf16Le, utf16(rest, u16::from_le_bytes)),
            [0xFE, 0xFF, rest @ ..] => (Self::Utf16Be, utf16(rest, u16::from_be_bytes)),
            [0xEF, 0xBB, 0xBF, rest @ ..] => {
                (Self::MarkedUtf8, String::from_utf8(rest.into()).ok())
            }
            _ => (Self::Utf8, String::from_utf8(bytes.into()).ok()),
        };
        let latin1 = || (Self::Latin1, bytes.iter().copied().map(char::from).collect());
        text.map_or_else(latin1, |text| (encoding, text))
    }

    /// The bytes of a file with this text, or `None` if the encoding lacks one of its characters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let units = || [0xFEFF].into_iter().chain(text.encode_utf16());
        Some(match self {
            Self::Utf8 => text.into(),
            Self::MarkedUtf8 => format!("\u{feff}{text}").into(),
            Self::Utf16Le => units().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => units().flat_map(u16::to_be_bytes).collect(),
            Self::Latin1 => return text.chars().map(|it| u8::try_from(it).ok()).collect(),
        })
    }
}

/// A file that has been decoded.
pub struct FileText<'a> {
    /// The file's index among those that the caller gave.
    pub index: usize,
    pub file: &'a NamedFile,
    pub encoding: Encoding,
    pub text: String,
}

impl<'a> FileText<'a> {
    pub fn decode_all(files: &'a [NamedFile]) -> Result<Vec<Self>, FileDiagnostic> {
        let decode = |(index, file): (usize, &'a NamedFile)| {
            let (encoding, text) =
                Encoding::decode(&file.bytes[..file.bytes.len().min(MAX_FILE_BYTES)]);
            let decoded = Self { index, file, encoding, text };
            if file.bytes.len() > MAX_FILE_BYTES {
                let cause = format!("the file is longer than {} MiB", MAX_FILE_BYTES >> 20);
                return Err(decoded.error_at(0, cause, "split its levels among several files"));
            }
            Ok(decoded)
        };
        files.iter().enumerate().map(decode).collect()
    }

    pub fn error_at(&self, offset: usize, cause: impl Display, help: &str) -> FileDiagnostic {
        self.error(Fault::new(offset, cause, help))
    }

    pub fn error(&self, fault: Fault) -> FileDiagnostic {
        let diagnostic = fault.in_source(&Source::new(self.text.as_bytes()));
        FileDiagnostic { file: Some(self.index), diagnostic }
    }
}
