//! Shots at the past of animated characters.

use super::animation::MACHINE;
use crate::run::{Fallible, Step};
use fp_anim::{Animators, Machine};
use fp_arena::Arena;
use fp_math::{Fp, Quat, Ray3, Rng, Transform3, Vec3, fp, vec3};
use fp_physics3d::{Pose, Shape, Simd};
use fp_rollback::lag::{HitboxHistory, Lag};

pub(super) fn start(arena: &mut Arena, _: Simd) -> Fallible<Step> {
    let rng = arena.add_value("rng", Rng::new(4))?;
    let hits = arena.add_list::<Vec3>("hits")?;
    let animators = Animators::install(arena, 60)?;
    let history = HitboxHistory::<Vec3>::install(arena, "hitboxes", animators, 6, 8)?;
    let machine = arena.add_asset("swordsman", Machine::from_json(MACHINE)?)?;
    let ids = (0..4).map(|_| animators.add(arena, machine)).collect::<Result<Vec<_>, _>>()?;
    let wedge = Shape::convex([Vec3::X, Vec3::Y, Vec3::Z, -Vec3::ONE].map(|it| it / 4));
    Ok(Box::new(move |arena, tick| {
        let mut dice = arena[rng].fork();
        let characters = (0..).zip(&ids).map(|(key, &id)| {
            let turn = Quat::from_rotation_y(Fp::from_ratio(tick as i64 + 40 * i64::from(key), 25));
            (key, id, Transform3::from_rotation(turn))
        });
        history.record(arena, tick, &characters.collect::<Vec<_>>())?;
        if let Some(&id) = ids.get(dice.range(0..20_u32) as usize) {
            animators.get_mut(arena, id)?.trigger("swing")?;
        }
        animators.step(arena);

        let past = history.rewind(arena.view(), Lag::from_ticks(dice.range(fp!(0)..fp!(7))));
        let origin = Vec3::ZERO.map(|_| dice.range(fp!(-1)..fp!(1))) + vec3!(0, 1, -5);
        let (ray, all) = (Ray3::new(origin, vec3!(0, 0, 10)), |_, _: &str| true);
        let points = [
            past.cast_ray(ray, all).map(|it| it.1.point),
            past.cast_ball(ray, fp!(0.2), all).map(|it| it.1.point),
            past.cast_shape(&wedge, Pose::at(origin), ray.translation, all)?.map(|it| it.1.point),
        ];
        Ok(points.into_iter().flatten().try_for_each(|point| hits.push(arena, point))?)
    }))
}
