//! Baking, carving and a crowd.

use crate::run::{Fallible, Step};
use fp_arena::Arena;
use fp_math::{Fp, Quat, Rng, Vec2, Vec3, fp, vec2, vec3};
use fp_nav::{
    Agent, AgentStatus, BakeSettings, CrowdSettings, Filter, Formation, Grid, Link, Mark, NavMesh,
    Navigation, Obstacle, Outlines, Soup,
};
use fp_physics_core::Simd;

fn anywhere(rng: &mut Rng) -> Vec2 {
    Vec2::new(rng.next_fp(), rng.next_fp()) * fp!(32)
}

/// Ramps at all angles over a floor.
fn level(rng: &mut Rng) -> Fallible<NavMesh> {
    let (mut soup, quad) = (Soup::new(), [[0, 1, 2], [0, 2, 3]]);
    let square = [vec3!(0, 0, 0), vec3!(0, 0, 1), vec3!(1, 0, 1), vec3!(1, 0, 0)];
    soup.add(&square.map(|corner| corner * fp!(32)), &quad)?;
    for _ in 0..6 {
        let turn =
            Quat::from_rotation_y(rng.next_fp() * Fp::TAU) * Quat::from_rotation_x(-rng.next_fp());
        let place = anywhere(rng);
        soup.add(
            &square.map(|it| turn * (it * fp!(8)) + Vec3::new(place.x, Fp::ZERO, place.y)),
            &quad,
        )?;
    }
    Ok(soup.bake(&BakeSettings::new().cell_size(fp!(0.5)))?)
}

/// A yard with walls at all angles, a patch of mud, and a region.
fn yard(rng: &mut Rng) -> Fallible<NavMesh> {
    let mut outlines = Outlines::new();
    outlines.floor([vec2!(0, 0), vec2!(32, 1), vec2!(31, 32), vec2!(-1, 31)]);
    outlines.mark([vec2!(4, 9), vec2!(25, 3), vec2!(14, 20)], Mark::new().area(1));
    outlines.mark([vec2!(20, 20), vec2!(29, 22), vec2!(22, 30)], Mark::new().region(1));
    for _ in 0..16 {
        let place = anywhere(rng);
        outlines.hole([(); 4].map(|()| place + anywhere(rng) / fp!(6)));
    }
    Ok(outlines.bake(fp!(0.4))?)
}

pub(super) fn baking(arena: &mut Arena, _: Simd) -> Fallible<Step> {
    let (rng, hashes) = (arena.add_value("rng", Rng::new(6))?, arena.add_list("hashes")?);
    Ok(Box::new(move |arena, tick| {
        let rng = &mut arena[rng];
        let mesh = match tick % 3 {
            0 => level(rng)?,
            1 => yard(rng)?,
            _ => Grid::from_fn(24, 24, |_, _| rng.chance(fp!(0.8)).then_some(Mark::new()))?
                .bake(fp!(0.3))?,
        };
        Ok(hashes.push(arena, mesh.hash())?)
    }))
}

pub(super) fn carving(arena: &mut Arena, _: Simd) -> Fallible<Step> {
    let nav = Navigation::install(arena, "nav", level(&mut Rng::new(7))?, CrowdSettings::new(60))?;
    let (rng, lengths) = (arena.add_value("rng", Rng::new(8))?, arena.add_list("lengths")?);
    let crates = arena.add_list("crates")?;
    Ok(Box::new(move |arena, tick| {
        let mut dice = arena[rng].fork();
        let [place, from, to] =
            [(); 3].map(|()| nav.query(arena).random_point(&mut dice).unwrap_or(Vec3::ZERO));
        let obstacle =
            Obstacle::rectangle(place, anywhere(&mut dice) / fp!(16)).angle(dice.next_fp());
        match (tick % 3, arena[crates].len()) {
            (0, 8..) => {
                let oldest = crates.remove(arena, 0);
                nav.remove_obstacle(arena, oldest)?;
            }
            (1, 1..) => nav.set_obstacle(arena, arena[crates][0], obstacle)?,
            (_, ..12) => nav.add_obstacle(arena, obstacle).map(|id| crates.push(arena, id))??,
            _ => {}
        }
        let length = nav.query(arena).path(from, to).map_or(Fp::ZERO, |path| path.length());
        Ok(lengths.push(arena, length)?)
    }))
}

