//! Bitboards of several widths.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A set of cells, with one bit for each cell.
pub trait Bits:
    Copy
    + Eq
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    /// The capacity, in bits.
    const LEN: usize;
    /// The empty set.
    const EMPTY: Self;

    /// The set that holds only the cell `index`.
    fn single(index: usize) -> Self;

    /// The bits, lowest word first.
    fn words(self) -> impl DoubleEndedIterator<Item = u64> + ExactSizeIterator;

    /// Whether the set holds the cell `index`.
    fn has(&self, index: usize) -> bool;

    /// Whether the two sets share a cell.
    fn meets(self, other: Self) -> bool {
        self & other != Self::EMPTY
    }

    /// The number of cells.
    fn count(self) -> i32 {
        self.words().map(|word| word.count_ones() as i32).sum()
    }

    /// The highest index in the set.
    fn last(self) -> Option<usize> {
        let (index, word) = self.words().enumerate().rfind(|&(_, word)| word != 0)?;
        Some(64 * index + word.ilog2() as usize)
    }

    /// The indices in the set, lowest first.
    fn cells(self) -> impl Iterator<Item = usize> {
        self.words().enumerate().flat_map(|(index, word)| ones(word).map(move |i| 64 * index + i))
    }
}

/// The indices of the set bits, lowest first.
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

impl Bits for u128 {
    const LEN: usize = 128;
    const EMPTY: Self = 0;

    fn single(index: usize) -> Self {
        1 << index
    }

    fn words(self) -> impl DoubleEndedIterator<Item = u64> + ExactSizeIterator {
        [self as u64, (self >> 64) as u64].into_iter()
    }

    fn has(&self, index: usize) -> bool {
        let word = if index < 64 { *self as u64 } else { (self >> 64) as u64 };
        word >> (index % 64) & 1 == 1
    }
}

/// The widest bitboard, which holds 100 rows of 12 columns in either layout.
pub type Huge = Wide<22>;

/// A bitboard of `N` words.
#[derive(Clone, Copy, Eq)]
pub struct Wide<const N: usize>([u64; N]);

/// The derived implementation calls `memcmp`, which costs more than a step of a flood.
impl<const N: usize> PartialEq for Wide<N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).words().fold(0, |all, word| all | word) == 0
    }
}

impl<const N: usize> Bits for Wide<N> {
    const LEN: usize = 64 * N;
    const EMPTY: Self = Self([0; N]);

    fn single(index: usize) -> Self {
        let mut single = Self::EMPTY;
        single.0[index / 64] = 1 << (index % 64);
        single
    }

    fn words(self) -> impl DoubleEndedIterator<Item = u64> + ExactSizeIterator {
        self.0.into_iter()
    }

    fn has(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }
}

impl<const N: usize> Shl<usize> for Wide<N> {
    type Output = Self;

    #[inline]
    fn shl(mut self, by: usize) -> Self {
        for _ in 0..by / 64 {
            self.0.copy_within(..N - 1, 1);
            self.0[0] = 0;
        }
        let (mut moved, by) = (self, by % 64);
        moved.0[0] <<= by;
        for i in 1..N {
            moved.0[i] = self.0[i] << by | self.0[i - 1] >> 1 >> (63 - by);
        }
        moved
    }
}

impl<const N: usize> Shr<usize> for Wide<N> {
    type Output = Self;

    #[inline]
    fn shr(mut self, by: usize) -> Self {
        for _ in 0..by / 64 {
            self.0.copy_within(1.., 0);
            self.0[N - 1] = 0;
        }
        let (mut moved, by) = (self, by % 64);
        moved.0[N - 1] >>= by;
        for i in 1..N {
            moved.0[i - 1] = self.0[i - 1] >> by | self.0[i] << 1 << (63 - by);
        }
        moved
    }
}

impl<const N: usize> Not for Wide<N> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; N])
    }
}

macro_rules! word_by_word {
    ($($Op:ident $op:ident),*) => {$(
        impl<const N: usize> $Op for Wide<N> {
            type Output = Self;

            #[inline]
            fn $op(mut self, other: Self) -> Self {
                for i in 0..N {
                    self.0[i] = self.0[i].$op(other.0[i]);
                }
                self
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);
