//! Each sample game's whole rollback tick (a restore, then eight ticks and saves), against the same
//! with its physics alone. The figures are means over moments spread through a match of bots,
//! in the thread's CPU time.

use benches::clock::thread_seconds;
use fp_arena::{Arena, Snapshot, State};
use fp_math::{Fp, Rng};
use fp_physics_core::{BodyId, BodyKind, Components, Mover, Physics, Space};
use fp_rollback::{Setup, testing};
use fp_samples::{Dodgeball, Fighter, Sample, Shove};

const DEPTH: usize = 8;
const ROUNDS: u32 = 200;
const MOMENTS: usize = 30;
const TICKS_BETWEEN_MOMENTS: usize = 40;

/// One tick of the match.
struct Turn<I, V> {
    before: Snapshot,
    inputs: Vec<I>,
    /// The velocity that takes each character to where the game moved it.
    moves: Vec<(BodyId, V)>,
}

fn record<G: Sample, const D: usize, S: Space<D>>(
    (game, setup): (&G, &Setup<G::Config>),
    physics: Physics<D, S>,
    arena: &mut Arena,
) -> Vec<Turn<G::Input, S::Vector>> {
    let (mut rng, mut inputs) = (Rng::new(1), vec![State::initial(); setup.players]);
    let turn = |tick| {
        let before = arena.snapshot();
        for (seat, input) in inputs.iter_mut().enumerate() {
            *input = testing::bot(game, arena.view(), seat, tick, *input, &mut rng);
        }
        testing::tick(game, arena, setup, tick, &inputs);

        let (old, new) = (physics.world(&before), physics.world(&*arena));
        let is_still = |velocity: S::Vector| velocity.to_components() == [Fp::ZERO; D];
        let characters =
            new.bodies().filter(|it| it.kind() == BodyKind::Kinematic && is_still(it.velocity()));
        let moves = characters.filter_map(|body| {
            let [from, to] =
                [old.body(body.id()).ok()?, body].map(|it| it.position().to_components());
            // A little downward, as gravity would have it. A respawn is no move.
            let pull = |axis| if axis == 1 { Fp::HALF } else { Fp::ZERO };
            let velocity = std::array::from_fn(|axis| (to[axis] - from[axis]) * 60 - pull(axis));
            let is_move = velocity.iter().all(|it: &Fp| it.abs() < Fp::from_int(100));
            is_move.then(|| (body.id(), S::Vector::from_components(velocity)))
        });
        let moves = moves.collect();
        Turn { before, inputs: inputs.clone(), moves }
    };
    (0..(MOMENTS * TICKS_BETWEEN_MOMENTS) as u32).map(turn).collect()
}

/// A rollback tick at each moment, with `advance` for the tick of a number.
fn rolling_back<I, V>(
    arena: &Arena,
    turns: &[Turn<I, V>],
    advance: impl Fn(&mut Arena, usize),
) -> impl FnMut() {
    let (mut arena, mut ring) = (arena.clone(), vec![arena.snapshot(); DEPTH]);
    move || {
        for first in (0..turns.len()).step_by(TICKS_BETWEEN_MOMENTS) {
            arena.restore(&turns[first].before).expect("it has the same layout");
            for (tick, snapshot) in (first..).zip(&mut ring) {
                advance(&mut arena, tick);
                arena.save(snapshot);
            }
        }
    }
}

fn compare<G: Sample, const D: usize, S: Space<D>>(physics: fn(&G) -> Physics<D, S>) {
    let (setup, mut arena) = (Setup::new(G::PLAYERS, State::initial()), Arena::new());
    let game = G::start(&mut arena, &setup).expect("a sample starts with its defaults");
    let (physics, mover) = (physics(&game), Mover::default());
    let turns = &record((&game, &setup), physics, &mut arena);

    let mut whole = rolling_back(&arena, turns, |arena, tick| {
        testing::tick(&game, arena, &setup, tick as u32, &turns[tick].inputs);
    });
    let mut with_characters = rolling_back(&arena, turns, |arena, tick| {
        let mut world = physics.world(arena);
        world.step();
        for &(body, velocity) in &turns[tick].moves {
            // A character that the game would have added is not there.
            let _ = world.move_character(body, &mover, velocity);
        }
    });
    let mut step_only = rolling_back(&arena, turns, |arena, _| {
        physics.world(arena).step();
    });

    // They take turns, so that a change in the machine's speed cannot favour one of them.
    let mut best = [f64::MAX; 3];
    for _ in 0..ROUNDS {
        let contenders: [&mut dyn FnMut(); 3] = [&mut whole, &mut with_characters, &mut step_only];
        for (run, best) in contenders.into_iter().zip(&mut best) {
            *best = thread_seconds(run).min(*best);
        }
    }
    let [whole, physics, step] = best.map(|seconds| seconds * 1e6 / MOMENTS as f64);
    let (name, ratio, bytes) = (G::NAME, whole / physics, arena.state_bytes().len());
    println!("| `{name}` | {bytes} | {whole:.1} | {physics:.1} | {ratio:.2} | {step:.1} |");
}

fn main() {
    println!("| Game | State, bytes | Whole, µs | Step and mover, µs | Ratio | Step alone, µs |");
    println!("|---|---|---|---|---|---|");
    compare(Shove::physics);
    compare(Fighter::physics);
    compare(Dodgeball::physics);
}
