//! File names that stay inside the output folder, on any system, and do not collide.

use std::collections::BTreeMap;

use crate::Level;

/// File systems allow 255 bytes, and a number and an extension may be added.
const MAX_STEM_BYTES: usize = 120;
const MAX_EXTENSION_BYTES: usize = 16;

/// A name for each level's file, with the template's extension.
pub fn of_levels(levels: &[Level], template: &str) -> Vec<String> {
    let (_, extension) = split(template);
    let digits = levels.len().to_string().len();
    // For each name in use, in lower case, the last number that was added to make another from it.
    let mut used: BTreeMap<String, usize> = BTreeMap::new();
    let name = |(level, number): (&Level, usize)| {
        let stem =
            level.name.as_deref().and_then(safe_stem).unwrap_or(format!("level-{number:0digits$}"));
        let mut name = stem.clone();
        while used.contains_key(&fold(&name)) {
            name = format!(
                "{stem}-{}",
                used.entry(fold(&stem)).and_modify(|copy| *copy += 1).or_default()
            );
        }
        used.insert(fold(&name), 1);
        name + &extension
    };
    levels.iter().zip(1..).map(name).collect()
}

/// The name of a file that holds all the levels.
pub fn of_template(template: &str) -> String {
    let (stem, extension) = split(template);
    safe_stem(stem).unwrap_or("levels".into()) + &extension
}

/// Ignores case, as the file systems of Windows and macOS do.
fn fold(name: &str) -> String {
    name.to_uppercase().to_lowercase()
}

/// A file name's stem, and its extension with the dot.
fn split(name: &str) -> (&str, String) {
    let is_extension = |text: &str| {
        (1..=MAX_EXTENSION_BYTES).contains(&text.len()) && text.chars().all(char::is_alphanumeric)
    };
    let parts = name.rsplit_once('.').filter(|(_, extension)| is_extension(extension));
    parts.map_or((name, String::new()), |(stem, extension)| (stem, format!(".{extension}")))
}

/// Keeps letters, digits and harmless punctuation. Returns `None` if nothing useful is left.
fn safe_stem(name: &str) -> Option<String> {
    let keep = |c: char| if c.is_alphanumeric() || " -_.()+,".contains(c) { c } else { '_' };
    let stem: String = name[..name.floor_char_boundary(MAX_STEM_BYTES)].chars().map(keep).collect();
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
