//! A character's shape, moved through the world with a gap kept around it.

use super::builder::{Ground, MoverSettings};
use crate::{
    foundation::{Aabb, Direction, Error, Length, Unit, Vector},
    geometry::{Components, Convex, Filter, Material, Orientation, Placement, Separation},
    interface::{
        query::{PartHit, QueryShape},
        space::Space,
    },
    state::{BodyKind, GroundAnchor, Physics, Store},
};

/// The most surfaces that one slide, or one recovery from overlap, deals with.
pub(super) const MAX_SURFACES: usize = 5;

pub(super) struct CharacterShape<'a, const D: usize, S: Space<D>> {
    pub world: (&'a Physics<D, S>, &'a Store<'a, D, S>),
    pub settings: MoverSettings<D>,
    pub position: Vector<D>,
    /// How far around its starting place it has looked, on any axis.
    pub reach: Length,
    /// One more body to pass through: a platform while it carries the character, or what pushes it.
    pub ignored: Option<u32>,
    /// Whether it passes through every one-way shape.
    pub is_dropping: bool,
    /// The one-way surface that its feet are through, if any.
    pub passing: Option<Separation<D>>,
    pub body: u32,
    filter: Filter,
    shape: QueryShape<'a, D, S>,
}

impl<'a, const D: usize, S: Space<D>> CharacterShape<'a, D, S> {
    pub(super) fn new(
        world: (&'a Physics<D, S>, &'a Store<'a, D, S>),
        body: u32,
        settings: MoverSettings<D>,
    ) -> Result<Self, Error> {
        let (store, pose) = (world.1, world.1.body(body).pose);
        let mut records = store.shapes_of(store.body(body)).map(|shape| store.shape(shape));
        let solid = records.find(|record| !store.material(record).sensor);
        let found = solid.and_then(|record| {
            Some((store.parts(record).convex()?, store.material(record).filter))
        });
        let (convex, filter) =
            found.ok_or_else(|| Error::invalid("a character needs a convex shape"))?;
        let shape = QueryShape { convex, pose };
        Ok(Self {
            world,
            settings,
            position: pose.position,
            reach: Length::ZERO,
            ignored: None,
            is_dropping: settings.drop_through,
            passing: None,
            body,
            filter,
            shape,
        })
    }

    /// At its starting place.
    pub(super) fn bounds(&self) -> Aabb<D> {
        self.shape.convex.bounds(&self.shape.pose)
    }

    /// Notes a look so far around where it now is. The skins cover its gap and the rays that check its ground.
    fn look(&mut self, distance: Length) {
        let gone = (self.position - self.shape.pose.position).max_abs();
        self.reach = self.reach.max(gone + distance + self.settings.skin * 16);
    }

    fn probe(&self) -> QueryShape<'a, D, S> {
        QueryShape { pose: Placement { position: self.position, ..self.shape.pose }, ..self.shape }
    }

    fn accepts(&self, shape: u32, material: &Material) -> bool {
        let body = self.world.1.shape(shape).body;
        body != self.body
            && Some(body) != self.ignored
            && !material.sensor
            && material.filter.meets(self.filter)
    }

    /// A one-way shape stops only what is on its solid side, and was clear of it before it last rose. A surface
    /// that is made of several is passed as one.
    fn is_solid(&self, found: &PartHit<D>) -> bool {
        let (store, Separation { distance, normal, point }) = (self.world.1, found.separation);
        store.part(found.shape, found.part).material.solid_side().is_none_or(|side| {
            let body = store.owner(found.shape);
            let side = body.pose.rotation.rotate_direction(side);
            let risen = store.velocity_at(body, point - store.centre(body)).along(side)
                / store.scale.tick_rate.into();
            let is_passed =
                |it: Separation<D>| (point - it.point).along(it.normal).abs() < self.settings.skin;
            !self.is_dropping
                && distance >= -risen.max(Length::ZERO)
                && side.dot(normal) >= Unit::HALF
                && !self.passing.is_some_and(is_passed)
        })
    }

    /// Moves until something is a skin away, and returns that. Only what it would come within
    /// three quarters of a skin of counts, so the seams of a surface that it follows do not.
    pub(super) fn advance(&mut self, shift: Vector<D>) -> Option<PartHit<D>> {
        let (direction, distance, skin) = (shift.direction()?, shift.length(), self.settings.skin);
        let mut first = None;
        self.look(distance);
        self.probe().cast(
            self.world,
            (direction, distance + skin),
            skin - skin / 4,
            |shape, it| self.accepts(shape, it),
            |found| {
                let blocks = found.separation.normal.dot(direction) < -Unit(1 << 12)
                    && self.is_solid(&found);
                if blocks {
                    found.keep_nearer(&mut first);
                }
                blocks
            },
        );
        let backed_off = first.map(|found| {
            let closing = -found.separation.normal.dot(direction);
            PartHit {
                distance: (found.distance - skin / 4 * closing.to_soft_float().recip())
                    .max(Length::ZERO),
                ..found
            }
        });
        let hit = backed_off.filter(|found| found.distance <= distance);
        self.position += hit.map_or(shift, |found| direction * found.distance);
        hit
    }

