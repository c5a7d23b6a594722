//! Lanes of 128 bits, made of two vectors with lanes of 64.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::bits::{Lanes, MAX_LANES, Word};

/// The low and the high halves of each bitboard. A number is in the low half alone.
#[derive(Clone, Copy)]
pub(super) struct Wide<V> {
    low: V,
    high: V,
}

macro_rules! bitwise {
    ($operator:ident, $method:ident) => {
        impl<V: Lanes> $operator for Wide<V> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { low: self.low.$method(other.low), high: self.high.$method(other.high) }
            }
        }
    };
}

bitwise!(BitAnd, bitand);
bitwise!(BitOr, bitor);
bitwise!(BitXor, bitxor);

impl<V: Lanes> Not for Wide<V> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self { low: !self.low, high: !self.high }
    }
}

impl<V: Lanes> Wide<V> {
    #[inline(always)]
    fn from_number(low: V) -> Self {
        Self { low, high: V::number(0) }
    }
}

impl<V: Lanes<Word = u64>> Lanes for Wide<V> {
    type Word = u128;
    const COUNT: usize = V::COUNT;

    #[inline(always)]
    fn splat(word: u128) -> Self {
        let [low, high] = word.limbs();
        Self { low: V::splat(low), high: V::splat(high) }
    }
    #[inline(always)]
    fn load(words: &[u128]) -> Self {
        let mut low = [0; MAX_LANES];
        let mut high = [0; MAX_LANES];
        for lane in 0..V::COUNT {
            [low[lane], high[lane]] = words[lane].limbs();
        }
        Self { low: V::load(&low), high: V::load(&high) }
    }
    #[inline(always)]
    fn store(self, words: &mut [u128]) {
        let mut low = [0; MAX_LANES];
        let mut high = [0; MAX_LANES];
        self.low.store(&mut low);
        self.high.store(&mut high);
        for lane in 0..V::COUNT {
            words[lane] = u128::from(low[lane]) | u128::from(high[lane]) << 64;
        }
    }
    #[inline(always)]
    fn left(self, bits: u32) -> Self {
        Self { low: self.low.left(bits), high: self.high.left(bits) | self.low.right(64 - bits) }
    }
    #[inline(always)]
    fn right(self, bits: u32) -> Self {
        Self { low: self.low.right(bits) | self.high.left(64 - bits), high: self.high.right(bits) }
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let low = self.low.plus(other.low);
        let carries = (self.low & other.low) | ((self.low | other.low) & !low);
        Self { low, high: self.high.plus(other.high).plus(carries.right(63)) }
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        let low = self.low.minus(other.low);
        let borrows = (!self.low & other.low) | ((!self.low | other.low) & low);
        Self { low, high: self.high.minus(other.high).minus(borrows.right(63)) }
    }
    #[inline(always)]
    fn is_zero(self) -> Self {
        let condition = (self.low | self.high).is_zero();
        Self { low: condition, high: condition }
    }
    #[inline(always)]
    fn nonzero_lanes(self) -> u32 {
        (self.low | self.high).nonzero_lanes()
    }
    #[inline(always)]
    fn count(self) -> Self {
        Self::from_number(self.low.count().plus(self.high.count()))
    }

    #[inline(always)]
    fn number(value: i32) -> Self {
        Self::from_number(V::number(value))
    }
    #[inline(always)]
    fn store_numbers(self, numbers: &mut [i32]) {
        self.low.store_numbers(numbers);
    }
    #[inline(always)]
    fn times(self, factor: i32) -> Self {
        Self::from_number(self.low.times(factor))
    }
    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        Self::from_number(self.low.larger(other.low))
    }
    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        Self::from_number(self.low.smaller(other.low))
    }
    #[inline(always)]
    fn lanes_reaching(self, bound: i32) -> u32 {
        self.low.lanes_reaching(bound)
    }
}
