//! Finds the class names that are needed to compile and run a Java solution.

use std::path::Path;
use std::{fs, io};

/// The JVM's descriptor of `void main(String[])`, which a class file stores as text.
const MAIN_DESCRIPTOR: &str = "([Ljava/lang/String;)V";

/// The name of the first public class, which `javac` requires the file to be named after.
pub fn public_class(source: &str) -> Option<&str> {
    source.lines().find_map(|line| {
        let mut words = line.split([' ', '\t', '{']).filter(|word| !["", "final"].contains(word));
        let [Some("public"), Some("class"), Some(name)] = [(); 3].map(|()| words.next()) else {
            return None;
        };
        name.chars().all(|c| c.is_alphanumeric() || c == '_').then_some(name)
    })
}

/// The qualified names of the classes under `folder` that declare `main`, in sorted order.
pub fn main_classes(folder: &Path) -> io::Result<Vec<String>> {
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