    /// Gets out of whatever has moved into it.
    pub(super) fn recover(&mut self) {
        let (store, MoverSettings { skin, up, min_cosine, .. }) = (self.world.1, self.settings);
        for _ in 0..MAX_SURFACES {
            self.look(Length::ZERO);
            let (probe, mut deepest, mut passed) = (self.probe(), None, None);
            probe.near(
                self.world,
                skin - skin / 8,
                |shape, it| self.accepts(shape, it),
                |found| {
                    let frame = &store.owner(found.shape).pose;
                    let core = frame.unapply(probe.pose.apply(probe.convex.core().0));
                    let front = store.part(found.shape, found.part).convex.front();
                    let is_behind = front
                        .is_some_and(|(point, front)| (core - point).along(front) < Length::ZERO);
                    // The solver keeps dynamic bodies out, and they lean on it with no gap.
                    let leans = store.owner(found.shape).is_movable() && found.distance > -skin * 2;
                    if !self.is_solid(&found) {
                        if found.distance < Length::ZERO
                            && found.separation.normal.dot(up) >= Unit::HALF
                        {
                            found.keep_nearer(&mut passed);
                        }
                    } else if !is_behind && !leans {
                        found.keep_nearer(&mut deepest);
                    }
                },
            );
            // The shapes beside the one that it is through are in no way.
            if self.passing.is_none() && passed.is_some() {
                self.passing = passed.map(|it| it.separation);
                continue;
            }
            let Some(PartHit { distance, separation, shape, .. }) = deepest else { return };
            // Straight up from the ground, or it would creep down slopes.
            let rise = separation.normal.dot(up);
            let shift = match rise >= min_cosine {
                true => up * ((skin - distance) * rise.to_soft_float().recip()),
                false => separation.normal * (skin - distance),
            };
            if store.owner(shape).kind == BodyKind::Static {
                self.position += shift;
            } else {
                self.be_moved_by(store.shape(shape).body, shift);
            }
        }
    }

    /// How far a point is above the lowest of its shape.
    pub(super) fn height_of(&self, point: Vector<D>) -> Length {
        let (probe, up) = (self.probe(), self.settings.up);
        let below = probe.convex.core().0 + probe.pose.rotation.unrotate(-up * (Length::SPAN / 4));
        let far = QueryShape::<D, S>::point_at(below);
        (point - probe.pose.apply(probe.convex.separation(far.convex, &far.pose).point)).along(up)
    }

    /// What it has come down on, if it can stand there. A round shape meets the edge of a step at
    /// a steep angle, so then the surface just past the edge decides.
    pub(super) fn ground(&self, mut found: PartHit<D>) -> Option<PartHit<D>> {
        let (MoverSettings { up, min_cosine, skin, step_height, .. }, separation) =
            (self.settings, found.separation);
        if separation.normal.dot(up) >= min_cosine {
            return Some(found);
        }
        if separation.normal.dot(up) <= Unit::ZERO
            || self.height_of(separation.point) > step_height + skin
        {
            return None;
        }
        let inward = -flattened(separation.normal, up)?;
        let surface = self.ray(separation.point + inward * skin + up * (skin * 4), (-up, skin * 8));
        found.separation.normal =
            surface.filter(|it| it.distance > Length::ZERO)?.separation.normal;
        (found.separation.normal.dot(up) >= min_cosine).then_some(found)
    }

    /// Whether there is room to stand behind a point on the face of a step, `height` above its feet.
    pub(super) fn has_tread(
        &mut self,
        face: Vector<D>,
        inward: Direction<D>,
        height: Length,
    ) -> bool {
        let MoverSettings { up, min_cosine, skin, step_height, .. } = self.settings;
        self.look(height);
        self.ray(face + up * (height + skin - self.height_of(face)), (inward, step_height / 2))
            .is_none_or(|it| {
                let has_own_side =
                    self.world.1.part(it.shape, it.part).material.solid_side::<D>().is_some();
                has_own_side
                    || self.world.1.owner(it.shape).is_movable()
                    || it.separation.normal.dot(up) >= min_cosine
            })
    }

    fn ray(&self, origin: Vector<D>, heading: (Direction<D>, Length)) -> Option<PartHit<D>> {
        let mut first = None;
        QueryShape::point_at(origin).cast(
            self.world,
            heading,
            Length::ZERO,
            |shape, it| self.accepts(shape, it),
            |found| {
                found.keep_nearer(&mut first);
                true
            },
        );
        first
    }

    pub(super) fn describe(&self, found: &PartHit<D>) -> (Ground<S::Vector>, GroundAnchor<D>) {
        let (store, point) = (self.world.1, found.separation.point);
        let (record, part, body) = (
            store.shape(found.shape),
            store.part(found.shape, found.part),
            store.owner(found.shape),
        );
        let belt = Vector::from_fn(|axis| Length::from_fp(part.material.surface_velocity[axis]));
        let belt = belt
            .min(Vector::splat(store.scale.speed_limit()))
            .max(Vector::splat(-store.scale.speed_limit()));
        let velocity =
            store.velocity_at(body, point - store.centre(body)) + body.pose.rotation.rotate(belt);
        let ground = Ground {
            shape: store.shape_id(found.shape),
            body: store.body_id(record.body),
            user_data: part.user_data.unwrap_or(record.user_data),
            cell: store.cell(found.shape, found.part),
            point: Components::from_vector(point),
            normal: Components::from_direction(found.separation.normal),
            velocity: Components::from_vector(velocity),
        };
        // A conveyor carries the anchor along.
        let anchor = body.pose.unapply(self.position) + belt / store.scale.tick_rate.into();
        (
            ground,
            GroundAnchor {
                ground: ground.body,
                anchor,
                position: self.position,
                is_airborne: false,
                spare: [0; 7],
            },
        )
    }
}

/// A normal with its part along `up` taken out.
pub(super) fn flattened<const D: usize>(
    normal: Direction<D>,
    up: Direction<D>,
) -> Option<Direction<D>> {
    let level = (normal * Length::ONE).across(up);
    level.direction().filter(|_| level.max_abs() > Length::ONE / 1024)
}