pub(super) fn crowd(arena: &mut Arena, _: Simd) -> Fallible<Step> {
    let (mut dice, settings) = (Rng::new(9), CrowdSettings::new(30).step_budget(1500));
    let nav = Navigation::install(arena, "nav", yard(&mut dice)?, settings)?;
    nav.add_link(arena, Link::new(vec2!(2, 3), vec2!(6, 28)).cost(fp!(4)))?;
    let dry_shod = nav.add_filter(arena, Filter::new().cost(1, fp!(3)))?;
    for index in 0..60 {
        let agent =
            Agent::new().radius(fp!(0.4)).speed(fp!(2) + dice.next_fp()).priority(index / 50);
        nav.add_agent(
            arena,
            anywhere(&mut dice),
            if index % 4 == 0 { agent.filter(dry_shod) } else { agent },
        )?;
    }
    let rng = arena.add_value("rng", dice)?;
    Ok(Box::new(move |arena, tick| {
        let is_free = |status| {
            matches!(status, AgentStatus::Idle | AgentStatus::Arrived | AgentStatus::Unreachable)
        };
        let free: Vec<_> = nav.agents(arena).filter(|it| is_free(it.1.status)).collect();
        for (id, _) in free {
            let goal = anywhere(&mut arena[rng]);
            nav.set_goal(arena, id, goal)?;
        }
        nav.set_region_open(arena, 1, tick / 100 % 2 == 0)?;
        if tick % 90 == 45 {
            let place = anywhere(&mut arena[rng]);
            nav.add_obstacle(arena, Obstacle::circle(place, fp!(1.5)))?;
        }
        Ok(nav.step(arena)?)
    }))
}

/// A field that a wall with a narrow and a wide gate divides.
fn field() -> Fallible<NavMesh> {
    let cell = |x, y| (x != 32 || y == 14 || (24..30).contains(&y)).then_some(Mark::new());
    Ok(Grid::from_fn(64, 32, cell)?.bake(fp!(0.4))?)
}

/// Groups of two sizes in each formation, a line that holds, a chaser, and one that is steered.
pub(super) fn army(arena: &mut Arena, _: Simd) -> Fallible<Step> {
    let nav = Navigation::install(arena, "nav", field()?, CrowdSettings::new(30).step_budget(256))?;
    let (unit, mut ids) =
        (Agent::new().radius(fp!(0.4)).speed(fp!(6)).acceleration(fp!(30)), Vec::new());
    for index in 0..72 {
        let place = Vec2::new((index % 6).into(), (index / 6).into()) * fp!(1.5) + Vec2::ONE;
        ids.push(nav.add_agent(
            arena,
            place,
            if index % 9 == 0 { unit.radius(fp!(0.7)) } else { unit },
        )?);
    }
    for index in 0..8 {
        nav.add_agent(arena, vec2!(20, 10) + Vec2::Y * index, unit.speed(Fp::ZERO))?;
    }
    Ok(Box::new(move |arena, tick| {
        match tick {
            0 => nav.set_group_goal(arena, &ids[..48], vec2!(44, 20), Formation::Packed)?,
            5 => nav.set_group_goal(arena, &ids[48..], vec2!(26, 6), Formation::Ranks(6))?,
            150 => nav.set_group_goal(arena, &ids[48..70], vec2!(8, 24), Formation::Kept)?,
            160 => nav.follow(arena, ids[70], ids[50])?,
            170 => nav.steer(arena, ids[71], vec2!(4, -1))?,
            _ => {}
        }
        Ok(nav.step(arena)?)
    }))
}

/// A group crosses a wood that is planted, painted and felled under a carving budget.
pub(super) fn forest(arena: &mut Arena, _: Simd) -> Fallible<Step> {
    let (mut dice, settings) = (Rng::new(10), CrowdSettings::new(30).carve_budget(120));
    let nav = Navigation::install(arena, "nav", field()?, settings.step_budget(200))?;
    let mut tree = |index: u8| {
        let tree = Obstacle::circle(anywhere(&mut dice) + vec2!(12, 0), fp!(0.6));
        if index.is_multiple_of(10) { tree.area(1) } else { tree }
    };
    let trees = nav.add_obstacles(arena, &(0..120).map(&mut tree).collect::<Vec<_>>())?;
    let unit = Agent::new().radius(fp!(0.4)).speed(fp!(8)).acceleration(fp!(40));
    let ids = (1..13).map(|y| nav.add_agent(arena, Vec2::new(fp!(4), y.into()), unit));
    let ids = ids.collect::<Result<Vec<_>, _>>()?;
    Ok(Box::new(move |arena, tick| {
        if tick == 20 {
            nav.set_group_goal(arena, &ids, vec2!(60, 8), Formation::Packed)?;
        }
        if tick % 3 == 0 {
            nav.remove_obstacle(arena, trees[tick as usize / 3])?;
        }
        Ok(nav.step(arena)?)
    }))
}
