//! [`Lanes`] in WebAssembly's vectors.
//!
//! This file is built only where the target has them. Only its loads and stores are unsafe.

use std::arch::wasm32::*;

use super::bits::Lanes;
use super::expand::{Expanders, expand};
use super::intrinsics::{bitwise, intrinsics};

pub(super) fn expanders() -> impl Iterator<Item = Expanders> {
    [Expanders { classic: expand::<Simd, true>, ..Expanders::PORTABLE }].into_iter()
}

#[derive(Clone, Copy)]
struct Simd(v128);

bitwise!(Simd, v128_and, v128_or, v128_xor);

impl Lanes for Simd {
    type Word = u64;
    const COUNT: usize = 2;

    intrinsics! {
        fn splat(word: u64) -> Self { Self(u64x2_splat(word)) }
        fn load(words: &[u64]) -> Self { Self(v128_load(words[..2].as_ptr().cast())) }
        fn store(self, words: &mut [u64]) { v128_store(words[..2].as_mut_ptr().cast(), self.0) }
        fn left(self, bits: u32) -> Self { Self(u64x2_shl(self.0, bits)) }
        fn right(self, bits: u32) -> Self { Self(u64x2_shr(self.0, bits)) }
        fn plus(self, other: Self) -> Self { Self(u64x2_add(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(u64x2_sub(self.0, other.0)) }
        fn is_zero(self) -> Self { Self(u64x2_eq(self.0, u64x2_splat(0))) }
        fn nonzero_lanes(self) -> u32 { u32::from(u64x2_bitmask(self.is_zero().0)) ^ 3 }
        fn count(self) -> Self {
            let [first, second] = [u64x2_extract_lane::<0>(self.0), u64x2_extract_lane::<1>(self.0)];
            Self(u64x2(first.count_ones().into(), second.count_ones().into()))
        }

        fn number(value: i32) -> Self { Self(i64x2_splat(value.into())) }
        fn store_numbers(self, numbers: &mut [i32]) {
            numbers[..2].copy_from_slice(&[i32x4_extract_lane::<0>(self.0), i32x4_extract_lane::<2>(self.0)]);
        }
        fn times(self, factor: i32) -> Self { Self(i32x4_mul(self.0, i32x4_splat(factor))) }
        fn larger(self, other: Self) -> Self { Self(i32x4_max(self.0, other.0)) }
        fn smaller(self, other: Self) -> Self { Self(i32x4_min(self.0, other.0)) }
        fn lanes_reaching(self, bound: i32) -> u32 {
            u64x2_bitmask(u64x2_shl(i32x4_ge(self.0, i32x4_splat(bound)), 32)).into()
        }
    }
}
