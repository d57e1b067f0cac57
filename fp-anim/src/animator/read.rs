//! Reading an animator: what the game acts on, and what the renderer draws.

use super::{
    Animator, RootMotion,
    playhead::{Span, Timeline},
};
use crate::{Clip, Error, Event, Machine, machine::Test};
use fp_arena::AssetId;
use fp_math::Fp;

/// Shared access to an animator.
#[derive(Clone, Copy)]
pub struct AnimatorRef<'a> {
    pub(super) record: &'a Animator,
    pub(super) machine: &'a Machine,
    pub(super) tick_rate: u32,
}

/// One clip's part in the pose.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Layer<'a> {
    /// The clip.
    pub clip: &'a Clip,
    /// Its place in [`Machine::clips`].
    pub clip_index: usize,
    /// The time, in the clip's frames.
    pub frame: Fp,
    /// From 0 to 1.
    pub weight: Fp,
}

impl Layer<'_> {
    /// The time in seconds.
    pub fn seconds(&self) -> Fp {
        self.frame / Fp::from_int(self.clip.frame_rate() as i32)
    }
}

impl<'a> AnimatorRef<'a> {
    /// The machine that it plays.
    pub fn machine(self) -> &'a Machine {
        self.machine
    }

    /// The id of that machine.
    pub fn machine_id(self) -> AssetId<Machine> {
        self.record.machine
    }

    /// The name of the current state.
    pub fn state(self) -> &'a str {
        &self.machine.definition.states[usize::from(self.record.state)].name
    }

    /// Whether the last step was the first in this state, or since it restarted.
    pub fn just_entered(self) -> bool {
        self.record.just_entered
    }

    /// The current state's clip.
    pub fn clip(self) -> &'a Clip {
        self.machine.clip_of(self.record.state)
    }

    /// The time in the current clip, in its frames.
    pub fn frame(self) -> Fp {
        let timeline = self.current();
        timeline.frame(timeline.settle(self.record.span.to))
    }

    /// Whether the clip has reached its end; if it loops, in the last step that moved it.
    pub fn is_finished(self) -> bool {
        self.record.span.to >= self.current().end()
    }

    /// The animator's own speed, which multiplies that of each state.
    pub fn speed(self) -> Fp {
        self.record.speed
    }

    /// Whether the next step will leave it as it is.
    pub fn is_paused(self) -> bool {
        self.record.is_paused || self.record.pause_ticks > 0
    }

    /// The value of a number parameter.
    pub fn number(self, name: &str) -> Result<Fp, Error> {
        Ok(self.record.numbers[usize::from(self.machine.compiled.numbers.find(name)?)])
    }

    /// Whether a flag or a trigger is set.
    pub fn flag(self, name: &str) -> Result<bool, Error> {
        Ok(self.has_bit(self.machine.compiled.flags.find(name)?))
    }

    /// The events that the last step passed, in order. Each comes once a lap, at any speed.
    pub fn events(self) -> impl Iterator<Item = &'a Event> {
        self.current().events(self.last_step())
    }

    /// Whether the last step passed an event of this name.
    pub fn has_event(self, name: &str) -> bool {
        self.events().any(|event| event.name == name)
    }

    /// Whether the last step that moved the clip touched a window of this name. So no speed skips
    /// a window, and a pause holds it open.
    pub fn in_window(self, name: &str) -> bool {
        self.current().touches(self.record.span, name)
    }

    /// How far the last step carried the character.
    pub fn root_motion(self) -> RootMotion {
        self.current().root_motion(self.last_step())
    }

    /// The value of a track, blended through a fade. A clip that lacks the track gives `default`.
    pub fn track_or(self, name: &str, default: Fp) -> Fp {
        let value =
            |it: &Layer<'_>| it.clip.track(name).map_or(default, |keys| keys.sample(it.frame));
        self.blend(value, Fp::lerp)
    }

    /// The current clip, then up to three that are fading out. The weights add up to exactly 1.
    pub fn layers(self) -> impl Iterator<Item = Layer<'a>> {
        let Animator { state, span, fade, .. } = self.record;
        let current = self.layer(*state, span.to, fade.incoming_weight());
        let outgoing = fade.weighted().into_iter().filter(|it| it.share > 0);
        [current]
            .into_iter()
            .chain(outgoing.map(move |it| self.layer(it.state, it.clock, it.share)))
    }

    fn layer(self, state: u16, clock: u64, weight: u32) -> Layer<'a> {
        let timeline = self.timeline(state);
        Layer {
            clip: timeline.clip,
            clip_index: self.machine.state(state).clip.into(),
            frame: timeline.frame(timeline.settle(clock)),
            weight: Fp::from_raw(weight.into()),
        }
    }

    /// The weighted mean of a value over the layers.
    pub(super) fn blend<T: Default>(
        self,
        value: impl Fn(&Layer<'a>) -> T,
        lerp: impl Fn(T, T, Fp) -> T,
    ) -> T {
        let weighted = self.layers().filter(|it| it.weight.is_positive());
        let mean = weighted.map(|layer| (value(&layer), layer.weight)).reduce(|mean, next| {
            let total = mean.1 + next.1;
            (lerp(mean.0, next.0, next.1 / total), total)
        });
        mean.unwrap_or_default().0
    }

    pub(super) fn passes(self, test: &Test) -> bool {
        let number = |place: &u16| self.record.numbers[usize::from(*place)];
        match test {
            Test::Flag { bit, is_set } => self.has_bit(*bit) == *is_set,
            Test::Above(place, value) => number(place) > *value,
            Test::Below(place, value) => number(place) < *value,
            Test::Finished => self.is_finished(),
            Test::After(frame) => self.record.span.to >= self.current().clock(*frame),
            Test::InWindow(name) => self.in_window(name),
        }
    }

    pub(super) fn timeline(self, state: u16) -> Timeline<'a> {
        Timeline::new(self.machine.clip_of(state), self.tick_rate)
    }

    pub(super) fn current(self) -> Timeline<'a> {
        self.timeline(self.record.state)
    }

    fn has_bit(self, bit: u16) -> bool {
        self.record.flags >> bit & 1 != 0
    }

    fn last_step(self) -> Span {
        if self.record.has_moved { self.record.span } else { Span::default() }
    }
}

impl core::fmt::Debug for AnimatorRef<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut fields = f.debug_struct("AnimatorRef");
        fields.field("state", &self.state()).field("frame", &self.frame()).finish_non_exhaustive()
    }
}
