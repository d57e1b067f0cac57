//! Plays a match as its first player sees it: the others' inputs come late, and are guessed until then.

use crate::{clock::thread_seconds, engines::Engine};
use fp_math::{Fp, Rng, Vec3};

/// How late the others' inputs are: 250 ms.
pub const LATE_TICKS: usize = 15;
/// The snapshots that a match keeps.
pub const RING: usize = LATE_TICKS + 2;
/// A player keeps a heading for so many ticks on average.
const HELD_TICKS: i32 = 30;

/// The seconds that a match took.
#[derive(Clone, Debug, Default)]
pub struct Times {
    /// Of each frame: any rollback, and one new tick.
    pub frames: Vec<f64>,
    /// Of each tick that was simulated again, with its inputs and its save.
    pub repeats: Vec<f64>,
}

/// By tick and then player, a heading in x and y. Each changes at random, whatever the engine makes of it.
fn inputs(players: usize, ticks: usize) -> Vec<Vec<Vec3>> {
    let (mut rng, mut headings) = (Rng::new(1), vec![Vec3::X; players]);
    let mut row = |_| {
        for heading in &mut headings {
            if rng.chance(Fp::ONE / HELD_TICKS) {
                let (sine, cosine) = (Fp::TAU * rng.range(0..8_u32) as i32 / 8).sin_cos();
                *heading = Vec3::new(cosine, sine, Fp::ZERO);
            }
        }
        headings.clone()
    };
    (0..ticks).map(&mut row).collect()
}

/// Plays so many frames. A guess is the last input that has come in.
pub fn play<E: Engine>(engine: &mut E, players: usize, frames: usize) -> Times {
    let (inputs, mut times) = (inputs(players, frames), Times::default());
    let mut ring: [E::Snapshot; RING] = std::array::from_fn(|_| Default::default());
    engine.save(&mut ring[0]);
    for now in 0..frames {
        let known = now.saturating_sub(LATE_TICKS);
        let is_wrong = known > 0 && inputs[known][1..] != inputs[known - 1][1..];
        let mut frame = 0.0;
        if is_wrong {
            frame += thread_seconds(|| engine.restore(&ring[known % RING]));
        }
        for tick in if is_wrong { known } else { now }..=now {
            let seconds = thread_seconds(|| {
                engine.steer(0, inputs[tick][0]);
                (1..players).for_each(|player| engine.steer(player, inputs[known][player]));
                engine.step();
                engine.save(&mut ring[(tick + 1) % RING]);
            });
            frame += seconds;
            times.repeats.extend((tick < now).then_some(seconds));
        }
        times.frames.push(frame);
    }
    times
}
