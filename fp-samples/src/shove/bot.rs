//! A bot that plays as a person on a keyboard would.

use super::{Input, Look, Shove, forward};
use fp_arena::View;
use fp_math::{Fp, Rng, Vec2, fp};

/// The chance on each tick that the bot looks again: about six times a second.
const ATTENTION: Fp = fp!(0.1);
/// The ball is worth a detour of this many metres.
const BALL_APPEAL: Fp = fp!(4);

impl Shove {
    /// Gets behind the nearest piece, and pushes it toward the goal.
    pub(super) fn choose(
        &self,
        view: View<'_>,
        seat: usize,
        previous: Input,
        rng: &mut Rng,
    ) -> Option<Input> {
        if !rng.chance(ATTENTION) {
            return Some(Input { dash: false, ..previous });
        }
        let body = view[self.players].get(seat)?.body;
        let here = self.physics.world(view).body(body).ok()?.position();
        let forward = forward(seat);
        let pieces = self.sprites(view).filter(|it| !matches!(it.look, Look::Player(_)));
        let target = pieces.min_by_key(|piece| {
            let appeal = if piece.look == Look::Ball { BALL_APPEAL } else { Fp::ZERO };
            (piece.position - forward).distance(here) - appeal
        })?;

        let offset = target.position - here;
        let is_behind = offset.dot(forward) > offset.y.abs();
        let heading = if is_behind { offset + forward } else { offset - forward * fp!(2) };
        let Vec2 { x, y } = (heading.normalize_or_zero() * fp!(1.3)).round();
        Some(Input {
            x: x.to_int() as i8,
            y: y.to_int() as i8,
            dash: is_behind && rng.chance(fp!(0.3)),
        })
    }
}
