//! From a manifold to rows.

use super::{ARM_BITS, ARM_LIMIT, Anchor, IMPULSE_LIMIT, RADIUS_LIMIT, Rows};
use crate::{
    number::{Direction, Length, SoftFloat, Unit, Vector},
    orientation::{Axes, Quaternion},
};
use fp_arena::State;
use fp_physics_core::{
    foundation::{self, Speed},
    geometry::{ContactBody, ContactInput, ContactRows, ManifoldPoint, Orientation},
};

/// Even pressure on a line, a square or a disc acts at about this part of the corners' distance.
const TWIST_ARM: Unit = Unit::per_mille(580);
/// The cosine of half of 23°. Friction starts afresh if the frame turns further at once.
const SAME_FRAME: Unit = Unit::per_mille(980);

/// After a sharper turn of the normal it is another contact.
const SAME_NORMAL: Unit = Unit::per_mille(900);

#[inline]
pub(super) fn update(rows: &mut Rows, touch: &ContactInput<'_, 3, Quaternion>) {
    let (points, old) = (touch.manifold.points(), *rows);
    let frame = frame_of(touch.manifold.normal);
    let to_frame = Axes::new(frame).inverse();
    (rows.frame, rows.count) = (frame, points.len() as i32);
    (rows.offsets, rows.gaps) = ([[0; 4]; 2], [Speed::ZERO; 4]);
    for (gap, point) in rows.gaps.iter_mut().zip(points) {
        *gap = touch.gap(point.gap);
    }
    let (centre, radius) = match points {
        [point] => (point.position, Length::ZERO),
        _ => spread(points, &to_frame, &mut rows.offsets),
    };
    for (index, coefficient) in [touch.share.0, touch.friction.0].into_iter().enumerate() {
        let side = &touch.sides[index];
        rows.sides[index] =
            Anchor { coefficient, ..anchor(side, frame, &to_frame, centre, radius) };
    }

    let turn: i64 = (0..4).map(|it| frame.0[it].times(old.frame.0[it])).sum();
    if Unit::from_products(turn).abs() < SAME_FRAME {
        rows.friction_impulses = [Speed::ZERO; 3];
        if old.normal().dot(touch.manifold.normal) < SAME_NORMAL {
            return rows.release();
        }
    }
    if points.len() == 1 {
        rows.friction_impulses[2] = Speed::ZERO;
    }
    if old.count > 1 || points.len() > 1 {
        hand_over(&old, rows);
    }
}

/// A rotation that takes y to the normal. It jumps only where no floor, wall or ceiling points.
#[inline(always)]
fn frame_of(normal: Direction) -> Quaternion {
    let ([x, y, z], one) = (normal.0.map(|it| i64::from(it.0)), i64::from(Unit::ONE.0));
    let components = if y > -one * 5 / 8 { [z, 0, -x, one + y] } else { [one - y, x, 0, z] };
    foundation::Direction::toward(components).map_or(Quaternion::IDENTITY, |it| Quaternion(it.0))
}

/// The centre and the twist radius of several points. It fills in their offsets.
fn spread(
    points: &[ManifoldPoint<3>],
    to_frame: &Axes,
    offsets: &mut [[i32; 4]; 2],
) -> (Vector, Length) {
    let origin = points[0].position;
    let size = points.iter().map(|it| (it.position - origin).max_abs()).max().unwrap_or_default();
    // A point that is clearly above the others carries no load yet, and so no friction.
    let level = points.iter().map(|it| it.gap).min().unwrap_or_default() + size / 16;
    let touching = points.iter().filter(|it| it.gap <= level);
    let (sum, count) = touching
        .fold((Vector::ZERO, 0), |(sum, count), it| (sum + (it.position - origin), count + 1));
    let mean =
        [Unit::ZERO, Unit::ONE, Unit::HALF, Unit(Unit::ONE.0 / 3), Unit(Unit::ONE.0 / 4)][count];
    let centre = origin + sum * mean;

    let (mut flat, mut distances) = ([[Length::ZERO; 2]; 4], Length::ZERO);
    for (flat, point) in flat.iter_mut().zip(points) {
        let offset = point.position - centre;
        *flat = [offset.along(to_frame.0[0]), offset.along(to_frame.0[2])];
        if point.gap <= level {
            // The distance, to 4%.
            let [x, z] = flat.map(Length::abs);
            distances += x.max(z) - x.max(z) / 32 + x.min(z) * 3 / 8;
        }
    }
    // The floor keeps the offsets under 128.
    let radius = (distances * (mean * TWIST_ARM)).max(size / 32 + Length(1));
    let per_radius = SoftFloat::from_fixed(radius.0, ARM_BITS).recip();
    for (point, flat) in flat.iter().enumerate().take(points.len()) {
        for axis in 0..2 {
            offsets[axis][point] = per_radius.scale(flat[axis].0) as i32;
        }
    }
    (centre, radius)
}

#[inline(always)]
fn anchor(
    side: &ContactBody<3, Quaternion>,
    frame: Quaternion,
    to_frame: &Axes,
    centre: Vector,
    radius: Length,
) -> Anchor {
    let (greatest, gyration_ratios) = (side.greatest_inverse_gyration, side.gyration_ratios);
    if greatest.is_zero() {
        return Anchor::ZERO;
    }
    let per_length = greatest.shifted(ARM_BITS as i32 - Length::BITS as i32);
    let scaled = |length: Length, limit: i32| {
        per_length.scale(length.0).clamp((-limit).into(), limit.into()) as i32
    };
    let arm = to_frame.rotate(centre - side.centre);
    Anchor {
        frame: side.axes.inverse().compose(frame),
        arm: [scaled(arm[0], ARM_LIMIT), scaled(arm[1], ARM_LIMIT), scaled(arm[2], ARM_LIMIT)],
        radius: scaled(radius, RADIUS_LIMIT),
        gyration_ratios,
        coefficient: 0,
    }
}

/// Gives each old point's impulse to the nearest new point, so that the whole load carries on.
fn hand_over(old: &Rows, new: &mut Rows) {
    // They are compared in the lighter body, where they are farthest apart.
    let side = usize::from(
        new.sides[1].radius + new.sides[1].arm[1].abs()
            > new.sides[0].radius + new.sides[0].arm[1].abs(),
    );
    let arms = [new.arm(side, 0), new.arm(side, 1), new.arm(side, 2), new.arm(side, 3)];
    new.impulses = [Speed::ZERO; 4];
    for (from, &impulse) in old.impulses.iter().enumerate().filter(|(_, it)| it.0 > 0) {
        let [x, z] = old.arm(side, from);
        // A body that cannot turn has no arms, and then the points keep their order.
        let distance =
            |&to: &usize| ((arms[to][0] - x).abs() + (arms[to][1] - z).abs(), to != from);
        let to = (0..new.count as usize).min_by_key(distance).unwrap_or(0);
        new.impulses[to] = (new.impulses[to] + impulse).min(IMPULSE_LIMIT);
    }
}
