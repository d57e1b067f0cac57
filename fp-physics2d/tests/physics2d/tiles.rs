//! Tile maps. The oracle is a level of the same tiles as shapes of their own.

use crate::support::*;
use fp_math::Rng;

const FULL: u8 = 1;
const SLOPE: u8 = 2;
const LEDGE: u8 = 3;
const ICE: u8 = 4;

fn kinds() -> [Shape; 4] {
    let slope = Shape::convex([vec2!(-0.5, -0.5), vec2!(0.5, -0.5), vec2!(0.5, 0.5)]);
    let ledge = Shape::cuboid(vec2!(0.5, 0.1)).at(vec2!(0, 0.4)).one_way(Vec2::Y);
    [unit_box(), slope, ledge, unit_box().friction(Fp::ZERO).user_data(7)]
}

fn map(columns: u32, rows: u32, mut tile: impl FnMut(u32, u32) -> u8) -> Shape {
    Shape::tile_map(
        columns,
        Fp::ONE,
        kinds(),
        (0..columns * rows).map(|it| tile(it % columns, it / columns)),
    )
}

fn install(world: &mut World, map: Shape) -> ShapeId {
    let body = add_fixed(world, map);
    world.body(body).unwrap().shapes().next().unwrap()
}

fn row_of(kind: u8) -> Shape {
    map(100, 4, |_, row| if row == 0 { kind } else { 0 })
}

#[test]
fn queries_find_what_they_would_among_separate_shapes_and_name_the_cell() {
    let mut rng = Rng::new(1);
    let tiles: Vec<u8> =
        (0..23 * 17).map(|_| rng.range(0..16_u32).saturating_sub(11) as u8).collect();
    let placed = tiles.iter().zip(0..).filter(|it| *it.0 != 0).map(|(&kind, index): (_, u32)| {
        let middle = xy(f64::from(index % 23) + 0.5, f64::from(index / 23) + 0.5);
        let lift = if kind == LEDGE { vec2!(0, 0.4) } else { Vec2::ZERO };
        kinds()[usize::from(kind) - 1].clone().at(middle + lift).user_data(index.into())
    });
    let shapes = [Shape::tile_map(23, Fp::ONE, kinds(), tiles.clone()), Shape::level(placed)];
    assert_eq!(shapes[0].primitives().unwrap().len(), shapes[1].primitives().unwrap().len());
    let [grid, level] = shapes.map(|shape| {
        let mut world = World::default();
        world
            .add_body(
                Body::fixed().at(vec2!(-5, -9)).rotation(Rot2::from_angle(fp!(0.3))).shape(shape),
            )
            .unwrap();
        world
    });
    let mut hits = 0;
    for round in 0..2000 {
        let [from, shift] = [(); 2].map(|()| Vec2::ZERO.map(|_| rng.range(fp!(-25)..fp!(25))));
        let [found, expected] = [&grid, &level].map(|world| match round % 2 {
            0 => world.cast_ray(from, shift, QueryFilter::ALL).unwrap(),
            _ => world
                .cast_shape(
                    &Shape::capsule(fp!(0.7), fp!(0.4)),
                    Pose::at(from),
                    shift,
                    QueryFilter::ALL,
                )
                .unwrap(),
        });
        assert_eq!(found.is_some(), expected.is_some(), "{from} by {shift}");
        if let Some((found, expected)) = found.zip(expected) {
            assert_near(found.distance, float(expected.distance), 0.001);
            assert_eq!(
                found.cell.map(|[column, row]| u64::from(row * 23 + column)),
                Some(expected.user_data)
            );
            hits += 1;
        }
    }
    assert!(hits > 300, "{hits}");
}

#[test]
fn bodies_slide_and_roll_over_its_seams_as_over_one_floor() {
    for shape in [
        unit_box(),
        Shape::ball(fp!(0.5)),
        Shape::capsule_between(vec2!(-1, 0), vec2!(1, 0), fp!(0.5)),
    ] {
        for speed in [0.7, 6.0, 40.0] {
            let mut world = World::default();
            install(&mut world, row_of(ICE));
            let body = launch(&mut world, shape.clone(), vec2!(2, 1.5), xy(speed, 0.0));
            for _ in 0..120 {
                world.step();
                assert_near(position(&world, body).y, 1.5, 0.005);
            }
            assert_near(velocity(&world, body).x, speed, 0.001);
        }
    }
}

