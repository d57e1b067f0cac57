//! Picking up, throwing, catching and being hit.

use super::{ATHLETES, Athlete, Dodgeball, Event, Intent, Play, court::HEIGHT, level};
use crate::Fallible;
use fp_arena::{Arena, Id, Timer, View};
use fp_math::{Fp, Vec2, Vec3, fp, vec3};
use fp_rollback::Tick;

/// A loose ball this near to an athlete's middle is picked up.
const REACH: Fp = fp!(1.25);
/// Above the head, where it is never inside a wall.
const CARRIED_AT: Vec3 = vec3!(0, 2.15, 0);
/// Level, in metres a second.
const THROW_SPEED: Fp = fp!(17);
/// How far a throw may be off, in metres on each axis.
const SPREAD: Fp = fp!(0.4);
const HOLD_TICKS: u32 = 240;
const LOOSE_TICKS: u32 = 480;
/// A try at a catch works for the first `CATCH_TICKS` of `CATCH_PAUSE_TICKS`.
const CATCH_TICKS: u32 = 12;
const CATCH_PAUSE_TICKS: u32 = 50;
/// Longer than a session predicts, so that a knock-out is confirmed before the athlete vanishes.
const LEAVING_TICKS: u32 = 70;

impl Athlete {
    pub(super) fn is_catching(&self) -> bool {
        self.catch.remaining() > CATCH_PAUSE_TICKS - CATCH_TICKS
    }
}

impl Dodgeball {
    pub(super) fn serve_ball(&self, arena: &mut Arena) -> Fallible {
        let toss = Vec2::from_angle(arena[self.rng].range(-Fp::PI..Fp::PI)) * fp!(2);
        self.set_play(arena, Play::Loose, Id::default())?;
        self.launch(arena, self.serve, level(toss))
    }

    /// The first thing that a throw touches, other than the thrower, decides it.
    pub(super) fn judge_throw(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) -> Fallible {
        let (ball, world) = (arena[self.ball], self.physics.world(arena.view()));
        let athletes = arena.get(self.athletes);
        let thrower = athletes.get(ball.owner).filter(|_| ball.play == Play::Thrown);
        let Some(&thrower) = thrower else { return Ok(()) };
        let touched = world.events().find_map(|event| match event {
            fp_physics3d::Event::ContactBegin { bodies, .. } => {
                bodies.into_iter().find(|&body| body != ball.body && body != thrower.body)
            }
            _ => None,
        });
        let Some(touched) = touched else { return Ok(()) };

        let id = Id::from_bits(world.body(touched)?.user_data()).unwrap_or_default();
        let opponent = athletes.get(id).filter(|it| it.team() != thrower.team() && !it.is_out());
        match opponent.copied() {
            Some(catcher) if catcher.is_catching() => {
                tick.emit_predicted(
                    u64::from(ball.throws) << 1 | 1,
                    Event::Caught(catcher.number.into()),
                );
                self.knock_out(arena, tick, ball.owner);
                return self.set_play(arena, Play::Held, id);
            }
            Some(_) => self.knock_out(arena, tick, id),
            None => {}
        }
        self.set_play(arena, Play::Loose, ball.owner)
    }

    fn knock_out(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>, id: Id<Athlete>) {
        let athlete = &mut arena.get_mut(self.athletes)[id];
        athlete.leaving = Timer::after(LEAVING_TICKS);
        tick.emit_confirmed(Event::KnockedOut(athlete.number.into()));
    }

