//! Which rows a joint has, and what drives them. [`place`](super::place) fills them in that order.

use super::{
    Scratch,
    constraint::Constraint,
    drive::{Drive, Limits, Motor, Spring},
    row::Row,
};
use crate::{
    foundation::{Length, spin_axes},
    geometry::{Dimension, Orientation},
    state::{JointKind, MAX_IMPULSE, OptionsOf, Scale, Store},
};

impl<const D: usize, O: Orientation<D>> Scratch<D, O> {
    /// Adds a joint between two of the limbs, of which one must be movable.
    pub(super) fn add<S: Dimension<D, Orientation = O>>(
        &mut self,
        store: &Store<'_, D, S>,
        index: u32,
        limbs: [u32; 2],
    ) {
        let joint = store.joint(index);
        let options = store.options(joint);
        let stances = limbs.map(|limb| &self.limbs[limb as usize].start);
        let mut constraint = Constraint {
            limbs,
            rows: self.rows.len()..self.rows.len(),
            drives: self.drives.len()..self.drives.len(),
            ..Constraint::new(store, index, stances)
        };
        constraint.block.locks = self.add_drives::<S>(&mut constraint, options, store.scale);
        constraint.drives.end = self.drives.len();
        constraint.rows.end += constraint.block.locks + constraint.drives.len();
        self.rows.resize(constraint.rows.end, Row::EMPTY);

        let (locks, driven) =
            self.rows[constraint.rows.clone()].split_at_mut(constraint.block.locks);
        let mut stored = joint.impulses.iter();
        locks.iter_mut().for_each(|row| row.impulse = stored.next().unwrap_or(0));
        for (row, drive) in driven.iter_mut().zip(&mut self.drives[constraint.drives.clone()]) {
            for impulse in drive.impulses_mut() {
                *impulse = stored.next().unwrap_or(0);
                row.impulse += *impulse;
            }
        }
        self.constraints.push(constraint);
    }

    /// Returns how many locks come before them.
    fn add_drives<S: Dimension<D, Orientation = O>>(
        &mut self,
        constraint: &mut Constraint<D, O>,
        options: &OptionsOf<D, S>,
        scale: &Scale,
    ) -> usize {
        let (kind, all) = (options.kind, D + spin_axes(D));
        let is_angular = !matches!(kind, JointKind::Prismatic | JointKind::Distance);
        let spring = options.has_spring().then(|| {
            let mut spring =
                Spring::new(options.hertz, options.damping_ratio, scale.sub_step_rate());
            spring.rest = Length::from_fp(options.rest);
            spring
        });
        let motor = options.has_motor().then(|| constraint.motor::<S>(options, is_angular, scale));
        let [mut low, high] = options.limits.map(Length::from_fp);
        if kind == JointKind::Distance && low == Length::ZERO {
            // The ends of a rope may pass each other.
            low = -Length::SPAN;
        }
        let limits = options.has_limits.then_some(Limits::new(low, high));
        let [slide, turn] = constraint.gains.map(|gain| Drive { gain, ..Drive::default() });

        let mut add = |drive: Drive, count: usize| {
            let is_used = drive.spring.is_some() || drive.motor.is_some() || drive.limits.is_some();
            let count = if is_used { count } else { 0 };
            self.drives.extend(core::iter::repeat_n(drive, count));
            count
        };
        match kind {
            JointKind::Revolute | JointKind::Prismatic => {
                add(Drive { spring, motor, limits, ..if is_angular { turn } else { slide } }, 1);
                all - 1
            }
            JointKind::Distance => 1 - add(Drive { spring, motor, limits, ..slide }, 1),
            JointKind::Weld => all - add(Drive { spring, ..turn }, spin_axes(D)),
            JointKind::Wheel => {
                constraint.parts[0] = add(Drive { spring, limits, ..slide }, 1) > 0;
                add(Drive { motor, ..turn }, 1);
                all - 2
            }
            JointKind::Target => {
                add(Drive { spring, ..slide }, D);
                constraint.shared_limit =
                    Some(constraint.impulse_of(options.max_force, false).min(MAX_IMPULSE));
                0
            }
            JointKind::Spherical => {
                constraint.shared_limit = motor.map(|motor| motor.max_impulse);
                let motor = motor.map(|motor| Motor { max_impulse: MAX_IMPULSE, ..motor });
                let brake = motor.map(|motor| Motor { speed: 0, ..motor });
                let (low, high) = (-Length::SPAN, Length::from_fp(options.swing_limit));
                let cone = options.has_swing_limit.then_some(Limits::new(low, high));
                constraint.parts = [
                    add(Drive { spring, motor, ..turn }, 1)
                        + add(Drive { spring, motor: brake, ..turn }, 2),
                    add(Drive { limits, ..turn }, 1),
                    add(Drive { limits: cone, ..turn }, 1),
                ]
                .map(|count| count > 0);
                D
            }
            JointKind::Ignore => 0,
        }
    }
}
