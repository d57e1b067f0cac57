//! Detects inputs that need more bandwidth than the limit allows.

use super::HEADER_BYTES;
use crate::{
    MAX_PACKET_BYTES, Settings,
    wire::{Data, MessageBuffer},
};
use core::time::Duration;

const WINDOW: Duration = Duration::from_secs(1);

/// How many windows in a row must look overloaded. A state transfer makes one look so.
const OVERLOADED_WINDOWS: u32 = 2;

/// What a packet takes besides its share of the stream.
const PACKET_OVERHEAD: u64 = (HEADER_BYTES + Data::OVERHEAD + Data::SEGMENT_OVERHEAD) as u64;

#[derive(Default)]
pub(super) struct OverloadDetector {
    /// Bytes a second: what packets can carry of the stream, and what they take besides.
    capacity: u64,
    overhead: u64,
    window_start: Duration,
    /// What was added to the stream since `window_start`.
    bytes: u64,
    ticks: u64,
    unsent_before: usize,
    overloaded_windows: u32,
}

impl OverloadDetector {
    /// For `burst` packets an interval, of `packet_bytes` each.
    pub(super) fn new(settings: &Settings, burst: u64, packet_bytes: usize) -> Self {
        let packets = u64::from(settings.packet_rate) * burst;
        let capacity = packets * ((packet_bytes + HEADER_BYTES) as u64 - PACKET_OVERHEAD);
        Self { capacity, overhead: packets * PACKET_OVERHEAD, ..Self::default() }
    }

    pub(super) fn on_queued(&mut self, messages: &MessageBuffer) {
        self.bytes += messages.bytes().len() as u64;
        self.ticks += u64::from(messages.ticks());
    }

    /// Call it after sending, with the bytes that did not fit. Once a second during an overload, it
    /// gives the kbit/s that would suffice.
    pub(super) fn check(&mut self, unsent: usize, tick_rate: u32, now: Duration) -> Option<u32> {
        if now < self.window_start + WINDOW {
            return None;
        }
        // By the tick and not by the second, as a mesh or a lockstep match slows down to fit.
        let demand = (self.bytes * u64::from(tick_rate)).checked_div(self.ticks).unwrap_or(0);
        // Repairs take room too, so a backlog can grow though the demand seems to fit.
        let is_growing = unsent > self.unsent_before.max(MAX_PACKET_BYTES);
        let is_overloaded = unsent > 0 && demand > self.capacity || is_growing;
        let count = if is_overloaded { self.overloaded_windows.saturating_add(1) } else { 0 };
        (self.window_start, self.bytes, self.ticks) = (now, 0, 0);
        (self.unsent_before, self.overloaded_windows) = (unsent, count);
        // Half as much again leaves room for repairs.
        let needed = (demand * 3 / 2 + self.overhead).div_ceil(125);
        (count >= OVERLOADED_WINDOWS).then(|| needed.try_into().unwrap_or(u32::MAX))
    }
}
