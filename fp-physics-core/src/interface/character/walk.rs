//! A character's tick: ride the ground, get clear, go sideways, go up or down, and find the ground.

use super::{
    builder::MoverSettings,
    slide::{CharacterShape, MAX_SURFACES, flattened},
};
use crate::{
    foundation::{Direction, Length, Unit, Vector},
    geometry::Separation,
    interface::{query::PartHit, space::Space},
};
use smallvec::SmallVec;

/// The most pieces that a tick's move is cut into, to keep to the ground.
const MAX_PIECES: i64 = 32;

/// What is asked of a move.
pub(super) struct Request<const D: usize> {
    pub velocity: Vector<D>,
    pub was_standing: bool,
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
    /// Whether it is on its way through a one-way shape.
    pub is_passing: bool,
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

    pub(super) fn walk(
        &mut self,
        &Request { velocity, was_standing, carrier }: &Request<D>,
    ) -> Outcome<D> {
        let (MoverSettings { up, skin, snap_distance, drop_through, .. }, scale) =
            (self.settings, self.world.1.scale);
        let shift = velocity / scale.tick_rate.into() + self.settings.displacement;
        let mut outcome = Outcome { velocity, ..Default::default() };
        if let Some((body, to)) = carrier {
            self.be_moved_by(body, to - self.position);
        }
        self.recover();

        let (rise, is_rising) = (shift.along(up), shift.along(up) > Length(1 << 12));
        let (was_standing, start) = (was_standing && !is_rising, self.position);
        self.go_sideways(shift.across(up), was_standing, &mut outcome);
        if is_rising {
            self.slide(up * rise, |character, found| {
                outcome.hit_ceiling |=
                    found.separation.normal.dot(up) <= -character.settings.min_cosine;
                !outcome.hit_ceiling
            });
        } else if was_standing && drop_through {
            // Down to the ground, past the gap and into a one-way platform, which then lets it go on.
            self.is_dropping = false;
            self.settle(skin + snap_distance);
            self.is_dropping = true;
            outcome.ground = self.fall(skin * 3 - rise, Length::ZERO);
        } else {
            outcome.ground =
                self.fall(-rise, if was_standing { snap_distance } else { Length::ZERO });
            if was_standing && outcome.ground.is_none() {
                outcome = self.walk_in_pieces(start, shift.across(up), velocity).unwrap_or(outcome);
            }
        }
        if outcome.ground.is_some() || outcome.hit_ceiling {
            outcome.velocity = outcome.velocity.across(up);
        }
        outcome.is_passing = drop_through || self.passing.is_some();
        outcome.position = self.position;
        outcome
    }

    /// Goes where a body takes or pushes it, as far as all others let it.
    pub(super) fn be_moved_by(&mut self, body: u32, shift: Vector<D>) {
        self.ignored = Some(body);
        self.slide(shift, |_, _| true);
        self.ignored = None;
    }

    /// Moves along each surface that it meets, for as long as `goes_on` says. Returns the last, if it met too many.
    fn slide(
        &mut self,
        mut rest: Vector<D>,
        mut goes_on: impl FnMut(&Self, &PartHit<D>) -> bool,
    ) -> Option<PartHit<D>> {
        let mut last: Option<PartHit<D>> = None;
        for _ in 0..MAX_SURFACES {
            let start = self.position;
            let found = self.advance(rest).filter(|found| goes_on(self, found))?;
            let before = last.replace(found).map(|it| it.separation.normal);
            rest = deflected(rest - (self.position - start), found.separation.normal, before);
        }
        last
    }

    /// Slides down, and then settles by up to `snap`. Steep banks that hold it up between them are level ground.
    fn fall(&mut self, distance: Length, snap: Length) -> Option<PartHit<D>> {
        let (MoverSettings { up, skin, min_cosine, .. }, start) = (self.settings, self.position);
        let level = |it: PartHit<D>| PartHit {
            separation: Separation { normal: up, ..it.separation },
            ..it
        };
        let (mut ground, mut before) = (None, None);
        let pit = self.slide(-up * distance, |character, found| {
            let normal = found.separation.normal;
            // Along a crease, the part of a fall that is left is the square of its slope's sine.
            let is_groove = |before| {
                -deflected(-up * Length::ONE, normal, Some(before)).along(up)
                    <= Length::ONE * (Unit::ONE - min_cosine * min_cosine)
            };
            ground = character
                .ground(*found)
                .or(before.replace(normal).filter(|&it| is_groove(it)).map(|_| level(*found)));
            ground.is_none()
        });
        let pit = pit.filter(|_| (start - self.position).along(up) * 8 < distance);
        ground.or(pit.map(level)).or_else(|| self.settle(skin + snap))
    }

