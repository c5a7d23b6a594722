//! What a search may still spend: memory, and the caller's patience.

/// The search must end: its memory is used up, or the caller said so.
#[derive(Debug)]
pub(super) struct Spent;

/// The caller is asked after this much work, where looking at one tube is one unit.
const WORK_BETWEEN_POLLS: usize = 1 << 14;

/// Counts the bytes of every vector that grows with the search, and polls the caller.
/// Nothing is paid back: a stage that frees its memory works on a clone.
#[derive(Clone)]
pub(super) struct Budget<'a> {
    bytes_left: usize,
    work_since_poll: usize,
    stop: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Budget<'a> {
    pub fn new(bytes: usize, stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { bytes_left: bytes, work_since_poll: 0, stop }
    }

    #[inline]
    pub fn work(&mut self, units: usize) -> Result<(), Spent> {
        self.work_since_poll += units;
        if self.work_since_poll >= WORK_BETWEEN_POLLS {
            self.poll()?;
            self.work_since_poll = 0;
        }
        Ok(())
    }

    pub fn poll(&self) -> Result<(), Spent> {
        if (self.stop)() { Err(Spent) } else { Ok(()) }
    }

    /// The same patience with other memory, which the caller accounts for.
    pub fn with_bytes(&self, bytes_left: usize) -> Self {
        Self { bytes_left, ..*self }
    }

    pub fn bytes_left(&self) -> usize {
        self.bytes_left
    }

    pub fn take(&mut self, bytes: usize) -> Result<(), Spent> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(Spent)?;
        Ok(())
    }

    /// Makes room for `more` items.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Spent> {
        if items.capacity() - items.len() < more { self.grow(items, more) } else { Ok(()) }
    }

    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Spent> {
        self.reserve(items, 1)?;
        items.push(item);
        Ok(())
    }

    /// Growth turns gentle as a vector gets large, so that little of the budget lies idle.
    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Spent> {
        let is_small = size_of_val(&items[..]) < self.bytes_left / 256;
        let growth = if is_small { items.capacity() } else { items.capacity() / 4 };
        let capacity = (items.len() + more).max(items.capacity() + growth + 16);
        self.take((capacity - items.capacity()).saturating_mul(size_of::<T>()))?;
        items.try_reserve_exact(capacity - items.len()).map_err(|_| Spent)
    }
}
