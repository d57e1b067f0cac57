//! A character's tick: ride the ground, get clear, go sideways, go up or down, and find the ground.

use super::{
    builder::MoverSettings,
    slide::{CharacterShape, MAX_SURFACES, flattened},
};
use crate::{
    foundation::{Direction, Length, Unit, Vector},
    interface::{query::PartHit, space::Space},
};
use smallvec::SmallVec;

/// What is asked of a move.
pub(super) struct Request<const D: usize> {
    pub velocity: Vector<D>,
    /// The body that it stood on, and where that has taken it.
    pub carrier: Option<(u32, Vector<D>)>,
}

#[derive(Clone, Default)]
pub(super) struct Outcome<const D: usize> {
    pub position: Vector<D>,
    /// Dynamic bodies that it walked into.
    pub pushes: SmallVec<[PartHit<D>; 1]>,
    pub velocity: Vector<D>,
    pub ground: Option<PartHit<D>>,
    pub hit_wall: bool,
    pub hit_ceiling: bool,
}

/// What is left of a move after it has met a surface, and perhaps another before.
fn deflected<const D: usize>(
    rest: Vector<D>,
    normal: Direction<D>,
    before: Option<Direction<D>>,
) -> Vector<D> {
    let along = rest.across(normal);
    match before.filter(|&before| along.along(before) < -Length(1 << 8)) {
        None => along,
        Some(_) if D == 2 => Vector::ZERO,
        Some(before) => {
            let crease = Direction::toward(normal.cross(before).map(|it| it.0.into()));
            crease.map_or(Vector::ZERO, |crease| crease * rest.along(crease))
        }
    }
}