    /// Makes a move that left the ground again from its `start`, in pieces so short that no slope that it can stand
    /// on gets away. If it leaves the ground still, it stays where it is.
    fn walk_in_pieces(
        &mut self,
        start: Vector<D>,
        wanted: Vector<D>,
        velocity: Vector<D>,
    ) -> Option<Outcome<D>> {
        let MoverSettings { skin, snap_distance, .. } = self.settings;
        let count = (wanted.length().0.checked_div(snap_distance.0 * 2 / 5)? + 1).min(MAX_PIECES);
        if count == 1 {
            return None;
        }
        let (end, mut outcome) = (
            core::mem::replace(&mut self.position, start),
            Outcome { velocity, ..Default::default() },
        );
        for _ in 0..count {
            self.go_sideways(wanted / count, true, &mut outcome);
            outcome.ground = self.settle(skin + snap_distance);
            if outcome.ground.is_none() {
                self.position = end;
                return None;
            }
        }
        Some(outcome)
    }

    /// The ground that it all but touches.
    pub(super) fn ground_below(&mut self) -> Option<PartHit<D>> {
        let (start, ground) = (self.position, self.settle(self.settings.skin * 2));
        self.position = start;
        ground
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
            if is_standing && self.step_up(rest.across(up), found.separation) {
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

    /// How far a round shape hangs below the edge that it stands on, if that could decide whether it climbs a `face`.
    fn perch(&mut self, face: &Separation<D>) -> Length {
        let MoverSettings { up, skin, step_height, .. } = self.settings;
        if face.normal.dot(up) <= Unit::ZERO || self.height_of(face.point) < step_height - skin {
            return Length::ZERO;
        }
        self.ground_below().map_or(Length::ZERO, |it| self.height_of(it.separation.point))
    }

    /// Tries to get onto a step whose face it has met. Otherwise it stays where it is.
    fn step_up(&mut self, forward: Vector<D>, face: Separation<D>) -> bool {
        let (MoverSettings { up, skin, step_height, .. }, start) = (self.settings, self.position);
        let Some(inward) = flattened(-face.normal, up).filter(|_| step_height > Length::ZERO)
        else {
            return false;
        };
        let highest = step_height + self.perch(&face);
        self.advance(up * step_height);
        let raised = core::mem::replace(&mut self.position, start);
        // A slow walker would come down again in the gap that it keeps before the step, and a runner on the next step.
        let (least, pace) = (skin * 2, forward.along(inward));
        let creep = forward + inward * (least - pace);
        // A wide shape that is perched must get well over the next edge to stand on it.
        let lunge = (highest > step_height).then(|| forward + inward * (step_height / 2 - pace));
        let strides = [Some(forward), (pace > least * 2).then(|| forward / 2), Some(creep), lunge];
        for forward in strides.into_iter().flatten() {
            self.position = raised;
            self.advance(forward);
            let has_gained =
                (self.position - raised).dot_wide(forward) * 2 > forward.dot_wide(forward);
            let is_wall = !has_gained && (self.position - raised).along(inward) < skin;
            let ground = (!is_wall).then(|| self.settle((raised - start).along(up) + skin));
            let landed = core::mem::replace(&mut self.position, start);
            let Some(ground) = ground else { return false };
            let Some(edge) = ground.map(|it| it.separation.point) else { continue };
            // Landing on the same level means that it only slid along a wall.
            let height = self.height_of(edge);
            if (Length::ZERO..=highest).contains(&(height + skin / 2))
                && self.has_tread(face.point, inward, highest)
            {
                self.position = landed;
                return true;
            }
        }
        false
    }
}
