//! The transposition table: bounds on the scores of positions, shared by threads without locks.
//!
//! An entry holds its whole key, so there are no false hits. A bucket has two: the first keeps the
//! result that took the most work, and the second the latest. Positions near the end of the game,
//! which are most of the search and cheap to redo, use only a few buckets, which stay in the cache.

use std::hint::select_unpredictable;
use std::io;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::bits::GOLDEN_RATIO;
use super::pages::{HUGE_PAGE, Pages};

const NEAR_BUCKETS: usize = (256 << 10) / size_of::<Bucket>();
/// Positions with fewer empty cells go in the thread's own [`NEAR_BUCKETS`].
pub(super) const FAR_EMPTY_CELLS: i32 = 17;

/// The memory of a table.
pub(super) struct Memory {
    pages: Pages,
}

impl Memory {
    /// Takes the largest power of two within `budget`, which has room for [`NEAR_BUCKETS`].
    pub fn new(budget: usize) -> io::Result<Self> {
        Ok(Self { pages: Pages::new(1 << budget.ilog2())? })
    }

    pub fn clear(&mut self) {
        self.pages.words().iter_mut().for_each(|word| *word.get_mut() = 0);
    }

    /// The memory must be cleared between boards of different sizes.
    pub fn table(&mut self) -> Table<'_> {
        let (entries, _) = self.pages.words().as_chunks();
        let (buckets, _) = entries.as_chunks();
        Table { buckets, near_start: 0 }
    }
}

/// A sequence lock: a word with a finding, a busy bit and a version, and then the key.
type Entry = [AtomicU64; 4];
type Bucket = [Entry; 2];
const BUSY: u64 = 1 << Finding::BITS;

/// Beyond every score.
pub(super) const UNBOUNDED: i32 = 64;

/// What is known of a position, packed so that zero means nothing and more is better in each field.
#[derive(Clone, Copy)]
pub(super) struct Finding(u64);

impl Finding {
    const LOWER: u64 = 0x7f;
    const UPPER: u64 = 0x7f << 7;
    const WORK: u64 = 0x1f << 14;
    const BITS: u32 = 19;
    const MASK: u64 = (1 << Self::BITS) - 1;

    #[inline(always)]
    pub fn new(lower: i32, upper: i32, nodes: u64) -> Self {
        let work = u64::from((nodes | 1).ilog2().min(31));
        Self((UNBOUNDED + lower) as u64 | ((UNBOUNDED - upper) as u64) << 7 | work << 14)
    }

    #[inline(always)]
    pub fn bounds(self) -> (i32, i32) {
        let lower = self.0 & Self::LOWER;
        let upper = (self.0 & Self::UPPER) >> 7;
        (lower as i32 - UNBOUNDED, UNBOUNDED - upper as i32)
    }

    #[inline(always)]
    fn merged(self, other: Self) -> Self {
        let larger = |field: u64| (self.0 & field).max(other.0 & field);
        Self(larger(Self::LOWER) | larger(Self::UPPER) | larger(Self::WORK))
    }
}

pub(super) type KeyWords = [u64; 3];

/// A position, and its place in the table.
#[derive(Clone, Copy)]
pub(super) struct Key {
    pub bucket: usize,
    words: KeyWords,
}

impl Key {
    pub const UNUSED: Self = Self { bucket: 0, words: [0; 3] };
}

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    buckets: &'a [Bucket],
    near_start: usize,
}

impl Table<'_> {
    /// Gives a thread near buckets of its own, where there is room. Shared ones would pass between
    /// the cores' caches at nearly every node.
    pub fn for_thread(self, thread: usize) -> Self {
        Self { near_start: thread * NEAR_BUCKETS % self.buckets.len(), ..self }
    }

    /// Its size in huge pages.
    pub fn pages(&self) -> u64 {
        size_of_val(self.buckets).div_ceil(HUGE_PAGE) as u64
    }

    /// Keys that differ only in `empty_cells` get different buckets, so no entry need hold that.
    #[inline(always)]
    pub fn key(&self, words: KeyWords, empty_cells: i32) -> Key {
        let mix = |hash: u64, word: u64| (hash ^ word).wrapping_mul(GOLDEN_RATIO).swap_bytes();
        let hash = words.into_iter().fold(0, mix) as usize;
        let place = hash.wrapping_add(empty_cells as usize);
        let near = self.near_start + place % NEAR_BUCKETS;
        let far = place & (self.buckets.len() - 1);
        Key { bucket: select_unpredictable(empty_cells >= FAR_EMPTY_CELLS, far, near), words }
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        let bucket = &self.buckets[key.bucket];
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch(bucket.as_ptr().cast(), _MM_HINT_T0);
        }
        #[cfg(not(target_arch = "x86_64"))]
        std::hint::black_box(bucket[0][0].load(Relaxed));
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Finding {
        let [first, second] = &self.buckets[key.bucket];
        Reading::of(first, key).or(Reading::of(second, key))
    }

    #[inline(always)]
    pub fn put(&self, key: Key, finding: Finding) {
        let bucket = &self.buckets[key.bucket];
        let first = Reading::of(&bucket[0], key);
        let finding = finding.merged(first.or(Reading::of(&bucket[1], key)));
        let is_cheaper = finding.0 & Finding::WORK < first.finding.0 & Finding::WORK;
        write(&bucket[usize::from(!first.matches & is_cheaper)], key, finding);
    }
}

#[derive(Clone, Copy)]
struct Reading {
    finding: Finding,
    matches: bool,
}

impl Reading {
    #[inline(always)]
    fn of([head, words @ ..]: &Entry, key: Key) -> Self {
        let before = head.load(Acquire);
        let mut difference = before & BUSY;
        for (word, expected) in words.iter().zip(key.words) {
            difference |= word.load(Relaxed) ^ expected;
        }
        fence(Acquire);
        difference |= head.load(Relaxed) ^ before;
        Self { finding: Finding(before & Finding::MASK), matches: difference == 0 }
    }

    /// The finding of whichever entry matches.
    #[inline(always)]
    fn or(self, other: Self) -> Finding {
        let other = select_unpredictable(other.matches, other.finding, Finding(0));
        select_unpredictable(self.matches, self.finding, other)
    }
}

/// Gives up if another thread is writing the same entry.
#[inline(always)]
fn write([head, words @ ..]: &Entry, key: Key, finding: Finding) {
    let before = head.fetch_or(BUSY, Acquire);
    if before & BUSY == 0 {
        fence(Release);
        for (word, value) in words.iter().zip(key.words) {
            word.store(value, Relaxed);
        }
        head.store((before & !Finding::MASK).wrapping_add(2 * BUSY) | finding.0, Release);
    }
}
