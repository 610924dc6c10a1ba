//! Writes levels in the form of a game's own files.
//!
//! There is no second parser. The importer says where each cell, shot limit and JSON value
//! of a *template* file is written, and those slices are replaced. All other bytes are copied.

mod names;
mod template;
mod tokens;

use std::collections::BTreeSet;

use bubble_core::Grid;
use template::Template;
use tokens::TokenChooser;

use crate::Level;
use crate::import::{Import, Options};
use crate::level::frozen_bubble_misfit;
use crate::read::Format;
use crate::read::foreign::{self, GridFile};
use crate::wording::excerpt;

/// The files that hold some levels, and what the user should know about them.
#[derive(Debug, Default)]
pub struct Export {
    /// The files to write.
    pub files: Vec<ExportedFile>,
    /// Which token each colour got, and what was copied from the template. Each is safe to print.
    pub notes: Vec<String>,
    /// What the game may not load as expected. Each is safe to print.
    pub warnings: Vec<String>,
}

/// One file of an [`Export`].
#[derive(Debug)]
pub struct ExportedFile {
    /// A name with no folder in it, which differs from the others even where case is ignored.
    pub name: String,
    /// The contents, in the template's encoding.
    pub bytes: Vec<u8>,
    /// The index of the example that was the template.
    pub template: usize,
}

/// The notes and warnings of an export so far, each once.
#[derive(Default)]
struct ExportLog {
    copied: Vec<String>,
    warnings: Vec<String>,
    seen: BTreeSet<String>,
}

impl ExportLog {
    fn copied(&mut self, what: String) {
        self.copied.extend(self.seen.insert(what.clone()).then_some(what));
    }

    fn warn(&mut self, warning: String) {
        self.warnings.extend(self.seen.insert(warning.clone()).then_some(warning));
    }
}

/// Writes `levels` like the `examples`, which are the names and contents of the files that `import`
/// was made from with these `options`.
///
/// The first example is the template. If it holds one level, each level gets a file of its own, and
/// one whose layout differs takes the first example that has that layout. Otherwise there is one file.
///
/// # Errors
/// A message that says which level cannot be written in this form, and why.
pub fn export(
    levels: &[Level],
    examples: &[(&str, &[u8])],
    import: &Import,
    options: &Options,
) -> Result<Export, String> {
    let options = &options.clone().normalised();
    let (Some(&(first_name, _)), Some(first)) = (examples.first(), import.reports.first()) else {
        return Err("there is no file to take the form from".into());
    };
    if !matches!(first.format, Format::Foreign | Format::FrozenBubble) {
        return Err(format!(
            "{} is one of bubble's own files, not a game's; `import` writes packs",
            excerpt(first_name)
        ));
    }
    if levels.is_empty() {
        return Err("there is no level to write".into());
    }
    let is_frozen_bubble = first.format == Format::FrozenBubble;
    if is_frozen_bubble {
        frozen_bubble_misfit(levels).map_or(Ok(()), |misfit| Err(misfit.to_string()))?;
    }

    let is_one_file = is_frozen_bubble || first.levels.len() > 1;
    let example_for = |level: &Level| {
        let fits = |index: &usize| {
            let report = &import.reports[*index];
            report.grids.len() == 1
                && has_same_layout(import.pack.levels[report.levels.start].grid(), level.grid())
        };
        if is_one_file { 0 } else { (0..examples.len()).find(fits).unwrap_or(0) }
    };
    let chosen: Vec<usize> = levels.iter().map(example_for).collect();
    let (mut chooser, mut log) =
        (TokenChooser::new(import, levels, options, is_frozen_bubble), ExportLog::default());
    let mut contents = Vec::new();
    for &index in &BTreeSet::from_iter(chosen.iter().copied()) {
        let (name, bytes) = examples[index];
        let text = foreign::to_text(bytes);
        let file = if is_frozen_bubble {
            foreign::read_frozen_bubble(&text)
        } else {
            read_again(&text, options)?
        };
        let template = Template::new(bytes, &text, file, options);
        let numbered = levels.iter().zip(1..).filter(|&(_, number)| chosen[number - 1] == index);
        let numbered: Vec<(&Level, usize)> = numbered.collect();
        for group in numbered.chunks(if is_one_file { levels.len() } else { 1 }) {
            contents.push((group[0].1, index, template.write(group, &mut chooser, &mut log)?));
        }
        if index > 0 {
            log.warn(format!(
                "the levels whose layout differs from the template's are written like {}",
                excerpt(name)
            ));
        }
    }
    contents.sort_by_key(|&(number, ..)| number);

    let names = if is_one_file {
        vec![names::of_template(first_name)]
    } else {
        names::of_levels(levels, first_name)
    };
    let files = contents.into_iter().zip(names).map(|((_, template, bytes), name)| ExportedFile {
        name,
        bytes,
        template,
    });
    let copied = log.copied.into_iter().map(|what| format!("copied from the template: {what}"));
    Ok(Export {
        files: files.collect(),
        notes: chooser.notes().into_iter().chain(copied).collect(),
        warnings: log.warnings,
    })
}

fn read_again<'a>(text: &'a str, options: &Options) -> Result<GridFile<'a>, String> {
    foreign::read(text, options).map_err(|errors| errors[0].headline())
}

fn has_same_layout(a: Grid, b: Grid) -> bool {
    (a.layout(), a.is_indented(0)) == (b.layout(), b.is_indented(0))
}
