//! The Jacobian and the coordinate of each row, for where the bodies now are.
//!
//! A linear row along `n` has the angular Jacobian `(r × n) / gyration` in each body, and a row that
//! turns about `n` has `radius n / gyration`. The first body's are kept negated.

use super::{
    batch::JointBatch,
    kinematics::{Anchors, LaneBody},
    lane_math::{
        ANGLE_BITS, UNIT_BITS, angle_of, bounded, cross, dot, mul, normalised, per_mille, scaled,
        wrapped,
    },
    layout::{Coordinate, Layout, part},
    rotation::LaneRotation,
    setup::MAX_JACOBIAN,
};
use crate::foundation::{Lanes, spin_axes};

/// The axes and angles of two frames.
struct Frames<const D: usize, L> {
    axes: [[[L; D]; D]; 2],
    /// The second, as seen from the first.
    relative: LaneRotation<D, L>,
}

/// For each principal axis of a body, the angular Jacobians of the rows along the world's axes.
#[inline(always)]
pub(super) fn point_jacobians<const D: usize, L: Lanes>(
    body: &LaneBody<D, L>,
    mut arm: [L; D],
) -> [[L; D]; D] {
    for part in &mut arm {
        *part = body.jacobian_per_length.apply(*part).clamp_to(L::splat(MAX_JACOBIAN));
    }
    let mut jacobians = [arm; D];
    match D {
        2 => (jacobians[0][0], jacobians[0][1]) = (L::zero() - arm[1], arm[0]),
        _ => {
            for (jacobians, axis) in jacobians.iter_mut().zip(&body.axes) {
                *jacobians = cross(axis, &arm, UNIT_BITS);
            }
        }
    }
    jacobians
}

impl<const D: usize, L: Lanes> JointBatch<D, L> {
    /// Makes the rows. Returns each body's [`point_jacobians`].
    #[inline(always)]
    pub(super) fn linearise(&mut self, layout: &Layout, has_moved: bool) -> [[[L; D]; D]; 2] {
        let zero = L::zero();
        let measures_angle = !has_moved && layout.has_hinge::<D>();
        let needs_frames = layout.needs_frames::<D>() || measures_angle;
        let Anchors { mut arms, offset, frames: [a, b] } =
            self.kinematics.anchors(has_moved, needs_frames);
        let mut frames = Frames { axes: [[[zero; D]; D]; 2], relative: a };
        if needs_frames {
            frames.axes = [a.axes(), b.axes()];
            self.kinematics.axle = frames.axes[0][0];
        }
        if measures_angle || (D == 3 && needs_frames && !layout.has_hinge::<D>()) {
            frames.relative = a.relative(b);
        }
        if measures_angle {
            self.kinematics.angle = wrapped(frames.relative.twist() - self.kinematics.angle);
        }
        if matches!(layout.rows[0].0, Coordinate::Slide(_)) {
            for (arm, &offset) in arms[0].iter_mut().zip(&offset) {
                *arm = bounded(*arm + offset);
            }
        }
        let [body_a, body_b] = &self.kinematics.bodies;
        let points = [point_jacobians(body_a, arms[0]), point_jacobians(body_b, arms[1])];

        let (rows, first) =
            (self.block.rows.as_flattened_mut(), if layout.has_point() { D } else { 0 });
        for (index, row) in rows[..first].iter_mut().enumerate() {
            row.position = offset[index];
            for axis in 0..spin_axes(D) {
                (row.jacobians[0][axis], row.jacobians[1][axis]) =
                    (points[0][axis][index], points[1][axis][index]);
            }
        }
        let mut turns = [zero; D];
        for index in first..layout.count {
            let (row, (coordinate, parts)) = (&mut rows[index], layout.rows[index]);
            let [own, other] = &frames.axes;
            (row.direction, row.position) = match coordinate {
                Coordinate::Slide(axis) => {
                    let axis = own[usize::from(axis) % D];
                    (axis, dot(&offset, &axis, D, UNIT_BITS))
                }
                Coordinate::Length => {
                    let (mut direction, length) = normalised(&offset);
                    direction[1] = L::select(zero.less_than(length), direction[1], per_mille(1000));
                    (direction, if parts == 0 { bounded(length - self.rod_length) } else { length })
                }
                Coordinate::Hinge if D == 2 => ([per_mille(1000); D], self.kinematics.angle),
                _ if D == 2 => continue,
                Coordinate::Hinge | Coordinate::Point(_) => (own[0], self.kinematics.angle),
                Coordinate::Lean(axis) => {
                    // The sine of the lean is the other axis's component of the second axle.
                    let axis = usize::from(axis) % D;
                    let sine = mul(
                        dot(&other[0], &own[(D - axis) % D], D, UNIT_BITS),
                        L::splat(1),
                        UNIT_BITS - ANGLE_BITS,
                    );
                    (own[axis], if axis == 1 { zero - sine } else { sine })
                }
                Coordinate::Turn(axis) => {
                    if axis == 0 {
                        turns = turn_errors(frames.relative, parts, self.drives.rest_rotation);
                    }
                    (other[usize::from(axis) % D], turns[usize::from(axis) % D])
                }
                Coordinate::Twist => {
                    let mut sum = own[0];
                    for (sum, &part) in sum.iter_mut().zip(&other[0]) {
                        *sum = *sum + part;
                    }
                    // Twist changes with turning about that direction, by 1 / cos(swing / 2).
                    let (between, twice_cosine) = normalised(&sum);
                    row.gain = mul(self.angular_gain, twice_cosine, UNIT_BITS + 1);
                    (between, frames.relative.twist())
                }
                Coordinate::Swing => {
                    let (axis, sine) = normalised(&cross(&own[0], &other[0], UNIT_BITS));
                    (axis, angle_of(dot(&own[0], &other[0], D, UNIT_BITS), sine))
                }
            };
            for (side, body) in self.kinematics.bodies.iter().enumerate() {
                let per_direction =
                    if coordinate.is_linear() { &points[side] } else { &body.turning };
                for axis in 0..spin_axes(D) {
                    row.jacobians[side][axis] = match D {
                        2 if !coordinate.is_linear() => body.turning[0][0],
                        _ => dot(&per_direction[axis], &row.direction, D, UNIT_BITS),
                    };
                }
            }
        }
        points
    }
}

/// The angles of the [`Turn`](Coordinate::Turn) rows, which these parts drive.
#[inline(always)]
fn turn_errors<const D: usize, L: Lanes>(
    relative: LaneRotation<D, L>,
    parts: u8,
    rest: LaneRotation<D, L>,
) -> [L; D] {
    let is_sprung = parts & part::SPRING != 0;
    let LaneRotation(quaternion) = if is_sprung { rest.relative(relative) } else { relative };
    let mut sines = [quaternion[0]; D];
    sines.copy_from_slice(&quaternion[..D]);
    if !is_sprung {
        // Twice the sine of half the angle, which is as good for a lock.
        return scaled(sines, L::splat(2), UNIT_BITS - ANGLE_BITS);
    }
    let (axis, sine) = normalised(&sines);
    scaled(axis, angle_of(quaternion[3], sine), UNIT_BITS - 1)
}
