//! The limits of a search: its memory, and the caller's stop callback.

/// As [`crate::Stop`], for one thread.
type Stop<'a> = &'a dyn Fn() -> bool;

/// The search must end, because its memory is used up or the caller said to stop.
#[derive(Debug)]
pub(super) struct OutOfBudget;

/// The stop callback is called after this much work. Looking at one tube is one unit.
const WORK_BETWEEN_POLLS: usize = 1 << 14;

/// Counts a search's memory and work.
///
/// Every vector that grows with the search grows through [`push`](Self::push) or
/// [`reserve`](Self::reserve). Freed memory is not given back, so a stage that frees all of its
/// memory when it ends should use a clone of the budget.
#[derive(Clone)]
pub(super) struct Budget<'a> {
    bytes_left: usize,
    work_until_poll: usize,
    stop: Stop<'a>,
}

impl<'a> Budget<'a> {
    pub fn new(bytes: usize, stop: Stop<'a>) -> Self {
        Self { bytes_left: bytes, work_until_poll: WORK_BETWEEN_POLLS, stop }
    }

    /// A budget with the same stop callback and its own memory limit.
    pub fn with_memory(&self, bytes: usize) -> Self {
        Self { bytes_left: bytes, ..*self }
    }

    /// A copy that does this much work before it next calls the stop callback.
    pub fn with_head_start(&self, units: usize) -> Self {
        Self { work_until_poll: units, ..*self }
    }

    /// Counts work, and calls the stop callback when enough has been done.
    #[inline]
    pub fn work(&mut self, units: usize) -> Result<(), OutOfBudget> {
        self.work_until_poll = self.work_until_poll.saturating_sub(units);
        if self.work_until_poll == 0 {
            self.poll()?;
            self.work_until_poll = WORK_BETWEEN_POLLS;
        }
        Ok(())
    }

    /// Calls the stop callback now.
    pub fn poll(&self) -> Result<(), OutOfBudget> {
        if (self.stop)() { Err(OutOfBudget) } else { Ok(()) }
    }

    pub fn bytes_left(&self) -> usize {
        self.bytes_left
    }

    /// Sets memory aside for something that is allocated elsewhere.
    pub fn set_aside(&mut self, bytes: usize) -> Result<(), OutOfBudget> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(OutOfBudget)?;
        Ok(())
    }

    /// Makes room for `more` items.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), OutOfBudget> {
        if items.capacity() - items.len() < more { self.grow(items, more) } else { Ok(()) }
    }

    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), OutOfBudget> {
        self.reserve(items, 1)?;
        items.push(item);
        Ok(())
    }

    /// A small vector doubles. A large one grows by a quarter, so that little memory is unused.
    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), OutOfBudget> {
        let is_small = size_of_val(&items[..]) < self.bytes_left / 256;
        let growth = if is_small { items.capacity() } else { items.capacity() / 4 };
        let capacity = (items.len() + more).max(items.capacity() + growth + 16);
        self.set_aside((capacity - items.capacity()).saturating_mul(size_of::<T>()))?;
        items.try_reserve_exact(capacity - items.len()).map_err(|_| OutOfBudget)
    }
}
