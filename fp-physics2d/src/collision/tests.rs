//! Collision against a float oracle that tries every corner and edge.

use crate::{geometry::BakedShape, orientation::UnitComplex};
use alloc::vec::Vec;
use fp_math::Rng;
use fp_physics_core::{
    foundation::{Length, Vector},
    geometry::{
        Convex, Form, Geometry, Manifold, Orientation, Placement, ShapeDefinition, Solid, Tolerance,
    },
};

type Point = [f64; 2];

fn float(length: Length) -> f64 {
    length.0 as f64 / Length::ONE.0 as f64
}

fn length(value: f64) -> Length {
    Length((value * Length::ONE.0 as f64) as i64)
}

/// The signed distance between two hulls: the most that any direction separates them, of the
/// normals of all pairs of one's points and the directions from one's points to the other's.
fn oracle(a: &[Point], b: &[Point]) -> f64 {
    let between = |a: &[Point], b: &[Point]| -> Vec<Point> {
        a.iter().flat_map(|p| b.iter().map(move |q| [q[0] - p[0], q[1] - p[1]])).collect()
    };
    let normals = between(a, a).into_iter().chain(between(b, b)).map(|[x, y]| [y, -x]);
    let apart = |[x, y]: Point| {
        let heights = |points: &[Point]| {
            points.iter().map(|it| (it[0] * x + it[1] * y) / x.hypot(y)).collect::<Vec<_>>()
        };
        heights(b).into_iter().fold(f64::MAX, f64::min)
            - heights(a).into_iter().fold(f64::MIN, f64::max)
    };
    normals.chain(between(a, b)).filter(|it| *it != [0.0; 2]).map(apart).fold(f64::MIN, f64::max)
}

#[test]
fn distances_and_manifolds_agree_with_the_oracle() {
    let mut rng = Rng::new(11);
    let mut random = move |limit: f64| limit * ((rng.next_u64() % 20_001) as f64 / 1e4 - 1.0);
    let mut touching = 0;
    for case in 0..20_000_usize {
        let size = [0.02, 1.0, 300.0][case % 3];
        let figures = [case / 3 % 5, case / 15 % 5].map(|kind| {
            let form = match kind {
                4 => Form::Cuboid {
                    half_extents: Vector([0; 2].map(|_| length(size * (0.6 + random(0.5))))),
                },
                _ => Form::Convex(
                    (0..[1, 2, 3, 12][kind])
                        .map(|_| Vector([0; 2].map(|_| length(random(size)))))
                        .collect(),
                ),
            };
            let radius = length(if kind < 2 || random(1.0) > 0.5 {
                size * (0.3 + random(0.2))
            } else {
                0.0
            });
            BakedShape::bake(&ShapeDefinition {
                form,
                radius,
                mirrored: case % 2 == 0,
                placement: Placement::IDENTITY,
            })
            .unwrap()
        });
        // Half of the turns are tiny, for faces that are nearly parallel.
        let angle = random(if case % 4 < 2 { 3.2 } else { 1e-4 });
        let position = Vector([0; 2].map(|_| length(random(2.0 * size))));
        let placement = Placement {
            position,
            rotation: UnitComplex::from_turn(Vector([length(angle), Length::ZERO])),
        };
        let [a, b] = figures.each_ref().map(|figure| figure.solid().part(0));
        let points_a: Vec<_> = a.corners.iter().map(|it| it.point.0.map(float)).collect();
        let points_b: Vec<_> =
            b.corners.iter().map(|it| placement.apply(it.point).0.map(float)).collect();
        let (radius_a, radius_b, error) = (float(a.rounding()), float(b.rounding()), size * 1e-6);
        let expected = oracle(&points_a, &points_b) - radius_a - radius_b;

        let separation = a.separation(b, &placement);
        assert!((float(separation.distance) - expected).abs() < error, "case {case}");
        if expected > 0.0 {
            let on_b = separation.point + separation.normal * separation.distance;
            assert!(
                (oracle(&points_a, &[separation.point.0.map(float)]) - radius_a).abs()
                    < 100.0 * error,
                "case {case}"
            );
            assert!(
                (oracle(&points_b, &[on_b.0.map(float)]) - radius_b).abs() < 100.0 * error,
                "case {case}"
            );
        }

        let (mut manifold, slop) = (Manifold::default(), (size / 20.0).min(0.005));
        let bound = a.collide(
            b,
            &placement,
            Tolerance { margin: length(0.02), slop: length(slop), reach: Length::ZERO },
            &mut manifold,
        );
        match manifold.deepest() {
            None => assert!(
                expected > -slop && float(bound) <= expected.max(0.0) + error,
                "case {case}"
            ),
            // Clipping may leave out the deepest corner of a deep overlap, but never invents depth.
            Some(deepest) => assert!(
                float(deepest.gap) > expected - slop && expected <= 0.02 + slop,
                "case {case}"
            ),
        }
        touching += usize::from(
            manifold.deepest().is_some_and(|it| (float(it.gap) - expected).abs() < slop),
        );
    }
    assert!(touching > 5000, "{touching}");
}
