//! Congestion control that tells a full queue from a lossy link.
//!
//! Cubic takes every loss for congestion, so at 5% of radio loss it keeps about five packets in
//! flight. Here, as in TCP Veno, a loss shrinks the window only if the round trip shows a queue. A
//! bottleneck with too short a queue to show is recognised by its rate of loss.
//!
//! One packet may always leave after [`PROBE_INTERVAL`]. QUIC's own probes back off exponentially,
//! which would leave a full window silent for as long again as an outage lasted.

use core::{any::Any, time::Duration};
use quinn::congestion::{Controller, ControllerFactory};
use quinn_proto::RttEstimator;
use std::{sync::Arc, time::Instant};

/// Windows, in packets.
const INITIAL_WINDOW: u64 = 10;
const MIN_WINDOW: u64 = 4;

/// The rate of loss, over the last `LOSS_HORIZON` packets, from which it counts as congestion.
const MAX_RANDOM_LOSS: f64 = 0.2;
const LOSS_HORIZON: u64 = 64;

/// A smaller rise of the round trip is put down to jitter and delayed acknowledgements.
const MIN_QUEUE_DELAY: Duration = Duration::from_millis(50);

/// The current round trip is the least of so many samples, which filters jitter out.
const RECENT_SAMPLES: usize = 16;

/// The base round trip is the least of one to two such periods, so that it follows a new route.
const BASE_RTT_PERIOD: Duration = Duration::from_secs(10);

/// With no acknowledgement for this long and three round trips, the path is measured afresh.
const RESTART_AFTER: Duration = Duration::from_secs(1);

const PROBE_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Factory;

impl ControllerFactory for Factory {
    fn build(self: Arc<Self>, now: Instant, mtu: u16) -> Box<dyn Controller> {
        Box::new(LossTolerant::new(now, mtu.into()))
    }
}

/// Sizes are in bytes.
#[derive(Clone)]
struct LossTolerant {
    mtu: u64,
    window: u64,
    is_slow_start: bool,
    /// Packets that were sent up to this time say nothing about the present window.
    recovery_start: Instant,
    loss_rate: f64,
    recent_rtts: [Duration; RECENT_SAMPLES],
    /// The least round trip of the period that began at `period_start`, and of the one before.
    base_rtts: [Duration; 2],
    period_start: Instant,
    /// A little too high between acknowledgements, as it includes packets that need none.
    in_flight: u64,
    last_sent: Instant,
    last_acked: Instant,
}

impl LossTolerant {
    fn new(now: Instant, mtu: u64) -> Self {
        Self {
            mtu,
            window: INITIAL_WINDOW * mtu,
            is_slow_start: true,
            recovery_start: now,
            loss_rate: 0.0,
            recent_rtts: [Duration::ZERO; RECENT_SAMPLES],
            base_rtts: [Duration::MAX; 2],
            period_start: now,
            in_flight: 0,
            last_sent: now,
            last_acked: now,
        }
    }

    fn sample_rtt(&mut self, now: Instant, rtt: Duration) {
        self.recent_rtts.rotate_right(1);
        self.recent_rtts[0] = rtt;
        if now - self.period_start > BASE_RTT_PERIOD {
            (self.base_rtts, self.period_start) = ([rtt, self.base_rtts[0]], now);
        }
        self.base_rtts[0] = self.base_rtts[0].min(rtt);
    }

    /// Moves the rate of loss toward `sample`: 1 for lost bytes, 0 for acknowledged ones.
    fn sample_loss(&mut self, bytes: u64, sample: f64) {
        let weight = bytes as f64 / (LOSS_HORIZON * self.mtu) as f64;
        self.loss_rate += (sample - self.loss_rate) * weight.min(1.0);
    }

    fn has_queue(&self) -> bool {
        let base = self.base_rtts[0].min(self.base_rtts[1]);
        let current = self.recent_rtts.into_iter().min().unwrap_or_default();
        current.saturating_sub(base) > MIN_QUEUE_DELAY.max(base / 4)
    }
}

impl Controller for LossTolerant {
    fn on_sent(&mut self, now: Instant, bytes: u64, _: u64) {
        (self.in_flight, self.last_sent) = (self.in_flight + bytes, now);
    }

    fn on_ack(
        &mut self,
        now: Instant,
        sent: Instant,
        bytes: u64,
        app_limited: bool,
        rtt: &RttEstimator,
    ) {
        if now - self.last_acked > RESTART_AFTER + 3 * rtt.get() {
            *self = Self::new(now, self.mtu);
        }
        self.last_acked = now;
        if sent <= self.recovery_start {
            return;
        }
        self.sample_rtt(now, now - sent);
        self.sample_loss(bytes, 0.0);
        if !app_limited && !self.has_queue() {
            // The window doubles in a round trip at first, and later grows by an eighth.
            self.window += if self.is_slow_start { bytes } else { bytes / 8 };
        }
    }

    fn on_end_acks(&mut self, _: Instant, in_flight: u64, _: bool, _: Option<u64>) {
        self.in_flight = in_flight;
    }

    fn on_congestion_event(&mut self, now: Instant, sent: Instant, _: bool, lost_bytes: u64) {
        self.in_flight = self.in_flight.saturating_sub(lost_bytes);
        if sent <= self.recovery_start {
            return;
        }
        self.sample_loss(lost_bytes, 1.0);
        let is_marked_by_router = lost_bytes == 0;
        if is_marked_by_router || self.has_queue() || self.loss_rate > MAX_RANDOM_LOSS {
            self.window = (self.window * 7 / 10).max(MIN_WINDOW * self.mtu);
            (self.is_slow_start, self.recovery_start) = (false, now);
        }
    }

    fn on_mtu_update(&mut self, mtu: u16) {
        self.mtu = mtu.into();
    }

    fn window(&self) -> u64 {
        // quinn passes no time here. This is the clock of its runtime.
        let now = tokio::time::Instant::now().into_std();
        let is_probe_due = now - self.last_sent >= PROBE_INTERVAL;
        self.window.max(if is_probe_due { self.in_flight + self.mtu + 1 } else { 0 })
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(self.clone())
    }

    fn initial_window(&self) -> u64 {
        INITIAL_WINDOW * self.mtu
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}
