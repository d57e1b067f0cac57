//! One direction of a bad link.

use super::{LinkProfile, Loss};
use crate::{Error, clock::UpdateClock, link::HEADER_BYTES};
use core::time::Duration;
use fp_math::{Fp, Rng};
use std::collections::BTreeMap;

const MAX_HOLD_BACK: Duration = Duration::from_millis(100);
const MAX_QUEUE: Duration = Duration::from_millis(250);

/// The most packets under way or waiting to be received, as in a socket's buffer.
const MAX_PACKETS: usize = 4096;

/// Delays, loses, reorders and doubles packets in one direction. A seed decides all of it.
#[derive(Clone, Debug)]
pub struct SimulatedLink {
    profile: LinkProfile,
    rng: Rng,
    /// By time of arrival, then order of sending.
    packets: BTreeMap<(Duration, u64), Vec<u8>>,
    queued: u64,
    /// The packets of this period so far, those left of this burst, or 1 in a bad spell.
    loss_state: u32,
    busy_until: Duration,
    sent_bytes: u64,
}

impl SimulatedLink {
    /// A link with nothing under way.
    pub fn new(profile: LinkProfile, seed: u64) -> Result<Self, Error> {
        profile.validate()?;
        Ok(Self {
            profile,
            rng: Rng::new(seed),
            packets: BTreeMap::new(),
            queued: 0,
            loss_state: 0,
            busy_until: Duration::ZERO,
            sent_bytes: 0,
        })
    }

    /// Changes what happens to the packets sent from now on. Those under way arrive as they would
    /// have.
    pub fn set_profile(&mut self, profile: LinkProfile) -> Result<(), Error> {
        profile.validate()?;
        if profile.loss != self.profile.loss {
            self.loss_state = 0;
        }
        self.profile = profile;
        Ok(())
    }

    /// Puts a packet on the link.
    pub fn send(&mut self, bytes: Vec<u8>, now: Duration) {
        let (now, size) = (UpdateClock::bounded(now), (bytes.len() + HEADER_BYTES) as u64);
        self.sent_bytes += size;
        let is_down = self.profile.outages.iter().any(|outage| outage.contains(&now));
        if self.loses_next() || is_down || self.busy_until > now + MAX_QUEUE {
            return;
        }
        let micros = self.profile.max_kbit_per_s.map_or(0, |kbit| size * 8000 / u64::from(kbit));
        self.busy_until = self.busy_until.max(now) + Duration::from_micros(micros);
        if self.chance(self.profile.duplication) {
            self.enqueue(bytes.clone());
        }
        self.enqueue(bytes);
    }

    /// The next packet that has arrived by `now`.
    pub fn receive(&mut self, now: Duration) -> Option<Vec<u8>> {
        self.packets.first_entry().filter(|entry| entry.key().0 <= now).map(|entry| entry.remove())
    }

    /// All that was sent, lost or not, with 28 bytes of headers a packet.
    pub fn sent_bytes(&self) -> u64 {
        self.sent_bytes
    }

    fn chance(&mut self, chance: f64) -> bool {
        self.rng.chance(Fp::from_f64(chance))
    }

    fn up_to(&mut self, longest: Duration) -> Duration {
        Duration::from_micros(self.rng.range(0..=longest.as_micros() as u64))
    }

    fn enqueue(&mut self, bytes: Vec<u8>) {
        let LinkProfile { round_trip, jitter, reordering, .. } = self.profile;
        let mut delay = (round_trip / 2 + self.up_to(2 * jitter)).saturating_sub(jitter);
        if self.chance(reordering) {
            delay += self.up_to(MAX_HOLD_BACK);
        }
        if self.packets.len() < MAX_PACKETS {
            self.queued += 1;
            self.packets.insert((self.busy_until + delay, self.queued), bytes);
        }
    }

    fn loses_next(&mut self) -> bool {
        match self.profile.loss {
            Loss::Random(chance) => self.chance(chance),
            Loss::Periodic(period) => {
                self.loss_state = (self.loss_state + 1) % period;
                self.loss_state == 0
            }
            Loss::Burst { chance, length } => {
                if self.loss_state == 0 && self.chance(chance) {
                    self.loss_state = length;
                }
                self.loss_state.checked_sub(1).inspect(|&left| self.loss_state = left).is_some()
            }
            Loss::GilbertElliott { to_bad, to_good, when_good, when_bad } => {
                let inputs = self.chance(if self.loss_state == 0 { to_bad } else { to_good });
                self.loss_state ^= u32::from(inputs);
                self.chance(if self.loss_state == 0 { when_good } else { when_bad })
            }
        }
    }
}
