//! Moving the athletes. Each is a physics character with a crowd agent that follows it.

use super::{ATHLETES, Dodgeball, Input, Intent, court::SPEED, level};
use crate::Fallible;
use fp_arena::Arena;
use fp_math::{Fp, Vec2, Vec3};
use fp_physics3d::Mover;
use fp_rollback::{SeatStatus, Tick};

/// How often an athlete with no player picks a new goal.
const THINK_TICKS: u32 = 12;

impl Dodgeball {
    /// Each athlete's intent, by number: from its player if it has one, and else from the crowd.
    pub(super) fn decide(
        &self,
        arena: &mut Arena,
        tick: &Tick<'_, Self>,
    ) -> Fallible<[Intent; ATHLETES]> {
        self.navigation.step(arena)?;
        let mut intents = [Intent::default(); ATHLETES];
        self.athletes.try_for_each(arena, |arena, id, athlete| -> Fallible {
            let seat = usize::from(athlete.number) % ATHLETES;
            let has_player = seat < tick.players() && tick.status(seat) == SeatStatus::Playing;
            if athlete.is_out() || has_player {
                self.navigation.stop(arena, athlete.agent)?;
                let Input { x, z, act } =
                    if athlete.is_out() { Input::default() } else { tick.input(seat) };
                let heading = Vec2::new(Fp::from(x), Fp::from(z)).normalize_or_zero();
                let is_pressed = !std::mem::replace(&mut athlete.was_acting, act) && act;
                intents[seat] = Intent { velocity: level(heading * SPEED), act: is_pressed };
                return Ok(());
            }
            // They take turns, so that no one tick pays for every path.
            if tick.number() % THINK_TICKS == seat as u32 * 2 {
                let mut dice = arena[self.rng].fork();
                let plan =
                    self.plan(arena.view(), id, &mut dice).ok_or("an athlete has no body")?;
                self.navigation.set_goal(arena, athlete.agent, plan.goal)?;
                intents[seat].act = plan.act;
            }
            intents[seat].velocity = self.navigation.agent(arena, athlete.agent)?.velocity;
            Ok(())
        })?;
        Ok(intents)
    }

    pub(super) fn move_athletes(
        &self,
        arena: &mut Arena,
        intents: &[Intent; ATHLETES],
    ) -> Fallible {
        let mover = Mover::default();
        self.athletes.try_for_each(arena, |arena, id, athlete| {
            if athlete.leaving.tick() {
                self.athletes.despawn(arena, id);
                return Ok(());
            }
            let velocity = intents[usize::from(athlete.number) % ATHLETES].velocity;
            let mut world = self.physics.world_mut(arena);
            // Nobody jumps, so a steady pull does for gravity.
            world.move_character(athlete.body, &mover, velocity + Vec3::NEG_Y)?;
            let position = world.body(athlete.body)?.position();
            Ok(self.navigation.follow_body(arena, athlete.agent, position)?)
        })
    }
}
