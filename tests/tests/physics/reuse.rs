//! A tick that reuses the results of an earlier run is that of a full run, bit for bit.
//!
//! `PHYSICS_SEEDS=10000 cargo test --release --test physics reuse` makes a long search.

use super::{
    random_worlds::{Chaos, seeds},
    support::*,
};
use fp_arena::SnapshotRing;
use fp_math::Rng;

const DEPTH: u64 = 6;
const PLAYERS: usize = 3;

/// A random heap, and beside it islands of every kind and a character for each player.
struct Match {
    world: World,
    chaos: Chaos,
    characters: [BodyId; PLAYERS],
    ring: SnapshotRing,
    /// In how many ticks of eight it has a contact hook. With one, less is reused.
    hooked_eighths: u64,
}

/// All that a game can learn of a tick.
#[derive(Debug, PartialEq)]
struct Observed {
    movements: Vec<Option<Movement>>,
    hook_calls: Vec<([ShapeId; 2], Vector, u64)>,
    stats: StepStats,
    events: Vec<Event>,
}

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> Option<T> {
    choices.get(rng.next_u64() as usize % choices.len().max(1)).cloned()
}

fn add_islands(world: &mut World, rng: &mut Rng) {
    let hills: Vec<_> = (0..=60).map(|it| xy(30 + it, f64::from(it % 3) * 0.1)).collect();
    let ground = add_fixed(world, terrain(&hills));
    (0..20).for_each(|it| _ = add_fixed(world, slab(1, 1).at(xy(91 + 2 * it, -1))));
    add_fixed(world, slab(8, 2).at(xy(70, 0)).sensor(true).continuous_sensing(true));
    add_fixed(world, slab(3, 0.1).at(xy(100, 1.5)).contact_hook(true));
    let shapes = [
        cube(0.4),
        cube(0.3).contact_events(true),
        ball(0.3).restitution(fp!(0.8)),
        ball(0.3).rolling_resistance(fp!(0.2)),
        Shape::capsule(fp!(0.3), fp!(0.1)),
        cube(0.05),
    ];
    for site in 0..16 {
        let (x, speed) = (33.0 + 6.0 * f64::from(site), pick(rng, &[0.0, 0.0, 3.0, 30.0]).unwrap());
        let mut last = ground;
        for level in 0..1 + site % 4 {
            let place = xy(x + 0.1 * f64::from(level), 0.65 + 0.85 * f64::from(level));
            let body = Body::dynamic().at(place).velocity(xy(speed / 3.0, -speed)).bullet(site % 5 == 0);
            let body = world.add_body(body.shape(pick(rng, &shapes).unwrap())).unwrap();
            let anchor = place - xy(0, 0.4);
            let joints = [
                Joint::revolute(last, body, anchor).limits(fp!(-0.5), fp!(0.5)),
                Joint::revolute(last, body, anchor).motor(fp!(2), fp!(50)),
                Joint::weld(last, body, anchor).breaking_force(fp!(20)),
                Joint::distance(last, body, [anchor, place]).spring(fp!(3), fp!(0.5)),
            ];
            if site % 3 == 1 && (level > 0 || site == 7) {
                world.add_joint(pick(rng, &joints).unwrap()).unwrap();
            }
            last = body;
        }
    }
    world.add_body(Body::kinematic().at(xy(108, 0.3)).velocity(xy(1, 0)).shape(slab(2, 0.2))).unwrap();
}

impl Match {
    fn start(seed: u64, reuse_ticks: u32) -> Self {
        let (mut world, chaos) = Chaos::start(seed, false);
        let mut rng = Rng::new(seed);
        add_islands(&mut world, &mut rng);
        let character = |x| Body::kinematic().at(xy(x, 1.2)).shape(Shape::capsule(fp!(0.5), fp!(0.4)));
        let characters = [37, 62, 97].map(|x| world.add_body(character(x)).unwrap());
        // Some matches begin late, among islands that have gone to sleep.
        (0..seed % 4 * 25).for_each(|_| _ = world.step());
        world.arena_mut().set_reuse_ticks(reuse_ticks);
        let mut ring = SnapshotRing::new(DEPTH as usize + 1);
        ring.save(0, world.arena());
        Self { world, chaos, characters, ring, hooked_eighths: [0, 1, 8][seed as usize % 3] }
    }

    /// Most of these change only what a body is made of, and no pose or velocity.
    fn tweak(&mut self, rng: &mut Rng) -> Result<(), Error> {
        let world = &mut self.world;
        let body = pick(rng, &world.bodies().map(|it| it.id()).collect::<Vec<_>>()).unwrap_or_default();
        let shape = pick(rng, &world.shapes().map(|it| it.id()).collect::<Vec<_>>()).unwrap_or_default();
        let joint = pick(rng, &world.joints().map(|it| it.id()).collect::<Vec<_>>()).unwrap_or_default();
        let value = rng.range(fp!(0.1)..fp!(1));
        match rng.next_u64() % 13 {
            0 => world.shape_mut(shape)?.set_friction(value),
            1 => world.shape_mut(shape)?.set_restitution(value),
            2 => world.shape_mut(shape)?.set_rolling_resistance(value),
            3 => world.shape_mut(shape)?.set_surface_velocity(xy(1, 0) * value),
            4 => world.shape_mut(shape)?.set_density(value),
            5 => world.shape_mut(shape)?.set_contact_hook(true),
            6 => world.body_mut(body)?.set_gravity_scale(value),
            7 => world.body_mut(body)?.set_linear_damping(value),
            8 => world.body_mut(body)?.apply_force(xy(5, 0) * value),
            9 => world.joint_mut(joint)?.set_motor(value, fp!(9)),
            10 => world.remove_joint(joint),
            11 => world.add_body(Body::fixed().at(xy(100, 0) * value + xy(30, 0.3)).shape(cube(0.5))).map(drop),
            _ => world.set_gravity(xy(0, -9) - xy(0, 1) * value),
        }
    }

