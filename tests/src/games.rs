//! The states of whole games, with their crowds and animators.

use crate::Reader;
use fp_arena::{Arena, State};
use fp_math::Rng;
use fp_rollback::{Setup, testing};
use fp_samples::{Sample, Visitor};
use std::sync::LazyLock;

/// Lets bots play so many ticks.
type Play = Box<dyn Fn(&mut Arena, u32) + Send + Sync>;

/// A sample in mid-match, and a way to play on.
struct Running {
    arena: Arena,
    play: Play,
}

struct Start;

impl Visitor for Start {
    type Output = Running;

    fn visit<G: Sample>(self) -> Running {
        let setup = Setup::new(G::PLAYERS, G::with_bodies(2).unwrap_or_else(State::initial));
        let mut arena = Arena::new();
        let game = G::start(&mut arena, &setup).unwrap();
        let play = move |arena: &mut Arena, ticks| {
            let (mut rng, mut inputs) = (Rng::new(1), vec![G::Input::initial(); G::PLAYERS]);
            for tick in 0..ticks {
                for (seat, input) in inputs.iter_mut().enumerate() {
                    *input = testing::bot(&game, arena.view(), seat, tick, *input, &mut rng);
                }
                testing::tick(&game, arena, &setup, tick, &inputs);
            }
        };
        play(&mut arena, 90);
        arena.shrink_to_fit();
        Running { arena, play: Box::new(play) }
    }
}

static GAMES: LazyLock<Vec<Running>> = LazyLock::new(|| {
    fp_samples::NAMES.iter().filter_map(|name| fp_samples::visit(name, Start)).collect()
});

/// What an authority sends a late joiner. It is then played on.
pub(crate) const GAME_STATE: Reader = Reader {
    name: "game_state",
    seeds: || GAMES.iter().map(|game| game.arena.state_bytes().into()).collect(),
    read: |bytes| {
        GAMES.iter().find_map(|game| {
            let mut arena = game.arena.clone();
            arena.restore_bytes(bytes).ok().map(|()| (game.play)(&mut arena, 3))
        })
    },
};
