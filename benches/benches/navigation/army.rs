//! A strategy game's load: a map full of trees and buildings, and ten orders of 200 at once.

use crate::{Fallible, milliseconds, rounds};
use benches::best_in_turns;
use fp_arena::Arena;
use fp_math::{Fp, Rng, Vec2, fp, vec2};
use fp_nav::{
    Agent, AgentId, AgentStatus, CrowdSettings, Formation, Grid, Mark, Navigation, Obstacle,
    ObstacleId,
};
use std::time::{Duration, Instant};

const TICKS: usize = 300;

/// Ridges with passes in them, on 768 × 768 cells.
fn generated() -> Fallible<Grid> {
    let is_ridge = |along: u32, across: u32| across % 128 > 120 && (along + across * 3) % 160 > 40;
    Ok(Grid::from_fn(768, 768, |x, y| (!is_ridge(x, y) && !is_ridge(y, x)).then_some(Mark::new()))?)
}

pub(crate) fn run(map: Option<&str>) -> Fallible {
    let grid = match map {
        Some(path) => Grid::from_map_text(&std::fs::read_to_string(path)?)?,
        None => generated()?,
    };
    let (mut empty, mut rng) = (Arena::new(), Rng::new(1));
    let nav = Navigation::install(&mut empty, "nav", grid.bake(fp!(1))?, CrowdSettings::new(30))?;
    let obstacle = |index| {
        let place: Vec2 = nav.query(&empty).random_point(&mut rng)?;
        Some(if index < 3000 {
            Obstacle::circle(place, fp!(0.5))
        } else {
            Obstacle::rectangle(place, vec2!(2, 1.5))
        })
    };
    let obstacles =
        (0..3500).map(obstacle).collect::<Option<Vec<_>>>().ok_or("the map is empty")?;
    let mut arena = empty.clone();
    let trees = nav.add_obstacles(&mut arena, &obstacles)?;
    carving(nav, &empty, &obstacles, &arena, &trees[..20]);

    let groups: Vec<_> =
        (0..10).map(|_| group(nav, &mut arena, &mut rng)).collect::<Fallible<_>>()?;
    // Each tick's best over the rounds, so that the worst is the work's and not the machine's.
    let (mut times, mut all_moving) = ([Duration::MAX; TICKS], None);
    for _ in 0..rounds() {
        let mut arena = arena.clone();
        for (tick, best) in times.iter_mut().enumerate() {
            let start = Instant::now();
            for (ids, goal) in groups.iter().filter(|_| tick == 0) {
                nav.set_group_goal(&mut arena, ids, *goal, Formation::Packed)?;
            }
            nav.step(&mut arena)?;
            *best = start.elapsed().min(*best);
            let is_moving = nav.agents(&arena).all(|it| it.1.status == AgentStatus::Moving);
            all_moving = all_moving.or(is_moving.then_some(tick + 1));
        }
    }
    let walking = times[60..].iter().sum::<Duration>() / (TICKS - 60) as u32;
    let worst = times.into_iter().max().unwrap_or_default();
    println!("\n| Ten orders of 200 | ms a tick | To the first |\n|---|---|---|");
    for (name, time) in [("Walking, mean", walking), ("Worst tick", worst)] {
        println!("| {name} | {:.2} | {:.2} |", milliseconds(time), time.div_duration_f64(walking));
    }
    println!("\nAll are moving at tick {}", all_moving.ok_or("some never move")?);
    Ok(())
}

fn carving(
    nav: Navigation,
    empty: &Arena,
    obstacles: &[Obstacle],
    full: &Arena,
    trees: &[ObstacleId],
) {
    let mut copies = vec![full.clone(); rounds() as usize];
    let mut copies = copies.iter_mut();
    let times = best_in_turns(
        rounds(),
        &mut [
            &mut || _ = nav.add_obstacles(&mut empty.clone(), obstacles).expect("they fit"),
            &mut || {
                let mut arena = empty.clone();
                obstacles
                    .iter()
                    .for_each(|&it| _ = nav.add_obstacle(&mut arena, it).expect("it fits"));
            },
            &mut || {
                let arena = copies.next().expect("there is one for each round");
                trees.iter().for_each(|&it| nav.remove_obstacle(arena, it).expect("it exists"));
            },
        ],
    );
    println!("\n| 3,000 trees and 500 buildings | ms |\n|---|---|");
    for (name, time) in
        ["Placing as a batch", "Placing one at a time", "Felling 20"].iter().zip(times)
    {
        println!("| {name} | {:.1} |", milliseconds(time));
    }
}

/// 200 agents on open ground, and a goal for them that is at least 300 away.
fn group(nav: Navigation, arena: &mut Arena, rng: &mut Rng) -> Fallible<(Vec<AgentId>, Vec2)> {
    let unit = Agent::new().radius(fp!(1)).speed(fp!(10)).acceleration(fp!(60));
    for _ in 0..10_000 {
        let query = nav.query(arena);
        let [Some(start), Some(goal)] = [(); 2].map(|()| query.random_point::<Vec2>(rng)) else {
            break;
        };
        let cells = (0..400).map(|it| {
            start + Vec2::new(Fp::from_int(it % 20 - 10), Fp::from_int(it / 20 - 10)) * fp!(2.2)
        });
        let is_near = |place: &Vec2| {
            query.max_steps(200).path(start, *place).is_some_and(|it| it.is_complete())
        };
        if start.distance(goal) < fp!(300)
            || query.path(start, goal).is_none_or(|it| !it.is_complete())
        {
            continue;
        }
        let places: Vec<_> =
            cells.filter(|&it| query.contains(it)).filter(is_near).take(200).collect();
        if places.len() == 200 {
            let ids = places.into_iter().map(|place| nav.add_agent(arena, place, unit));
            return Ok((ids.collect::<Result<_, _>>()?, goal));
        }
    }
    Err("the map has no room for an army that walks 300".into())
}
