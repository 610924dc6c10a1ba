//! Paths that stay inside the output folder, on any system, and do not collide.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

use super::{Job, Log};
use crate::game_file::Files;
use crate::game_file::file_text::{NamedFile, file_name};
use crate::game_file::form::Form;
use crate::game_file::pattern::Placeholder;

/// File systems allow 255 bytes, and a number and an extension may be added.
const MAX_STEM_BYTES: usize = 120;

pub struct Namer<'a> {
    form: &'a Form<'a>,
    folder: String,
    /// The [folded](fold) paths of the game's files, which a new level must not take.
    reserved: BTreeSet<String>,
    /// For each folded path that has been wished for, the last number that was added to make another from it.
    used: BTreeMap<String, usize>,
}

impl<'a> Namer<'a> {
    pub fn new(form: &'a Form<'a>, files: &[NamedFile]) -> Self {
        let mut namer = Self {
            form,
            folder: shared_folder(&form.game.files),
            reserved: BTreeSet::new(),
            used: BTreeMap::new(),
        };
        namer.reserved = files.iter().map(|file| fold(&namer.relative(&file.path))).collect();
        namer
    }

    /// The path of a file that takes the place of the game's file at `path`.
    pub fn keep(&mut self, path: &str) -> String {
        let path =
            Some(self.relative(path)).filter(|path| !path.is_empty()).unwrap_or("levels".into());
        self.unique(false, |suffix| with_suffix(&path, suffix))
    }

    /// The path of a new level's file.
    pub fn create(&mut self, job: &Job<'_>, log: &mut Log) -> String {
        let number = job.new_number.unwrap_or_default();
        let stem =
            job.level.name.as_deref().and_then(safe_stem).unwrap_or(format!("level-{number}"));
        let Some([pattern, _]) = &self.form.paths else {
            log.notes.insert("each new level is named after itself, since the game's file names follow no pattern".into());
            let extension = file_name(&job.template.file.text.file.path)
                .rsplit_once('.')
                .map(|(_, it)| format!(".{it}"));
            return self.unique(true, |suffix| {
                format!("{stem}{suffix}{}", extension.as_deref().unwrap_or_default())
            });
        };
        let value = |it: &Placeholder| {
            if it.name == "name" {
                "\0".into()
            } else {
                format!("{number:0digits$}", digits = it.digits)
            }
        };
        let path = self.relative(&pattern.fill(value));
        self.unique(true, |suffix| {
            if path.contains('\0') {
                path.replace('\0', &format!("{stem}{suffix}"))
            } else {
                with_suffix(&path, suffix)
            }
        })
    }

    fn relative(&self, path: &str) -> String {
        let own = path.strip_prefix(&self.folder).unwrap_or(file_name(path)).split('/');
        let is_inside = |step: &&str| !matches!(*step, "" | "." | "..") && !step.ends_with(':');
        Vec::from_iter(own.filter(is_inside).map(|step| step.replace('\\', "_"))).join("/")
    }

    /// The first free path. `path` makes one from a suffix, such as `-2`.
    fn unique(&mut self, is_new: bool, path: impl Fn(&str) -> String) -> String {
        let (mut found, wish) = (path(""), fold(&path("")));
        while self.used.contains_key(&fold(&found))
            || is_new && self.reserved.contains(&fold(&found))
        {
            let copy = self.used.entry(wish.clone()).or_insert(1);
            *copy += 1;
            found = path(&format!("-{copy}"));
        }
        self.used.insert(fold(&found), 1);
        found
    }
}

/// The folder that holds all of a game's level files. It is empty, or ends in `/`.
pub fn shared_folder(files: &Files) -> String {
    let paths = match files {
        Files::Pattern(text) => vec![text.split('{').next().unwrap_or_default()],
        Files::List(paths) => paths.iter().map(String::as_str).collect(),
    };
    let first = paths.first().copied().unwrap_or_default();
    let mut folders = first.rmatch_indices('/').map(|(end, _)| &first[..=end]);
    folders
        .find(|folder| paths.iter().all(|path| path.starts_with(folder)))
        .unwrap_or_default()
        .into()
}

/// Ignores case and Unicode normalisation, as the file systems of macOS do. Windows ignores case too.
fn fold(path: &str) -> String {
    path.nfd().collect::<String>().to_uppercase().to_lowercase().nfd().collect()
}

fn with_suffix(path: &str, suffix: &str) -> String {
    let extension = file_name(path).rfind('.').map_or(0, |dot| file_name(path).len() - dot);
    let (stem, extension) = path.split_at(path.len() - extension);
    [stem, suffix, extension].concat()
}

/// Keeps letters, digits and harmless punctuation. Returns `None` if nothing useful is left.
fn safe_stem(name: &str) -> Option<String> {
    let is_safe = |c: char| {
        c.is_alphanumeric()
            || unicode_normalization::char::is_combining_mark(c)
            || " -_.()+,#".contains(c)
    };
    let stem: String = name[..name.floor_char_boundary(MAX_STEM_BYTES)]
        .chars()
        .map(|c| if is_safe(c) { c } else { '_' })
        .collect();
    let stem = stem.trim_start_matches([' ', '.', '-']).trim_end_matches([' ', '.']);
    // Windows takes these for devices, whatever the extension.
    let base = stem.split('.').next()?.trim_end().to_ascii_uppercase();
    let is_device = ["CON", "PRN", "AUX", "NUL"].contains(&&*base)
        || base.chars().count() == 4
            && (base.starts_with("COM") || base.starts_with("LPT"))
            && base.ends_with(char::is_numeric);
    stem.contains(char::is_alphanumeric)
        .then(|| if is_device { format!("_{stem}") } else { stem.into() })
}
