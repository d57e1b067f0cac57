//! A busy world that is rolled back, saved, and damaged.

use crate::{shortest::seeds, support::*};
use fp_arena::{Arena, List, SavedWorld};
use fp_math::{Fp, Rng, Vec2, fp, vec2};
use fp_nav::*;

#[derive(Clone, Copy)]
struct Town {
    nav: Navigation,
    obstacles: List<ObstacleId>,
    /// All lengths are multiplied by this.
    scale: Fp,
}

impl Town {
    fn new(scale: Fp, tick_rate: u32) -> (Arena, Self) {
        let mark = |x: u32, y: u32| Mark::new().area((x / 7 % 2) as u8).region((y / 6) as u16);
        let grid =
            Grid::from_fn(24, 24, |x, y| (x % 6 != 3 || y % 5 > 2).then_some(mark(x, y))).unwrap();
        let mesh = grid.placed(Vec2::ZERO, scale).bake(fp!(0.25)).unwrap();
        let mut arena = Arena::new();
        let nav =
            Navigation::install(&mut arena, "nav", mesh, CrowdSettings::new(tick_rate)).unwrap();
        nav.add_link(
            &mut arena,
            Link::new(vec2!(1, 1) * scale, vec2!(22, 20) * scale).cost(fp!(1)),
        )
        .unwrap();
        let obstacles = arena.add_list("obstacles").unwrap();
        (arena, Self { nav, obstacles, scale })
    }

    fn step(&self, arena: &mut Arena, tick: u64) {
        let (Self { nav, obstacles, scale }, mut rng) = (*self, Rng::new(tick));
        let place = Vec2::new(rng.next_fp(), rng.next_fp()) * fp!(24) * scale;
        let ids: Vec<_> = nav.agents(arena).map(|it| it.0).collect();
        let size = |base: Fp, most: Fp| (base * scale).min(most);
        let result = match (rng.range(0..24), rng.choose(&ids)) {
            (0..4, _) | (_, None) => {
                let agent =
                    Agent::new().radius(size(fp!(0.4), fp!(128))).speed(size(fp!(5), fp!(1000)));
                let agent = agent.acceleration(size(fp!(30), fp!(30000))).priority(tick as u8 % 2);
                nav.add_agent(arena, place, agent).map(drop)
            }
            (4, Some(&id)) => nav.remove_agent(arena, id),
            (5, Some(&id)) => {
                let filter = nav.add_filter(arena, Filter::new().cost(1, fp!(4))).unwrap();
                nav.set_agent(arena, id, nav.agent(arena, id).unwrap().agent.filter(filter))
            }
            (6..8, _) => (nav.add_obstacle(arena, Obstacle::circle(place, size(fp!(1), fp!(500)))))
                .and_then(|id| Ok(obstacles.push(arena, id)?)),
            (8, _) => obstacles.pop(arena).map_or(Ok(()), |id| nav.remove_obstacle(arena, id)),
            (9, _) => nav.set_region_open(arena, 1, tick.is_multiple_of(2)),
            (10, _) => {
                let formation = [Formation::Packed, Formation::Kept, Formation::Ranks(3)];
                nav.set_group_goal(arena, &ids, place, formation[tick as usize % 3])
            }
            (11, Some(&id)) if id != ids[0] => nav.follow(arena, id, ids[0]),
            (12, Some(&id)) => nav.steer(arena, id, place),
            (_, Some(&id)) => nav.set_goal(arena, id, place),
        };
        // Damage can leave an id that names nothing.
        assert!(matches!(result, Ok(()) | Err(Error::NotFound(_))), "{result:?}");
        nav.step(arena).unwrap();
    }
}

#[test]
fn a_restored_world_goes_on_with_the_same_hashes() {
    let (mut arena, town) = Town::new(Fp::ONE, 30);
    let mut history = Vec::new();
    for tick in 0..300 {
        history.push(arena.snapshot());
        town.step(&mut arena, tick);
        arena.validate().unwrap();
    }
    for start in [0, 77, 150, 292] {
        let (mut other, _) = Town::new(Fp::ONE, 30);
        other.restore_bytes(history[start].bytes()).unwrap();
        for (tick, snapshot) in history.iter().enumerate().skip(start).take(40) {
            assert_eq!(other.diff(snapshot, 3), [], "tick {tick}");
            town.nav.query(&other).path(vec2!(1, 1), vec2!(20, 20)).unwrap();
            town.step(&mut other, tick as u64);
        }
    }
}

#[test]
fn the_largest_sizes_and_speeds_do_not_overflow() {
    for tick_rate in [1, 1000] {
        let (mut arena, town) = Town::new(fp!(1250), tick_rate);
        for tick in 0..400 {
            town.step(&mut arena, tick);
            arena.validate().unwrap();
        }
    }
}

#[test]
fn a_saved_world_carves_itself_again() {
    let (mut arena, town) = Town::new(Fp::ONE, 30);
    (0..200).for_each(|tick| town.step(&mut arena, tick));
    let (mut other, _) = Town::new(Fp::ONE, 30);
    other.load(&SavedWorld::new(&arena).without_derived_regions()).unwrap();
    assert!((area(town.nav.query(&other)) - area(town.nav.query(&arena))).abs() < 0.01);
    for (before, after) in town.nav.agents(&arena).zip(town.nav.agents(&other)) {
        assert!(before.1.position.distance(after.1.position) < fp!(0.001));
    }
}

#[test]
fn damaged_state_is_refused_or_safe_to_step() {
    let (mut arena, town) = Town::new(Fp::ONE, 30);
    (0..70).for_each(|tick| town.step(&mut arena, tick));
    arena.shrink_to_fit();
    let (sound, mut refused) = (arena.state_bytes().to_vec(), 0);
    for (_, mut rng) in seeds(1500) {
        let mut bytes = sound.clone();
        bytes[rng.range(0..sound.len() as u32) as usize] ^= 1 << rng.range(0..8);
        match arena.restore_bytes(&bytes) {
            Ok(()) => (70..73).for_each(|tick| town.step(&mut arena, tick)),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 500, "{refused}");
}

#[test]
fn the_mesh_is_no_part_of_the_state_and_an_agent_takes_under_256_bytes() {
    let (small, _) = install(mesh(&[[0, 0, 1, 1]]));
    let pillars = Grid::from_fn(60, 60, |x, y| (x % 2 + y % 2 < 2).then_some(Mark::new()));
    let (mut large, nav) = install(pillars.unwrap().bake(fp!(0)).unwrap());
    assert_eq!(large.state_bytes().len(), small.state_bytes().len());
    (0..1000).for_each(|_| _ = nav.add_agent(&mut large, Vec2::X, Agent::new()).unwrap());
    assert!(large.live_bytes() - small.live_bytes() <= 256_000);
}
