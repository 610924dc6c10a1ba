//! Sets of colours, stored as one bit for each colour.

use core::fmt;
use core::ops::{BitAnd, BitOr, Sub};

/// A set of colours, such as [`Rules::stones`](crate::Rules::stones).
///
/// `|` is the union, `&` the intersection and `-` the difference.
///
/// ```
/// use bubble_core::ColourSet;
///
/// let mut stones: ColourSet = "@#".bytes().collect();
/// stones.insert(b'%');
/// assert!(stones.contains(b'#'));
/// assert!(stones.iter().eq(*b"#%@"));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ColourSet([u8; 32]);

impl ColourSet {
    /// The empty set.
    pub const fn new() -> Self {
        Self([0; 32])
    }

    /// The number of colours.
    pub fn len(&self) -> usize {
        self.0.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    /// Whether there is no colour.
    pub fn is_empty(&self) -> bool {
        *self == Self::new()
    }

    /// Whether `colour` is in the set.
    pub const fn contains(&self, colour: u8) -> bool {
        self.0[colour as usize / 8] & 1 << (colour % 8) != 0
    }

    /// Adds `colour`, and returns whether it was new.
    pub const fn insert(&mut self, colour: u8) -> bool {
        let is_new = !self.contains(colour);
        self.0[colour as usize / 8] |= 1 << (colour % 8);
        is_new
    }

    /// Removes `colour`, and returns whether it was in the set.
    pub const fn remove(&mut self, colour: u8) -> bool {
        let was_there = self.contains(colour);
        self.0[colour as usize / 8] &= !(1 << (colour % 8));
        was_there
    }

    /// The colours, in rising order.
    pub fn iter(&self) -> impl Iterator<Item = u8> + Clone + use<> {
        let (mut left, mut index) = (self.0, 0);
        core::iter::from_fn(move || {
            while *left.get(index)? == 0 {
                index += 1;
            }
            let bit = left[index].trailing_zeros() as usize;
            left[index] &= left[index] - 1;
            Some((8 * index + bit) as u8)
        })
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident, $combine:expr) => {
        impl $Op for ColourSet {
            type Output = Self;

            fn $op(self, other: Self) -> Self {
                let combine: fn(u8, u8) -> u8 = $combine;
                Self(core::array::from_fn(|index| combine(self.0[index], other.0[index])))
            }
        }
    };
}

set_operator!(BitOr bitor, |a, b| a | b);
set_operator!(BitAnd bitand, |a, b| a & b);
set_operator!(Sub sub, |a, b| a & !b);

impl FromIterator<u8> for ColourSet {
    fn from_iter<I: IntoIterator<Item = u8>>(colours: I) -> Self {
        let mut set = Self::new();
        for colour in colours {
            set.insert(colour);
        }
        set
    }
}

impl fmt::Debug for ColourSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
