//! The kernel against the scalar definition of a row, and at the ends of its ranges.

use super::{ARM_LIMIT, Anchor, IMPULSE_LIMIT, RADIUS_LIMIT, Rows, friction::within_circle};
use crate::{
    number::{Manifold, SoftFloat, Unit},
    oracle::{Float, Random, real},
    orientation::Quaternion,
};
use fp_arena::State;
use fp_physics_core::{
    foundation::{Coefficient, Speed},
    foundation::{Lanes, Portable},
    geometry::{ContactBody, ContactInput, ContactRows, Softness, SolverContext},
};

fn first(lanes: Portable) -> i32 {
    let mut value = 0;
    Portable::scatter([lanes; 4], |lane, quad| value = if lane == 0 { quad[0] } else { value });
    value
}

fn context() -> SolverContext {
    let soft = Softness::new(SoftFloat::ratio(1, 8), SoftFloat::from_int(10));
    SolverContext { soft, firm: soft, max_push: Speed(3 << 20), ..SolverContext::ZERO }
}

#[test]
fn friction_is_held_to_a_circle() {
    let mut random = Random::new(30);
    for _ in 0..20_000 {
        let (size, radius) =
            (2f64.powf(random.between(0.0, 30.4)), 2f64.powf(random.between(0.0, 29.0)).floor());
        let wanted =
            glam::DVec2::new(random.between(-size, size), random.between(-size, size)).round();
        let held = within_circle(
            wanted.to_array().map(|it| Portable::splat(it as i32)),
            Portable::splat(radius as i32),
        );
        let held = glam::DVec2::from(held.map(|it| f64::from(first(it))));
        assert!(
            held.distance(wanted.clamp_length_max(radius)) < 2.0 + radius * 1e-4,
            "{wanted} {radius} {held}"
        );
    }
}

#[test]
fn lanes_and_points_have_the_angular_jacobians_of_the_definition() {
    let mut random = Random::new(31);
    for round in 0..2000 {
        let mut manifold = Manifold::default();
        manifold.normal = random.vector(1.0).direction().unwrap();
        (0..=round % 4).for_each(|_| manifold.push(random.vector(0.5), random.vector(0.02)[0]));
        let sides = [(); 2].map(|()| {
            let (centre, axes) = (random.vector(1.0), random.rotation());
            let inverse_gyration = [(); 3].map(|()| real(random.between(0.5, 9.0)));
            let greatest = inverse_gyration.into_iter().max().unwrap();
            let gyration_ratios =
                inverse_gyration.map(|it| Unit((it / greatest).to_fixed(Unit::BITS) as i32));
            ContactBody::<3, Quaternion> {
                centre,
                axes,
                inverse_gyration,
                gyration_ratios,
                greatest_inverse_gyration: greatest,
            }
        });
        let mut rows = Rows::ZERO;
        rows.update(&ContactInput {
            manifold: &manifold,
            sides,
            share: Unit::HALF,
            friction: Coefficient::ONE,
            gap_per_length: SoftFloat::ratio(1, 20),
        });
        assert!(
            rows.is_valid() && rows.normal().float().abs_diff_eq(manifold.normal.float(), 1e-8)
        );
        let batch = Rows::prepare(|_| &rows, [Portable::zero(); 4], &context());
        for (index, (row, point)) in rows.points().zip(manifold.points()).enumerate() {
            for (side, axis) in (0..6).map(|it| (it / 3, it % 3)) {
                let exact = sides[side].jacobians(point.position, manifold.normal)[axis].0;
                assert!((row.jacobians[side][axis].0 - exact).abs() < 256);
                assert!((2 * first(batch.jacobians[index][side][axis]) - exact).abs() < 256);
            }
        }
    }
}

/// The portable lanes check each operation for overflow in a debug build.
#[test]
fn any_sound_rows_stay_sound_at_any_speed() {
    let mut random = Random::new(32);
    let mut turns = Random::new(33);
    let mut extreme = |low: i32, high: i32| {
        [low, high, random.between(low.into(), high.into()) as i32, 0.max(low)][random.below(4)]
    };
    for _ in 0..20_000 {
        let mut anchor = |most: i32| Anchor {
            frame: turns.rotation(),
            arm: [(); 3].map(|()| extreme(-ARM_LIMIT, ARM_LIMIT)),
            radius: extreme(0, RADIUS_LIMIT),
            gyration_ratios: [(); 3]
                .map(|()| Unit(extreme(0, Unit::ONE.0).max(extreme(0, Unit::ONE.0)))),
            coefficient: extreme(0, most),
        };
        let mut rows = Rows {
            sides: [anchor(Unit::ONE.0), anchor(16 * Coefficient::ONE.0)],
            frame: turns.rotation(),
            offsets: [[(); 4]; 2].map(|it| it.map(|()| extreme(i32::MIN, i32::MAX))),
            gaps: [(); 4].map(|()| Speed(extreme(-Speed::GAP_LIMIT.0, Speed::GAP_LIMIT.0))),
            impulses: [(); 4].map(|()| Speed(extreme(0, IMPULSE_LIMIT.0))),
            friction_impulses: [(); 3]
                .map(|()| Speed(extreme(-Speed::IMPULSE_LIMIT.0, Speed::IMPULSE_LIMIT.0))),
            count: 4,
        };
        assert!(rows.is_valid() && rows.points().count() == 4);
        let surface =
            [200 << 20, 200 << 20, 200 << 20, 16 << 25].map(|it| Portable::splat(extreme(-it, it)));
        let mut bodies = || {
            [[(); 6]; 2]
                .map(|it| it.map(|()| Portable::splat(extreme(-Speed::LIMIT.0, Speed::LIMIT.0))))
        };
        let mut batch = Rows::prepare(|_| &rows, surface, &context());
        Rows::warm_start(&batch, &mut bodies());
        Rows::solve(&mut batch, &mut bodies(), &context());
        Rows::relax(&mut batch, &mut bodies(), &bodies());
        for &quad in Rows::CHANGED_QUADS {
            rows.quads_mut()[quad] = Rows::changed(&batch, quad).map(first);
        }
        assert!(rows.is_valid(), "{rows:?}");
    }
}
