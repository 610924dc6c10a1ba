//! An array of `R + 1` rows, which stable Rust cannot write as one type.

/// A value for each of `R` rows, and one for the spare row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rows<T, const R: usize> {
    first: [T; R],
    last: T,
}

impl<T: Copy, const R: usize> Rows<T, R> {
    pub const fn filled(value: T) -> Self {
        Self { first: [value; R], last: value }
    }

    pub fn get(&self, row: usize) -> Option<&T> {
        if row == R { Some(&self.last) } else { self.first.get(row) }
    }

    pub fn get_mut(&mut self, row: usize) -> Option<&mut T> {
        if row == R { Some(&mut self.last) } else { self.first.get_mut(row) }
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.first.iter().chain([&self.last])
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.first.iter_mut().chain([&mut self.last])
    }

    /// Moves every value down a row. The last one is lost.
    pub fn push_front(&mut self, value: T) {
        self.iter_mut().fold(value, |moved, row| core::mem::replace(row, moved));
    }
}
