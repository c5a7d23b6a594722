//! [`Lanes`] in AVX2 and AVX-512 registers.
//!
//! The vector types are private, and are used only beneath the two `target_feature` functions
//! here, which [`expanders`] hands out only where the processor has those features.

use std::arch::x86_64::*;

use super::bits::Lanes;
use super::children::{Children, Node};
use super::expand::{Context, Expanders, expand};
use super::history::History;
use super::intrinsics::{bitwise, intrinsics};
use super::wide::Wide;

/// The vector forms of [`expand`] that this processor can run, best first.
pub(super) fn expanders() -> impl Iterator<Item = Expanders> {
    let avx2 = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt");
    let avx512 = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vpopcntdq");
    // SAFETY: each is handed out only if its features were detected just above.
    let forms = unsafe {
        [
            Expanders {
                classic: |a, b, c, d, e| expand_avx512::<Avx512, true>(a, b, c, d, e),
                narrow: |a, b, c, d, e| expand_avx512::<Avx512, false>(a, b, c, d, e),
                wide: |a, b, c, d, e| expand_avx512::<Wide<Avx512>, false>(a, b, c, d, e),
            },
            Expanders {
                classic: |a, b, c, d, e| expand_avx2::<Avx2, true>(a, b, c, d, e),
                narrow: |a, b, c, d, e| expand_avx2::<Avx2, false>(a, b, c, d, e),
                wide: |a, b, c, d, e| expand_avx2::<Wide<Avx2>, false>(a, b, c, d, e),
            },
        ]
    };
    forms.into_iter().zip([avx2 && avx512, avx2]).filter_map(|(form, runs)| runs.then_some(form))
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512dq,avx512vl,avx512vpopcntdq")]
fn expand_avx512<L: Lanes, const IS_CLASSIC: bool>(
    context: &Context<L::Word>,
    history: &History,
    node: &Node<L::Word>,
    target: i32,
    children: &mut Children<L::Word>,
) -> i32 {
    expand::<L, IS_CLASSIC>(context, history, node, target, children)
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn expand_avx2<L: Lanes, const IS_CLASSIC: bool>(
    context: &Context<L::Word>,
    history: &History,
    node: &Node<L::Word>,
    target: i32,
    children: &mut Children<L::Word>,
) -> i32 {
    expand::<L, IS_CLASSIC>(context, history, node, target, children)
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

bitwise!(Avx512, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Lanes for Avx512 {
    type Word = u64;
    const COUNT: usize = 8;

    intrinsics! {
        fn splat(word: u64) -> Self { Self(_mm512_set1_epi64(word as i64)) }
        fn load(words: &[u64]) -> Self { Self(_mm512_loadu_si512(words[..8].as_ptr().cast())) }
        fn store(self, words: &mut [u64]) {
            _mm512_storeu_si512(words[..8].as_mut_ptr().cast(), self.0)
        }
        fn left(self, bits: u32) -> Self {
            Self(_mm512_sllv_epi64(self.0, Self::splat(bits.into()).0))
        }
        fn right(self, bits: u32) -> Self {
            Self(_mm512_srlv_epi64(self.0, Self::splat(bits.into()).0))
        }
        fn plus(self, other: Self) -> Self { Self(_mm512_add_epi64(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(_mm512_sub_epi64(self.0, other.0)) }
        fn is_zero(self) -> Self {
            Self(_mm512_movm_epi64(_mm512_testn_epi64_mask(self.0, self.0)))
        }
        fn nonzero_lanes(self) -> u32 { _mm512_test_epi64_mask(self.0, self.0).into() }
        fn count(self) -> Self { Self(_mm512_popcnt_epi64(self.0)) }

        fn number(value: i32) -> Self { Self(_mm512_set1_epi64(value.into())) }
        fn store_numbers(self, numbers: &mut [i32]) {
            _mm256_storeu_si256(numbers[..8].as_mut_ptr().cast(), _mm512_cvtepi64_epi32(self.0))
        }
        fn times(self, factor: i32) -> Self {
            Self(_mm512_mullo_epi32(self.0, _mm512_set1_epi32(factor)))
        }
        fn larger(self, other: Self) -> Self { Self(_mm512_max_epi32(self.0, other.0)) }
        fn smaller(self, other: Self) -> Self { Self(_mm512_min_epi32(self.0, other.0)) }
        fn lanes_reaching(self, bound: i32) -> u32 {
            _mm256_cmpge_epi32_mask(_mm512_cvtepi64_epi32(self.0), _mm256_set1_epi32(bound)).into()
        }
        fn select(self, if_true: Self, if_false: Self) -> Self {
            Self(_mm512_mask_blend_epi64(_mm512_movepi64_mask(self.0), if_false.0, if_true.0))
        }
    }
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

bitwise!(Avx2, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Avx2 {
    intrinsics! {
        fn numbers(self) -> __m128i {
            let low_halves = _mm256_setr_epi32(0, 2, 4, 6, 0, 0, 0, 0);
            _mm256_castsi256_si128(_mm256_permutevar8x32_epi32(self.0, low_halves))
        }
    }
}

impl Lanes for Avx2 {
    type Word = u64;
    const COUNT: usize = 4;

    intrinsics! {
        fn splat(word: u64) -> Self { Self(_mm256_set1_epi64x(word as i64)) }
        fn load(words: &[u64]) -> Self { Self(_mm256_loadu_si256(words[..4].as_ptr().cast())) }
        fn store(self, words: &mut [u64]) {
            _mm256_storeu_si256(words[..4].as_mut_ptr().cast(), self.0)
        }
        fn left(self, bits: u32) -> Self {
            Self(_mm256_sllv_epi64(self.0, Self::splat(bits.into()).0))
        }
        fn right(self, bits: u32) -> Self {
            Self(_mm256_srlv_epi64(self.0, Self::splat(bits.into()).0))
        }
        fn plus(self, other: Self) -> Self { Self(_mm256_add_epi64(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(_mm256_sub_epi64(self.0, other.0)) }
        fn is_zero(self) -> Self { Self(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())) }
        fn nonzero_lanes(self) -> u32 {
            _mm256_movemask_pd(_mm256_castsi256_pd(self.is_zero().0)) as u32 ^ 0xf
        }
        fn count(self) -> Self {
            let ones_in_nibble = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let ones_in_nibble = _mm256_broadcastsi128_si256(ones_in_nibble);
            let nibbles = Self(_mm256_set1_epi8(0xf));
            let low = _mm256_shuffle_epi8(ones_in_nibble, (self & nibbles).0);
            let high = _mm256_shuffle_epi8(ones_in_nibble, (self.right(4) & nibbles).0);
            Self(_mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256()))
        }

        fn number(value: i32) -> Self { Self(_mm256_set1_epi64x(value.into())) }
        fn store_numbers(self, numbers: &mut [i32]) {
            _mm_storeu_si128(numbers[..4].as_mut_ptr().cast(), self.numbers())
        }
        fn times(self, factor: i32) -> Self {
            Self(_mm256_mul_epi32(self.0, _mm256_set1_epi32(factor)))
        }
        fn larger(self, other: Self) -> Self { Self(_mm256_max_epi32(self.0, other.0)) }
        fn smaller(self, other: Self) -> Self { Self(_mm256_min_epi32(self.0, other.0)) }
        fn lanes_reaching(self, bound: i32) -> u32 {
            let reaching = _mm_cmpgt_epi32(self.numbers(), _mm_set1_epi32(bound - 1));
            _mm_movemask_ps(_mm_castsi128_ps(reaching)) as u32
        }
    }
}
