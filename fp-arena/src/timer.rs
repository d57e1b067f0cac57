//! Counting ticks.

use crate::state;

/// A countdown of ticks. The default one is stopped.
///
/// It moves only when [`tick`](Self::tick) is called, so an object that is frozen or paused simply
/// leaves that out.
///
/// ```
/// let mut fuse = fp_arena::Timer::after(2);
/// assert_eq!([fuse.tick(), fuse.tick(), fuse.tick()], [false, true, false]);
/// ```
#[state]
#[derive(PartialOrd, Ord, Hash)]
pub struct Timer(u32);

impl Timer {
    /// A timer that does not fire.
    pub const STOPPED: Self = Self(0);

    /// A timer that fires on its `ticks`-th tick, or a stopped one for 0.
    pub const fn after(ticks: u32) -> Self {
        Self(ticks)
    }

    /// Counts one tick, and tells whether that was the last.
    #[inline]
    pub const fn tick(&mut self) -> bool {
        let fires = self.0 == 1;
        self.0 = self.0.saturating_sub(1);
        fires
    }

    /// Counts one tick of a timer that starts again whenever it has stopped, and so fires every
    /// `period` ticks. It never fires for a period of 0.
    #[inline]
    pub const fn tick_every(&mut self, period: u32) -> bool {
        if self.0 == 0 {
            self.0 = period;
        }
        self.tick()
    }

    /// Whether it has yet to fire.
    #[inline]
    pub const fn is_running(self) -> bool {
        self.0 != 0
    }

    /// The ticks until it fires.
    #[inline]
    pub const fn remaining(self) -> u32 {
        self.0
    }
}
