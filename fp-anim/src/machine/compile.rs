//! Checking a machine, and resolving its names to places.

use super::{Condition, Machine, MachineBuilder, MachineState, Transition};
use crate::{
    Clip, Error,
    animator::{check_frames, check_speed},
    error::ensure,
    names::Names,
    skeleton::Rig,
};
use alloc::{collections::BTreeSet, format, string::String, vec, vec::Vec};
use fp_math::Fp;

const MAX_CONDITIONS: usize = 64;

/// What a step needs of a machine, with no name left to look up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Compiled {
    pub(crate) state_names: Names,
    pub(crate) numbers: Names,
    /// The flags, then the triggers: a bit each.
    pub(crate) flags: Names,
    /// The bits that are triggers.
    pub(crate) triggers: u64,
    pub(crate) states: Vec<CompiledState>,
    pub(crate) transitions: Vec<CompiledTransition>,
    pub(crate) rig: Rig,
    /// By clip, then by bone: the place of the bone's track in the clip.
    pub(crate) bone_tracks: Vec<Vec<Option<u16>>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CompiledState {
    pub(crate) clip: u16,
    pub(crate) speed: Fp,
    pub(crate) speed_by: Option<u16>,
    /// The transitions out of it, in order of priority.
    pub(crate) exits: Vec<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CompiledTransition {
    pub(crate) to: u16,
    pub(crate) fade: Fp,
    pub(crate) tests: Vec<Test>,
}

/// A resolved [`Condition`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    Flag { bit: u16, is_set: bool },
    Above(u16, Fp),
    Below(u16, Fp),
    Finished,
    After(Fp),
    InWindow(String),
}

impl Compiled {
    pub(super) fn new(definition: &mut MachineBuilder, clips: &[Clip]) -> Result<Self, Error> {
        let rig = Rig::new(&mut definition.skeleton)?;
        let MachineBuilder { numbers, flags, triggers, states, transitions, .. } = &*definition;
        let limit = Machine::MAX_STATES;
        ensure!(!states.is_empty(), "a machine needs at least one state");
        ensure!(transitions.len() <= usize::from(limit), "there are more than {limit} transitions");

        let mut compiled = Self {
            state_names: Names::new("state", limit, states.iter().map(|it| &it.name))?,
            numbers: Names::new("number", Machine::MAX_NUMBERS, numbers)?,
            flags: Names::new("flag or trigger", Machine::MAX_FLAGS, flags.iter().chain(triggers))?,
            triggers: (flags.len()..).take(triggers.len()).map(|bit| 1 << bit).sum(),
            states: Vec::new(),
            transitions: Vec::new(),
            rig,
            bone_tracks: Vec::new(),
        };
        let clip_names = Names::new("clip", limit, clips.iter().map(|it| &it.0.name))?;
        for clip in clips {
            let bound = compiled.bind(clip);
            bound.map_err(|error| error.within(format!("clip {:?}", clip.name())))?;
        }
        for state in states {
            let added = compiled.add_state(state, &clip_names);
            added.map_err(|error| error.within(format!("state {:?}", state.name)))?;
        }
        let windows = clips.iter().flat_map(Clip::windows).map(|it| &*it.name).collect();
        for (place, transition) in transitions.iter().enumerate() {
            let added = compiled.add_transition(transition, &windows);
            added.map_err(|it| it.within(format!("transition {place} to {:?}", transition.to)))?;
        }
        for hitbox in definition.skeleton.sockets.iter().flat_map(|socket| &socket.hitboxes) {
            let found = hitbox.window.iter().try_for_each(|name| find_window(&windows, name));
            found.map_err(|error| error.within(format!("hitbox {:?}", hitbox.name)))?;
        }
        Ok(compiled)
    }

    fn bind(&mut self, clip: &Clip) -> Result<(), Error> {
        let mut tracks = vec![None; self.rig.parents.len()];
        for (track, place) in clip.0.bones.iter().zip(0..) {
            tracks[usize::from(self.rig.bones.find(&track.name)?)] = Some(place);
        }
        self.bone_tracks.push(tracks);
        Ok(())
    }

    fn add_state(&mut self, state: &MachineState, clips: &Names) -> Result<(), Error> {
        check_speed(state.speed)?;
        self.states.push(CompiledState {
            clip: clips.find(state.clip.as_ref().unwrap_or(&state.name))?,
            speed: state.speed,
            speed_by: state.speed_by.as_ref().map(|name| self.numbers.find(name)).transpose()?,
            exits: Vec::new(),
        });
        Ok(())
    }

    fn add_transition(
        &mut self,
        transition: &Transition,
        windows: &BTreeSet<&str>,
    ) -> Result<(), Error> {
        let Transition { from, to, when, fade } = transition;
        let to = self.state_names.find(to)?;
        check_frames("the fade", *fade)?;
        ensure!(when.len() <= MAX_CONDITIONS, "it has more than {MAX_CONDITIONS} conditions");
        let tests = when.iter().map(|it| self.test(it, windows)).collect::<Result<_, _>>()?;
        let sources: BTreeSet<u16> = if from.is_empty() {
            (0..self.states.len() as u16).filter(|&state| state != to).collect()
        } else {
            from.iter().map(|name| self.state_names.find(name)).collect::<Result<_, _>>()?
        };
        for source in sources {
            self.states[usize::from(source)].exits.push(self.transitions.len() as u16);
        }
        self.transitions.push(CompiledTransition { to, fade: *fade, tests });
        Ok(())
    }

    fn test(&self, condition: &Condition, windows: &BTreeSet<&str>) -> Result<Test, Error> {
        Ok(match condition {
            Condition::Set(name) => Test::Flag { bit: self.flags.find(name)?, is_set: true },
            Condition::Clear(name) => Test::Flag { bit: self.flags.find(name)?, is_set: false },
            Condition::Above(name, value) => Test::Above(self.numbers.find(name)?, *value),
            Condition::Below(name, value) => Test::Below(self.numbers.find(name)?, *value),
            Condition::Finished => Test::Finished,
            Condition::After(frame) => {
                check_frames("`after`", *frame)?;
                Test::After(*frame)
            }
            Condition::InWindow(name) => {
                find_window(windows, name)?;
                Test::InWindow(name.clone())
            }
        })
    }
}

fn find_window(windows: &BTreeSet<&str>, name: &str) -> Result<(), Error> {
    let found = windows.contains(name).then_some(());
    found.ok_or_else(|| Error::Unknown { kind: "window", name: name.into() })
}
