//! The transposition table: bounds on the scores of positions, shared by threads without locks.
//!
//! An entry identifies its position exactly. A bucket has two: the first keeps the result that took
//! the most work, and the second the latest. Positions near the end of the game, which are most of
//! the search and cheap to redo, use only a few buckets, which stay in the cache.

use std::hint::select_unpredictable;
use std::io;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::bits::{GOLDEN_RATIO, Word};
use super::pages::{HUGE_PAGE, Pages};

const NEAR_BYTES: usize = 256 << 10;
/// Positions with fewer empty cells go in the thread's own [`NEAR_BYTES`].
pub(super) const FAR_EMPTY_CELLS: i32 = 19;

/// The memory of a table.
pub(super) struct Memory {
    pages: Pages,
    bytes: usize,
}

impl Memory {
    /// Takes the largest power of two within `budget`, which is at least [`NEAR_BYTES`].
    pub fn new(budget: usize) -> io::Result<Self> {
        let bytes = 1 << budget.ilog2();
        Ok(Self { pages: Pages::new(bytes)?, bytes })
    }

    pub fn clear(&mut self) {
        self.pages.words().iter_mut().for_each(|word| *word.get_mut() = 0);
    }

    /// Whether entries of one word can tell all keys of `key_bits` apart.
    pub fn fits_one_word(&self, key_bits: u32) -> bool {
        key_bits <= u64::BITS.min(index_bits::<u64>(self.bytes) + CHECK_BITS)
    }

    /// The memory must be cleared between boards of different sizes.
    pub fn table<W: Word>(&mut self, key_bits: u32) -> Table<'_> {
        let unchecked_bits = if W::BITS == 64 { key_bits.saturating_sub(CHECK_BITS) } else { 0 };
        Table {
            words: self.pages.words(),
            multiplier: GOLDEN_RATIO << u64::BITS.saturating_sub(key_bits),
            near_bits: index_bits::<W>(NEAR_BYTES).max(unchecked_bits),
            index_bits: index_bits::<W>(self.bytes),
            near_start: 0,
        }
    }
}

/// A narrow entry is one word: this much of the hash, and a record.
const CHECK_BITS: u32 = u64::BITS - Finding::BITS;
/// A wide entry is a sequence lock: a word with a record, a busy bit and a version, then the key.
const WIDE_ENTRY: usize = 4;
const BUSY: u64 = 1 << Finding::BITS;

const fn bucket_words<W: Word>() -> usize {
    if W::BITS == 64 { 2 } else { 2 * WIDE_ENTRY }
}

fn index_bits<W: Word>(bytes: usize) -> u32 {
    (bytes / 8 / bucket_words::<W>()).ilog2()
}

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

/// A position, and its place in the table.
#[derive(Clone, Copy)]
pub(super) struct Key<W> {
    pub bucket: usize,
    /// For a narrow entry, the bits of the hash that the bucket does not give. Else the position.
    check: W,
}

impl<W: Word> Key<W> {
    pub const UNUSED: Self = Self { bucket: 0, check: W::ZERO };
}

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    words: &'a [AtomicU64],
    multiplier: u64,
    near_bits: u32,
    index_bits: u32,
    near_start: u64,
}

impl Table<'_> {
    /// Gives a thread near buckets of its own, where there is room. Shared ones would pass between
    /// the cores' caches at nearly every node.
    pub fn for_thread(self, thread: usize) -> Self {
        Self { near_start: ((thread as u64) << self.near_bits) % (1 << self.index_bits), ..self }
    }

    /// Its size in huge pages.
    pub fn pages(&self) -> u64 {
        size_of_val(self.words).div_ceil(HUGE_PAGE) as u64
    }

    /// The hash of a one-word position is a bijection. Its top bits are the low bits of the
    /// bucket's number, near or far, and the entry holds all the others.
    #[inline(always)]
    pub fn key<W: Word>(&self, position: W, empty_cells: i32) -> Key<W> {
        let hash = position.folded().wrapping_mul(self.multiplier);
        let near = hash >> (64 - self.near_bits);
        let rest = hash << self.near_bits;
        let far = rest >> (64 - self.index_bits) >> self.near_bits << self.near_bits;
        let bucket =
            near | select_unpredictable(empty_cells >= FAR_EMPTY_CELLS, far, self.near_start);
        Key { bucket: bucket as usize, check: if W::BITS == 64 { W::from(rest) } else { position } }
    }

    #[inline(always)]
    fn bucket<W: Word>(&self, key: Key<W>) -> &[AtomicU64] {
        &self.words[key.bucket * bucket_words::<W>()..][..bucket_words::<W>()]
    }

    #[inline(always)]
    pub fn prefetch<W: Word>(&self, key: Key<W>) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch(self.bucket(key).as_ptr().cast(), _MM_HINT_T0);
        }
        #[cfg(not(target_arch = "x86_64"))]
        std::hint::black_box(self.bucket(key)[0].load(Relaxed));
    }

    #[inline(always)]
    pub fn get<W: Word>(&self, key: Key<W>) -> Finding {
        let bucket = self.bucket(key);
        Entry::read(bucket, 0, key.check).or(Entry::read(bucket, 1, key.check))
    }

    #[inline(always)]
    pub fn put<W: Word>(&self, key: Key<W>, record: Finding) {
        let bucket = self.bucket(key);
        let first = Entry::read(bucket, 0, key.check);
        let record = record.merged(first.or(Entry::read(bucket, 1, key.check)));
        let is_cheaper = record.0 & Finding::WORK < first.record.0 & Finding::WORK;
        let slot = usize::from(!first.matches & is_cheaper);
        if W::BITS == 64 {
            bucket[slot].store(key.check.limbs()[0] | record.0, Relaxed);
        } else {
            write_wide(&bucket[slot * WIDE_ENTRY..], key.check.limbs(), record);
        }
    }
}

#[derive(Clone, Copy)]
struct Entry {
    record: Finding,
    matches: bool,
}

impl Entry {
    #[inline(always)]
    fn read<W: Word>(bucket: &[AtomicU64], slot: usize, check: W) -> Self {
        if W::BITS == 64 {
            let word = bucket[slot].load(Relaxed);
            let matches = word ^ check.limbs()[0] <= Finding::MASK;
            return Self { record: Finding(word & Finding::MASK), matches };
        }
        let entry = &bucket[slot * WIDE_ENTRY..];
        let head = entry[0].load(Acquire);
        let stored = [entry[1].load(Relaxed), entry[2].load(Relaxed)];
        fence(Acquire);
        let intact = head & BUSY == 0 && entry[0].load(Relaxed) == head;
        Self { record: Finding(head & Finding::MASK), matches: intact && stored == check.limbs() }
    }

    /// The record of whichever entry matches.
    #[inline(always)]
    fn or(self, other: Self) -> Finding {
        let other = select_unpredictable(other.matches, other.record, Finding(0));
        select_unpredictable(self.matches, self.record, other)
    }
}

/// Gives up if another thread is writing the same entry.
fn write_wide(entry: &[AtomicU64], position: [u64; 2], record: Finding) {
    let head = entry[0].fetch_or(BUSY, Acquire);
    if head & BUSY == 0 {
        fence(Release);
        entry[1].store(position[0], Relaxed);
        entry[2].store(position[1], Relaxed);
        entry[0].store((head & !Finding::MASK).wrapping_add(2 * BUSY) | record.0, Release);
    }
}
