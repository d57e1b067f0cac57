//! Hulls, mass data and searches against exact answers.

use super::{Baked, CoreShape, Hull};
use crate::{
    number::{Aabb, Length, Placement, Vector},
    oracle::{Float, Random, baked, length, point},
};
use fp_physics_core::{
    foundation::Sweep,
    geometry::{Convex, Form, Geometry, ShapeDefinition, Solid},
};
use glam::{DMat3, DVec3};
use std::{string::ToString, vec, vec::Vec};

fn hull_of(shape: &Baked) -> &Hull {
    let CoreShape::Hull(hull) = shape.solid().part(0).core_shape else { panic!("not a hull") };
    hull
}

#[test]
fn a_lattice_with_repeats_makes_a_box_of_six_faces() {
    let mut random = Random::new(20);
    for round in 0..60 {
        let (scale, rotation) = ([0.01, 1.0, 5000.0][round % 3], random.rotation());
        let node = |it: usize| [it % 4, it / 4 % 4, it / 16].map(|it| it as f64 * scale);
        let mut points: Vec<_> = (0..64)
            .chain((0..99).map(|_| random.below(64)))
            .map(node)
            .map(|[x, y, z]| point(x, y, z))
            .collect();
        points.rotate_left(round);
        let exact = baked(Form::Convex(points.clone()), Length::ZERO, Placement::IDENTITY);
        assert_eq!((hull_of(&exact).corners.len(), hull_of(&exact).faces.len()), (8, 6));

        // Turned and rounded to an `Fp`, no four points are in a plane any more.
        let turned = Placement { position: Vector::ZERO, rotation };
        let rounded = |it: &Vector| {
            Vector::from_fn(|axis| Length((turned.apply(*it)[axis].0 * 4) >> 16 << 16))
        };
        let rough = baked(
            Form::Convex(points.iter().map(rounded).collect()),
            Length::ZERO,
            Placement::IDENTITY,
        );
        assert_eq!(hull_of(&rough).faces.len(), 6, "round {round}");
    }
}

#[test]
fn a_hull_holds_its_cloud() {
    let mut random = Random::new(21);
    for count in [4, 5, 9, 30, 200, 3000] {
        for is_round in [false, true] {
            let mut next = || random.vector(1.0);
            let points: Vec<_> = (0..count)
                .map(|_| if is_round { next().direction().unwrap() * Length::ONE } else { next() })
                .collect();
            let shape = baked(Form::Convex(points.clone()), Length::ZERO, Placement::IDENTITY);
            let hull = hull_of(&shape);
            assert!(hull.corners.iter().all(|corner| points.contains(corner)));
            let error = if hull.corners.len() == 256 { 0.03 } else { 1e-7 };
            for face in &hull.faces {
                let height =
                    |it: &Vector| (*it - hull.support(face.normal)).along(face.normal).float();
                assert!(points.iter().all(|it| height(it) < error), "{count} points");
            }
        }
    }
}

#[test]
fn mass_data_agree_with_counting_cells() {
    let mut random = Random::new(22);
    let cuboid = Form::Cuboid { half_extents: point(0.5, 0.3, 0.4) };
    let cylinder = Form::Cylinder { half_height: length(0.5), radius: length(0.3) };
    let cloud = Form::Convex((0..12).map(|_| random.vector(0.7)).collect());
    let flat = Form::Convex(vec![point(0.0, 0.0, 0.0), point(0.5, 0.0, 0.0), point(0.0, 0.5, 0.1)]);
    let cases = [
        (Form::Ball, 0.7, 0.01),
        (Form::Capsule { half_height: length(0.4) }, 0.4, 0.01),
        (cuboid.clone(), 0.0, 0.01),
        (cuboid, 0.3, 0.01),
        (cylinder.clone(), 0.0, 0.01),
        (cylinder, 0.4, 0.01),
        (cloud.clone(), 0.0, 0.02),
        (cloud, 0.1, 0.03),
        (flat, 0.4, 0.05),
    ];
    for (form, radius, error) in cases {
        let placement = Placement { position: random.vector(0.1), rotation: random.rotation() };
        let shape = baked(form.clone(), length(radius), placement);
        let part = shape.solid().part(0);
        let cell = |it: i32| {
            point(f64::from(it % 40), f64::from(it / 40 % 40), f64::from(it / 1600)) / 17
                - point(1.15, 1.15, 1.15)
        };
        let is_inside =
            |it: &Vector| part.separation(Baked::point(), &Placement::at(*it)).distance.0 < 0;
        let inside: Vec<_> = (0..64_000).map(cell).filter(is_inside).map(Float::float).collect();
        let count = inside.len() as f64;
        let centre = inside.iter().sum::<DVec3>() / count;
        let square = |it: DVec3| DMat3::from_cols(it * it.x, it * it.y, it * it.z);
        let spread = inside.iter().map(|it| square(*it - centre)).sum::<DMat3>() / count;

        let mass_data = part.mass_data();
        let found = DMat3::from_cols_array_2d(&mass_data.spread.map(|row| row.map(Float::float)));
        assert!((mass_data.volume.float() * 17f64.powi(3) / count - 1.0).abs() < error, "{form:?}");
        assert!(mass_data.centre.float().distance(centre) < 0.005, "{form:?}");
        assert!(found.abs_diff_eq(spread, error * 0.1), "{form:?}: {found} {spread}");
        let (bounds, reach) =
            (shape.solid().local_bounds(), part.reach(Vector::ZERO).float() + radius);
        assert!(inside.iter().all(|it| it.clamp(bounds.min.float(), bounds.max.float()) == *it));
        let farthest = inside.iter().map(|it| it.length()).fold(0.0, f64::max);
        assert!(farthest <= reach && reach < farthest + 0.2, "{form:?}");
    }
}

