//! A character that walks the hills, each kind of query around it, and a level with a hook.

use crate::run::{Fallible, Step};
use fp_arena::Arena;
use fp_math::{Fp, Rng, Vec3, fp, vec3};
use fp_physics_core::{Body, Mover, Pose, QueryFilter, Shape, Simd};
use fp_scenes::{Engine, Scene};

pub(super) fn start<const D: usize, S: Engine<D>>(arena: &mut Arena, simd: Simd) -> Fallible<Step> {
    let scene = Scene::named(&format!("hills-{D}d")).ok_or("no such scene")?;
    let physics = scene.install::<D, S>(arena)?.0.with_simd(simd)?;
    let walker =
        Body::kinematic().at(S::vector(vec3!(2, 4, 7))).shape(Shape::capsule(fp!(0.5), fp!(0.3)));
    let walker = physics.world_mut(arena).add_body(walker)?;
    let tile = |it: u32| {
        let place = vec3!(4, 3, 7) + Vec3::X * Fp::from(it);
        Shape::cuboid(S::vector(vec3!(0.5, 0.1, 2))).at(S::vector(place)).contact_hook(true)
    };
    let mut world = physics.world_mut(arena);
    world.add_body(Body::fixed().shape(Shape::level((0..8).map(tile))))?;
    world.add_body(Body::dynamic().at(S::vector(vec3!(5, 4, 7))).shape(Shape::ball(fp!(0.4))))?;
    let answers = arena.add_list::<S::Vector>("answers")?;
    let probes = [Shape::ball(fp!(0.4)), Shape::cuboid(S::vector(vec3!(0.6, 0.3, 0.4)))];

    Ok(Box::new(move |arena, tick| {
        let mut world = physics.world_mut(arena);
        let stride = vec3!(4, -3, 0) + Vec3::Z * (Fp::from(tick) / 20).sin();
        let movement = world.move_character(walker, &Mover::default(), S::vector(stride))?;
        world.step_with(|contact| match tick {
            ..90 => contact.set_surface_velocity(S::vector(vec3!(-2, 0, 0))),
            _ => contact.disable(),
        });

        let mut rng = Rng::new(tick.into());
        let place = Vec3::new(rng.next_fp() * 36, rng.next_fp() * 3, rng.next_fp() * 4 + fp!(5));
        let way = S::vector(Vec3::ZERO.map(|_| rng.range(fp!(-8)..fp!(4))));
        let (place, probe, all) = (S::vector(place), &probes[tick as usize % 2], QueryFilter::ALL);
        let pose = Pose::at(place);
        let casts = (world.cast_ray(place, way, all)?.into_iter())
            .chain(world.cast_ray_all(place, way, all)?)
            .chain(world.cast_shape(probe, pose, way, all)?)
            .chain(world.cast_shape_all(probe, pose, way, all)?);
        let neighbours = (world.closest_to_point(place, fp!(9), all)?.into_iter())
            .chain(world.closest_to_shape(probe, pose, fp!(9), all)?)
            .chain(world.overlap_point(place, all)?)
            .chain(world.overlap_shape(probe, pose, all)?);

        let mut found = vec![movement.velocity];
        found.extend(casts.flat_map(|hit| [hit.point, hit.normal]));
        found.extend(neighbours.flat_map(|hit| [hit.point, hit.other_point, hit.normal]));
        Ok(answers.extend_from_slice(arena, &found)?)
    }))
}
