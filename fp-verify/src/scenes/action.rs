//! What action games are made of: vehicles, characters with mass, explosions, ragdolls, and ground that is edited.

use crate::run::{Fallible, Step};
use fp_anim::{Animators, Machine};
use fp_arena::Arena;
use fp_math::{Fp, Rng, Transform3, Vec2, Vec3, fp, vec2, vec3};
use fp_physics_core::{
    Body, BodyId, Controls, Explosion, Mass, Mover, Physics, QueryFilter, Settings, Shape, Simd,
    Vehicle,
};
use fp_ragdoll::{Limb, Ragdoll, Rig, Rotation};
use fp_scenes::Engine;

const DANCER: &str = r#"{
  "states": [{ "name": "wave" }],
  "skeleton": { "bones": [
    { "name": "hips", "translation": [0, 1] },
    { "name": "chest", "parent": "hips", "translation": [0, 0.3] },
    { "name": "arm", "parent": "chest", "translation": [0.2, 0.3], "rotation": -1.2 },
    { "name": "forearm", "parent": "arm", "translation": [0, 0.3] },
    { "name": "hand", "parent": "forearm", "translation": [0, 0.3] }] },
  "clips": [{ "name": "wave", "frames": 40, "looping": true,
    "bones": [{ "name": "forearm", "rotation": [[0, 0.2], [20, 1.8], [40, 0.2]] }] }]
}"#;

/// On a floor whose top is at y = 0.
fn install<const D: usize, S: Engine<D>>(arena: &mut Arena, simd: Simd) -> Fallible<Physics<D, S>> {
    let physics = Physics::<D, S>::install(arena, Settings::default())?.with_simd(simd)?;
    let floor = Shape::cuboid(S::vector(vec3!(200, 1, 200)));
    physics.world_mut(arena).add_body(Body::fixed().at(S::vector(Vec3::NEG_Y)).shape(floor))?;
    Ok(physics)
}

fn add_crates<const D: usize, S: Engine<D>>(
    physics: Physics<D, S>,
    arena: &mut Arena,
    first: Vec3,
) -> Fallible<()> {
    for index in 0..10 {
        let body = Body::dynamic().at(S::vector(first + vec3!(1.3, 0, 0.2) * index));
        physics.world_mut(arena).add_body(
            body.shape(Shape::cuboid(S::vector(vec3!(0.4, 0.1, 0.4))).density(fp!(100))),
        )?;
    }
    Ok(())
}

/// Cars that are driven at random among slabs and pedestrians, while bombs go off.
pub(super) fn vehicles<const D: usize, S: Engine<D>>(
    arena: &mut Arena,
    simd: Simd,
) -> Fallible<Step> {
    let (physics, rng) = (install::<D, S>(arena, simd)?, arena.add_value("rng", Rng::new(3))?);
    add_crates(physics, arena, vec3!(14, 0.1, 0))?;
    let (mut world, mut pairs) = (physics.world_mut(arena), [[BodyId::default(); 2]; 3]);
    for ([car, walker], index) in pairs.iter_mut().zip(0..) {
        let place = vec3!(-11, 0, 1) * index;
        let chassis = Body::dynamic()
            .at(S::vector(place + Vec3::Y))
            .shape(Shape::cuboid(S::vector(vec3!(2, 0.3, 0.9))));
        *car = world.add_body(chassis.mass(Mass::from_kg(fp!(900))))?;
        world.add_vehicle(
            *car,
            Vehicle::car(S::vector(vec3!(1.3, -0.35, 0.8)), fp!(0.35)).round_wheels(index == 1),
        )?;
        *walker = world.add_body(
            Body::kinematic()
                .at(S::vector(place + vec3!(6, 1, 0)))
                .shape(Shape::capsule(fp!(0.5), fp!(0.4))),
        )?;
    }
    Ok(Box::new(move |arena, tick| {
        let (mut dice, mut world) = (arena[rng].fork(), physics.world_mut(arena));
        for [car, _] in pairs.into_iter().filter(|_| tick % 30 == 0) {
            let controls =
                Controls::default().throttle(dice.next_fp()).steering(dice.next_fp() - Fp::HALF);
            world
                .drive(car, controls.brake(dice.next_fp() / 8).handbrake(dice.chance(fp!(0.1))))?;
        }
        world.step();
        for [_, walker] in pairs {
            world.move_character(
                walker,
                &Mover::default().mass(Mass::from_kg(fp!(80))),
                S::vector(vec3!(-1, -2, 0)),
            )?;
        }
        if tick % 100 == 99 {
            let centre = S::vector(Vec3::X * dice.range(fp!(0)..fp!(25)));
            world.explode(
                Explosion::new(centre, fp!(9), fp!(2000)).max_speed(fp!(9)).cover(QueryFilter::ALL),
            )?;
        }
        Ok(())
    }))
}