impl<const D: usize, S: Space<D>> CharacterShape<'_, D, S> {
    /// The [`reach`](Self::reach) that most moves keep within.
    pub(super) fn usual_reach(&self, request: &Request<D>) -> Length {
        let (MoverSettings { skin, step_height, snap_distance, displacement, .. }, scale) =
            (self.settings, self.world.1.scale);
        let shift = request.velocity / scale.tick_rate.into() + displacement;
        let carried = request.carrier.map_or(Length::ZERO, |it| (it.1 - self.position).max_abs());
        shift.sum_abs() * 2
            + carried.min(scale.metre * 4) * 2
            + step_height.max(snap_distance) * 2
            + skin * 24
    }

    pub(super) fn walk(&mut self, &Request { velocity, carrier }: &Request<D>) -> Outcome<D> {
        let (MoverSettings { up, skin, snap_distance, .. }, scale) =
            (self.settings, self.world.1.scale);
        let shift = velocity / scale.tick_rate.into() + self.settings.displacement;
        let mut outcome = Outcome { velocity, ..Default::default() };
        // A platform that was teleported far takes no one along.
        let carrier = carrier.filter(|(_, to)| {
            (*to - self.position).is_within(scale.speed_limit() / scale.tick_rate.into())
        });
        if let Some((body, to)) = carrier {
            self.ignored = Some(body);
            self.slide(to - self.position, |_, _| true);
            self.ignored = None;
        }
        self.recover();

        let (rise, is_rising) = (shift.along(up), shift.along(up) > Length(1 << 12));
        let was_standing = carrier.is_some() && !is_rising;
        self.go_sideways(shift.across(up), was_standing, &mut outcome);
        if is_rising {
            self.slide(up * rise, |character, found| {
                outcome.hit_ceiling |=
                    found.separation.normal.dot(up) <= -character.settings.min_cosine;
                !outcome.hit_ceiling
            });
        } else {
            // Past the gap and into a one-way platform, which then lets it go on.
            let sink =
                if self.settings.drop_through && was_standing { skin * 3 } else { Length::ZERO };
            self.slide(up * (rise - sink), |character, found| {
                outcome.ground = character.ground(*found);
                outcome.ground.is_none()
            });
            if outcome.ground.is_none() {
                let snaps = was_standing && !self.settings.drop_through;
                outcome.ground =
                    self.settle(skin + if snaps { snap_distance } else { Length::ZERO });
            }
        }
        if outcome.ground.is_some() || outcome.hit_ceiling {
            outcome.velocity = outcome.velocity.across(up);
        }
        outcome.position = self.position;
        outcome
    }

    /// Moves along each surface that it meets, for as long as `goes_on` says.
    fn slide(&mut self, mut rest: Vector<D>, mut goes_on: impl FnMut(&Self, &PartHit<D>) -> bool) {
        let mut before = None;
        for _ in 0..MAX_SURFACES {
            let start = self.position;
            let Some(found) = self.advance(rest).filter(|found| goes_on(self, found)) else {
                return;
            };
            let normal = found.separation.normal;
            rest = deflected(rest - (self.position - start), normal, before.replace(normal));
        }
    }

    /// Goes down onto ground that is within `distance`, or stays where it is.
    fn settle(&mut self, distance: Length) -> Option<PartHit<D>> {
        let start = self.position;
        let ground =
            self.advance(-self.settings.up * distance).and_then(|found| self.ground(found));
        if ground.is_none() {
            self.position = start;
        }
        ground
    }

    fn go_sideways(&mut self, wanted: Vector<D>, is_standing: bool, outcome: &mut Outcome<D>) {
        let (MoverSettings { up, min_cosine, .. }, store) = (self.settings, self.world.1);
        let (mut rest, mut before) = (wanted, None);
        for _ in 0..MAX_SURFACES {
            let start = self.position;
            let Some(found) = self.advance(rest) else { return };
            rest -= self.position - start;
            let normal = found.separation.normal;
            if normal.dot(up) >= min_cosine {
                // Straight up onto the slope, so that its heading and its pace on the map stay.
                rest -= up * (rest.along(normal) * normal.dot(up).to_soft_float().recip());
                continue;
            }
            if is_standing && self.step_up(rest.across(up)) {
                return;
            }
            if store.owner(found.shape).is_movable()
                && outcome
                    .pushes
                    .iter()
                    .all(|it| store.shape(it.shape).body != store.shape(found.shape).body)
            {
                outcome.pushes.push(found);
            }
            // A steep slope is a wall, or sliding along it would climb it.
            let is_upright = is_standing || normal.dot(up) > Unit::ZERO;
            let wall = flattened(normal, up).filter(|_| is_upright).unwrap_or(normal);
            outcome.hit_wall = true;
            // What it pushes gives way, so it keeps its speed for the next tick.
            if outcome.velocity.along(wall) < Length::ZERO && !store.owner(found.shape).is_movable()
            {
                outcome.velocity = outcome.velocity.across(wall);
            }
            rest = deflected(rest.across(up), wall, before.replace(wall));
            if rest.dot_wide(wanted) <= 0 {
                return;
            }
        }
    }

    /// Tries to go up, forward and down again onto a step. Otherwise it stays where it is.
    fn step_up(&mut self, forward: Vector<D>) -> bool {
        let (MoverSettings { up, skin, step_height, .. }, start) = (self.settings, self.position);
        if step_height == Length::ZERO {
            return false;
        }
        self.advance(up * step_height);
        let raised = self.position;
        self.advance(forward);
        let has_gained = (self.position - raised).dot_wide(forward) * 2 > forward.dot_wide(forward);
        let ground = self.settle((raised - start).along(up) + skin);
        let landed = core::mem::replace(&mut self.position, start);
        // Landing on the same level means that it only slid along a wall.
        let is_step = |it: PartHit<D>| {
            (Length::ZERO..=step_height).contains(&(self.height_of(it.separation.point) + skin / 2))
        };
        let has_stepped = has_gained && ground.is_some_and(is_step);
        if has_stepped {
            self.position = landed;
        }
        has_stepped
    }
}
