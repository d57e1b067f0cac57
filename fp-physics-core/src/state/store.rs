//! Bodies and shapes, borrowed for reading.

use super::{
    body::{BodyKind, BodySettings},
    interner::Entry,
    joint::{JointOf, OptionsOf},
    pair::Pair,
    regions::{BodyOf, GeometryOf, MassPropertiesOf, Physics},
    scale::Scale,
    shape::ShapeRecord,
};
use crate::{
    foundation::{BodyId, Bvh, Error, JointId, NONE, ShapeId, SoftFloat, Unit, Vector},
    geometry::{
        ContactBody, Dimension, ElementOf, Geometry, Material, Part, Parts, PlacementOf, TileMap,
    },
};
use fp_arena::{PoolRef, View};

/// The durable regions. Indices come from records, which a step or a validation has vouched for.
#[derive(Clone, Copy)]
pub(crate) struct Store<'a, const D: usize, S: Dimension<D>> {
    pub view: View<'a>,
    pub scale: &'a Scale,
    pub bodies: PoolRef<'a, BodyOf<D, S>>,
    pub shapes: PoolRef<'a, ShapeRecord>,
    pub joints: PoolRef<'a, JointOf<D, S>>,
    pub joint_options: &'a [Entry<OptionsOf<D, S>>],
    body_settings: &'a [Entry<BodySettings>],
    mass_properties: &'a [Entry<MassPropertiesOf<D, S>>],
    materials: &'a [Entry<Material>],
    geometries: &'a [Entry<GeometryOf<D, S>>],
    elements: &'a [ElementOf<D, S>],
}

impl<const D: usize, S: Dimension<D>> Physics<D, S> {
    #[inline(always)]
    pub(crate) fn store<'a>(&self, view: View<'a>) -> Store<'a, D, S> {
        Store {
            view,
            scale: view.get(self.scale),
            bodies: view.get(self.bodies),
            shapes: view.get(self.shapes),
            joints: view.get(self.joints),
            joint_options: view.get(self.joint_options.entries).slots(),
            body_settings: view.get(self.body_settings.entries).slots(),
            mass_properties: view.get(self.mass_properties.entries).slots(),
            materials: view.get(self.materials.entries).slots(),
            geometries: view.get(self.geometries.entries).slots(),
            elements: view.get(self.elements),
        }
    }

    /// The index of a body that exists.
    #[inline]
    pub(crate) fn find_body(&self, view: View<'_>, id: BodyId) -> Result<u32, Error> {
        if view.get(self.bodies).contains(id.cast()) {
            Ok(id.index())
        } else {
            Err(Error::StaleBody(id))
        }
    }

    /// The index of a shape that exists.
    #[inline]
    pub(crate) fn find_shape(&self, view: View<'_>, id: ShapeId) -> Result<u32, Error> {
        if view.get(self.shapes).contains(id.cast()) {
            Ok(id.index())
        } else {
            Err(Error::StaleShape(id))
        }
    }

    /// The index of a joint that exists.
    pub(crate) fn find_joint(&self, view: View<'_>, id: JointId) -> Result<u32, Error> {
        match view.get(self.joints).contains(id.cast()) {
            true => Ok(id.index()),
            false => Err(Error::StaleJoint(id)),
        }
    }

    #[inline]
    pub(crate) fn tree<'a>(&self, view: View<'a>) -> Bvh<'a, D> {
        Bvh { nodes: view.get(self.nodes), places: view.get(self.places) }
    }
}

/// The indices of a chain of shapes.
#[inline(always)]
pub(crate) fn shape_list(shapes: &[ShapeRecord], first: u32) -> impl Iterator<Item = u32> + Clone {
    let mut next = first;
    core::iter::from_fn(move || {
        (next != NONE).then(|| {
            let shape = next;
            next = shapes[shape as usize].next;
            shape
        })
    })
}

