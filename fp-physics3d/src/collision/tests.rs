//! Collision against float oracles.
//!
//! A separation proves itself: a plane with that gap bounds the distance from below, and a point
//! on each shape that far apart bounds it from above.

use crate::{
    geometry::{Baked, CoreShape, Part},
    number::{Direction, Length, Manifold, Placement, Vector},
    oracle::{Float, Random, baked, length, point},
    orientation::{Quaternion, Transform},
};
use fp_physics_core::geometry::{Convex, Form, Geometry, Orientation, Solid, Tolerance};
use glam::DVec3;
use std::{vec, vec::Vec};

const TOLERANCE: Tolerance = Tolerance {
    margin: Length((1 << 32) / 50),
    slop: Length((1 << 32) / 200),
    reach: Length::ZERO,
};
const KINDS: usize = 7;

fn shape(random: &mut Random, kind: usize, scale: f64) -> Baked {
    let mut size = || length(random.between(0.1, 1.0) * scale);
    let (x, y, z) = (size(), size(), size());
    let mut cloud = |count: usize| (0..count).map(|_| random.vector(scale)).collect();
    let (form, radius) = match kind {
        0 => (Form::Mesh { vertices: cloud(3), triangles: vec![[0, 1, 2]] }, Length::ZERO),
        1 => (Form::Ball, x),
        2 => (Form::Capsule { half_height: y }, x / 2),
        3 => (Form::Cuboid { half_extents: crate::number::vector(x, y, z) }, Length::ZERO),
        4 => (Form::Cylinder { half_height: y, radius: x }, Length::ZERO),
        5 => (Form::Convex(cloud(10)), Length::ZERO),
        _ => (Form::Cuboid { half_extents: crate::number::vector(x, y, z) }, x / 4),
    };
    let is_placed = random.below(4) == 0;
    let placement = Placement { position: random.vector(scale / 4.0), rotation: random.rotation() };
    baked(form, radius, if is_placed { placement } else { Placement::IDENTITY })
}

/// Any rotation, or one within a hair of making faces and edges parallel.
fn rotation(random: &mut Random) -> Quaternion {
    let quarter = |random: &mut Random| {
        let mut turn = Vector::ZERO;
        turn[random.below(3)] = length(core::f64::consts::FRAC_PI_2) * random.below(4) as i64;
        Quaternion::from_turn(turn)
    };
    match [1.0, 1.0, 1.0, 1e-2, 1e-4, 1e-7, 0.0][random.below(7)] {
        1.0 => random.rotation(),
        tilt => quarter(random).compose(quarter(random)).turned(random.vector(tilt)),
    }
}

/// A part in floats, in the first body's frame.
struct Model<'a>(Part<'a>, Placement);

impl<'a> Model<'a> {
    fn new(part: Part<'a>, body: &Placement) -> Self {
        Self(part, part.frame.map_or(*body, |frame| body.compose(frame)))
    }

    /// How far it reaches along a direction.
    fn height(&self, direction: DVec3) -> f64 {
        let local = self.1.rotation.float().inverse() * direction;
        let most = |points: &[Vector]| {
            points.iter().map(|it| it.float().dot(local)).fold(f64::MIN, f64::max)
        };
        let own = match self.0.core_shape {
            CoreShape::Point(point) => most(&[point]),
            CoreShape::Segment(ends) => most(&ends),
            CoreShape::Triangle(triangle) => most(&triangle.corners),
            CoreShape::Hull(hull) => most(&hull.corners),
            CoreShape::Cuboid(half) => half.float().dot(local.abs()),
            CoreShape::Cylinder { half_height, radius } => {
                half_height.float() * local.y.abs() + radius.float() * local.x.hypot(local.z)
            }
        };
        own + self.0.radius.float() + self.1.position.float().dot(direction)
    }

    /// The distance of a point that is outside or very near; not positive for one inside.
    fn outside(&self, point: DVec3) -> f64 {
        let point = self.1.rotation.float().inverse() * (point - self.1.position.float());
        let to_segment = |a: DVec3, b: DVec3| {
            point.distance(
                a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)),
            )
        };
        let own = match self.0.core_shape {
            CoreShape::Point(own) => own.float().distance(point),
            CoreShape::Segment([a, b]) => to_segment(a.float(), b.float()),
            CoreShape::Cuboid(half) => (point.abs() - half.float()).max(DVec3::ZERO).length(),
            CoreShape::Cylinder { half_height, radius } => {
                let across = (point.x.hypot(point.z) - radius.float()).max(0.0);
                across.hypot((point.y.abs() - half_height.float()).max(0.0))
            }
            CoreShape::Hull(hull) => {
                let excess =
                    |normal: Direction| (point - hull.support(normal).float()).dot(normal.float());
                hull.faces.iter().map(|face| excess(face.normal)).fold(0.0, f64::max)
            }
            CoreShape::Triangle(triangle) => {
                let [a, b, c] = triangle.corners.map(Float::float);
                let (normal, edges) = ((b - a).cross(c - a).normalize(), [(a, b), (b, c), (c, a)]);
                match edges
                    .iter()
                    .all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0)
                {
                    true => (point - a).dot(normal).abs(),
                    false => edges
                        .iter()
                        .map(|&(from, to)| to_segment(from, to))
                        .fold(f64::MAX, f64::min),
                }
            }
        };
        own - self.0.radius.float()
    }
}

