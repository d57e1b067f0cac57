//! One animator in an arena of its own.

use fp_anim::{
    AnimatorId, AnimatorMut, AnimatorRef, Animators, ClipBuilder, Machine, MachineState,
};
use fp_arena::Arena;
use fp_math::Vec3;
use glam::DVec3;

pub(crate) const FIGHTER: &str = include_str!("../fixtures/fighter.json");

pub(crate) struct Stage {
    pub(crate) arena: Arena,
    pub(crate) animators: Animators,
    pub(crate) id: AnimatorId,
}

impl Stage {
    pub(crate) fn new(machine: Machine, tick_rate: u32) -> Self {
        let mut arena = Arena::new();
        let animators = Animators::install(&mut arena, tick_rate).unwrap();
        let machine = arena.add_asset("machine", machine).unwrap();
        let id = animators.add(&mut arena, machine).unwrap();
        Self { arena, animators, id }
    }

    pub(crate) fn fighter() -> Self {
        Self::new(Machine::from_json(FIGHTER).unwrap(), 60)
    }

    pub(crate) fn playing(clip: ClipBuilder, tick_rate: u32) -> Self {
        let clip = clip.build().unwrap();
        let machine = Machine::builder().state(MachineState::new(clip.name())).clip(clip);
        Self::new(machine.build().unwrap(), tick_rate)
    }

    pub(crate) fn get(&self) -> AnimatorRef<'_> {
        self.animators.get(self.arena.view(), self.id).unwrap()
    }

    pub(crate) fn edit(&mut self) -> AnimatorMut<'_> {
        self.animators.get_mut(&mut self.arena, self.id).unwrap()
    }

    pub(crate) fn step(&mut self, ticks: u32) -> AnimatorRef<'_> {
        (0..ticks).for_each(|_| self.animators.step(&mut self.arena));
        self.get()
    }

    /// All that a game can read, as text.
    pub(crate) fn outputs(&self) -> String {
        let it = self.get();
        let layers: Vec<_> = it.layers().map(|it| (it.clip_index, it.frame, it.weight)).collect();
        let (events, hitboxes): (Vec<_>, Vec<_>) = (it.events().collect(), it.hitboxes().collect());
        format!("{it:?} {layers:?} {events:?} {hitboxes:?} {:?}", it.root_motion())
    }
}

pub(crate) fn exact(point: Vec3) -> DVec3 {
    point.to_array().map(|it| it.to_f64()).into()
}

#[track_caller]
pub(crate) fn assert_near(actual: Vec3, expected: impl Into<DVec3>, tolerance: f64) {
    let expected = expected.into();
    assert!(exact(actual).distance(expected) <= tolerance, "{actual:?} is not near {expected}");
}

#[track_caller]
pub(crate) fn assert_refused<T>(result: Result<T, impl std::fmt::Display>, cause: &str) {
    let message = result.err().unwrap_or_else(|| panic!("accepted, despite {cause}")).to_string();
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
}
