//! Position projection for a free mechanism, such as a ragdoll, that has taken a hard blow.
//!
//! Its limbs turn by a radian in a sub-step, so their anchors leave the straight lines that the solver
//! holds together. Shifting the bodies by their inverse masses closes the joints, and moves no centre
//! of mass. A mechanism that hangs from something is left to its [tethers](super::tethers): its stretch is what
//! bears its load.

use super::{Joints, STRAINED};
use crate::{
    collision::{Path, Paths},
    foundation::{Direction, Length, NONE, SoftFloat, Unit, Vector},
    geometry::{Dimension, Orientation},
    state::{Editor, JointKind, JointOf, Options, Scale, Store, slide_axis, speed_bound},
};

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
    slots: [usize; 2],
    /// From the first anchor to the second at the end of the tick, were neither body to shift.
    apart: Vector<D>,
    allowed: Allowed<D>,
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
        if self.order.is_empty() {
            return false;
        }
        let (store, awake) = (world.store(), &world.arena[world.physics.awake]);
        let slop = slop(store.scale);
        // Shifting a slow mechanism would lift its load anew in each tick, and keep it creeping.
        let is_fast = |&slot: &u32| {
            let (body, end) = (store.body(awake[slot as usize]), &paths[slot as usize].speeds);
            speed_bound(&body.velocity, &body.spin).max(speed_bound(&end.velocity, &end.spin))
                > i64::from(store.scale.context.max_push.0)
        };
        let wide = store.scale.gap_per_length.scale(2 * slop.0);
        let opened = (self.order.iter().zip(&self.solved))
            .filter(|(_, solved)| i64::from(solved.strain()) > wide)
            .flat_map(|(&(_, joint), _)| {
                let joint = store.joint(joint);
                let is_sudden = joint.strain < STRAINED;
                let bodies = joint.bodies.iter().map(|&it| store.body(it));
                let slots = bodies.filter(|it| it.is_movable() && it.is_awake()).map(|it| it.slot);
                slots.filter(move |slot| is_sudden || is_fast(slot))
            });
        let strained = (self.violent.iter().copied().filter(is_fast))
            .chain(guarded.drain(..).filter(|&slot| paths[slot as usize].is_blocked))
            .filter(|&slot| paths[slot as usize].travel > slop);
        let mut disturbed = (self.hard_hit.iter().copied().chain(strained).chain(opened))
            .filter(|&slot| store.body(awake[slot as usize]).first_joint != NONE)
            .peekable();
        if disturbed.peek().is_none() {
            return false;
        }
        self.mechanisms.find(&store, &self.order, paths.len());
        disturbed.for_each(|slot| self.mechanisms.of(slot).is_marked = true);
        self.find_pins(&store, paths);

        for &Pin { slots: [a, b], apart, allowed, share } in (0..PASSES).flat_map(|_| &self.pins) {
            let gap = allowed.error(apart + paths[b].shift - paths[a].shift);
            if gap.is_within(slop / 2) {
                continue;
            }
            let excess = gap.length() - slop;
            if let Some(direction) = gap.direction().filter(|_| excess > Length::ZERO) {
                let first = Length(share.scale(excess.0));
                for (slot, distance) in [(a, first), (b, first - excess)] {
                    let path = &mut paths[slot];
                    path.bend(path.shift + direction * distance, path.turn);
                    guarded.push(slot as u32);
                }
            }
        }
        guarded.sort_unstable();
        guarded.dedup();
        bullets.retain(|slot| guarded.binary_search(slot).is_ok());
        !guarded.is_empty()
    }

    /// Lists the pins of those marked mechanisms that are free.
    fn find_pins<S: Dimension<D>>(&mut self, store: &Store<'_, D, S>, paths: &[Path<D>]) {
        let Self { order, mechanisms, pins, .. } = self;
        let joints = || order.iter().map(|it| store.joint(it.1));
        let bodies_of = |joint: &JointOf<D, S>| joint.bodies.map(|body| store.body(body));
        for joint in joints().filter(|joint| !is_free(store, joint)) {
            for body in bodies_of(joint).into_iter().filter(|it| it.is_movable() && it.is_awake()) {
                mechanisms.of(body.slot).is_marked = false;
            }
        }
        pins.clear();
        for joint in joints().filter(|joint| is_free(store, joint)) {
            let bodies = bodies_of(joint);
            if mechanisms.of(bodies[0].slot).is_marked {
                let slots = bodies.map(|body| body.slot as usize);
                let [(first, a, rotation), (second, b, _)] = [0, 1].map(|side| {
                    let (path, properties) =
                        (&paths[slots[side]], store.mass_properties(bodies[side]));
                    let end = path.at::<S>(&bodies[side].pose, properties, Unit::ONE);
                    // One that has been put back out of the ground must not be drawn in again.
                    let mass = properties.mass.shifted(if path.is_blocked { 16 } else { 0 });
                    (end.apply(joint.frames[side].position) - path.shift, mass, end.rotation)
                });
                let frame = rotation.compose(joint.frames[0].rotation);
                pins.extend(Allowed::of(store.options(joint), frame).map(|allowed| Pin {
                    slots,
                    apart: second - first,
                    allowed,
                    share: b / (a + b),
                }));
            }
        }
    }
}

/// The gap that is left to the solver: what 7.5 m/s covers in a sub-step, and at most 3 cm.
fn slop(scale: &Scale) -> Length {
    scale.metre * 15 / (2 * scale.sub_step_rate().max(240))
}

/// Whether it joins two bodies that can both be shifted any way.
fn is_free<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    joint: &JointOf<D, S>,
) -> bool {
    joint.bodies[0] != joint.bodies[1]
        && joint.bodies.iter().map(|&body| store.body(body)).all(|body| {
            let locks = store.body_settings(body).locks;
            body.is_movable() && body.is_awake() && !(0..D).any(|axis| locks.holds_axis(axis))
        })
}
