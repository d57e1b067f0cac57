//! A bot that plays as a person on a keyboard would.

use super::{Fighter, Input, stage::GROUND};
use fp_math::{Fp, Rng, fp};
use fp_rollback::Prompt;

/// The chance on each tick that the bot looks again: about nine times a second.
const ATTENTION: Fp = fp!(0.15);

impl Fighter {
    /// Gets back over the ground if it is not, and otherwise goes for the nearest fighter.
    pub(super) fn choose(&self, prompt: &Prompt<'_, Self>, rng: &mut Rng) -> Option<Input> {
        if !rng.chance(ATTENTION) {
            return Some(Input { jump: false, attack: false, shoot: false, ..prompt.previous });
        }
        let world = self.physics.world(prompt.view);
        let players = || {
            let players = prompt.view.get(self.players).iter();
            players.filter_map(|(_, it)| Some((it, world.body(it.body).ok()?.position())))
        };
        let (me, here) = players().find(|(it, _)| usize::from(it.seat) == prompt.seat)?;
        let sign = |value: Fp| value.signum().to_int() as i8;
        if (here.x + me.velocity.x / 3).abs() > GROUND.x - Fp::ONE {
            let jump = !me.is_grounded && me.velocity.y.is_negative();
            return Some(Input { x: sign(-here.x), jump, ..Default::default() });
        }

        let others = players().filter(|(it, _)| it.seat != me.seat);
        let offset = others.map(|(_, there)| there - here).min_by_key(|offset| offset.length())?;
        let is_facing = me.facing(offset).x.is_positive();
        Some(Input {
            x: if is_facing && offset.x.abs() < Fp::ONE { 0 } else { sign(offset.x) },
            y: if offset.y.abs() > Fp::ONE { sign(offset.y) } else { 0 },
            jump: offset.y > fp!(1.5) && !me.velocity.y.is_positive() || rng.chance(fp!(0.04)),
            attack: offset.length() < fp!(2.2) && rng.chance(fp!(0.7)),
            shoot: offset.x.abs() > fp!(4) && rng.chance(fp!(0.2)),
        })
    }
}