/// A dancer who leaves a ragdoll behind now and then. The last is driven toward the dance.
pub(super) fn ragdolls<const D: usize, S: Engine<D, Rotation: Rotation>>(
    arena: &mut Arena,
    simd: Simd,
) -> Fallible<Step> {
    let (physics, machine) = (install::<D, S>(arena, simd)?, Machine::from_json(DANCER)?);
    let limbs = ["hips", "chest", "arm"].map(|bone| Limb::new(bone, fp!(0.1)));
    let elbow = Limb::new("forearm", fp!(0.05)).hinge(Vec3::Z, Fp::ZERO, fp!(2));
    let rig = Rig::new(machine.skeleton(), limbs.into_iter().chain([elbow]))?;
    let (animators, machine) =
        (Animators::install(arena, 60)?, arena.add_asset("dancer", machine)?);
    let (dancer, last) =
        (animators.add(arena, machine)?, arena.add_value("last", Ragdoll::default())?);
    let hand = arena.add_value("hand", Vec3::ZERO)?;
    Ok(Box::new(move |arena, tick| {
        let mut poses = [Vec::<Transform3>::new(), Vec::new()];
        animators.get(arena.view(), dancer)?.pose(&mut poses[0]);
        animators.step(arena);
        animators.get(arena.view(), dancer)?.pose(&mut poses[1]);
        let [before, mut now] = poses;
        if tick % 50 == 0 {
            arena[last] = rig.spawn(&mut physics.world_mut(arena), &before, &now)?;
        }
        let (ragdoll, mut world) = (arena[last], physics.world_mut(arena));
        rig.drive(&mut world, &ragdoll, &now, Fp::from_int(tick as i32 / 50 * 3))?;
        world.step();
        rig.read_pose(&world, &ragdoll, &mut now)?;
        arena[hand] = now[4].translation;
        Ok(())
    }))
}

/// A runner and slabs on a tile map that keeps changing.
pub(super) fn tiles(arena: &mut Arena, simd: Simd) -> Fallible<Step> {
    use fp_physics2d::{Body, Dim2, Shape};
    let (physics, rng) = (install::<2, Dim2>(arena, simd)?, arena.add_value("rng", Rng::new(4))?);
    let slope = Shape::convex([vec2!(-0.5, -0.5), vec2!(0.5, -0.5), vec2!(0.5, 0.5)]);
    let ledge = Shape::cuboid(vec2!(0.5, 0.1)).at(vec2!(0, 0.4)).one_way(Vec2::Y);
    let kinds =
        [Shape::cuboid(vec2!(0.5, 0.5)), slope.clone().mirrored(), slope.friction(fp!(0.1)), ledge];
    let map =
        Shape::tile_map(24, Fp::ONE, kinds, (0..24 * 4).map(|it| if it < 48 { 1 } else { it % 5 }));
    add_crates(physics, arena, vec3!(4, 6, 0))?;
    let mut world = physics.world_mut(arena);
    let ground = world.add_body(Body::fixed())?;
    let map = world.body_mut(ground)?.add_shape(map)?;
    let runner = world
        .add_body(Body::kinematic().at(vec2!(2, 6)).shape(Shape::capsule(fp!(0.4), fp!(0.3))))?;
    Ok(Box::new(move |arena, tick| {
        let (mut dice, mut world) = (arena[rng].fork(), physics.world_mut(arena));
        world.shape_mut(map)?.set_tiles([(
            [dice.range(0..24), dice.range(1..4)],
            dice.range(0..8_u32).saturating_sub(3) as u8,
        )])?;
        world.step();
        world.move_character(
            runner,
            &Mover::default().drop_through(tick % 20 == 0),
            vec2!(4, -3),
        )?;
        Ok(())
    }))
}

/// Slabs on a height field that is dug and heaped.
pub(super) fn terrain(arena: &mut Arena, simd: Simd) -> Fallible<Step> {
    use fp_physics3d::{Body, Dim3, Shape};
    let (physics, rng) = (install::<3, Dim3>(arena, simd)?, arena.add_value("rng", Rng::new(5))?);
    add_crates(physics, arena, vec3!(1, 2, 1))?;
    let mut world = physics.world_mut(arena);
    let ground = world.add_body(Body::fixed())?;
    let field = world.body_mut(ground)?.add_shape(Shape::editable_height_field(
        16,
        Fp::ONE,
        [Fp::ONE; 16 * 5],
    ))?;
    Ok(Box::new(move |arena, _| {
        let (mut dice, mut world) = (arena[rng].fork(), physics.world_mut(arena));
        let node = [dice.range(0..16), dice.range(0..5)];
        let height = world.shape(field)?.height(node).ok_or("the field has no such node")?;
        world.shape_mut(field)?.set_heights([(node, height + dice.range(fp!(-0.2)..fp!(0.1)))])?;
        world.step();
        Ok(())
    }))
}
