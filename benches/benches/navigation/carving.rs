//! Moving one obstacle among many.

use crate::{Fallible, crowds::Field, milliseconds, rounds};
use benches::best_in_turns;
use fp_arena::Arena;
use fp_math::{Fp, Vec2, vec2};
use fp_nav::{CrowdSettings, Navigation, Obstacle};

const MOVES: u32 = 100;

pub(crate) fn run() -> Fallible {
    let field = Field::new(10_000)?;
    println!("\n| Obstacles on 316 × 316 m | ms to move one | State, bytes |\n|---|---|---|");
    for count in [1, 10, 100, 1000] {
        let mut arena = Arena::new();
        let nav =
            Navigation::install(&mut arena, "nav", field.mesh.clone(), CrowdSettings::new(60))?;
        let boxes =
            field.trips[..count].iter().map(|trip| Obstacle::rectangle(trip[0], vec2!(1, 0.5)));
        let ids =
            boxes.map(|it| nav.add_obstacle(&mut arena, it)).collect::<Result<Vec<_>, _>>()?;
        let mut moves = || {
            for (step, (&id, trip)) in (0..MOVES).zip(ids.iter().zip(&field.trips).cycle()) {
                let place = trip[0] + Vec2::X * Fp::from_ratio(step.into(), 100);
                let obstacle = Obstacle::rectangle(place, vec2!(1, 0.5));
                nav.set_obstacle(&mut arena, id, obstacle.angle(Fp::ONE)).expect("it exists");
                nav.set_obstacle(&mut arena, id, obstacle).expect("it exists");
            }
        };
        let time = milliseconds(best_in_turns(rounds(), &mut [&mut moves])[0] / (2 * MOVES));
        println!("| {count} | {time:.3} | {} |", arena.state_bytes().len());
    }
    Ok(())
}
