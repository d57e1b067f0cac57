//! Height fields that change.

use crate::support::*;

/// Two copies of one flat field, 30 m apart, and boxes asleep in the middle of the first, at its
/// corner, and in the middle of the second.
fn settled() -> (World, [ShapeId; 2], [BodyId; 3]) {
    let mut world = World::default();
    let field = Shape::editable_height_field(17, Fp::ONE, [Fp::ZERO; 17 * 17]).at(vec3!(-8, 0, -8));
    let fields = [Vec3::ZERO, vec3!(30, 0, 0)].map(|position| {
        let id = world.add_body(Body::fixed().at(position).shape(field.clone())).unwrap();
        world.body(id).unwrap().shapes().next().unwrap()
    });
    let boxes = [vec3!(0, 0.5, 0), vec3!(7, 0.5, 7), vec3!(30, 0.5, 0)]
        .map(|it| drop_at(&mut world, cube(), it));
    world.run(60);
    assert!(world.is_at_rest());
    (world, fields, boxes)
}

fn level_the_middle(world: &mut World, field: ShapeId, height: Fp) {
    let nodes = (7..=9).flat_map(|column| (7..=9).map(move |row| ([column, row], height)));
    world.shape_mut(field).unwrap().set_heights(nodes).unwrap();
}

#[test]
fn a_crater_drops_only_what_was_on_it() {
    let (mut world, fields, boxes) = settled();
    level_the_middle(&mut world, fields[0], fp!(-3));
    assert_eq!(boxes.map(|id| world.body(id).unwrap().is_asleep()), [false, true, true]);
    assert_eq!(
        fields.map(|id| world.shape(id).unwrap().height([8, 8])),
        [Some(fp!(-3)), Some(Fp::ZERO)]
    );
    world.run(120);
    assert!((world.position(boxes[0]).y + 2.5).abs() < 0.01, "{}", world.position(boxes[0]));
    world.arena().validate().unwrap();
}

#[test]
fn rising_ground_lifts_a_box() {
    let (mut world, fields, boxes) = settled();
    for tick in 1..=200 {
        level_the_middle(&mut world, fields[1], number(f64::from(tick.min(100)) / 50.0));
        world.step();
    }
    assert!((world.position(boxes[2]).y - 2.5).abs() < 0.01, "{}", world.position(boxes[2]));
}

#[test]
fn edits_roll_back() {
    let (mut world, fields, _) = settled();
    let snapshot = world.snapshot();
    let play = |world: &mut World| {
        assert_eq!(world.shape(fields[0]).unwrap().height([8, 8]), Some(Fp::ZERO));
        level_the_middle(world, fields[0], fp!(-1));
        world.run(40);
        world.hash()
    };
    let first = play(&mut world);
    world.restore(&snapshot).unwrap();
    assert_eq!(first, play(&mut world));
}

#[test]
fn a_refused_edit_changes_nothing() {
    let (mut world, fields, boxes) = settled();
    let (hash, cube) = (world.hash(), world.body(boxes[0]).unwrap().shapes().next().unwrap());
    let cases = [
        (fields[0], [17, 0], Fp::ONE, "no column 17 in row 0"),
        (fields[0], [0, u32::MAX], Fp::ONE, "no column 0"),
        (fields[0], [1, 1], Fp::MAX, "a height is"),
        (fields[0], [1, 1], fp!(60000), "50 km"),
        (cube, [0, 0], Fp::ONE, "only an editable height field"),
    ];
    for (shape, node, height, cause) in cases {
        let error = world
            .shape_mut(shape)
            .unwrap()
            .set_heights([([2, 2], Fp::ONE), (node, height)])
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(world.hash(), hash);
    }
}

#[test]
fn an_edit_in_a_rollback_is_not_hidden_by_reused_results() {
    let [full, reusing] = [0, 32].map(|ticks| {
        let mut world = World::new(sleepless()).unwrap();
        world.arena_mut().set_reuse_ticks(ticks);
        let ground = world.add_body(Body::fixed()).unwrap();
        let field = Shape::editable_height_field(5, Fp::ONE, [Fp::ZERO; 25]);
        let field = world.body_mut(ground).unwrap().add_shape(field).unwrap();
        drop_at(&mut world, cube(), vec3!(2, 0.5, 2));
        let before = world.snapshot();
        [0.0, 0.1, -0.1, 0.1].map(|height| {
            world.restore(&before).unwrap();
            world.shape_mut(field).unwrap().set_heights([([2, 2], number(height))]).unwrap();
            world.run(30);
            world.hash()
        })
    });
    assert_eq!(full, reusing);
}