impl<'a, const D: usize, S: Dimension<D>> Store<'a, D, S> {
    #[inline(always)]
    pub(crate) fn body(&self, index: u32) -> &'a BodyOf<D, S> {
        &self.bodies.slots()[index as usize]
    }

    #[inline(always)]
    pub(crate) fn shape(&self, index: u32) -> &'a ShapeRecord {
        &self.shapes.slots()[index as usize]
    }

    /// The body of a shape.
    #[inline(always)]
    pub(crate) fn owner(&self, shape: u32) -> &'a BodyOf<D, S> {
        self.body(self.shape(shape).body)
    }

    #[inline(always)]
    pub(crate) fn owners(&self, [a, b]: [u32; 2]) -> [&'a BodyOf<D, S>; 2] {
        [self.owner(a), self.owner(b)]
    }

    #[inline]
    pub(crate) fn body_id(&self, index: u32) -> BodyId {
        self.bodies.id_at(index).unwrap_or_default().cast()
    }

    #[inline]
    pub(crate) fn shape_id(&self, index: u32) -> ShapeId {
        self.shapes.id_at(index).unwrap_or_default().cast()
    }

    #[inline(always)]
    pub(crate) fn shapes_of(
        &self,
        body: &BodyOf<D, S>,
    ) -> impl Iterator<Item = u32> + Clone + use<'a, D, S> {
        shape_list(self.shapes.slots(), body.first_shape)
    }

    /// Whether a body that has a shape has another.
    #[inline(always)]
    pub(crate) fn is_compound(&self, body: &BodyOf<D, S>) -> bool {
        self.shape(body.first_shape).next != NONE
    }

    #[inline(always)]
    pub(crate) fn body_settings(&self, body: &BodyOf<D, S>) -> &'a BodySettings {
        &self.body_settings[body.tuning as usize].value
    }

    #[inline(always)]
    pub(crate) fn mass_properties(&self, body: &BodyOf<D, S>) -> &'a MassPropertiesOf<D, S> {
        &self.mass_properties[body.profile as usize].value
    }

    /// A digest of a body's mass properties and settings.
    #[inline(always)]
    pub(crate) fn body_definition(&self, body: &BodyOf<D, S>) -> u64 {
        let settings = self.body_settings[body.tuning as usize].digest;
        self.mass_properties[body.profile as usize].digest ^ settings.rotate_left(21)
    }

    /// A digest of a shape's geometry and material.
    #[inline(always)]
    pub(crate) fn shape_definition(&self, shape: &ShapeRecord) -> u64 {
        let material = self.materials[shape.material as usize].digest;
        self.geometries[shape.geometry as usize].digest ^ material.rotate_left(21)
    }

    /// A digest of a joint's options.
    #[inline(always)]
    pub(crate) fn joint_definition(&self, joint: &JointOf<D, S>) -> u64 {
        self.joint_options[joint.options as usize].digest
    }

    /// The shape's own options. A level's members may have others: see [`Parts::part`].
    #[inline(always)]
    pub(crate) fn material(&self, shape: &ShapeRecord) -> &'a Material {
        &self.materials[shape.material as usize].value
    }

    #[inline(always)]
    pub(crate) fn parts(&self, shape: &ShapeRecord) -> Parts<'a, D, S> {
        let geometry = &self.geometries[shape.geometry as usize].value;
        let elements = || &self.elements[geometry.start as usize..][..geometry.len as usize];
        match geometry.level.and_then(|id| self.view.asset(id)) {
            Some(kinds) if D == 2 && geometry.len > 0 => {
                Parts::Tiles(TileMap { kinds, elements: elements() })
            }
            Some(level) => Parts::Level(level),
            None => Parts::Stored(S::Geometry::borrow(&geometry.head, elements())),
        }
    }

    /// The column and the row of a part, if the shape is a tile map.
    #[inline]
    pub(crate) fn cell(&self, shape: u32, part: u32) -> Option<[u32; 2]> {
        let Parts::Tiles(map) = self.parts(self.shape(shape)) else { return None };
        Some(map.cell_of(part))
    }

    #[inline(always)]
    pub(crate) fn part(&self, shape: u32, index: u32) -> Part<'a, D, S> {
        self.parts(self.shape(shape)).part(index, self.material(self.shape(shape)))
    }

    /// The two parts of a pair.
    #[inline(always)]
    pub(crate) fn parts_of(&self, pair: &Pair) -> [Part<'a, D, S>; 2] {
        [self.part(pair.shapes[0], pair.part()), self.part(pair.shapes[1], 0)]
    }

    /// The materials of the two parts of a pair.
    #[inline(always)]
    pub(crate) fn materials_of(&self, pair: &Pair) -> [&'a Material; 2] {
        let (a, b) = (self.shape(pair.shapes[0]), self.shape(pair.shapes[1]));
        [self.parts(a).material(pair.part(), self.material(a)), self.material(b)]
    }

    /// Whether the kinds and joints of two bodies let their shapes collide.
    #[inline]
    pub(crate) fn may_collide(&self, a: u32, b: u32) -> bool {
        a != b
            && (self.body(a).kind == BodyKind::Dynamic || self.body(b).kind == BodyKind::Dynamic)
            && !self.is_joint_between(a, b)
    }

    /// Whether both of a pair's bodies are movable balls.
    pub(crate) fn are_loose_balls(&self, pair: &Pair) -> bool {
        let bodies = self.owners(pair.shapes);
        bodies.iter().all(|it| it.is_movable() && self.mass_properties(it).is_ball())
    }

    /// How pushes turn a body, in world axes around `origin`.
    #[inline(always)]
    pub(crate) fn side(
        &self,
        body: &BodyOf<D, S>,
        origin: Vector<D>,
    ) -> ContactBody<D, S::Orientation> {
        self.side_at(body, &body.pose, origin)
    }

    /// The same with the body at another pose.
    #[inline(always)]
    pub(crate) fn side_at(
        &self,
        body: &BodyOf<D, S>,
        pose: &PlacementOf<D, S>,
        origin: Vector<D>,
    ) -> ContactBody<D, S::Orientation> {
        let (properties, rotation) = (self.mass_properties(body), pose.rotation);
        ContactBody {
            centre: pose.position - origin + properties.arm(rotation),
            axes: properties.world_axes(rotation),
            inverse_gyration: properties.inverse_gyration,
            gyration_ratios: properties.gyration_ratios,
            greatest_inverse_gyration: properties.greatest_inverse_gyration,
        }
    }
}

