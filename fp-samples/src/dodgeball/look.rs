//! What a renderer reads.

use super::{Dodgeball, Play, court};
use fp_arena::View;
use fp_math::{Aabb3, Fp, Vec3};

/// An athlete on the court.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figure {
    /// 0 to 5. Its team is the remainder by 2.
    pub number: usize,
    /// Of its feet.
    pub position: Vec3,
    /// Whether it has the ball.
    pub is_holding: bool,
    /// Whether a throw that touched it now would be caught.
    pub is_catching: bool,
    /// Whether it is knocked out for certain.
    pub is_out: bool,
}

impl Dodgeball {
    /// An athlete's height, in metres.
    pub const HEIGHT: Fp = court::HEIGHT;
    /// An athlete's radius.
    pub const RADIUS: Fp = court::RADIUS;
    /// The ball's radius.
    pub const BALL_RADIUS: Fp = court::BALL_RADIUS;

    /// The athletes of the predicted state. Knock-outs come from the confirmed one, so that none
    /// is shown and then taken back.
    pub fn figures(
        &self,
        predicted: View<'_>,
        confirmed: View<'_>,
    ) -> impl Iterator<Item = Figure> {
        let (world, ball) = (self.physics.world(predicted), predicted[self.ball]);
        predicted.get(self.athletes).iter().filter_map(move |(id, athlete)| {
            Some(Figure {
                number: athlete.number.into(),
                position: world.body(athlete.body).ok()?.position(),
                is_holding: ball.play == Play::Held && ball.owner == id,
                is_catching: athlete.is_catching(),
                is_out: confirmed.get(self.athletes).get(id).is_some_and(|it| it.is_out()),
            })
        })
    }

    /// Where the ball is, and whether it can knock somebody out.
    pub fn ball(&self, view: View<'_>) -> (Vec3, bool) {
        let (world, ball) = (self.physics.world(view), view[self.ball]);
        (world.body(ball.body).map_or(self.serve, |it| it.position()), ball.play == Play::Thrown)
    }

    /// The boxes of the level.
    pub fn boxes(&self, view: View<'_>) -> Vec<Aabb3> {
        let world = self.physics.world(view);
        let shapes = world.shapes().filter(|shape| shape.filter().layers() & court::LEVEL != 0);
        shapes.map(|shape| shape.bounds()).collect()
    }

    /// The rounds that each team has won.
    pub fn score(&self, view: View<'_>) -> [u8; 2] {
        view[self.score]
    }
}