fn gap(first: &Model<'_>, second: &Model<'_>, direction: DVec3) -> f64 {
    -first.height(direction) - second.height(-direction)
}

/// Whether a face of one is within 8° of lying flat on a face of the other.
fn has_flat_faces(first: &CoreShape<'_>, second: &CoreShape<'_>, frame: &Transform) -> bool {
    let normals = |core_shape: &CoreShape<'_>| match core_shape {
        CoreShape::Cuboid(_) => (0..3).map(Direction::axis).collect(),
        CoreShape::Cylinder { .. } => vec![Direction::UP],
        CoreShape::Hull(hull) => hull.faces.iter().map(|face| face.normal).collect(),
        _ => Vec::new(),
    };
    let is_flat = |other: Direction| {
        normals(first).iter().any(|own| own.float().dot(other.float()).abs() > 0.99)
    };
    normals(second).into_iter().map(|it| frame.axes.rotate_direction(it)).any(is_flat)
}

#[test]
fn separations_prove_themselves_for_every_pair() {
    let mut random = Random::new(10);
    for round in 0..KINDS * KINDS * 400 {
        let scales =
            [[1.0, 1.0], [1.0, 1.0], [0.01, 0.01], [500.0, 500.0], [1000.0, 0.05]][random.below(5)];
        let shapes = [
            shape(&mut random, round % KINDS, scales[0]),
            shape(&mut random, round / KINDS % KINDS, scales[1]),
        ];
        let [a, b] = shapes.each_ref().map(|it| it.solid().part(0));
        let reach = scales[0] * [0.0, 0.5, 1.0, 3.0, 3.0][random.below(5)];
        let mut placement =
            Placement { position: random.vector(reach), rotation: rotation(&mut random) };
        if random.below(3) == 0 {
            let found = a.separation(b, &placement);
            placement.position -= found.normal * found.distance;
        }
        let found = a.separation(b, &placement);
        let (first, second) = (Model::new(a, &Placement::IDENTITY), Model::new(b, &placement));
        let (distance, normal, point) =
            (found.distance.float(), found.normal.float(), found.point.float());
        let context = std::format!("round {round}: {found:?}\n{a:?}\n{b:?}\n{placement:?}");

        let is_curved = [a, b].iter().any(|it| matches!(it.core_shape, CoreShape::Cylinder { .. }));
        let error = 1e-7 + scales[0] * if is_curved { 1e-5 } else { 1e-6 };
        // A normal is good to 2^-14 at worst, very near the axis of a long capsule.
        let is_long = [a, b].iter().any(|it| matches!(it.core_shape, CoreShape::Segment(_)));
        let tilt = if is_long && distance < 0.0 { scales[0] * 1e-4 } else { 0.0 };
        let error = error + tilt;
        assert!((gap(&first, &second, normal) - distance).abs() < error, "plane, {context}");
        // An overlap of curves is searched for a bounded time.
        let error =
            if is_curved && distance < 0.0 { error * 10.0 - distance * 0.02 } else { error };
        assert!(first.outside(point) < error, "first, {context}");
        assert!(second.outside(point + normal * distance) < error, "second, {context}");
        assert!(first.height(normal) - point.dot(normal) < error, "support, {context}");
        for _ in 0..if distance < 0.0 { 60 } else { 0 } {
            let spread = [0.01, 0.3, 9.0][random.below(3)];
            let other = (normal + random.vector(spread).float()).normalize();
            assert!(gap(&first, &second, other) < distance + error, "depth, {context}");
        }
    }
}

