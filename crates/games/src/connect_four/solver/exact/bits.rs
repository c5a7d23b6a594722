//! Bitboards of two sizes, and the operations that the search does on several at once.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A multiplier that spreads bits well, for hashing.
pub(super) const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
/// The most lanes in a vector.
pub(super) const MAX_LANES: usize = 8;

/// One or more bitboards, operated on together.
///
/// A lane can also hold a signed number, in its low 32 bits, or a condition: all ones or zero.
pub(super) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    type Word: Word;
    const COUNT: usize;

    fn splat(word: Self::Word) -> Self;
    /// The first [`COUNT`](Self::COUNT) of `words`.
    fn load(words: &[Self::Word]) -> Self;
    fn store(self, words: &mut [Self::Word]);
    /// For a vector, `bits` is from 1 to 63, here and in [`right`](Self::right).
    fn left(self, bits: u32) -> Self;
    fn right(self, bits: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// A condition.
    fn is_zero(self) -> Self;
    /// A bit for each lane that is not zero.
    fn nonzero_lanes(self) -> u32;
    /// The number of set bits.
    fn count(self) -> Self;

    fn number(value: i32) -> Self;
    fn store_numbers(self, numbers: &mut [i32]);
    fn times(self, factor: i32) -> Self;
    fn larger(self, other: Self) -> Self;
    fn smaller(self, other: Self) -> Self;
    /// A bit for each lane whose number is at least `bound`.
    fn lanes_reaching(self, bound: i32) -> u32;

    /// Moves the lowest bits of `bits` into a lane each. Lanes that get none are zero.
    #[inline(always)]
    fn take_bits(bits: &mut Self::Word) -> Self {
        let mut words = [Self::Word::ZERO; MAX_LANES];
        for word in &mut words[..Self::COUNT] {
            *word = bits.lowest_bit();
            *bits = *bits & bits.minus(Self::Word::number(1));
        }
        Self::load(&words)
    }

    #[inline(always)]
    fn select(self, if_true: Self, if_false: Self) -> Self {
        (self & if_true) | (!self & if_false)
    }

    #[inline(always)]
    fn negated(self) -> Self {
        Self::number(0).minus(self)
    }

    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self & self.negated()
    }
}

/// A single bitboard.
pub(super) trait Word: Lanes<Word = Self> + Ord + Send + Sync + 'static {
    const ZERO: Self;

    fn limbs(self) -> [u64; 2];
    fn ones(self) -> i32;
    /// The place of the lowest set bit.
    fn lowest_index(self) -> u32;
    fn rotated_right(self, bits: u32) -> Self;

    /// The word itself if it has 64 bits, else a hash of it.
    #[inline(always)]
    fn folded(self) -> u64 {
        let [low, high] = self.limbs();
        low ^ high.wrapping_mul(GOLDEN_RATIO).rotate_left(32)
    }
}

macro_rules! native_word {
    ($word:ty) => {
        impl Lanes for $word {
            type Word = Self;
            const COUNT: usize = 1;

            #[inline(always)]
            fn splat(word: Self) -> Self {
                word
            }
            #[inline(always)]
            fn load(words: &[Self]) -> Self {
                words[0]
            }
            #[inline(always)]
            fn store(self, words: &mut [Self]) {
                words[0] = self;
            }
            #[inline(always)]
            fn is_zero(self) -> Self {
                if self == Self::ZERO { !Self::ZERO } else { Self::ZERO }
            }
            #[inline(always)]
            fn nonzero_lanes(self) -> u32 {
                u32::from(self != Self::ZERO)
            }
            #[inline(always)]
            fn count(self) -> Self {
                Self::number(self.ones())
            }
            #[inline(always)]
            fn number(value: i32) -> Self {
                value as Self
            }
            #[inline(always)]
            fn store_numbers(self, numbers: &mut [i32]) {
                numbers[0] = self as i32;
            }
            #[inline(always)]
            fn times(self, factor: i32) -> Self {
                Self::number((self as i32).wrapping_mul(factor))
            }
            #[inline(always)]
            fn larger(self, other: Self) -> Self {
                Self::number((self as i32).max(other as i32))
            }
            #[inline(always)]
            fn smaller(self, other: Self) -> Self {
                Self::number((self as i32).min(other as i32))
            }
            #[inline(always)]
            fn lanes_reaching(self, bound: i32) -> u32 {
                u32::from(self as i32 >= bound)
            }
            #[inline(always)]
            fn left(self, bits: u32) -> Self {
                self << bits
            }
            #[inline(always)]
            fn right(self, bits: u32) -> Self {
                self >> bits
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }

        impl Word for $word {
            const ZERO: Self = 0;

            #[inline(always)]
            fn limbs(self) -> [u64; 2] {
                [self as u64, (u128::from(self) >> 64) as u64]
            }
            #[inline(always)]
            fn ones(self) -> i32 {
                self.count_ones() as i32
            }
            #[inline(always)]
            fn lowest_index(self) -> u32 {
                self.trailing_zeros()
            }
            #[inline(always)]
            fn rotated_right(self, bits: u32) -> Self {
                self.rotate_right(bits)
            }
        }
    };
}

native_word!(u64);
native_word!(u128);
