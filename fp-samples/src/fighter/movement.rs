//! From a player's input to its animator, and from the animator to its body.

use super::{Fighter, Input, Player, Shot, TICK_RATE, stage, tuning::Numbers};
use crate::Fallible;
use fp_arena::{Arena, Id, Timer};
use fp_math::Fp;
use fp_physics2d::Mover;

impl Fighter {
    /// Before the animators step: sets their parameters, and steers.
    pub(super) fn control(
        &self,
        arena: &mut Arena,
        player: &mut Player,
        input: Input,
        numbers: &Numbers,
    ) -> Fallible {
        // `held` stays as it was, so a press during hit-stop counts when that ends.
        if player.hit_stop.is_running() {
            return Ok(());
        }
        let held = std::mem::replace(&mut player.held, input);
        player.stun.tick();
        player.invincible.tick();

        let mut animator = self.animators.get_mut(arena, player.animator)?;
        animator.set_flag("running", input.x != 0)?;
        animator.set_flag("up", input.y > 0)?;
        animator.set_flag("airborne", !player.is_grounded)?;
        animator.set_flag("stunned", player.stun.is_running())?;
        animator.set_flag("attack", input.attack && !held.attack)?;
        animator.set_flag("shoot", input.shoot && !held.shoot)?;

        let is_free = animator.as_ref().in_window("free");
        if is_free && input.x != 0 {
            player.faces_left = input.x < 0;
        }
        if player.is_grounded {
            player.air_jumps = numbers.air_jumps;
        }
        if is_free && input.jump && !held.jump && (player.is_grounded || player.air_jumps > 0) {
            player.air_jumps -= u8::from(!player.is_grounded);
            player.velocity.y = numbers.jump_speed;
        }

        let run = numbers.run_speed * i32::from(input.x.signum());
        let (wanted, acceleration) = match player.is_grounded {
            _ if player.stun.is_running() => (Fp::ZERO, Fp::ZERO),
            true => (if is_free { run } else { Fp::ZERO }, numbers.ground_acceleration),
            false => (run, numbers.air_acceleration),
        };
        let most = acceleration / TICK_RATE;
        player.velocity.x += (wanted - player.velocity.x).clamp(-most, most);
        player.velocity.y =
            (player.velocity.y - numbers.gravity / TICK_RATE).max(-numbers.fall_speed);
        Ok(())
    }

    /// After the animators and the physics have stepped: moves, and does what the clip says.
    pub(super) fn act(
        &self,
        arena: &mut Arena,
        id: Id<Player>,
        player: &mut Player,
        numbers: &Numbers,
    ) -> Fallible {
        if player.hit_stop.is_running() {
            player.hit_stop.tick();
            return Ok(());
        }
        let animator = self.animators.get(arena.view(), player.animator)?;
        if animator.just_entered() {
            player.struck = 0;
        }
        let fist = animator.has_event("release").then(|| animator.socket("fist")).transpose()?;

        let mover = Mover::default()
            .displacement(player.facing(animator.root_motion().translation.truncate()))
            .drop_through(player.held.y < 0 && !player.stun.is_running());
        let mut world = self.physics.world_mut(arena);
        let moved = world.move_character(player.body, &mover, player.velocity)?;
        player.velocity = moved.velocity;
        player.is_grounded = moved.ground.is_some();

        if let Some(fist) = fist {
            let place =
                world.body(player.body)?.position() + player.facing(fist.translation.truncate());
            let body = world.add_body(
                stage::shot_body().at(place).velocity(player.facing(numbers.shot_velocity)),
            )?;
            let life = Timer::after(numbers.shot_ticks);
            self.shots.insert(arena, Shot { body, owner: id, life, ..Default::default() })?;
        }
        Ok(())
    }
}