#[test]
fn manifolds_hold_the_deepest_point_and_only_true_ones() {
    let (mut random, slop) = (Random::new(11), TOLERANCE.slop.float());
    for round in 0..KINDS * (KINDS - 1) * 500 {
        let scale = [1.0, 1.0, 1000.0][random.below(3)];
        let shapes = [
            shape(&mut random, round % KINDS, scale),
            shape(&mut random, 1 + round / KINDS % (KINDS - 1), 1.0),
        ];
        let [a, b] = shapes.each_ref().map(|it| it.solid().part(0));
        let mut placement =
            Placement { position: random.vector(scale * 2.0), rotation: rotation(&mut random) };
        let found = a.separation(b, &placement);
        placement.position += found.normal * (length(random.between(-0.02, 0.03)) - found.distance);
        let found = a.separation(b, &placement);
        let is_in_front = a.front().is_none_or(|(point, front)| {
            (placement.apply(b.core().0) - point).along(front).0 > 0
                && found.normal.dot(front).0 > 0
        });
        let mut manifold = Manifold::default();
        let bound = a.collide(b, &placement, TOLERANCE, &mut manifold).float();
        let context =
            std::format!("round {round}: {found:?}\n{manifold:?}\n{a:?}\n{b:?}\n{placement:?}");

        let distance = found.distance.float();
        let Some(deepest) = manifold.deepest() else {
            assert!(bound <= distance.max(0.0) + 1e-3, "bound, {context}");
            // Flat faces that overlap by a hair slide over each other.
            let is_graze = a.radius + b.radius == Length::ZERO && distance > -slop / 2.0 && {
                let frame = Transform::new(
                    &Model::new(a, &Placement::IDENTITY).1.locate(&Model::new(b, &placement).1),
                );
                has_flat_faces(&a.core_shape, &b.core_shape, &frame)
            };
            assert!(distance > slop || !is_in_front || is_graze, "missed, {context}");
            continue;
        };
        if !is_in_front {
            continue;
        }
        let (first, second) = (Model::new(a, &Placement::IDENTITY), Model::new(b, &placement));
        let normal = manifold.normal.float();
        assert!(deepest.gap.float() > distance.min(0.0) - slop, "too deep, {context}");
        assert!(deepest.gap.float() < distance.max(slop) + slop * 3.0, "too far, {context}");
        assert!(distance > 0.0 || deepest.gap.float() < distance + slop, "shallow, {context}");
        assert!(gap(&first, &second, normal) > distance.min(0.0) - slop, "normal, {context}");
        let is_cylinder = matches!(a.core_shape, CoreShape::Cylinder { .. });
        let curve = (a.radius + b.radius).float() + if is_cylinder { scale.min(4.0) } else { 0.0 };
        for point in manifold.points() {
            let half = normal * point.gap.float() / 2.0;
            // A point may slide over a rounded surface for as long as that is flat to the slop.
            let error = slop * 2.0 + (curve * slop).sqrt();
            assert!(point.gap <= TOLERANCE.margin, "margin, {context}");
            assert!(first.outside(point.position.float() - half) < error, "first, {context}");
            assert!(second.outside(point.position.float() + half) < error, "second, {context}");
        }
    }
}

#[test]
fn flat_faces_rest_on_four_points_and_lines_on_two() {
    let plain = |form| baked(form, Length::ZERO, Placement::IDENTITY);
    let cube = || Form::Cuboid { half_extents: point(0.5, 0.5, 0.5) };
    let corners = (0..8).map(|it| {
        point(f64::from(it & 1) - 0.5, f64::from(it >> 1 & 1) - 0.5, f64::from(it >> 2) - 0.5)
    });
    let cylinder = plain(Form::Cylinder { half_height: length(0.5), radius: length(0.5) });
    let flat = [plain(cube()), plain(Form::Convex(corners.collect())), cylinder.clone()];
    let capsule =
        baked(Form::Capsule { half_height: length(0.4) }, length(0.5), Placement::IDENTITY);
    let lying = Quaternion::from_turn(point(core::f64::consts::FRAC_PI_2, 0.0, 0.0));
    let mut uppers: Vec<_> = flat.iter().map(|it| (it, Quaternion::IDENTITY, 4)).collect();
    uppers.extend([(&capsule, lying, 2), (&cylinder, lying, 2)]);

    let mut random = Random::new(12);
    for round in 0..3000 {
        let (lower, (upper, rotation, count)) = (&flat[round % 3], uppers[round % 5]);
        let turn = point(0.0, [0.0, random.between(0.0, 7.0)][random.below(2)], 0.0);
        let tilt = random.vector([0.0, 1e-6, 1e-3][round / 15 % 3]);
        let position = point(
            random.between(-0.2, 0.2),
            random.between(0.995, 1.005),
            random.between(-0.2, 0.2),
        );
        let placement = Placement { position, rotation: rotation.turned(turn).turned(tilt) };
        let mut manifold = Manifold::default();
        lower.solid().part(0).collide(upper.solid().part(0), &placement, TOLERANCE, &mut manifold);
        assert_eq!(manifold.points().len(), count, "round {round}: {manifold:?}");
        assert!(manifold.normal.float().abs_diff_eq(DVec3::Y, 3e-3), "round {round}: {manifold:?}");
        // They surround the centre of mass: some point is beyond it whichever way it would tip.
        let ways = if count == 4 {
            vec![DVec3::X, DVec3::Z]
        } else {
            vec![placement.rotation.float() * DVec3::Y]
        };
        for way in ways.into_iter().flat_map(|it| [it, -it]) {
            let is_held =
                manifold.points().iter().any(|it| (it.position - position).float().dot(way) > 0.1);
            assert!(is_held, "round {round}: {manifold:?}");
        }
    }
}

