//! The directions, levers and errors of each kind's rows, for where its bodies now are.
//!
//! With the arms `r` from the centres to the anchors, and the clamped_offset `d` between the anchors:
//!
//! | Row | Position | Direction | Moments |
//! |---|---|---|---|
//! | point | `d·n` | `n`, an axis of the world | `r_a × n`, `r_b × n` |
//! | slide | `d·n` | `n`, an axis of the first frame | `(r_a + d) × n`, `r_b × n` |
//! | distance | the length of `d` | `n`, along `d` | `r_a × n`, `r_b × n` |
//! | turn | an angle about `n` | none | `radius × n` for both |

use super::{
    block::PUSH,
    constraint::Constraint,
    drive::{Drive, MAX_PUSH},
    fixed::{times, within},
    limb::Limb,
    row::Row,
};
use crate::{
    foundation::{Direction, Length, Unit, Vector, spin_axes},
    geometry::Orientation,
    state::{JointKind, slide_axis, swing, twist},
};
use core::array;

/// A spherical joint's limit is left out while it is this much farther than a sub-step's turn.
const OUT_OF_REACH: Length = Length(Length::ONE.0 / 8);

/// Fills in a joint's rows, one after another.
struct Pen<'a, const D: usize, O> {
    limbs: [&'a Limb<D, O>; 2],
    rows: &'a mut [Row<D>],
    drives: &'a mut [Drive],
    next: usize,
    radius: Length,
    gains: [i64; 2],
}

impl<const D: usize, O: Orientation<D>> Pen<'_, D, O> {
    #[inline(always)]
    fn has_room(&self) -> bool {
        self.next < self.rows.len()
    }

    #[inline(always)]
    fn row(
        &mut self,
        direction: Direction<D>,
        is_angular: bool,
        moments: [Vector<D>; 2],
        at: Length,
    ) {
        let locks = self.rows.len() - self.drives.len();
        let row = &mut self.rows[self.next];
        (row.direction, row.is_angular, row.is_idle) = (direction, is_angular, false);
        row.levers = [self.limbs[0].levers(-moments[0]), self.limbs[1].levers(moments[1])];
        match self.next.checked_sub(locks) {
            Some(drive) => self.drives[drive].position = at,
            None => {
                let gap = times(at.0, self.gains[usize::from(is_angular)]);
                row.push = within(times(PUSH, gap), MAX_PUSH);
            }
        }
        self.next += 1;
    }

    #[inline(always)]
    fn point(&mut self, arms: [Vector<D>; 2], apart: Vector<D>) {
        for axis in 0..D {
            let moment = |arm: Vector<D>| {
                let mut moment = Vector::ZERO;
                if D == 2 {
                    moment[0] = if axis == 0 { -arm[1] } else { arm[0] };
                } else {
                    let (next, last) = ((axis + 1) % D, (axis + 2) % D);
                    (moment[next], moment[last]) = (arm[last], -arm[next]);
                }
                moment
            };
            self.row(Direction::axis(axis), false, [moment(arms[0]), moment(arms[1])], apart[axis]);
        }
    }

    fn slide(&mut self, direction: Direction<D>, arms: &[Vector<D>; 2], at: Length) {
        self.row(direction, false, [arms[0].moment(direction), arms[1].moment(direction)], at);
    }

    #[inline]
    fn turn(&mut self, axis: Direction<D>, angle: Length) {
        self.row(axis, true, [axis * self.radius; 2], angle);
    }

    /// Locks or drives every way of turning, toward where the two frames agree.
    fn align(&mut self, [a, b]: [O; 2], is_exact: bool) {
        let relative = a.inverse().compose(b);
        let angles = if is_exact {
            relative.to_turn()
        } else {
            // Twice the sine of half the angle, which is as good while the angle is small.
            let (parts, w) = (relative.components(), relative.components()[D]);
            Vector::from_fn(|axis| Length(i64::from(parts[axis].0) * if w.0 < 0 { -8 } else { 8 }))
        };
        (0..D).for_each(|axis| self.turn(b.rotate_direction(Direction::axis(axis)), angles[axis]));
    }

    /// Keeps the second frame's x axis on the first's, and returns that.
    fn hinge(&mut self, [a, b]: [O; 2]) -> Direction<D> {
        let axes: [_; D] = array::from_fn(|axis| a.rotate_direction(Direction::axis(axis)));
        let lean = Direction(axes[0].cross(b.rotate_direction(Direction::axis(0))));
        for &axis in &axes[1..] {
            self.turn(axis, Length(i64::from(lean.dot(axis).0) << 2));
        }
        axes[0]
    }

    /// Passes over the next row, a limit, if it bears nothing and cannot be reached from `angle`.
    fn skips(&mut self, angle: Length) -> bool {
        let drive = &self.drives[self.next + self.drives.len() - self.rows.len()];
        let reach = OUT_OF_REACH + (self.limbs[1].last_turn - self.limbs[0].last_turn).sum_abs();
        let is_idle = drive.limits.is_some_and(|limits| {
            limits.impulse == 0 && limits.low + reach < angle && angle < limits.high - reach
        });
        self.rows[self.next].is_idle = is_idle;
        self.next += usize::from(is_idle);
        is_idle
    }

    fn twist_and_swing(&mut self, [a, b]: [O; 2], has_twist: bool, has_swing: bool) {
        let [from, to] = [a, b].map(|frame| frame.rotate_direction(Direction::axis(0)));
        if has_twist {
            let angle = twist(a.inverse().compose(b));
            if !self.skips(angle) {
                // Twist changes with turning about the axis halfway between, by 1 / cos(swing / 2).
                let sum = array::from_fn(|axis| i64::from(from[axis].0) + i64::from(to[axis].0));
                let between = Direction::toward(sum).unwrap_or(from);
                let gain = Length(self.gains[1]) * between.dot(from).max(Unit::ZERO);
                self.drives[self.next + self.drives.len() - self.rows.len()].gain = gain.0;
                self.turn(between, angle);
            }
        }
        if has_swing {
            let (angle, axis) = swing(from, to);
            if !self.skips(angle) {
                self.turn(axis, angle);
            }
        }
    }
}

