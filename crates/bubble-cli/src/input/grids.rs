//! A game's files, read through the importer.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use bubble_kit::diagnostic::Severity;
use bubble_kit::import::{Import, Importer};
use bubble_kit::read::{MAX_DOCUMENT_BYTES, MAX_FAULTS_SHOWN};
use bubble_kit::wording::counted;

use crate::report::{self, Exit, Reporter};

/// Imports the files, and passes the contents of each to `keep`. If any is refused, this reports the
/// questions and faults of them all, and shows a question that several files raise only once.
pub fn import_files(
    mut importer: Importer,
    paths: &[PathBuf],
    mut keep: impl FnMut(Vec<u8>),
) -> Result<Import> {
    let (mut asked, mut shown, mut refused) = (BTreeSet::new(), 0, 0_usize);
    for path in paths {
        let file = Reporter::new(super::name(path));
        // One byte past the limit is enough to be refused.
        let mut source = super::decode(super::open(path)?).take(MAX_DOCUMENT_BYTES as u64 + 1);
        let mut bytes = Vec::new();
        source.read_to_end(&mut bytes).with_context(|| super::cannot_read(&file.name))?;
        let stem = path.file_stem().filter(|_| path != "-").map(|stem| stem.to_string_lossy());
        let errors = importer.add(stem.as_deref(), &bytes).err().unwrap_or_default();
        refused += usize::from(!errors.is_empty());
        for error in errors {
            let is_new = error.choices.is_empty()
                || asked.insert((error.cause.clone(), error.choices[0].flags.clone()));
            if is_new && shown < MAX_FAULTS_SHOWN {
                file.print(&error);
                shown += 1;
            }
        }
        keep(bytes);
    }
    if refused > 0 {
        if paths.len() > 1 {
            let files = counted(paths.len(), "file");
            report::say(
                Severity::Note,
                format!("{refused} of {files} could not be read, so nothing was written"),
            );
        }
        bail!(Exit::BadInput);
    }
    Ok(importer.finish())
}