#[test]
fn a_flat_surface_pushes_only_along_its_normal() {
    let field = Form::HeightField {
        columns: 9,
        cell: length(0.5),
        heights: vec![Length::ZERO; 81],
        editable: false,
    };
    let field = baked(field, Length::ZERO, Placement::at(point(-2.0, 0.0, -2.0)));
    // The same triangles with no vertex shared, as some exporters write them.
    let corners = |index| match field.solid().part(index).core_shape {
        CoreShape::Triangle(triangle) => triangle.corners,
        _ => unreachable!(),
    };
    let vertices = (0..128).flat_map(corners).collect();
    let mesh = Form::Mesh {
        vertices,
        triangles: (0..128).map(|it| [3 * it, 3 * it + 1, 3 * it + 2]).collect(),
    };
    let surfaces = [baked(mesh, Length::ZERO, Placement::IDENTITY), field.clone()];

    let mut random = Random::new(13);
    for round in 0..3000 {
        let (surface, shape) =
            (surfaces[round % 2].solid(), shape(&mut random, 1 + round / 2 % 6, 0.5));
        let mut placement =
            Placement { position: random.vector(0.5), rotation: rotation(&mut random) };
        let (part, depth) = (shape.solid().part(0), random.between(-0.01, 0.02));
        let below = Model::new(part, &placement).height(DVec3::NEG_Y);
        placement.position[1] += length(below - depth);
        let mut deepest = f64::MAX;
        surface.parts_near(part.bounds(&placement).grown(TOLERANCE.margin), &mut |index| {
            let mut manifold = Manifold::default();
            surface.part(index).collide(part, &placement, TOLERANCE, &mut manifold);
            if let Some(point) = manifold.deepest() {
                assert!(
                    manifold.normal.float().abs_diff_eq(DVec3::Y, 5e-3),
                    "round {round}: {manifold:?}"
                );
                deepest = deepest.min(point.gap.float());
            }
        });
        assert!(
            (deepest + depth).abs() < TOLERANCE.slop.float(),
            "round {round}: {deepest} for a depth of {depth}"
        );
    }
}

#[test]
fn a_collider_of_many_triangles_passes_over_none_that_touches() {
    let (mut random, mut touched) = (Random::new(14), 0);
    for round in 0..60 {
        let relief = [0.0, 0.005, 0.03, 0.3][round % 4];
        let heights = (0..81).map(|_| length(random.between(-relief, relief))).collect();
        let field = Form::HeightField { columns: 9, cell: length(0.3), heights, editable: false };
        let field = baked(field, Length::ZERO, Placement::at(point(-1.2, 0.0, -1.2)));
        let corners = |index| match field.solid().part(index).core_shape {
            CoreShape::Triangle(triangle) => triangle.corners,
            _ => unreachable!(),
        };
        let mesh = Form::Mesh {
            vertices: (0..128).flat_map(corners).collect(),
            triangles: (0..128).map(|it| [3 * it, 3 * it + 1, 3 * it + 2]).collect(),
        };
        let surfaces = [baked(mesh, Length::ZERO, Placement::IDENTITY), field.clone()];
        for trial in 0..36 {
            let (surface, shape) =
                (surfaces[trial % 2].solid(), shape(&mut random, 1 + trial / 2 % 6, 0.5));
            let mut placement =
                Placement { position: random.vector(1.2), rotation: rotation(&mut random) };
            let part = shape.solid().part(0);
            let below = Model::new(part, &placement).height(DVec3::NEG_Y);
            placement.position[1] += length(below);
            let mut collide = part.triangle_collider(placement, TOLERANCE);
            for index in 0..128 {
                let (mut alone, mut among) = (Manifold::default(), Manifold::default());
                surface.part(index).collide(part, &placement, TOLERANCE, &mut alone);
                collide(surface.part(index), &mut among);
                assert_eq!(alone.points().len(), among.points().len(), "{round} {trial} {index}");
                touched += usize::from(!alone.points().is_empty());
            }
        }
    }
    assert!(touched > 2000, "{touched}");
}
