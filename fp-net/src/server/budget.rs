//! Counts what clients use.

use core::time::Duration;
use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Instant,
};

/// Allows events at a steady rate, and a burst of those saved up.
pub(super) struct Allowance {
    cost: Duration,
    burst: Duration,
    /// When all that has been spent is earned back.
    paid_until: Instant,
}

impl Allowance {
    pub(super) fn new(per_second: u32, burst: Duration) -> Self {
        Self { cost: Duration::from_secs(1) / per_second, burst, paid_until: Instant::now() }
    }

    pub(super) fn spend(&mut self, now: Instant) -> bool {
        self.paid_until = self.paid_until.max(now) + self.cost;
        self.paid_until <= now + self.burst
    }
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// The open connections.
#[derive(Clone, Default)]
pub(super) struct Census(Arc<Mutex<Counts>>);

/// Counts as one connection until it is dropped.
pub(super) struct Permit(Census, IpAddr);

impl Census {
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
