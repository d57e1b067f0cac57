//! Building the stage and the fighters.

use super::{Config, Fighter, Player, TICK_RATE, tuning::Numbers};
use crate::Fallible;
use fp_anim::{Animators, Machine};
use fp_arena::{Arena, Table};
use fp_math::{Fp, Vec2, fp, vec2};
use fp_physics2d::{Body, Filter, Physics, Pose, Settings, Shape};
use fp_rollback::Setup;

/// Collision layers. Fighters and shots collide with the stage alone, and find each other by queries.
pub(super) const STAGE: u32 = 1;
pub(super) const FIGHTERS: u32 = 2;
const SHOTS: u32 = 4;

/// Half the size of the solid ground, whose top is at y = 0.
pub(super) const GROUND: Vec2 = vec2!(9, 1);
/// Half the size of a one-way platform.
const LEDGE: Vec2 = vec2!(1.75, 0.1);
const LIFT_HEIGHT: Fp = fp!(5);
const LIFT_PERIOD_TICKS: u32 = 480;

/// A fighter is a capsule around its position.
pub(super) const HALF_HEIGHT: Fp = fp!(0.35);
pub(super) const RADIUS: Fp = fp!(0.4);
pub(super) const SHOT_RADIUS: Fp = fp!(0.2);

pub(super) fn spawn_point(seat: u8) -> Vec2 {
    [vec2!(-6, 1), vec2!(6, 1), vec2!(-2, 1), vec2!(2, 1)][usize::from(seat) % 4]
}

pub(super) fn shot_body() -> Body {
    let ball = Shape::ball(SHOT_RADIUS).restitution(fp!(0.9)).friction(Fp::ZERO);
    Body::dynamic().shape(ball.filter(Filter::new(SHOTS, STAGE))).gravity_scale(fp!(2))
}

impl Fighter {
    pub(super) fn build(arena: &mut Arena, setup: &Setup<Config>) -> Fallible<Self> {
        if setup.players > 4 || setup.config.stocks == 0 || setup.tick_rate != TICK_RATE as u32 {
            return Err(
                "fighter takes up to 4 players, 1 stock or more, and 60 ticks a second".into()
            );
        }
        let moves = arena.add_asset("moves", Machine::from_json(include_str!("moves.json"))?)?;
        let numbers = Table::<Numbers>::from_json(include_str!("tuning.json"))?;

        let physics = Physics::install(arena, Settings::default())?;
        let on_stage = Filter::new(STAGE, u32::MAX);
        let ledge = Shape::cuboid(LEDGE).one_way(Vec2::Y).filter(on_stage);
        let mut world = physics.world_mut(arena);
        world.add_body(Body::fixed().shapes([
            Shape::cuboid(GROUND).at(Vec2::NEG_Y * GROUND.y).filter(on_stage),
            ledge.clone().at(vec2!(-5, 2.4)),
            ledge.clone().at(vec2!(5, 2.4)),
        ]))?;
        let game = Self {
            physics,
            lift: world.add_body(Body::kinematic().at(Vec2::Y * LIFT_HEIGHT).shape(ledge))?,
            animators: Animators::install(arena, setup.tick_rate)?,
            numbers: arena.add_asset("numbers", numbers)?,
            players: arena.add_pool("players")?,
            shots: arena.add_pool("shots")?,
        };
        game.players.on_despawn(arena, move |arena, _, player| {
            let _ = physics.world_mut(arena).remove_body(player.body);
            let _ = game.animators.remove(arena, player.animator);
        });
        game.shots.on_despawn(arena, move |arena, _, shot| {
            let _ = physics.world_mut(arena).remove_body(shot.body);
        });

        for seat in 0..setup.players as u8 {
            let shape = Shape::capsule(HALF_HEIGHT, RADIUS)
                .filter(Filter::new(FIGHTERS, STAGE))
                .user_data(arena.get(game.players).next_id().to_bits());
            let body = Body::kinematic().at(spawn_point(seat)).shape(shape);
            let player = Player {
                body: physics.world_mut(arena).add_body(body)?,
                animator: game.animators.add(arena, moves)?,
                seat,
                stocks: setup.config.stocks,
                faces_left: spawn_point(seat).x.is_positive(),
                ..Default::default()
            };
            game.players.insert(arena, player)?;
        }
        Ok(game)
    }

    /// Its place follows from the tick's number, so it needs no state of its own.
    pub(super) fn move_lift(&self, arena: &mut Arena, tick: u32) -> Fallible {
        let lap = Fp::from_ratio((tick % LIFT_PERIOD_TICKS).into(), LIFT_PERIOD_TICKS.into());
        let place = Vec2::new((lap * Fp::TAU).sin() * 3, LIFT_HEIGHT);
        Ok(self.physics.world_mut(arena).body_mut(self.lift)?.move_to(Pose::at(place))?)
    }
}
