//! The rarer keys reach the engine.

use fp_math::{Fp, fp, vec2};
use fp_physics2d::{Body, Dim2, Filter, Joint, Locks, Mass, Rot2, Settings, Shape, World};
use fp_scenes::Scene;

const FILE: &str = r#"{
  "dimensions": 2, "units_per_metre": 2, "sub_steps": 6, "continuous": false,
  "bodies": [
    { "name": "ground", "type": "static", "level": true, "shapes": [
      { "type": "segment", "points": [[-5, 0], [5, 0]], "one_way": [0, 1], "surface_velocity": [2, 0] },
      { "type": "closed_chain", "points": [[9, 0], [10, 1], [11, 0]], "contact_hook": true }] },
    { "name": "cart", "gravity_scale": 0.5, "locks": ["x", "rotation"], "mass": 7,
      "centre_of_mass": [0, 1], "can_sleep": false, "enabled": false, "shapes": [
      { "type": "box", "half_extents": [1, 2], "offset": [3, 0], "rounded": 0.1, "angle": 1, "mirrored": true,
        "rolling_resistance": 0.2, "filter": { "layers": 2, "mask": 5, "group": -1 }, "contact_events": true },
      { "type": "outline", "points": [[0, 0], [2, 0], [1, 1], [2, 2], [0, 2]] }] }
  ],
  "joints": [
    { "type": "wheel", "bodies": ["ground", "cart"], "anchor": [0, 1], "axis": [0, 1],
      "spring": { "hertz": 2, "damping_ratio": 0.5 }, "breaking_force": 90, "breaking_torque": 80, "collide_connected": true },
    { "type": "rope", "bodies": ["ground", "cart"], "anchors": [[0, 0], [0, 1]], "length": 4 },
    { "type": "ignore", "bodies": ["ground", "cart"] }
  ]
}"#;

#[test]
fn a_file_builds_the_world_that_the_same_calls_do() {
    let settings = Settings::default().units_per_metre(fp!(2)).sub_steps(6).continuous(false);
    let mut world = World::new(settings).unwrap();
    let belt = Shape::segment(vec2!(-5, 0), vec2!(5, 0))
        .one_way(vec2!(0, 1))
        .surface_velocity(vec2!(2, 0));
    let island = Shape::closed_chain([vec2!(9, 0), vec2!(10, 1), vec2!(11, 0)]).contact_hook(true);
    let ground = world.add_body(Body::fixed().shape(Shape::level([belt, island]))).unwrap();
    let plank = Shape::cuboid(vec2!(1, 2))
        .at(vec2!(3, 0))
        .rounded(fp!(0.1))
        .rotated(Rot2::from_angle(Fp::ONE))
        .mirrored();
    let plank = plank
        .rolling_resistance(fp!(0.2))
        .filter(Filter::new(2, 5).in_group(-1))
        .contact_events(true);
    let notched =
        Shape::outline([vec2!(0, 0), vec2!(2, 0), vec2!(1, 1), vec2!(2, 2), vec2!(0, 2)]).unwrap();
    let cart = Body::dynamic()
        .gravity_scale(fp!(0.5))
        .locks(Locks::X | Locks::ROTATION)
        .mass(Mass::from_kg(fp!(7)));
    let cart = cart
        .centre_of_mass(vec2!(0, 1))
        .can_sleep(false)
        .enabled(false)
        .shape(plank)
        .shapes(notched);
    let cart = world.add_body(cart).unwrap();
    let wheel = Joint::wheel(ground, cart, vec2!(0, 1), vec2!(0, 1)).spring(fp!(2), fp!(0.5));
    world
        .add_joint(wheel.breaking_force(fp!(90)).breaking_torque(fp!(80)).collide_connected(true))
        .unwrap();
    world.add_joint(Joint::rope(ground, cart, [vec2!(0, 0), vec2!(0, 1)], fp!(4))).unwrap();
    world.add_joint(Joint::ignore(ground, cart)).unwrap();

    let (built, _) = Scene::from_json(FILE).unwrap().to_world::<2, Dim2>().unwrap();
    assert_eq!(built.arena().diff(&world, 5), []);
}

#[test]
fn bad_values_are_refused_with_their_place() {
    for (good, bad, place) in
        [("\"x\"", "\"z\"", "locks[0]"), ("\"group\": -1", "\"group\": 0.5", "filter.group")]
    {
        let error = Scene::from_json(FILE.replace(good, bad)).unwrap_err().to_string();
        assert!(error.contains(place), "{error}");
    }
}
