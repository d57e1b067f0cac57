//! What the arena stores of an animator.

use super::{AnimatorRef, check_speed, fade::Fade, playhead::Span};
use crate::{Clip, Error, Machine, error::ensure};
use fp_arena::{AssetId, state};
use fp_math::Fp;

/// The state of one player of a machine. Reach it through [`Animators`](super::Animators).
///
/// Events, windows and root motion are computed from it on demand, so they roll back with it.
#[state]
pub struct Animator {
    pub(super) machine: AssetId<Machine>,
    pub(super) span: Span,
    pub(super) fade: Fade,
    pub(super) speed: Fp,
    pub(super) numbers: [Fp; Machine::MAX_NUMBERS as usize],
    pub(super) flags: u64,
    /// The steps still to sit out.
    pub(super) pause_ticks: u32,
    pub(super) state: u16,
    pub(super) is_paused: bool,
    /// Whether the last step made `span`. If not, its events and root motion are stale.
    pub(super) has_moved: bool,
    /// Whether the state has had a step.
    pub(super) has_started: bool,
    /// Whether the last step was the state's first.
    pub(super) just_entered: bool,
}

impl Animator {
    pub(super) fn new(machine: AssetId<Machine>) -> Self {
        Self { machine, speed: Fp::ONE, ..Self::default() }
    }
}

impl AnimatorRef<'_> {
    /// Refuses a record that would be unsafe to step or read.
    pub(super) fn validate(self) -> Result<(), Error> {
        let Animator { span, fade, speed, state, .. } = *self.record;
        check_speed(speed)?;
        for state in fade.outgoing.iter().map(|it| it.state).chain([state]) {
            let count = self.machine.compiled.states.len();
            ensure!(usize::from(state) < count, "it is in state {state}, and there are {count}");
        }
        let timeline = self.timeline(state);
        let reach =
            timeline.advance(Span { to: span.from, ..span }, timeline.stride(Machine::MAX_SPEED));
        let is_possible = |it: Span| it.from == span.from && (it.from..=it.to).contains(&span.to);
        ensure!(
            span.from < timeline.end() && reach.is_some_and(is_possible),
            "its time is outside its clip"
        );
        let is_inside = fade.outgoing.iter().all(|it| it.clock <= self.timeline(it.state).end());
        let is_short = fade.length <= timeline.clock(Clip::MAX_FRAMES);
        ensure!(fade.is_valid() && is_inside && is_short, "its cross-fade is damaged");
        Ok(())
    }
}
