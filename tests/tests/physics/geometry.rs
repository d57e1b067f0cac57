//! Reading a shape's geometry back.

use super::support::*;

const DIMENSIONS: usize = size_of::<Vector>() / size_of::<Fp>();

fn primitives(shape: Shape) -> Vec<Primitive> {
    let mut world = weightless();
    let body = world.add_body(Body::fixed().at(xy(7, 7)).shape(shape.clone())).unwrap();
    let live: Vec<_> = world.shape(shape_of(&world, body)).unwrap().primitives().collect();
    assert!(shape.primitives().unwrap().eq(live.clone()));
    live
}

fn wedge() -> Shape {
    let corners = [[0, 0, 1], [2, 0, 1], [0, 1, 1], [0, 0, -1], [2, 0, -1], [0, 1, -1]];
    Shape::convex(corners.map(|it| vector(it.map(Fp::from_int))))
}

/// The signed area or volume that triangles enclose.
fn enclosed(triangles: &[[Vector; 3]]) -> f64 {
    let padded = |corner: Vector| [0, 1, 2].map(|axis| corner.to_array().get(axis).map_or(1.0, |&it| float(it)));
    let determinant = |[a, b, c]: [[f64; 3]; 3]| -> f64 {
        (0..3).map(|i| a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3])).sum()
    };
    let sum: f64 = triangles.iter().map(|it| determinant(it.map(padded))).sum();
    sum / if DIMENSIONS == 2 { 2.0 } else { 6.0 }
}

#[test]
fn primitives_are_in_the_frame_of_the_body() {
    let disc = Primitive::Ball { centre: xy(-1, 2), radius: fp!(0.75) };
    assert_eq!(primitives(ball(0.5).at(xy(1, 2)).rounded(fp!(0.25)).mirrored()), [disc]);
    let pill = Primitive::Capsule { ends: [xy(3, -1), xy(3, 1)], radius: fp!(0.5) };
    assert_eq!(primitives(Shape::capsule(fp!(1), fp!(0.5)).at(xy(3, 0))), [pill]);

    let turned = primitives(slab(2, 1).rotated(turn(fp!(0.5))).at(xy(0, 4)).rounded(fp!(0.25)));
    let [Primitive::Cuboid { centre, rotation, half_extents, rounding }] = turned[..] else { panic!("{turned:?}") };
    assert_at(centre, xy(0, 4), 1e-4);
    assert_at(rotation * xy(1, 0), xy(0.5f64.cos(), 0.5f64.sin()), 1e-4);
    assert_at(half_extents, vector([fp!(2), fp!(1), fp!(5)]), 1e-4);
    assert_eq!(rounding, fp!(0.25));

    let mirrored = primitives(wedge().mirrored());
    let [Primitive::Convex { points, .. }] = &mirrored[..] else { panic!("{mirrored:?}") };
    assert_eq!(points.len(), 3 * (DIMENSIONS - 1));
    assert!(points.contains(&vector([fp!(-2), fp!(0), fp!(1)])), "{points:?}");
}

#[test]
fn a_level_gives_every_piece_and_a_surface_keeps_its_side() {
    let ground = terrain(&[xy(0, 0), xy(1, 0), xy(2, 0)]);
    for ground in [ground.clone(), ground.mirrored()] {
        let pieces = primitives(Shape::level([ball(1.0), ground]));
        assert_eq!(pieces.len(), 1 + 2 * (DIMENSIONS - 1));
        for piece in &pieces[1..] {
            match *piece {
                Primitive::Segment { ends: [start, end], is_one_sided } => assert!(is_one_sided && start.x < end.x),
                // Seen from a point below, a triangle that faces up encloses a positive volume.
                Primitive::Triangle { corners, .. } => assert!(enclosed(&[corners.map(|it| it + xy(0, 1))]) > 0.0),
                _ => panic!("{piece:?}"),
            }
        }
    }
}

#[test]
fn triangles_lie_in_the_shape_and_enclose_its_mass() {
    let flat = [slab(2, 1), wedge(), wedge().mirrored()].map(|it| (it, 0.999));
    let round = [ball(1.0), Shape::capsule(fp!(1), fp!(0.5)), cube(1.0).rounded(fp!(0.5)), wedge().rounded(fp!(0.2))];
    let pose = Pose::new(xy(3, -2), turn(fp!(2)));
    for (shape, least) in flat.into_iter().chain(round.map(|it| (it, 0.93))) {
        let (shape, mut world) = (shape.rotated(turn(fp!(0.3))).at(xy(1, 1)), weightless());
        let body = add(&mut world, shape.clone(), Vector::ZERO);
        let triangles = world.shape(shape_of(&world, body)).unwrap().triangles(pose);
        assert_eq!(triangles, shape.triangles(pose).unwrap());
        let share = enclosed(&triangles) / float(world.body(body).unwrap().mass().kg());
        assert!((least..1.005).contains(&share), "{share} of {:?}", primitives(shape));
        for &corner in triangles.as_flattened() {
            assert!(shape.closest_to_point(pose, corner).unwrap().distance < fp!(0.001));
        }
    }
}

#[test]
fn bounds_are_in_the_world() {
    let mut world = weightless();
    let body = add(&mut world, ball(2.0), xy(5, 0));
    let bounds = world.shape(shape_of(&world, body)).unwrap().bounds();
    assert_eq!((bounds.centre(), bounds.half_size()), (xy(5, 0), Vector::splat(fp!(2))));
}