#[test]
fn each_kind_has_its_own_surface() {
    let mut world = World::default();
    install(&mut world, map(100, 1, |column, _| if column < 20 { ICE } else { FULL }));
    let body = launch(&mut world, unit_box(), vec2!(2, 1.5), vec2!(12, 0));
    run(&mut world, 300);
    assert_near(position(&world, body).x, 20.0 + 144.0 / 12.0, 0.6);
    assert_eq!(
        world.cast_ray(vec2!(5.5, 3), vec2!(0, -5), QueryFilter::ALL).unwrap().unwrap().user_data,
        7
    );
}

#[test]
fn a_character_runs_up_its_slopes_and_jumps_through_its_ledges() {
    let mut world = World::default();
    install(
        &mut world,
        map(40, 8, |column, row| match (column, row) {
            (_, 0) => FULL,
            (_, 1..=3) if column == row + 4 => SLOPE,
            (_, 1..=3) if column > row + 4 => FULL,
            (15.., 5) => LEDGE,
            _ => 0,
        }),
    );
    let hero = world
        .add_body(Body::kinematic().at(vec2!(2.5, 1.91)).shape(Shape::capsule(fp!(0.5), fp!(0.4))))
        .unwrap();
    let (mut rise, mut cells) = (Fp::ZERO, Vec::new());
    for tick in 0..200 {
        world.step();
        let wanted = Vec2::new(fp!(9), if tick == 100 { fp!(8) } else { rise - fp!(10) / 60 });
        let movement = world.move_character(hero, &Mover::default(), wanted).unwrap();
        assert!(!movement.hit_wall && (tick >= 100 || movement.ground.is_some()), "{tick}");
        cells.extend(movement.ground.and_then(|it| it.cell));
        rise = movement.velocity.y;
    }
    assert!(cells.contains(&[6, 2]) && cells.last() == Some(&[32, 5]), "{cells:?}");
}

#[test]
fn contacts_hooks_and_hits_name_the_cell() {
    let mut world = World::default();
    install(&mut world, row_of(FULL));
    add(&mut world, Shape::ball(fp!(0.3)).contact_events(true).contact_hook(true), vec2!(7.5, 3));
    let mut named = Vec::new();
    for _ in 0..60 {
        world.step_with(|contact| named.push(contact.cell()));
        named.extend(world.contacts().map(|it| it.cell()));
    }
    assert!(named.len() > 10 && named.iter().all(|&it| it == Some([7, 0])));
    launch(&mut world, Shape::ball(fp!(0.3)).contact_events(true), vec2!(9.5, 1.5), vec2!(0, -20));
    world.step();
    assert!(world.events().any(|it| matches!(it, Event::Hit { cell: Some([9, 0]), .. })));
}

#[test]
fn an_edit_wakes_only_what_is_near_and_rolls_back() {
    let mut world = World::default();
    let (shape, twin) = (install(&mut world, row_of(FULL)), row_of(FULL));
    let twin = world.add_body(Body::fixed().at(vec2!(0, 50)).shape(twin)).unwrap();
    let twin = world.body(twin).unwrap().shapes().next().unwrap();
    let [near, far] = [10.5, 30.5].map(|x| add(&mut world, Shape::ball(fp!(0.4)), xy(x, 1.4)));
    run(&mut world, 60);
    let (before, hash) = (world.snapshot(), world.hash());
    world.shape_mut(shape).unwrap().set_tiles([([10, 0], 0), ([10, 3], FULL)]).unwrap();
    run(&mut world, 60);
    assert!(position(&world, near).y < fp!(-3) && world.body(far).unwrap().is_asleep());
    assert_eq!(
        [shape, twin].map(|it| world.shape(it).unwrap().tile([10, 0])),
        [Some(0), Some(FULL)]
    );
    world.restore(&before).unwrap();
    assert_eq!((world.hash(), world.shape(shape).unwrap().tile([10, 0])), (hash, Some(FULL)));
}

#[test]
fn a_tile_that_is_set_under_a_falling_body_stops_it() {
    for wait in 0..12 {
        let mut world = World::default();
        let shape = install(&mut world, map(8, 8, |_, _| 0));
        let body = add(&mut world, unit_box(), vec2!(4.5, 5));
        run(&mut world, wait);
        world.shape_mut(shape).unwrap().set_tiles([([4, 3], FULL)]).unwrap();
        run(&mut world, 60);
        assert_near(position(&world, body).y, 4.5, 0.005);
    }
}