    /// An input is a seed: it steers a character, and may make an edit.
    fn tick(&mut self, number: u64, inputs: [u64; PLAYERS]) -> Observed {
        let mut movements = Vec::new();
        for (input, character) in inputs.into_iter().zip(self.characters) {
            let mut rng = Rng::new(input);
            self.chaos.reseed(input);
            match rng.next_u64() % 4 {
                0 => self.chaos.edit(&mut self.world).ok(),
                1 => self.tweak(&mut rng).ok(),
                _ => None,
            };
            let velocity = xy(pick(&mut rng, &[-6, 6, 6, 6]).unwrap(), -3);
            movements.push(self.world.move_character(character, &Mover::default(), velocity).ok());
        }
        let mut hook_calls = Vec::new();
        let stats = if inputs[0] % 8 < self.hooked_eighths {
            self.world.step_with(|contact| {
                hook_calls.push((contact.shapes(), contact.normal(), contact.world().hash()));
                if inputs[0].is_multiple_of(3) {
                    contact.disable();
                }
            })
        } else {
            self.world.step()
        };
        self.ring.save(number + 1, self.world.arena());
        Observed { movements, hook_calls, stats, events: self.world.events().collect() }
    }
}

#[test]
fn corrections_give_the_states_and_events_of_a_full_run() {
    let (mut needed, mut reused) = (0, 0);
    for seed in seeds() {
        let mut matches = [0, DEPTH as u32 + 1].map(|ticks| Match::start(seed, ticks));
        let (mut rng, mut inputs) = (Rng::new(!seed), Vec::<[u64; PLAYERS]>::new());
        for now in 0..12_u64 {
            inputs.push([(); PLAYERS].map(|()| rng.next_u64()));
            let past = now.saturating_sub(rng.next_u64() % DEPTH);
            inputs[past as usize][rng.next_u64() as usize % PLAYERS] = rng.next_u64();
            matches.iter_mut().for_each(|it| it.ring.restore(past, it.world.arena_mut()).unwrap());
            for tick in past..=now {
                let [full, changed] = matches.each_mut().map(|it| it.tick(tick, inputs[tick as usize]));
                let [first, second] = matches.each_ref().map(|it| it.world.arena());
                let differences = || first.view().diff(second, 8).iter().map(|it| format!("\n{it}")).collect::<String>();
                assert!(first.state_bytes() == second.state_bytes(), "seed {seed}, tick {tick} of {now}: {}", differences());
                assert_eq!(changed, full, "seed {seed}, tick {tick} of {now}");
            }
        }
        let stats = matches[1].world.arena().reuse_stats();
        (needed, reused) = (needed + stats.needed, reused + stats.reused);
    }
    // Else the two would agree for no good reason.
    assert!(4 * reused > needed, "{reused} of {needed}");
}

#[test]
fn a_correction_costs_only_the_island_that_it_reaches() {
    let mut world = World::default();
    add_fixed(&mut world, floor());
    let crates: Vec<_> = (0..40).map(|it| add(&mut world, cube(0.5), xy(it / 4 * 5, f64::from(it % 4) + 0.5))).collect();
    world.arena_mut().set_reuse_ticks(8);
    let before = world.snapshot();
    run(&mut world, 8);
    world.restore(&before).unwrap();
    world.body_mut(crates[0]).unwrap().set_velocity(xy(0.1, 0)).unwrap();
    run(&mut world, 8);
    let stats = world.arena().reuse_stats();
    assert_eq!((stats.needed, stats.reused), (8 * 40, 8 * 36));
}

#[test]
fn each_world_of_an_arena_keeps_its_own_results() {
    let mut arena = fp_arena::Arena::new();
    arena.set_reuse_ticks(4);
    let worlds = [("a.", 1), ("b.", 2)].map(|(prefix, count)| {
        let physics = Physics::install_prefixed(&mut arena, prefix, Settings::default()).unwrap();
        for place in 0..count {
            physics.world(&mut arena).add_body(Body::dynamic().at(xy(3 * place, count)).shape(cube(0.5))).unwrap();
        }
        physics
    });
    let before = arena.snapshot();
    for expected in [0, 4 * 3] {
        arena.restore(&before).unwrap();
        worlds.iter().cycle().take(8).for_each(|it| _ = it.world(&mut arena).step());
        assert_eq!([arena.reuse_stats().needed, arena.reuse_stats().reused], [expected; 2]);
    }
}
