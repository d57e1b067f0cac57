//! One set of tactics for two kinds of bot: the crowd's agents inside the simulation, and the bot
//! that presses a seat's keys from outside it.

use super::{ATHLETES, Athlete, Dodgeball, Input, Play, court::RADIUS};
use fp_arena::{Id, View};
use fp_math::{Fp, Rng, Vec2, fp};
use fp_rollback::Prompt;

/// The chance on each tick that a seat's bot looks again: about seven times a second.
const ATTENTION: Fp = fp!(0.12);
/// A thrower runs up to this far from the centre line.
const THROWING_LINE: Fp = fp!(2);

pub(super) struct Plan {
    /// In x and z.
    pub(super) goal: Vec2,
    pub(super) act: bool,
}

impl Dodgeball {
    /// Runs up and throws with the ball, fetches it if nearest, and otherwise dodges or catches.
    pub(super) fn plan(&self, view: View<'_>, id: Id<Athlete>, rng: &mut Rng) -> Option<Plan> {
        let (me, ball, world) =
            (view.get(self.athletes).get(id)?, view[self.ball], self.physics.world(view));
        let (here, there) =
            (world.body(me.body).ok()?.position(), world.body(ball.body).ok()?.position());
        let home = self.spawns[usize::from(me.number) % ATHLETES].xz();
        let side = home.x.signum();

        if ball.play == Play::Held && ball.owner == id {
            let act = here.x.abs() < THROWING_LINE + Fp::ONE && rng.chance(fp!(0.6));
            return Some(Plan { goal: Vec2::new(side * THROWING_LINE, here.z), act });
        }
        let is_fetching = ball.play == Play::Loose
            && there.x * side > -Fp::ONE
            && self.nearest(view, there, |it| it.team() == me.team()).is_some_and(|it| it.0 == id);
        if is_fetching {
            return Some(Plan {
                goal: Vec2::new((there.x * side).max(RADIUS) * side, there.z),
                act: false,
            });
        }
        Some(Plan {
            goal: home + Vec2::ZERO.map(|_| rng.range(fp!(-1.5)..fp!(1.5))),
            act: ball.play == Play::Thrown && here.distance(there) < fp!(4) && rng.chance(fp!(0.4)),
        })
    }

    /// Follows the path to the plan's goal with the eight directions of a keyboard.
    pub(super) fn choose(&self, prompt: &Prompt<'_, Self>, rng: &mut Rng) -> Option<Input> {
        if !rng.chance(ATTENTION) {
            return Some(Input { act: false, ..prompt.previous });
        }
        let view = prompt.view;
        let (id, me) =
            view.get(self.athletes).iter().find(|(_, it)| usize::from(it.number) == prompt.seat)?;
        let plan = self.plan(view, id, rng)?;
        let here = self.physics.world(view).body(me.body).ok()?.position().xz();
        let path = self.navigation.query(&view).path(here, plan.goal)?;
        let next = path.points().iter().find(|point| point.distance(here) > RADIUS);
        let keys =
            next.map_or(Vec2::ZERO, |&next| ((next - here).normalize_or_zero() * fp!(1.3)).round());
        Some(Input { x: keys.x.to_int() as i8, z: keys.y.to_int() as i8, act: plan.act })
    }
}
