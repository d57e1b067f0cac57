//! A blow that runs through touching balls, as in Newton's cradle or a pool break.
//!
//! Balls are soft where they barely touch, so each takes a blow before it passes it on. The blow is played
//! again in rounds, and in each only the balls that are closing take part (Smith et al., *Reflections on
//! Simultaneous Impact*, 2012). That keeps a symmetric break symmetric, and gains no energy.

use super::group::Group;
use crate::dynamics::solver::velocities::Velocities;

/// A blow gets through this many balls. The rest of a longer row moves off together.
const MAX_ROUNDS: usize = 32;
/// A larger group bounces as a whole.
const MAX_IMPACTS: usize = 128;
/// Closing at under 2^-10 of the blow's speed is the solver's error.
const NOISE_BITS: u32 = 10;

impl<const D: usize> Group<'_, D> {
    /// If several impacts are between balls, gives each row that has a target the speed at which the blow
    /// leaves it, and returns `true`. The velocities stay as they were.
    pub(super) fn propagate(&mut self, velocities: &mut Velocities<D>) -> bool {
        let between_balls = self.0.iter().filter(|it| it.is_between_balls).count();
        if between_balls < 2 || self.0.len() > MAX_IMPACTS {
            return false;
        }
        self.0.iter_mut().for_each(|it| it.before_blow = it.velocities(velocities));
        let mut noise = 0;
        for row in self.points() {
            row.offset = row.target.map(|_| -row.closing - row.row.speed(velocities));
            noise = noise.max(row.closing >> NOISE_BITS);
        }
        for _ in 0..MAX_ROUNDS {
            if !self.aim_at_reflection(noise, velocities) || !self.solve(velocities) {
                break;
            }
        }
        for row in self.points() {
            row.target = row.offset.map(|offset| (row.row.speed(velocities) + offset).max(0));
        }
        // The great opposed impulses of a wedge cannot be taken back singly.
        self.0.iter().for_each(|it| it.set_velocities(&it.before_blow, velocities));
        true
    }

    /// Sets the targets of one round, and returns whether any row is closing faster than `noise`.
    fn aim_at_reflection(&mut self, noise: i64, velocities: &Velocities<D>) -> bool {
        let mut is_any_closing = false;
        for impact in self.0.iter_mut() {
            let (restitution, is_between_balls) = (impact.restitution, impact.is_between_balls);
            for row in impact.points() {
                let Some(offset) = row.offset else { continue };
                let closing = -row.row.speed(velocities) - offset;
                is_any_closing |= closing > noise;
                row.target = (closing > noise || !is_between_balls)
                    .then(|| restitution.scale(closing.max(0)) - offset);
            }
        }
        is_any_closing
    }
}
