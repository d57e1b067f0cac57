//! Descriptions of bad links.

use crate::{Error, error::check_range};
use core::{ops::Range, time::Duration};

/// Which packets a link loses. Chances are from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Loss {
    /// Each packet, with this chance.
    Random(f64),
    /// The last of every so many packets.
    Periodic(u32),
    /// With this `chance`, a packet starts a run of `length` lost ones.
    Burst { chance: f64, length: u32 },
    /// A link that turns bad and good again with the chances `to_bad` and `to_good` a packet, and
    /// loses packets with the chances `when_good` and `when_bad`.
    GilbertElliott { to_bad: f64, to_good: f64, when_good: f64, when_bad: f64 },
}

/// What a [`SimulatedLink`](super::SimulatedLink) does to packets, alike in each direction.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LinkProfile {
    /// Twice the mean delay of a packet. At most 10 s.
    pub round_trip: Duration,
    /// A packet's delay is off by up to this either way, evenly spread, though never below zero.
    /// Packets overtake one another if it is large enough. At most 10 s.
    pub jitter: Duration,
    /// Which packets are lost.
    pub loss: Loss,
    /// The chance that a packet is held back for up to 100 ms more.
    pub reordering: f64,
    /// The chance that a packet arrives twice.
    pub duplication: f64,
    /// The capacity, with 28 bytes of headers a packet. Packets queue for up to 250 ms.
    pub max_kbit_per_s: Option<u32>,
    /// Times at which every packet sent is lost.
    pub outages: Vec<Range<Duration>>,
}

impl Default for LinkProfile {
    /// A perfect link.
    fn default() -> Self {
        Self::new(Duration::ZERO, Duration::ZERO, 0.0)
    }
}

impl LinkProfile {
    /// A link with delay, jitter and random loss.
    pub fn new(round_trip: Duration, jitter: Duration, loss: f64) -> Self {
        Self {
            round_trip,
            jitter,
            loss: Loss::Random(loss),
            reordering: 0.0,
            duplication: 0.0,
            max_kbit_per_s: None,
            outages: Vec::new(),
        }
    }

    fn from_millis(round_trip: u64, jitter: u64, loss: f64) -> Self {
        Self::new(Duration::from_millis(round_trip), Duration::from_millis(jitter), loss)
    }

    /// A round trip of 30 ms, 2 ms of jitter and 0.1% loss.
    pub fn broadband() -> Self {
        Self::from_millis(30, 2, 0.001)
    }

    /// A round trip of 60 ms, 15 ms of jitter, and 3% loss in bursts of three.
    pub fn wifi() -> Self {
        Self::from_millis(60, 15, 0.0).with_loss(Loss::Burst { chance: 0.01, length: 3 })
    }

    /// A round trip of 120 ms, 30 ms of jitter, 5% loss in bad spells, 1% each of reordering and
    /// duplication, and 1 Mbit/s.
    pub fn mobile() -> Self {
        let loss =
            Loss::GilbertElliott { to_bad: 0.02, to_good: 0.2, when_good: 0.005, when_bad: 0.5 };
        let (reordering, duplication, max_kbit_per_s) = (0.01, 0.01, Some(1000));
        Self { loss, reordering, duplication, max_kbit_per_s, ..Self::from_millis(120, 30, 0.0) }
    }

    /// A round trip of 250 ms, 30 ms of jitter and 10% loss.
    pub fn terrible() -> Self {
        Self::from_millis(250, 30, 0.1)
    }

    setters! {
        with_loss(loss: Loss);
        with_reordering(reordering: f64);
        with_duplication(duplication: f64);
        with_max_kbit_per_s(max_kbit_per_s: Option<u32>);
    }

    /// Adds to the [`outages`](field@Self::outages).
    #[must_use]
    pub fn with_outage(mut self, outage: Range<Duration>) -> Self {
        self.outages.push(outage);
        self
    }

    /// Checks that every field is in its range.
    pub fn validate(&self) -> Result<(), Error> {
        let chance = |name, value| check_range(name, value, 0.0..=1.0);
        check_range("the round trip", self.round_trip, Duration::ZERO..=Duration::from_secs(10))?;
        check_range("the jitter", self.jitter, Duration::ZERO..=Duration::from_secs(10))?;
        check_range("max_kbit_per_s", self.max_kbit_per_s.unwrap_or(1), 1..=u32::MAX)?;
        chance("the reordering", self.reordering)?;
        chance("the duplication", self.duplication)?;
        match self.loss {
            Loss::Random(loss) => chance("the loss", loss),
            Loss::Periodic(period) => check_range("the period of loss", period, 1..=u32::MAX),
            Loss::Burst { chance: start, length } => {
                check_range("the length of a burst", length, 1..=u32::MAX)?;
                chance("the chance of a burst", start)
            }
            Loss::GilbertElliott { to_bad, to_good, when_good, when_bad } => {
                let chances = [to_bad, to_good, when_good, when_bad];
                chances.into_iter().try_for_each(|it| chance("a chance of the loss model", it))
            }
        }
    }
}
