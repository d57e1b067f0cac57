//! Estimates of round trip, jitter, loss and bandwidth for one connection.

use super::HEADER_BYTES;
use core::time::Duration;
use fp_math::{Fp, fp};

/// What a game can show about its connection to one peer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LinkStats {
    /// The smoothed round trip.
    pub round_trip: Duration,
    /// The mean deviation of the round trip.
    pub jitter: Duration,
    /// The share of recent outgoing packets that were lost, 0 to 1.
    pub loss: f64,
    /// Over the last second, with 28 bytes of IP and UDP headers a packet.
    pub sent_kbit_per_s: f64,
    /// Over the last second, with 28 bytes of IP and UDP headers a packet.
    pub received_kbit_per_s: f64,
    /// Bytes that the peer has yet to acknowledge.
    pub backlog_bytes: usize,
}

pub(crate) struct LinkEstimator {
    pub(crate) round_trip: Duration,
    jitter: Duration,
    samples: u32,
    loss: Fp,
    settled: u32,
    /// The smoothed time between two packets. A slow frame rate stretches it.
    send_gap: Duration,
    last_send: Duration,
    window_start: Duration,
    /// Bytes sent and received since `window_start`.
    window: [usize; 2],
    kbit_per_s: [f64; 2],
}

/// An exponential moving average, in which a new sample counts for 1 / `weight`.
fn blend(mean: Duration, sample: Duration, weight: u32) -> Duration {
    (mean * (weight - 1) + sample) / weight
}

impl LinkEstimator {
    pub(super) fn new(interval: Duration, now: Duration) -> Self {
        Self {
            round_trip: Duration::ZERO,
            jitter: Duration::ZERO,
            samples: 0,
            loss: Fp::ZERO,
            settled: 0,
            send_gap: interval,
            last_send: now,
            window_start: now,
            window: [0; 2],
            kbit_per_s: [0.0; 2],
        }
    }

    pub(crate) fn has_round_trip(&self) -> bool {
        self.samples > 0
    }

    /// Call it before the packets of each interval.
    pub(super) fn on_interval(&mut self, now: Duration) {
        let gap = now.saturating_sub(self.last_send).min(Duration::from_millis(250));
        (self.send_gap, self.last_send) = (blend(self.send_gap, gap, 16), now);
        let elapsed = now.saturating_sub(self.window_start);
        if elapsed >= Duration::from_secs(1) {
            self.kbit_per_s = self.window.map(|bytes| bytes as f64 / 125.0 / elapsed.as_secs_f64());
            (self.window, self.window_start) = ([0; 2], now);
        }
    }

    pub(super) fn on_send(&mut self, len: usize) {
        self.window[0] += len + HEADER_BYTES;
    }

    pub(super) fn on_receive(&mut self, len: usize) {
        self.window[1] += len + HEADER_BYTES;
    }

    pub(super) fn on_round_trip(&mut self, mut sample: Duration) {
        if self.samples > 0 {
            // One packet that sat in a queue during a pause says little about the next.
            sample = sample.min(self.round_trip * 2 + Duration::from_millis(100));
            self.jitter = blend(self.jitter, sample.abs_diff(self.round_trip), self.samples);
        }
        self.samples = (self.samples + 1).min(32);
        self.round_trip = blend(self.round_trip, sample, self.samples);
    }

    pub(super) fn on_settled(&mut self, arrived: bool) {
        self.settled = (self.settled + 1).min(128);
        let sample = if arrived { Fp::ZERO } else { Fp::ONE };
        self.loss += (sample - self.loss) / Fp::from_int(self.settled.max(16) as i32);
    }

    /// The safety margin on half a round trip within which about 99.7% of bytes arrive: one packet
    /// interval, another for each consecutive loss that is likely, and the jitter.
    pub(crate) fn margin(&self) -> Duration {
        // Until there are enough packets to tell, assume a poor link.
        let loss =
            self.loss.max(fp!(0.1).mul_div(Fp::from_int(128 - self.settled as i32), fp!(128)));
        let losses = ((loss * fp!(100)).min(Fp::ONE) + loss * fp!(12)).min(fp!(4));
        self.send_gap * (Fp::ONE + losses).raw() as u32 / (1 << 16) + self.jitter * 3 / 2
    }
}

impl super::Connection {
    pub(crate) fn stats(&self) -> LinkStats {
        let [sent_kbit_per_s, received_kbit_per_s] = self.estimator.kbit_per_s;
        LinkStats {
            round_trip: self.estimator.round_trip,
            jitter: self.estimator.jitter,
            loss: self.estimator.loss.to_f64(),
            sent_kbit_per_s,
            received_kbit_per_s,
            backlog_bytes: self.backlog(),
        }
    }
}
