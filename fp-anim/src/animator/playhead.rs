//! Exact time in a clip, and what lies between two times.
//!
//! A *clock* counts raw units of a frame times the tick rate. A tick then adds the whole number
//! `speed.raw() * frame_rate`, so no ratio of rates can make it drift. A clock is under 2^50.

use crate::{Clip, Event, clip::Root};
use core::ops::Range;
use fp_arena::state;
use fp_math::{Fp, Quat, Vec3};

/// The clocks that the last move went between. `from` is inside the clip; on a loop `to` runs on
/// past its end.
#[state]
pub(super) struct Span {
    pub(super) from: u64,
    pub(super) to: u64,
}

/// How far a clip carried its character in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RootMotion {
    /// In the frame that the character had before the step. Apply it first.
    pub translation: Vec3,
    /// Radians about the clip's axis.
    pub turn: Fp,
}

/// A clip, measured in clocks.
#[derive(Clone, Copy)]
pub(super) struct Timeline<'a> {
    pub(super) clip: &'a Clip,
    tick_rate: u64,
}

impl<'a> Timeline<'a> {
    pub(super) fn new(clip: &'a Clip, tick_rate: u32) -> Self {
        Self { clip, tick_rate: tick_rate.into() }
    }

    /// For a frame from 0 to `Clip::MAX_FRAMES`.
    pub(super) fn clock(self, frame: Fp) -> u64 {
        frame.raw() as u64 * self.tick_rate
    }

    pub(super) fn frame(self, clock: u64) -> Fp {
        Fp::from_raw((clock / self.tick_rate) as i64)
    }

    pub(super) fn end(self) -> u64 {
        self.clock(self.clip.frames())
    }

    /// What one tick adds, for a speed from 0 to `Machine::MAX_SPEED`.
    pub(super) fn stride(self, speed: Fp) -> u64 {
        speed.raw() as u64 * u64::from(self.clip.frame_rate())
    }

    /// Brings a clock that may have passed the end back into the clip.
    pub(super) fn settle(self, clock: u64) -> u64 {
        let end = self.end();
        if clock >= end && self.clip.is_looping() { clock % end } else { clock.min(end) }
    }

    /// The move that follows `span`, or `None` if the clip stands still.
    pub(super) fn advance(self, span: Span, stride: u64) -> Option<Span> {
        let from = self.settle(span.to);
        let to = if self.clip.is_looping() { from + stride } else { self.settle(from + stride) };
        (to > from).then_some(Span { from, to })
    }

    /// The part of each lap that a span covers.
    fn laps(self, span: Span) -> impl Iterator<Item = Range<u64>> {
        let end = self.end();
        let starts = core::iter::successors(Some(0), move |start| Some(start + end));
        let laps = starts.take_while(move |&start| start < span.to);
        laps.map(move |start| span.from.saturating_sub(start)..end.min(span.to - start))
    }

    /// Each lap's events, from its start up to its end; those on the clip's end once it is reached.
    pub(super) fn events(self, span: Span) -> impl Iterator<Item = &'a Event> {
        let events = self.clip.events();
        let before = move |clock| events.partition_point(|event| self.clock(event.at) < clock);
        self.laps(span).flat_map(move |lap| {
            &events[before(lap.start)..before(lap.end + u64::from(lap.end == self.end()))]
        })
    }

    /// Whether the span touches a window of this name. An empty span stands for its one moment.
    pub(super) fn touches(self, span: Span, name: &str) -> bool {
        let span = Span { to: span.to.max(span.from + 1), ..span };
        self.clip.windows().iter().filter(|window| window.name == name).any(|window| {
            let (from, to) = (self.clock(window.from), self.clock(window.to));
            self.laps(span).any(|lap| lap.start < to && from < lap.end)
        })
    }

    /// Differences of one curve, so the steps of any speed add up to the same bits.
    pub(super) fn root_motion(self, span: Span) -> RootMotion {
        let Root { translation, turn, axis } = &self.clip.0.root;
        let mut motion = RootMotion::default();
        for lap in self.laps(span) {
            let (from, to) = (self.frame(lap.start), self.frame(lap.end));
            let mut shift =
                translation.as_ref().map_or(Vec3::ZERO, |it| it.sample(to) - it.sample(from));
            if let Some(turn) = turn {
                // From the frame at the start of this lap into the frame at the start of the step.
                let heading = turn.sample(from);
                let lap_heading = motion.turn - (heading - turn.sample(Fp::ZERO));
                shift = Quat::from_axis_angle(*axis, lap_heading) * shift;
                motion.turn += turn.sample(to) - heading;
            }
            motion.translation += shift;
        }
        motion
    }
}
