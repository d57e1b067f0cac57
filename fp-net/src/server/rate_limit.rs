//! Rate limits and connection limits.

use core::time::Duration;
use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Instant,
};

/// A generic cell rate algorithm: allows events at a steady rate, with bursts of `burst`.
pub(super) struct RateLimiter {
    interval: Duration,
    burst: Duration,
    /// When the events so far would have ended, had they come at the steady rate.
    theoretical_arrival: Instant,
}

impl RateLimiter {
    pub(super) fn new(per_second: u32, burst: Duration) -> Self {
        Self {
            interval: Duration::from_secs(1) / per_second,
            burst,
            theoretical_arrival: Instant::now(),
        }
    }

    pub(super) fn try_acquire(&mut self, now: Instant) -> bool {
        self.theoretical_arrival = self.theoretical_arrival.max(now) + self.interval;
        self.theoretical_arrival <= now + self.burst
    }
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// The open connections.
#[derive(Clone, Default)]
pub(super) struct ConnectionCounter(Arc<Mutex<Counts>>);

/// Counts as one connection until it is dropped.
pub(super) struct Permit(ConnectionCounter, IpAddr);

impl ConnectionCounter {
    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn total(&self) -> usize {
        self.counts().total
    }

    pub(super) fn enter(&self, address: IpAddr, limits: &super::Limits) -> Option<Permit> {
        // One IPv6 customer has a whole /64.
        let address = match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        let mut counts = self.counts();
        let own = counts.by_address.get(&address).copied().unwrap_or(0);
        (counts.total < limits.connections && own < limits.connections_per_address).then(|| {
            counts.total += 1;
            counts.by_address.insert(address, own + 1);
            Permit(self.clone(), address)
        })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = self.0.counts();
        counts.total -= 1;
        if let Some(others @ 1..) = counts.by_address.remove(&self.1).map(|own| own - 1) {
            counts.by_address.insert(self.1, others);
        }
    }
}