impl<const D: usize, O: Orientation<D>> Constraint<D, O> {
    /// Adds what the bodies turned in the last sub-step to the hinge's angle.
    #[inline(always)]
    pub(super) fn follow(&mut self, limbs: &[Limb<D, O>]) {
        let [a, b] = self.limbs.map(|limb| limbs[limb as usize].last_turn);
        self.angle += if D == 2 { b[0] - a[0] } else { (b - a).along(self.axle) };
    }

    #[inline(always)]
    pub(super) fn place(
        &mut self,
        limbs: &[Limb<D, O>],
        rows: &mut [Row<D>],
        drives: &mut [Drive],
    ) {
        let [a, b] = [&limbs[self.limbs[0] as usize], &limbs[self.limbs[1] as usize]];
        let arms = [a.rotation.rotate(self.arms[0]), b.rotation.rotate(self.arms[1])];
        let apart = self.apart + (b.shift - a.shift) + (arms[1] - arms[0]);
        let frames = || [a.rotation.compose(self.frames[0]), b.rotation.compose(self.frames[1])];
        let aimed = |[a, b]: [O; 2]| [a.compose(self.aim), b];
        let (radius, gains, is_rigid) = (self.radius, self.gains, drives.is_empty());
        let mut pen = Pen { limbs: [a, b], rows, drives, next: 0, radius, gains };

        match self.kind {
            JointKind::Revolute => {
                pen.point(arms, apart);
                if D == 3 {
                    self.axle = pen.hinge(frames());
                }
                if pen.has_room() {
                    pen.turn(self.axle, self.angle);
                }
            }
            JointKind::Prismatic | JointKind::Wheel => {
                let (frames, arms) = (frames(), [arms[0] + apart, arms[1]]);
                let slide = |pen: &mut Pen<'_, D, O>, axis: usize| {
                    let direction = frames[0].rotate_direction(Direction::axis(axis));
                    pen.slide(direction, &arms, apart.along(direction));
                };
                let (free, is_wheel) = (slide_axis(self.kind), self.kind == JointKind::Wheel);
                (0..D).filter(|&axis| axis != free).for_each(|axis| slide(&mut pen, axis));
                match (is_wheel, spin_axes(D)) {
                    (false, 1) => pen.turn(self.axle, self.angle),
                    (false, _) => pen.align(frames, false),
                    (true, 1) => {}
                    (true, _) => self.axle = pen.hinge(frames),
                }
                if pen.has_room() && (self.parts[0] || !is_wheel) {
                    slide(&mut pen, free);
                }
                if pen.has_room() {
                    pen.turn(self.axle, self.angle);
                }
            }
            JointKind::Distance => {
                let direction = apart.direction().unwrap_or(Direction::UP);
                let rest = if is_rigid { self.length } else { Length::ZERO };
                pen.slide(direction, &arms, apart.along(direction) - rest);
            }
            JointKind::Weld => {
                pen.point(arms, apart);
                match (D, is_rigid) {
                    (2, _) => pen.turn(self.axle, self.angle),
                    (_, true) => pen.align(frames(), false),
                    (_, false) => pen.align(aimed(frames()), true),
                }
            }
            JointKind::Target => pen.point(arms, apart),
            JointKind::Spherical => {
                pen.point(arms, apart);
                if D == 3 && pen.has_room() {
                    let (frames, [is_driven, has_twist, has_swing]) = (frames(), self.parts);
                    if is_driven {
                        let has_spring = pen.drives[0].spring.is_some();
                        pen.align(if has_spring { aimed(frames) } else { frames }, has_spring);
                    }
                    pen.twist_and_swing(frames, has_twist, has_swing);
                }
            }
            JointKind::Ignore => {}
        }
    }
}