#[test]
fn an_edit_in_a_rollback_is_not_hidden_by_reused_results() {
    let [full, reusing] = [0, 32].map(|ticks| {
        let mut world = sleepless();
        world.arena_mut().set_reuse_ticks(ticks);
        let shape = install(&mut world, row_of(FULL));
        launch(&mut world, unit_box(), vec2!(10, 1.5), vec2!(5, 0));
        let before = world.snapshot();
        [FULL, ICE, SLOPE, 0, ICE].map(|kind| {
            world.restore(&before).unwrap();
            world.shape_mut(shape).unwrap().set_tiles([([10, 0], kind), ([11, 0], kind)]).unwrap();
            run(&mut world, 30);
            world.hash()
        })
    });
    assert_eq!(full, reusing);
}

#[test]
fn an_explosion_on_a_wall_reaches_its_own_side_alone_even_at_a_seam() {
    let mut world = World::default();
    install(&mut world, map(12, 6, |column, row| u8::from(row == 0 || column == 5)));
    let [open, _] = [3.0, 6.5].map(|x| add(&mut world, unit_box(), xy(x, 1.5)));
    for (x, y) in [4.9, 5.0, 5.02].into_iter().flat_map(|x| [1.0, 1.5, 2.0, 3.0].map(|y| (x, y))) {
        let blasts = world
            .explode(Explosion::new(xy(x, y), fp!(9), Fp::ZERO).cover(QueryFilter::ALL))
            .unwrap();
        assert_eq!(blasts.iter().map(|it| it.body).collect::<Vec<_>>(), [open], "{x}, {y}");
    }
}

#[test]
fn a_tile_takes_a_byte_and_a_saved_map_opens() {
    let [small, large] = [1, 80].map(|rows| {
        let mut world = World::default();
        let shape = install(&mut world, map(128, rows, |column, row| ((column + row) % 5) as u8));
        (world, shape)
    });
    assert!(large.0.arena().live_bytes() - small.0.arena().live_bytes() <= 128 * 79 + 64);
    let opened = World::load(
        &SavedWorld::from_bytes(&SavedWorld::new(&large.0).to_bytes().unwrap()).unwrap(),
    )
    .unwrap();
    assert_eq!(opened.shape(large.1).unwrap().tile([127, 79]), Some(1));
}

#[test]
fn bad_input_is_refused_by_name_and_changes_nothing() {
    let mut world = World::default();
    let (tiles, plain) = (install(&mut world, row_of(FULL)), install(&mut world, floor()));
    let hash = world.hash();
    for (shape, cause) in [
        (Shape::tile_map(0, Fp::ONE, kinds(), [1]), "no columns"),
        (Shape::tile_map(2, Fp::ONE, kinds(), [1, 1, 1]), "last row"),
        (Shape::tile_map(2, Fp::ONE, kinds(), []), "from 1 to"),
        (Shape::tile_map(1, Fp::ZERO, kinds(), [1]), "side"),
        (Shape::tile_map(1, Fp::HALF, kinds(), [1]), "kind 1 is not convex, or reaches out"),
        (Shape::tile_map(1, Fp::ONE, kinds(), [5]), "of kind 5"),
        (Shape::tile_map(1, Fp::ONE, [], [0]), "a kind of tile"),
        (row_of(FULL).sensor(true), "sensor"),
        (row_of(FULL).at(Vec2::X), "place its body"),
        (Shape::level([row_of(FULL)]), "tile map"),
    ] {
        let error = world.add_body(Body::fixed().shape(shape)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(world.shape_mut(tiles).unwrap().set_sensor(true).is_err());
    assert!(world.add_body(Body::dynamic().shape(row_of(FULL))).is_err());
    for (shape, edit, cause) in [
        (tiles, ([100, 0], 0), "column 100"),
        (tiles, ([1, 0], 9), "kind 9"),
        (plain, ([0, 0], 0), "tile map"),
    ] {
        let error =
            world.shape_mut(shape).unwrap().set_tiles([([0, 0], 0), edit]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(world.hash(), hash);
}
