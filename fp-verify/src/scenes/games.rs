//! A sample game, played by its bots.

use crate::run::{Fallible, Step};
use fp_arena::{Arena, State};
use fp_math::Rng;
use fp_physics_core::Simd;
use fp_rollback::{Setup, testing};
use fp_samples::Sample;

pub(super) fn start<G: Sample>(arena: &mut Arena, simd: Simd) -> Fallible<Step> {
    let setup = Setup::new(G::PLAYERS, G::with_bodies(40).unwrap_or_else(State::initial));
    arena.set_cpu(simd.into());
    let game = G::start(arena, &setup)?;
    let held = arena.add_list::<G::Input>("bot_inputs")?;
    held.resize(arena, G::PLAYERS, State::initial())?;
    Ok(Box::new(move |arena, tick| {
        let (mut rng, mut inputs) = (Rng::new(tick.into()), arena[held].to_vec());
        for (seat, input) in inputs.iter_mut().enumerate() {
            *input = testing::bot(&game, arena.view(), seat, tick, *input, &mut rng);
        }
        arena[held].copy_from_slice(&inputs);
        testing::tick(&game, arena, &setup, tick, &inputs);
        Ok(())
    }))
}
