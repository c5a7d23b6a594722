//! Memory for the table and the threads. A lack of it must not abort the process.

use std::io;
use std::sync::atomic::AtomicU64;

pub(super) const HUGE_PAGE: usize = 2 << 20;

/// Pages that the system supplies as they are touched.
#[cfg(any(unix, windows))]
pub(super) struct Pages {
    map: memmap2::MmapMut,
    /// The part of the map that is aligned to a huge page.
    aligned: std::ops::Range<usize>,
}

#[cfg(any(unix, windows))]
impl Pages {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let map = memmap2::MmapMut::map_anon(bytes + HUGE_PAGE)?;
        let start = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        // Probes land anywhere, so small pages would miss the TLB. A refusal costs only speed.
        #[cfg(target_os = "linux")]
        let _ = map.advise_range(memmap2::Advice::HugePage, start, bytes);
        Ok(Self { map, aligned: start..start + bytes })
    }

    pub fn words(&mut self) -> &mut [AtomicU64] {
        let bytes = &mut self.map[self.aligned.clone()];
        // SAFETY: the bytes are aligned, initialised and borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(bytes.as_mut_ptr().cast(), bytes.len() / 8) }
    }
}

/// WebAssembly cannot map pages, so there the table is on the heap.
#[cfg(not(any(unix, windows)))]
pub(super) struct Pages(Vec<AtomicU64>);

#[cfg(not(any(unix, windows)))]
impl Pages {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let mut words = Vec::new();
        words.try_reserve_exact(bytes / 8)?;
        words.resize_with(bytes / 8, AtomicU64::default);
        Ok(Self(words))
    }

    pub fn words(&mut self) -> &mut [AtomicU64] {
        &mut self.0
    }
}

/// How many of `wanted` new threads fit the process's limits on memory.
///
/// A thread aborts the process if it starts and then cannot allocate, so this is asked first.
pub(super) fn room_for_threads(wanted: usize) -> usize {
    /// A stack, and the 128 MiB of addresses that glibc reserves to set up a thread's heap.
    const THREAD_BYTES: usize = 132 << 20;

    let reserve = |_| memmap2::MmapMut::map_anon(THREAD_BYTES).ok();
    let held_together: Vec<_> = (0..wanted).map_while(reserve).collect();
    held_together.len()
}
