//! Position projection for a mechanism, such as a ragdoll, that has taken a hard blow.
//!
//! Its limbs turn by a radian in a sub-step, so their anchors leave the straight lines that the solver
//! holds together. Shifting the bodies by their inverse masses closes the joints, and moves no centre
//! of mass. A mechanism that hangs from something keeps the stretch that it had, which is what bears its load.

use super::{Joints, strain::STRAINED};
use crate::{
    collision::{Path, Paths},
    foundation::{Direction, Length, NONE, SoftFloat, Unit, Vector},
    geometry::{Dimension, Orientation},
    state::{
        Editor, JointKind, JointOf, Options, Scale, Store, clamped_offset, slide_axis, speed_bound,
    },
};
use alloc::vec::Vec;

const PASSES: usize = 16;

/// Where a joint lets its second anchor be, from its first.
#[derive(Clone, Copy)]
pub(super) enum Allowed<const D: usize> {
    Point,
    Line(Direction<D>),
    /// From the least distance to the greatest.
    Shell([Length; 2]),
}

impl<const D: usize> Allowed<D> {
    /// `frame` is the joint's in its first body, in the world.
    pub(super) fn of<O: Orientation<D>>(options: &Options<O>, frame: O) -> Option<Self> {
        Some(match options.kind {
            JointKind::Revolute | JointKind::Spherical | JointKind::Weld => Self::Point,
            kind @ (JointKind::Prismatic | JointKind::Wheel) => {
                Self::Line(frame.rotate_direction(Direction::axis(slide_axis(kind))))
            }
            JointKind::Distance if options.has_limits => {
                Self::Shell(options.limits.map(Length::from_fp))
            }
            JointKind::Distance if !options.has_spring() && !options.has_motor() => {
                Self::Shell([Length::from_fp(options.rest); 2])
            }
            _ => return None,
        })
    }

    /// By how much an offset misses.
    pub(super) fn error(self, apart: Vector<D>) -> Vector<D> {
        match self {
            Self::Point => apart,
            Self::Line(axis) => apart.across(axis),
            Self::Shell([least, most]) => apart
                .direction()
                .map_or(Vector::ZERO, |it| apart - it * apart.along(it).max(least).min(most)),
        }
    }
}

/// A joint's hold on its anchors.
pub(super) struct Pin<const D: usize> {
    /// `NONE` for a body that cannot be shifted.
    slots: [u32; 2],
    /// From the first anchor to the second at the end of the tick, were neither body to shift.
    apart: Vector<D>,
    allowed: Allowed<D>,
    /// How far it may be open.
    slack: Length,
    /// The first body's part of a correction.
    share: SoftFloat,
}

impl<const D: usize> Joints<D> {
    /// Bends the paths of the mechanisms that were hit hard, whirl, have opened or were put back out of the ground.
    /// They become the ones to guard; returns whether there are any.
    pub(crate) fn project<S: Dimension<D>>(
        &mut self,
        world: &Editor<'_, D, S>,
        Paths { paths, guarded, bullets, .. }: &mut Paths<D>,
    ) -> bool {
        if self.order.is_empty() || !self.mark_disturbed(world, paths, guarded) {
            return false;
        }
        self.find_pins(&world.store(), paths);
        for _ in 0..PASSES {
            let bent = guarded.len();
            self.pins.iter().for_each(|pin| pin.close(paths, guarded));
            if guarded.len() == bent {
                break;
            }
        }
        guarded.sort_unstable();
        guarded.dedup();
        bullets.retain(|slot| guarded.binary_search(slot).is_ok());
        !guarded.is_empty()
    }

    /// Marks the mechanisms to project, and returns whether there may be any. It empties `guarded`.
    fn mark_disturbed<S: Dimension<D>>(
        &mut self,
        world: &Editor<'_, D, S>,
        paths: &[Path<D>],
        guarded: &mut Vec<u32>,
    ) -> bool {
        let (store, awake) = (world.store(), &world.arena[world.physics.awake]);
        let slop = slop(store.scale);
        // Shifting a slow mechanism would lift its load anew in each tick, and keep it creeping.
        let is_fast = |slot: u32| {
            let (body, end) = (store.body(awake[slot as usize]), &paths[slot as usize].speeds);
            speed_bound(&body.velocity, &body.spin).max(speed_bound(&end.velocity, &end.spin))
                > i64::from(store.scale.context.max_push.0)
        };
        let moves_far = |&slot: &u32| paths[slot as usize].travel > slop;
        let wide = store.scale.gap_per_length.scale(2 * slop.0);
        // Each slot comes with whether the cause is sudden. Only that counts in a mechanism that hangs.
        let opened = (self.order.iter().zip(&self.solved))
            .filter(|(_, solved)| i64::from(solved.gap()) > wide)
            .flat_map(|(&(_, joint), solved)| {
                let joint = store.joint(joint);
                let is_sudden = solved.strain() > joint.strain.max(STRAINED - 2) + 1;
                let bodies = joint.bodies.iter().map(|&it| store.body(it));
                let slots = bodies.filter(|it| it.is_movable() && it.is_awake()).map(|it| it.slot);
                slots.filter(move |&slot| is_sudden || is_fast(slot)).map(move |it| (it, is_sudden))
            });
        let blocked =
            guarded.drain(..).filter(|&it| paths[it as usize].is_blocked).filter(moves_far);
        let violent = self.violent.iter().copied().filter(|&it| is_fast(it)).filter(moves_far);
        let mut disturbed = (self.hard_hit.iter().copied().chain(violent).map(|it| (it, false)))
            .chain(blocked.map(|it| (it, true)))
            .chain(opened)
            .filter(|&(slot, _)| store.body(awake[slot as usize]).first_joint != NONE)
            .peekable();
        if disturbed.peek().is_none() {
            return false;
        }
        self.mechanisms.find(&store, &self.order, paths.len());
        for (slot, is_sudden) in disturbed {
            let mechanism = self.mechanisms.of(slot);
            mechanism.is_marked |= is_sudden || !mechanism.is_anchored;
        }
        true
    }

