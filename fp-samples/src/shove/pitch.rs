//! Building the pitch and what stands on it.

use super::{Config, Look, Piece, Player, Shove, forward};
use fp_arena::Arena;
use fp_math::{Fp, Rng, Vec2, fp, vec2};
use fp_physics2d::{Body, BodyId, Error, Settings, Shape};
use fp_rollback::{Setup, StartError};

/// How far each goal reaches into the pitch.
const GOAL_DEPTH: Fp = fp!(1);
/// The distance between crates at the start.
const SPACING: Fp = fp!(1.1);

impl Look {
    pub(super) fn half_size(self) -> Fp {
        match self {
            Self::Player(_) => fp!(0.6),
            Self::Ball => fp!(0.5),
            Self::Crate => fp!(0.4),
        }
    }

    /// Damping stands in for friction with the floor.
    fn body(self) -> Body {
        let (disc, body) = (Shape::ball(self.half_size()), Body::dynamic().angular_damping(fp!(2)));
        match self {
            Self::Player(_) => body.shape(disc.density(fp!(20))).linear_damping(fp!(3)),
            Self::Ball => body.shape(disc.restitution(fp!(0.7))).linear_damping(fp!(0.4)),
            Self::Crate => {
                body.shape(Shape::cuboid(Vec2::splat(self.half_size()))).linear_damping(fp!(1))
            }
        }
    }
}

impl Shove {
    pub(super) fn build(arena: &mut Arena, setup: &Setup<Config>) -> Result<Self, StartError> {
        let (crates, limit) = (setup.config.crates, Config::MAX_CRATES);
        if crates > limit {
            return Err(format!("{crates} crates pass the limit of {limit}").into());
        }
        // The pieces start as a square in the middle, with a team lined up on either side.
        let side = crates.isqrt() as i32 + 1;
        let (half_square, per_team) = (SPACING * side / 2, setup.players.div_ceil(2) as i32);
        let half_size = Vec2::new(
            half_square + fp!(5),
            (half_square + fp!(1)).max(fp!(0.8) * per_team).max(fp!(4)),
        );

        let settings = Settings::default().gravity(Vec2::ZERO).tick_rate(setup.tick_rate);
        let game = Self {
            score: arena.add_value("score", [0; 2])?,
            rng: arena.add_value("rng", Rng::new(setup.seed))?,
            players: arena.add_list("players")?,
            pieces: arena.add_pool("pieces")?,
            physics: fp_physics2d::Physics::install(arena, settings)?,
            half_size,
        };
        game.pieces.on_despawn(arena, move |arena, _, piece| {
            let _ = game.physics.world_mut(arena).remove_body(piece.body);
        });
        game.physics.world_mut(arena).add_body(game.walls_and_goals())?;

        let grid = |index: i32, count: i32| Fp::from_int(2 * index + 1 - count) / 2;
        for seat in 0..setup.players {
            let place = Vec2::Y * grid(seat as i32 / 2, per_team) * fp!(1.5)
                - forward(seat) * (half_square + fp!(2));
            let body = game.add_body(arena, Look::Player(seat).body().at(place))?;
            game.players.push(arena, Player { body, ..Default::default() })?;
        }
        for index in 0..=crates as i32 {
            let place = Vec2::new(grid(index % side, side), grid(index / side, side)) * SPACING;
            game.add_piece(arena, index == crates as i32 / 2, place)?;
        }
        Ok(game)
    }

    /// A goal's user data is the team that scores in it.
    fn walls_and_goals(&self) -> Body {
        let Vec2 { x, y } = self.half_size;
        let wall = |half: Vec2, at: Vec2| Shape::cuboid(half + vec2!(1, 1)).at(at);
        Body::fixed().shapes((0..2).flat_map(|team| {
            let (end, flank) = (forward(team), forward(team).perp());
            let goal = Shape::cuboid(Vec2::new(GOAL_DEPTH / 2, y)).at(end * (x - GOAL_DEPTH / 2));
            [
                wall(Vec2::Y * y, end * (x + Fp::ONE)),
                wall(Vec2::X * x, flank * (y + Fp::ONE)),
                goal.sensor(true).user_data(team as u64),
            ]
        }))
    }

    fn add_body(&self, arena: &mut Arena, body: Body) -> Result<BodyId, Error> {
        self.physics.world_mut(arena).add_body(body)
    }

    pub(super) fn add_piece(
        &self,
        arena: &mut Arena,
        is_ball: bool,
        place: Vec2,
    ) -> Result<(), Error> {
        let mut piece = Piece { is_ball, ..Default::default() };
        let (id, angle) =
            (arena.get(self.pieces).next_id(), arena[self.rng].range(fp!(-0.3)..fp!(0.3)));
        piece.body = self
            .add_body(arena, piece.look().body().at(place).angle(angle).user_data(id.to_bits()))?;
        self.pieces.insert(arena, piece)?;
        Ok(())
    }
}
