//! Steering an animator, and its step.

use super::{Animator, AnimatorRef, check_frames, check_speed, playhead::Span};
use crate::{Error, Machine};
use fp_math::Fp;

/// Exclusive access to an animator.
pub struct AnimatorMut<'a> {
    pub(super) record: &'a mut Animator,
    pub(super) machine: &'a Machine,
    pub(super) tick_rate: u32,
}

impl AnimatorMut<'_> {
    /// Reads it.
    pub fn as_ref(&self) -> AnimatorRef<'_> {
        AnimatorRef { record: self.record, machine: self.machine, tick_rate: self.tick_rate }
    }

    /// Sets a number parameter.
    pub fn set_number(&mut self, name: &str, value: Fp) -> Result<(), Error> {
        self.record.numbers[usize::from(self.machine.compiled.numbers.find(name)?)] = value;
        Ok(())
    }

    /// Sets or clears a flag or a trigger.
    pub fn set_flag(&mut self, name: &str, is_set: bool) -> Result<(), Error> {
        let bit = self.machine.compiled.flags.find(name)?;
        self.record.flags = self.record.flags & !(1 << bit) | u64::from(is_set) << bit;
        Ok(())
    }

    /// Sets a trigger. The next step that is not paused sees it, and clears it.
    pub fn trigger(&mut self, name: &str) -> Result<(), Error> {
        let (compiled, kind) = (&self.machine.compiled, "trigger");
        let bit = compiled.flags.get(name).filter(|bit| compiled.triggers >> bit & 1 != 0);
        self.record.flags |= 1 << bit.ok_or_else(|| Error::Unknown { kind, name: name.into() })?;
        Ok(())
    }

    /// Sets the animator's own speed, from 0 to [`Machine::MAX_SPEED`].
    pub fn set_speed(&mut self, speed: Fp) -> Result<(), Error> {
        check_speed(speed)?;
        self.record.speed = speed;
        Ok(())
    }

    /// Stops or resumes time, fades and transitions.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.record.is_paused = is_paused;
    }

    /// Pauses for the next `ticks` steps, as in hit-stop. It replaces an earlier such pause.
    pub fn pause_for(&mut self, ticks: u32) {
        self.record.pause_ticks = ticks;
    }

    /// Goes to the start of a state now, whatever the transitions say, even while paused.
    pub fn play(&mut self, state: &str) -> Result<(), Error> {
        self.cross_fade(state, Fp::ZERO)
    }

    /// As [`play`](Self::play), fading over this many frames of the new clip.
    pub fn cross_fade(&mut self, state: &str, frames: Fp) -> Result<(), Error> {
        check_frames("the fade", frames)?;
        self.enter(self.machine.compiled.state_names.find(state)?, frames);
        Ok(())
    }

    fn enter(&mut self, state: u16, fade_frames: Fp) {
        let timeline = self.as_ref().current();
        let (clock, length) = (timeline.settle(self.record.span.to), timeline.clock(fade_frames));
        let record = &mut *self.record;
        record.fade.restart(record.state, clock, length);
        (record.state, record.span) = (state, Span::default());
        (record.has_moved, record.has_started, record.just_entered) = (false, false, false);
    }

    pub(super) fn step(&mut self) {
        (self.record.has_moved, self.record.just_entered) = (false, false);
        if self.as_ref().is_paused() {
            self.record.pause_ticks = self.record.pause_ticks.saturating_sub(1);
            return;
        }
        self.take_transition();
        self.record.flags &= !self.machine.compiled.triggers;
        self.record.just_entered = !core::mem::replace(&mut self.record.has_started, true);
        self.play_current();
        self.play_outgoing();
    }

    fn take_transition(&mut self) {
        let (machine, animator) = (self.machine, self.as_ref());
        let exits = machine.state(self.record.state).exits.iter();
        let open = exits
            .map(|&exit| &machine.compiled.transitions[usize::from(exit)])
            .find(|transition| transition.tests.iter().all(|test| animator.passes(test)));
        if let Some(transition) = open {
            self.enter(transition.to, transition.fade);
        }
    }

    fn play_current(&mut self) {
        let timeline = self.as_ref().current();
        let stride = timeline.stride(self.speed_of(self.record.state));
        // By the animator's speed alone, so that a fade into a state of speed 0 still ends.
        let fade_stride = timeline.stride(self.record.speed);
        if let Some(span) = timeline.advance(self.record.span, stride) {
            (self.record.span, self.record.has_moved) = (span, true);
        }
        self.record.fade.advance(fade_stride);
    }

    fn play_outgoing(&mut self) {
        let mut outgoing = self.record.fade.outgoing;
        for layer in outgoing.iter_mut().filter(|layer| layer.share > 0) {
            let timeline = self.as_ref().timeline(layer.state);
            layer.clock =
                timeline.settle(layer.clock + timeline.stride(self.speed_of(layer.state)));
        }
        self.record.fade.outgoing = outgoing;
    }

    fn speed_of(&self, state: u16) -> Fp {
        let state = self.machine.state(state);
        let factor =
            state.speed_by.map_or(Fp::ONE, |it| self.record.numbers[usize::from(it)].abs());
        let speed = (self.record.speed * state.speed).checked_mul(factor);
        speed.unwrap_or(Fp::MAX).min(Machine::MAX_SPEED)
    }
}

impl core::fmt::Debug for AnimatorMut<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.as_ref().fmt(f)
    }
}