    /// Lists the pins of the marked mechanisms, but for those with a body that cannot be shifted every way.
    fn find_pins<S: Dimension<D>>(&mut self, store: &Store<'_, D, S>, paths: &[Path<D>]) {
        let Self { order, mechanisms, pins, .. } = self;
        let joints = || order.iter().map(|it| store.joint(it.1));
        let slots_of = |joint: &JointOf<D, S>| {
            let bodies = joint.bodies.map(|it| store.body(it));
            bodies.map(|it| if it.is_movable() && it.is_awake() { it.slot } else { NONE })
        };
        for joint in joints() {
            for (slot, body) in
                slots_of(joint).into_iter().zip(joint.bodies).filter(|it| it.0 != NONE)
            {
                let locks = store.body_settings(store.body(body)).locks;
                mechanisms.of(slot).is_marked &= !(0..D).any(|axis| locks.holds_axis(axis));
            }
        }
        pins.clear();
        for joint in joints() {
            let slots = slots_of(joint);
            let first = slots[0].min(slots[1]);
            if first != NONE && mechanisms.of(first).is_marked {
                pins.extend(Pin::new(store, joint, slots, paths, mechanisms.of(first).is_anchored));
            }
        }
    }
}

impl<const D: usize> Pin<D> {
    fn new<S: Dimension<D>>(
        store: &Store<'_, D, S>,
        joint: &JointOf<D, S>,
        slots: [u32; 2],
        paths: &[Path<D>],
        keeps_stretch: bool,
    ) -> Option<Self> {
        let [(first, a, rotation), (second, b, _)] = [0, 1].map(|side| {
            let body = store.body(joint.bodies[side]);
            let (path, properties) = (paths.get(body.slot as usize), store.mass_properties(body));
            let end = path.map_or(body.pose, |it| it.at::<S>(&body.pose, properties, Unit::ONE));
            let anchor = end.apply(joint.frames[side].position);
            match path.filter(|_| slots[side] != NONE) {
                // One that has been put back out of the ground must not be drawn in again.
                Some(path) => {
                    let mobility =
                        properties.mass.shifted(if path.is_blocked { 16 } else { 0 }).recip();
                    (anchor - path.shift, mobility, end.rotation)
                }
                None => (anchor, SoftFloat::ZERO, end.rotation),
            }
        });
        let options = store.options(joint);
        let allowed = Allowed::of(options, rotation.compose(joint.frames[0].rotation))?;
        let mut slack = slop(store.scale);
        if keeps_stretch {
            let [from, to] = store.joint_frames(joint);
            let apart = clamped_offset(from.position, to.position);
            slack += Allowed::of(options, from.rotation)?.error(apart).length();
        }
        Some(Self {
            slots,
            apart: clamped_offset(first, second),
            allowed,
            slack,
            share: a / (a + b),
        })
    }

    /// Adds the slots whose paths it bends to `bent`.
    fn close(&self, paths: &mut [Path<D>], bent: &mut Vec<u32>) {
        let [a, b] =
            self.slots.map(|it| paths.get(it as usize).map_or(Vector::ZERO, |it| it.shift));
        let gap = self.allowed.error(self.apart + b - a);
        if gap.is_within(self.slack / 2) {
            return;
        }
        let excess = gap.length() - self.slack;
        let Some(direction) = gap.direction().filter(|_| excess > Length::ZERO) else { return };
        let first = Length(self.share.scale(excess.0));
        for (slot, distance) in self.slots.into_iter().zip([first, first - excess]) {
            if let Some(path) = paths.get_mut(slot as usize) {
                path.bend(path.shift + direction * distance, path.turn);
                bent.push(slot);
            }
        }
    }
}

/// The gap that is left to the solver: what 7.5 m/s covers in a sub-step, and at most 3 cm.
fn slop(scale: &Scale) -> Length {
    scale.metre * 15 / (2 * scale.sub_step_rate().max(240))
}
