//! Bodies and shapes, borrowed for reading.

use crate::{
    BodyId, Error, Physics, ShapeId, Space,
    ids::NONE,
    joint::{JointOf, OptionsOf},
    number::{Real, Vector},
    physics::{BodyOf, GeometryOf, ProfileOf},
    records::{BodyKind, Entry, Material, Pair, ShapeRecord, Tuning},
    scale::Scale,
    shape::{Part, Parts},
    space::{ElementOf, Geometry, Side},
};
use fp_arena::{PoolRef, View};

/// The durable regions. Indices come from records, which a step or a validation has vouched for.
#[derive(Clone, Copy)]
pub(crate) struct Store<'a, const D: usize, S: Space<D>> {
    pub view: View<'a>,
    pub scale: &'a Scale,
    pub bodies: PoolRef<'a, BodyOf<D, S>>,
    pub shapes: PoolRef<'a, ShapeRecord>,
    pub joints: PoolRef<'a, JointOf<D, S>>,
    pub joint_options: &'a [Entry<OptionsOf<D, S>>],
    tunings: &'a [Entry<Tuning>],
    profiles: &'a [Entry<ProfileOf<D, S>>],
    materials: &'a [Entry<Material>],
    geometries: &'a [Entry<GeometryOf<D, S>>],
    elements: &'a [ElementOf<D, S>],
}

impl<const D: usize, S: Space<D>> Physics<D, S> {
    #[inline]
    pub(crate) fn store<'a>(&self, view: View<'a>) -> Store<'a, D, S> {
        Store {
            view,
            scale: view.get(self.scale),
            bodies: view.get(self.bodies),
            shapes: view.get(self.shapes),
            joints: view.get(self.joints),
            joint_options: view.get(self.joint_options.entries).slots(),
            tunings: view.get(self.tunings.entries).slots(),
            profiles: view.get(self.profiles.entries).slots(),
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
}

/// The indices of a chain of shapes.
#[inline(always)]
pub(crate) fn chain(shapes: &[ShapeRecord], first: u32) -> impl Iterator<Item = u32> + Clone {
    let mut next = first;
    core::iter::from_fn(move || {
        (next != NONE).then(|| {
            let shape = next;
            next = shapes[shape as usize].next;
            shape
        })
    })
}

impl<'a, const D: usize, S: Space<D>> Store<'a, D, S> {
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
        chain(self.shapes.slots(), body.first_shape)
    }

    #[inline(always)]
    pub(crate) fn tuning(&self, body: &BodyOf<D, S>) -> &'a Tuning {
        &self.tunings[body.tuning as usize].value
    }

    #[inline(always)]
    pub(crate) fn profile(&self, body: &BodyOf<D, S>) -> &'a ProfileOf<D, S> {
        &self.profiles[body.profile as usize].value
    }

    /// The shape's own options. A level's members may have others: see [`Parts::part`].
    #[inline(always)]
    pub(crate) fn material(&self, shape: &ShapeRecord) -> &'a Material {
        &self.materials[shape.material as usize].value
    }

    #[inline(always)]
    pub(crate) fn parts(&self, shape: &ShapeRecord) -> Parts<'a, D, S> {
        let geometry = &self.geometries[shape.geometry as usize].value;
        match geometry.level.and_then(|id| self.view.asset(id)) {
            Some(level) => Parts::Level(level),
            None => {
                let elements = &self.elements[geometry.start as usize..][..geometry.len as usize];
                Parts::Stored(S::Geometry::borrow(&geometry.head, elements))
            }
        }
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

    /// Whether the kinds and joints of two bodies let their shapes collide.
    #[inline]
    pub(crate) fn may_collide(&self, a: u32, b: u32) -> bool {
        a != b
            && (self.body(a).kind == BodyKind::Dynamic || self.body(b).kind == BodyKind::Dynamic)
            && !self.is_joint_between(a, b)
    }

    /// How pushes turn a body, in world axes around `origin`.
    #[inline(always)]
    pub(crate) fn side(&self, body: &BodyOf<D, S>, origin: Vector<D>) -> Side<D, S::Orientation> {
        let (profile, rotation) = (self.profile(body), body.pose.rotation);
        Side {
            centre: body.pose.position - origin + profile.arm(rotation),
            axes: profile.world_axes(rotation),
            inverse_gyration: match body.kind {
                BodyKind::Static => [Real::ZERO; D],
                _ => profile.inverse_gyration,
            },
        }
    }
}
