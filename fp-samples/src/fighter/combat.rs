//! Blows, knock-back and stocks.

use super::{Capsule, Event, Fighter, Outcome, Player, Shot, stage, tuning::Numbers};
use crate::Fallible;
use fp_arena::{Arena, Id, Timer, View};
use fp_math::{Fp, Vec2, fp};
use fp_physics2d::{Pose, QueryFilter, Shape};
use fp_rollback::Tick;

/// In metres a second, well inside what a character may move at.
const MAX_LAUNCH: Fp = fp!(100);

/// A hitbox that touches a fighter on this tick.
struct Blow {
    attacker: Id<Player>,
    victim: Id<Player>,
    damage: Fp,
    /// For a victim without damage.
    launch: Vec2,
    shot: Option<Id<Shot>>,
}

impl Fighter {
    /// Finds every blow before it applies any, so that no seat wins a trade by coming first.
    pub(super) fn trade_blows(
        &self,
        arena: &mut Arena,
        tick: &mut Tick<'_, Self>,
        numbers: &Numbers,
    ) -> Fallible {
        for blow in self.find_blows(arena.view(), numbers)? {
            self.land(arena, tick, &blow, numbers)?;
        }
        self.shots.for_each(arena, |arena, id, shot| {
            if shot.life.tick() {
                self.shots.despawn(arena, id);
            }
        });
        Ok(())
    }

    fn find_blows(&self, view: View<'_>, numbers: &Numbers) -> Fallible<Vec<Blow>> {
        let (mut blows, world) = (Vec::new(), self.physics.world(view));
        for (attacker, player) in view.get(self.players).iter() {
            let animator = self.animators.get(view, player.animator)?;
            let track = |name| animator.track_or(name, Fp::ZERO);
            for hitbox in self.hitboxes(view, player)? {
                let launch = player.facing(Vec2::new(track("launch_x"), track("launch_y")));
                for victim in self.touched(view, hitbox)? {
                    blows.push(Blow {
                        attacker,
                        victim,
                        damage: track("damage"),
                        launch,
                        shot: None,
                    });
                }
            }
        }
        for (id, shot) in view.get(self.shots).iter() {
            let body = world.body(shot.body)?;
            let launch =
                Vec2::new(numbers.shot_launch.x.copysign(body.velocity().x), numbers.shot_launch.y);
            for victim in self.touched(view, Capsule::ball(body.position(), stage::SHOT_RADIUS))? {
                let (attacker, damage) = (shot.owner, numbers.shot_damage);
                blows.push(Blow { attacker, victim, damage, launch, shot: Some(id) });
            }
        }
        Ok(blows)
    }

    /// A fighter's open hitboxes, in the world.
    pub(super) fn hitboxes(
        &self,
        view: View<'_>,
        player: &Player,
    ) -> Fallible<impl Iterator<Item = Capsule>> {
        let origin = self.physics.world(view).body(player.body)?.position();
        Ok(self.animators.get(view, player.animator)?.hitboxes().map(move |hitbox| Capsule {
            ends: [hitbox.start, hitbox.end].map(|end| origin + player.facing(end.truncate())),
            radius: hitbox.radius,
        }))
    }

    fn touched(
        &self,
        view: View<'_>,
        hitbox: Capsule,
    ) -> Fallible<impl Iterator<Item = Id<Player>>> {
        let [start, end] = hitbox.ends;
        let shape = Shape::rounded_convex([Vec2::ZERO, end - start], hitbox.radius);
        let fighters = QueryFilter::ALL.mask(stage::FIGHTERS);
        let hits = self.physics.world(view).overlap_shape(&shape, Pose::at(start), fighters)?;
        Ok(hits.into_iter().filter_map(|hit| Id::from_bits(hit.user_data)))
    }

    fn land(
        &self,
        arena: &mut Arena,
        tick: &mut Tick<'_, Self>,
        blow: &Blow,
        numbers: &Numbers,
    ) -> Fallible {
        let mut players = arena.get_mut(self.players);
        // There is no pair if a hitbox touches its owner, or if a shot's owner is out.
        let Some([attacker, victim]) = players.get_pair_mut(blow.attacker, blow.victim) else {
            return Ok(());
        };
        let (bit, is_melee) = (1 << (victim.seat % 8), blow.shot.is_none());
        if victim.invincible.is_running() || (is_melee && attacker.struck & bit != 0) {
            return Ok(());
        }
        if is_melee {
            attacker.struck |= bit;
            attacker.hit_stop = Timer::after(numbers.hit_stop_ticks);
        }
        victim.damage += blow.damage;
        let factor = Fp::ONE + victim.damage / numbers.doubling_damage;
        victim.velocity = (blow.launch * factor).clamp_length_max(MAX_LAUNCH);
        victim.stun = Timer::after((victim.velocity.length() * numbers.stun_ticks).to_int() as u32);
        victim.hit_stop = Timer::after(numbers.hit_stop_ticks);
        victim.hits_taken = victim.hits_taken.wrapping_add(1);
        // Who and which, not when: a rollback that moves the hit does not repeat its sound.
        tick.emit_predicted(
            u64::from(victim.seat) << 32 | u64::from(victim.hits_taken),
            Event::Hit {
                attacker: attacker.seat.into(),
                victim: victim.seat.into(),
                damage: blow.damage,
            },
        );

        let (attacker, victim) = (attacker.animator, victim.animator);
        let mut victim = self.animators.get_mut(arena, victim)?;
        victim.play("tumble")?;
        victim.pause_for(numbers.hit_stop_ticks);
        match blow.shot {
            Some(shot) => drop(self.shots.despawn(arena, shot)),
            None => self.animators.get_mut(arena, attacker)?.pause_for(numbers.hit_stop_ticks),
        }
        Ok(())
    }

    /// Takes a stock from each fighter past the blast zone, and ends the match when one is left.
    pub(super) fn take_stocks(
        &self,
        arena: &mut Arena,
        tick: &mut Tick<'_, Self>,
        numbers: &Numbers,
    ) -> Fallible {
        self.players.try_for_each(arena, |arena, id, player| -> Fallible {
            let mut world = self.physics.world_mut(arena);
            let room = numbers.blast_zone - world.body(player.body)?.position().abs();
            if !room.min_element().is_negative() {
                return Ok(());
            }
            tick.emit_confirmed(Event::Fell(player.seat.into()));
            player.stocks = player.stocks.saturating_sub(1);
            (player.damage, player.velocity, player.stun) = Default::default();
            player.invincible = Timer::after(numbers.invincible_ticks);
            world
                .body_mut(player.body)?
                .set_position(stage::spawn_point(player.seat) + Vec2::Y * fp!(6))?;
            if player.stocks == 0 {
                self.players.despawn(arena, id);
            }
            Ok(())
        })?;

        let players = arena.get(self.players);
        if players.len() < tick.players().min(2) {
            let mut outcome = Outcome::default();
            for (_, player) in players.iter() {
                outcome.stocks[usize::from(player.seat) % 4] = player.stocks;
            }
            tick.finish(outcome);
        }
        Ok(())
    }
}