    pub(super) fn handle_ball(
        &self,
        arena: &mut Arena,
        tick: &mut Tick<'_, Self>,
        intents: &[Intent; ATHLETES],
    ) -> Fallible {
        let acts = |athlete: &Athlete| intents[usize::from(athlete.number) % ATHLETES].act;
        let (is_overdue, ball) = (arena[self.ball].limit.tick(), arena[self.ball]);
        for (_, athlete) in arena.get_mut(self.athletes).iter_mut() {
            athlete.catch.tick();
            if acts(athlete) && !athlete.catch.is_running() && ball.play != Play::Held {
                athlete.catch = Timer::after(CATCH_PAUSE_TICKS);
            }
        }
        let position = self.physics.world(arena.view()).body(ball.body)?.position();
        match (ball.play, arena.get(self.athletes).get(ball.owner).copied()) {
            (Play::Held, Some(holder)) => {
                let hand =
                    self.physics.world(arena.view()).body(holder.body)?.position() + CARRIED_AT;
                if acts(&holder) || is_overdue {
                    return self.throw(arena, tick, &holder, hand);
                }
                Ok(self.physics.world_mut(arena).body_mut(ball.body)?.set_position(hand)?)
            }
            _ if is_overdue || position.y < -HEIGHT => self.serve_ball(arena),
            (Play::Loose, _) => match self.nearest(arena.view(), position, |_| true) {
                Some((id, middle)) if middle.distance(position) < REACH => {
                    self.set_play(arena, Play::Held, id)
                }
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }

    /// Throws on the arc that meets the nearest opponent's chest.
    fn throw(
        &self,
        arena: &mut Arena,
        tick: &mut Tick<'_, Self>,
        thrower: &Athlete,
        hand: Vec3,
    ) -> Fallible {
        let opponent = self.nearest(arena.view(), hand, |it| it.team() != thrower.team());
        let error = Vec3::ZERO.map(|_| arena[self.rng].range(-SPREAD..SPREAD));
        let offset =
            opponent.map_or(Vec3::ZERO, |(_, middle)| middle) + Vec3::Y * SPREAD + error - hand;
        let seconds = (offset.xz().length() / THROW_SPEED).max(fp!(0.1));
        let velocity =
            offset / seconds - self.physics.world(arena.view()).gravity() * (seconds / 2);

        let ball = &mut arena[self.ball];
        ball.throws = ball.throws.wrapping_add(1);
        tick.emit_predicted(u64::from(ball.throws) << 1, Event::Threw(thrower.number.into()));
        let owner = ball.owner;
        self.set_play(arena, Play::Thrown, owner)?;
        self.launch(arena, hand, velocity)
    }

    /// A held ball is out of the physics.
    fn set_play(&self, arena: &mut Arena, play: Play, owner: Id<Athlete>) -> Fallible {
        let (ball, is_held) = (&mut arena[self.ball], play == Play::Held);
        (ball.play, ball.owner) = (play, owner);
        ball.limit = Timer::after(if is_held { HOLD_TICKS } else { LOOSE_TICKS });
        let body = ball.body;
        self.physics.world_mut(arena).body_mut(body)?.set_enabled(!is_held);
        Ok(())
    }

    fn launch(&self, arena: &mut Arena, position: Vec3, velocity: Vec3) -> Fallible {
        let body = arena[self.ball].body;
        let mut world = self.physics.world_mut(arena);
        let mut body = world.body_mut(body)?;
        body.set_position(position)?;
        body.set_angular_velocity(Vec3::ZERO)?;
        Ok(body.set_velocity(velocity)?)
    }

    /// Of the athletes who are in and whom `accepts` takes, the nearest to a point, and its middle.
    pub(super) fn nearest(
        &self,
        view: View<'_>,
        point: Vec3,
        accepts: impl Fn(&Athlete) -> bool,
    ) -> Option<(Id<Athlete>, Vec3)> {
        let world = self.physics.world(view);
        let athletes = view.get(self.athletes).iter().filter(|(_, it)| !it.is_out() && accepts(it));
        athletes
            .filter_map(|(id, it)| {
                Some((id, world.body(it.body).ok()?.position() + Vec3::Y * (HEIGHT / 2)))
            })
            .min_by_key(|(_, middle)| middle.distance_squared(point))
    }
}
