//! What happens on each tick, before and after the physics.

use super::{Event, Input, Shove};
use fp_arena::{Arena, Id, Timer};
use fp_math::{Fp, Vec2, fp};
use fp_physics2d::Error;
use fp_rollback::{SeatStatus, Tick};

/// In metres a second squared. Against the damping it gives a top speed of 8 m/s.
const ACCELERATION: Fp = fp!(24);
/// In metres a second.
const DASH_SPEED: Fp = fp!(9);

impl Shove {
    pub(super) fn steer(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) -> Result<(), Error> {
        let tick_rate = tick.setup().tick_rate;
        self.players.try_for_each(arena, |arena, seat, player| {
            player.input = if seat < tick.players() && tick.status(seat) == SeatStatus::Playing {
                tick.input(seat)
            } else {
                // A bot stands in. It is part of the simulation, so its dice are in the arena.
                let mut dice = arena[self.rng].fork();
                self.choose(arena.view(), seat, player.input, &mut dice).unwrap_or_default()
            };
            let Input { x, y, dash } = player.input;
            let heading = Vec2::new(Fp::from(x), Fp::from(y)).normalize_or_zero();
            let mut gain = ACCELERATION / tick_rate as i32;
            player.dash_cooldown.tick();
            if dash && heading != Vec2::ZERO && !player.dash_cooldown.is_running() {
                gain += DASH_SPEED;
                player.dash_cooldown = Timer::after(tick_rate);
                player.dashes = player.dashes.wrapping_add(1);
                // Who and which, not when: a rollback that moves the dash does not repeat its sound.
                tick.emit_predicted(
                    (seat as u64) << 32 | u64::from(player.dashes),
                    Event::Dashed(seat),
                );
            }
            let mut world = self.physics.world_mut(arena);
            let mut body = world.body_mut(player.body)?;
            body.apply_impulse(heading * gain * body.as_ref().mass().kg());
            Ok(())
        })
    }

    /// Scores each piece that has entered a goal, and puts a new one on the halfway line.
    pub(super) fn count_goals(
        &self,
        arena: &mut Arena,
        tick: &mut Tick<'_, Self>,
    ) -> Result<(), Error> {
        for index in 0..self.physics.world(arena.view()).event_count() {
            let world = self.physics.world(arena.view());
            let Some(fp_physics2d::Event::SensorEnter {
                shapes: [goal, _], bodies: [_, body], ..
            }) = world.event(index)
            else {
                continue;
            };
            let team = usize::from(world.shape(goal)?.user_data() != 0);
            let id = world
                .body(body)
                .ok()
                .and_then(|body| Id::from_bits(body.user_data()))
                .unwrap_or_default();
            let Some(&piece) = arena.get(self.pieces).get(id) else { continue };

            let points = if piece.is_ball { 5 } else { 1 };
            let score = &mut arena[self.score][team];
            *score = score.saturating_add(points);
            tick.emit_confirmed(Event::Scored { team, points });

            self.pieces.despawn(arena, id);
            let reach = self.half_size.y - Fp::ONE;
            let place = Vec2::Y * arena[self.rng].range(-reach..reach);
            self.add_piece(arena, piece.is_ball, place)?;
        }
        Ok(())
    }
}
