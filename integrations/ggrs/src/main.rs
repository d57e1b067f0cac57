//! A physics world under ggrs, for a game that has its netcode already. A snapshot is ggrs's state,
//! and the world's hash is its checksum.
//!
//! This runs ggrs's sync test, which rolls back on every frame. A `P2PSession` makes the same requests.

use fp_arena::Snapshot;
use fp_math::{Fp, Vec2, fp, vec2};
use fp_physics2d::{Body, BodyId, Shape, World};
use ggrs::{GgrsRequest, PredictRepeatLast, SessionBuilder};

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

const FRAMES: u32 = 120;

struct Config;

impl ggrs::Config for Config {
    /// A push along x.
    type Input = i8;
    type InputPredictor = PredictRepeatLast;
    type State = Snapshot;
    type Address = std::net::SocketAddr;
}

/// Each player rolls a ball at a stack of boxes.
struct Game {
    world: World,
    balls: [BodyId; 2],
}

impl Game {
    /// For a `P2PSession`, which predicts 8 frames, give 9: a rollback then computes only what the
    /// correction reaches. For a sync test give 0, so that it computes everything again.
    fn new(reuse_ticks: u32) -> Fallible<Self> {
        let mut world = World::default();
        world.arena_mut().set_reuse_ticks(reuse_ticks);
        world.add_body(Body::fixed().at(vec2!(0, -1)).shape(Shape::cuboid(vec2!(50, 1))))?;
        for level in 0..4 {
            let place = Vec2::Y * (Fp::from_int(level) + Fp::HALF);
            world.add_body(Body::dynamic().at(place).shape(Shape::cuboid(vec2!(0.5, 0.5))))?;
        }
        let ball = |place| Body::dynamic().at(place).shape(Shape::ball(fp!(0.5)));
        let balls = [world.add_body(ball(vec2!(-2, 0.5)))?, world.add_body(ball(vec2!(4, 0.5)))?];
        Ok(Self { world, balls })
    }

    fn advance(&mut self, inputs: impl Iterator<Item = i8>) -> Fallible {
        for (&ball, push) in self.balls.iter().zip(inputs) {
            self.world.body_mut(ball)?.apply_force(Vec2::X * Fp::from(push))?;
        }
        self.world.step();
        Ok(())
    }

    /// All that ggrs needs of a game.
    fn handle(&mut self, request: GgrsRequest<Config>) -> Fallible {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                // Saving over the cell's old snapshot copies only what has changed since.
                let old = cell.data().map(|mut old| std::mem::take(old.as_mut_dangerous()));
                let mut snapshot = old.unwrap_or_default();
                self.world.save(&mut snapshot);
                cell.save(frame, Some(snapshot), Some(self.world.hash().into()));
            }
            // `data` borrows the snapshot, where `load` would clone it.
            GgrsRequest::LoadGameState { cell, .. } => {
                self.world.restore(&*cell.data().ok_or("the frame was not saved")?)?;
            }
            GgrsRequest::AdvanceFrame { inputs } => self.advance(inputs.iter().map(|it| it.0))?,
        }
        Ok(())
    }
}

fn inputs(frame: u32) -> [i8; 2] {
    if frame % 40 < 30 { [12, -9] } else { [-4, 0] }
}

/// Plays a match, and gives its last hash.
fn play(
    mut game: Game,
    mut handle: impl FnMut(&mut Game, GgrsRequest<Config>) -> Fallible,
) -> Fallible<u64> {
    let mut session =
        SessionBuilder::<Config>::new().with_check_distance(4).start_synctest_session()?;
    for frame in 0..FRAMES {
        for (player, input) in inputs(frame).into_iter().enumerate() {
            session.add_local_input(player, input)?;
        }
        session.advance_frame()?.into_iter().try_for_each(|request| handle(&mut game, request))?;
    }
    Ok(game.world.hash())
}

fn main() -> Fallible {
    println!("{:016x} after {FRAMES} frames, each rolled back", play(Game::new(0)?, Game::handle)?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rolling_back_under_ggrs_gives_the_hash_of_a_straight_run() {
        let mut straight = Game::new(0).unwrap();
        (0..FRAMES).try_for_each(|frame| straight.advance(inputs(frame).into_iter())).unwrap();
        for reuse_ticks in [0, 9] {
            let hash = play(Game::new(reuse_ticks).unwrap(), Game::handle).unwrap();
            assert_eq!(hash, straight.world.hash());
        }
    }

    #[test]
    fn the_checksum_shows_a_game_that_does_not_restore() {
        let forgetful = |game: &mut Game, request| match request {
            GgrsRequest::LoadGameState { .. } => Ok(()),
            request => game.handle(request),
        };
        let error = play(Game::new(0).unwrap(), forgetful).unwrap_err();
        assert!(
            matches!(error.downcast_ref(), Some(ggrs::GgrsError::MismatchedChecksum { .. })),
            "{error}"
        );
    }
}