#[inline(always)]
pub(crate) fn share<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    a: &BodyOf<D, S>,
    b: &BodyOf<D, S>,
) -> Unit {
    match (a.is_movable(), b.is_movable()) {
        (false, _) => Unit::ZERO,
        (true, false) => Unit::ONE,
        (true, true) if a.profile == b.profile => Unit::HALF,
        (true, true) => {
            let (mass_a, mass_b) = (store.mass_properties(a).mass, store.mass_properties(b).mass);
            let share = (mass_b / (mass_a + mass_b)).to_fixed(Unit::BITS);
            Unit(share.clamp(1, i64::from(Unit::ONE.0) - 1) as i32)
        }
    }
}

/// Of two bodies, of which one may be immovable.
pub(crate) fn reduced_mass<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    bodies: [&BodyOf<D, S>; 2],
) -> SoftFloat {
    let movable = bodies.into_iter().filter(|it| it.is_movable());
    movable.map(|it| store.mass_properties(it).mass.recip()).sum::<SoftFloat>().recip()
}

/// Whether a [`share`] is that of two movable bodies, of which one has over twice the other's mass.
#[inline(always)]
pub(crate) fn are_masses_unequal(share: Unit) -> bool {
    (1..Unit::ONE.0 / 3).contains(&share.min(Unit::ONE - share).0)
}