#[test]
fn a_height_field_finds_what_a_scan_finds() {
    let mut random = Random::new(23);
    for round in 0..400 {
        let heights = (0..63).map(|_| length(random.between(-1.0, 1.0))).collect();
        let form = Form::HeightField { columns: 9, cell: Length::ONE, heights, editable: true };
        let placement = Placement { position: random.vector(2.0), rotation: random.rotation() };
        let placement = if round % 4 < 2 { placement } else { Placement::IDENTITY };
        let shape = Baked::bake(&ShapeDefinition {
            form,
            radius: Length::ZERO,
            mirrored: round % 2 == 1,
            placement,
        })
        .unwrap();
        let (head, heights) = shape.stored().unwrap();
        let field = Baked::borrow(&head, heights);
        let up = placement.rotation.float() * DVec3::Y;
        assert!((0..96).all(|it| field.part(it).front().unwrap().1.float().dot(up) > 0.0));

        let start = field.local_bounds().centre() + random.vector(4.0);
        let toward = [random.vector(1.0), point(0.0, -1.0, 0.0), point(-1.0, 0.0, 0.0)][round % 3];
        let (direction, radius) = (toward.direction().unwrap(), length(0.3));
        let (mut along, mut near) = (Vec::new(), Vec::new());
        let mut sweep = Sweep::new(Aabb::point(start).grown(radius), direction, length(6.0));
        field.parts_along(&mut sweep, &mut |index, _| along.push(index));
        field.parts_near(sweep.bounds(), &mut |index| near.push(index));
        let path = baked(
            Form::Convex(vec![start, start + direction * length(6.0)]),
            radius,
            Placement::IDENTITY,
        );
        for index in 0..field.part_count() {
            let distance =
                field.part(index).separation(path.solid().part(0), &Placement::IDENTITY).distance;
            for found in [&along, &near] {
                let visits = found.iter().filter(|&&it| it == index).count();
                assert!(visits == 1 || (visits == 0 && distance.0 > 0), "round {round}");
            }
        }
    }
}

#[test]
fn bad_shapes_are_refused_by_cause() {
    let square = vec![
        point(0.0, 0.0, 0.0),
        point(1.0, 0.0, 0.0),
        point(0.0, 0.0, 1.0),
        point(1.0, 0.0, 1.0),
    ];
    let field = |columns, count, cell| Form::HeightField {
        columns,
        cell,
        heights: vec![Length::ZERO; count],
        editable: false,
    };
    let cases = [
        (Form::Convex(vec![]), "needs points"),
        (Form::Convex(square.clone()), "one plane"),
        (Form::Convex(vec![square[1]; 5]), "one plane"),
        (Form::Mesh { vertices: square.clone(), triangles: vec![[0, 1, 4]] }, "names vertex 4"),
        (Form::Mesh { vertices: square, triangles: vec![[0, 1, 1]] }, "with area"),
        (field(0, 4, Length::ONE), "two whole rows"),
        (field(3, 7, Length::ONE), "two whole rows"),
        (field(3, 9, Length::SPAN), "units wide"),
    ];
    for (form, cause) in cases {
        let definition = ShapeDefinition {
            form,
            radius: Length::ZERO,
            mirrored: false,
            placement: Placement::IDENTITY,
        };
        let error = Baked::bake(&definition).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
