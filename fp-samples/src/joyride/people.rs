//! What players do: drive, walk, get in and out, and set off shock waves.

use super::{Event, Input, Joyride, Player, TICK_RATE, level, yard};
use crate::Fallible;
use fp_arena::{Arena, Timer, View};
use fp_math::{Fp, Quat, Vec2, Vec3, fp};
use fp_physics3d::{BodyId, BodyKind, Controls, Explosion, Mass, Mover, QueryFilter};
use fp_rollback::Tick;

const WALKING_SPEED: Fp = fp!(6);
const GRAVITY: Fp = fp!(20);
/// From a player's feet to the middle of a car that it can get into.
pub(super) const DOOR_REACH: Fp = fp!(3.2);
pub(super) const BLAST_RADIUS: Fp = fp!(7);
pub(super) const RELOAD_TICKS: u32 = 240;

impl Joyride {
    pub(super) fn player(&self, view: View<'_>, seat: usize) -> Fallible<Player> {
        Ok(*view[self.players].get(seat).ok_or("a seat has no player")?)
    }

    pub(super) fn driver(&self, view: View<'_>, car: BodyId) -> Option<usize> {
        view[self.players].iter().position(|it| it.car == Some(car))
    }

    /// With its distance.
    pub(super) fn nearest_free_car(&self, view: View<'_>, place: Vec3) -> Option<(Fp, BodyId)> {
        let world = self.physics.world(view);
        let free = self.cars.into_iter().filter(|&car| self.driver(view, car).is_none());
        free.filter_map(|car| Some((world.body(car).ok()?.position().distance(place), car)))
            .min_by_key(|it| it.0)
    }

    /// Before the step. A car with no driver brakes.
    pub(super) fn drive_cars(&self, arena: &mut Arena, tick: &Tick<'_, Self>) -> Fallible {
        for car in self.cars {
            let controls =
                match self.driver(arena.view(), car).filter(|&seat| seat < tick.players()) {
                    None => Controls::default().brake(Fp::ONE),
                    Some(seat) => {
                        let Input { x, z, act, .. } = tick.input(seat);
                        let [steering, throttle] = [x, z].map(|it| -Fp::from(it.signum()));
                        Controls::default().throttle(throttle).steering(steering).handbrake(act)
                    }
                };
            self.physics.world_mut(arena).drive(car, controls)?;
        }
        Ok(())
    }

    /// After the step.
    pub(super) fn move_player(
        &self,
        arena: &mut Arena,
        tick: &mut Tick<'_, Self>,
        seat: usize,
    ) -> Fallible {
        let (input, mut player) = (tick.input(seat), self.player(arena.view(), seat)?);
        let uses_door = !std::mem::replace(&mut player.was_at_door, input.door) && input.door;
        player.reload.tick();
        if player.car.is_none() {
            let heading =
                level(Vec2::new(Fp::from(input.x), Fp::from(input.z)).normalize_or_zero());
            let velocity =
                heading * WALKING_SPEED + Vec3::Y * (player.rise - GRAVITY / TICK_RATE as i32);
            let mover = Mover::default().mass(Mass::from_kg(fp!(80)));
            player.rise = self
                .physics
                .world_mut(arena)
                .move_character(player.body, &mover, velocity)?
                .velocity
                .y;
        }
        arena[self.players][seat] = player;
        match player.car {
            Some(_) if uses_door => self.get_out(arena, seat),
            None if uses_door => self.get_in(arena, seat),
            None if input.act && !player.reload.is_running() => self.blast(arena, tick, seat),
            _ => Ok(()),
        }
    }

    /// A car that lies on its side or its roof is put back on its wheels.
    fn get_in(&self, arena: &mut Arena, seat: usize) -> Fallible {
        let body = arena[self.players][seat].body;
        let place = self.physics.world(&*arena).body(body)?.position();
        let Some((_, car)) =
            self.nearest_free_car(arena.view(), place).filter(|it| it.0 < DOOR_REACH)
        else {
            return Ok(());
        };
        arena[self.players][seat].car = Some(car);
        let mut world = self.physics.world_mut(arena);
        world.body_mut(body)?.set_enabled(false);
        let pose = world.body(car)?.pose();
        if (pose.rotation() * Vec3::Y).y < Fp::HALF {
            world
                .body_mut(car)?
                .set_pose(pose.with_rotation(Quat::IDENTITY).moved(Vec3::Y * yard::RIDE_HEIGHT))?;
        }
        Ok(())
    }

    /// Onto the roof, where there is always room, and at the car's speed.
    fn get_out(&self, arena: &mut Arena, seat: usize) -> Fallible {
        let player = &mut arena[self.players][seat];
        let (body, Some(car)) = (player.body, player.car.take()) else { return Ok(()) };
        player.rise = Fp::ZERO;
        let mut world = self.physics.world_mut(arena);
        let (place, velocity) = world.body(car).map(|it| (it.position(), it.velocity()))?;
        let mut body = world.body_mut(body)?;
        body.set_position(place + Vec3::Y)?;
        body.set_enabled(true);
        Ok(body.set_velocity(velocity)?)
    }

    fn blast(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>, seat: usize) -> Fallible {
        let player = &mut arena[self.players][seat];
        (player.reload, player.blasts) =
            (Timer::after(RELOAD_TICKS), player.blasts.wrapping_add(1));
        tick.emit_predicted(u64::from(player.blasts) << 8 | seat as u64, Event::Blasted(seat));
        let (body, mut world) = (player.body, self.physics.world_mut(arena));
        let explosion = Explosion::new(world.body(body)?.position(), BLAST_RADIUS, fp!(9000))
            .max_speed(fp!(18))
            .filter(QueryFilter::ALL.without_kind(BodyKind::Static).without_body(body))
            .cover(QueryFilter::ALL.without_kind(BodyKind::Dynamic));
        for blast in world.explode(explosion)?.iter().filter(|it| it.strength > Fp::HALF) {
            self.driver(arena.view(), blast.body)
                .map_or(Ok(()), |driver| self.get_out(arena, driver))?;
        }
        Ok(())
    }
}
