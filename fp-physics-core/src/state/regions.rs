//! The engine's regions in an arena.

use super::{
    body::{AppliedForce, BodyRecord, BodySettings, MassProperties},
    character::GroundAnchor,
    event::EventRecord,
    interner::Interner,
    joint::{JointOf, OptionsOf},
    pair::{Contact, Counters, Pair, ReportedPair},
    scale::Scale,
    settings::SettingsRecord,
    shape::{GeometryRecord, Proxy, ShapeRecord},
    vehicle::{VehicleRecord, WheelRecord},
};
use crate::{
    foundation::{Error, Simd, simd_within, threads_within},
    geometry::{Dimension, ElementOf, HeadOf, Level, Material},
};
use alloc::format;
use fp_arena::{Arena, List, Map, Pool, TrackedList, Value};
use fp_spatial::BvhNode;

pub(crate) type BodyOf<const D: usize, S> = BodyRecord<D, <S as Dimension<D>>::Orientation>;
pub(crate) type MassPropertiesOf<const D: usize, S> =
    MassProperties<D, <S as Dimension<D>>::Orientation>;
pub(crate) type ContactOf<const D: usize, S> = Contact<<S as Dimension<D>>::Rows>;
pub(crate) type GeometryOf<const D: usize, S> = GeometryRecord<HeadOf<D, S>, Level<D, S>>;

/// The regions of simulation version 1 in 2D and 3D, which its replays need. They never change.
const VERSION_1_LAYOUTS: [&[u8]; 2] = [
    include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/version-1-2d.layout")),
    include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/version-1-3d.layout")),
];

/// Names a physics world inside an arena that it shares with the game. It is small, `Copy`, and
/// valid for that arena's clones and snapshots.
///
/// [`world`](Self::world) joins it to an arena, a snapshot or a view, and gives every method of a
/// [`World`](crate::World).
#[derive(Clone, Copy, Debug)]
pub struct Physics<const D: usize, S: Dimension<D>> {
    pub(crate) simd: Simd,
    pub(crate) threads: u8,

    pub(crate) settings: Value<SettingsRecord>,
    pub(crate) tick: Value<u64>,
    pub(crate) body_settings: Interner<BodySettings>,
    pub(crate) mass_properties: Interner<MassPropertiesOf<D, S>>,
    pub(crate) materials: Interner<Material>,
    pub(crate) geometries: Interner<GeometryOf<D, S>>,
    pub(crate) elements: TrackedList<ElementOf<D, S>>,
    /// How many of the elements no geometry uses.
    pub(crate) loose_elements: Value<u32>,
    pub(crate) bodies: Pool<BodyOf<D, S>>,
    pub(crate) shapes: Pool<ShapeRecord>,
    pub(crate) joint_options: Interner<OptionsOf<D, S>>,
    pub(crate) joints: Pool<JointOf<D, S>>,
    pub(crate) forces: List<AppliedForce<D>>,
    /// By body.
    pub(crate) ground_anchors: Map<u32, GroundAnchor<D>>,
    /// By body.
    pub(crate) vehicles: Map<u32, VehicleRecord>,
    /// By body, and then by number.
    pub(crate) wheels: Map<[u32; 2], WheelRecord>,
    pub(crate) touches: Map<[u32; 2], ReportedPair>,
    pub(crate) events: List<EventRecord>,

    pub(crate) scale: Value<Scale>,
    pub(crate) counters: Value<Counters>,
    pub(crate) awake: TrackedList<u32>,
    pub(crate) proxies: TrackedList<Proxy>,
    pub(crate) places: TrackedList<u32>,
    pub(crate) nodes: TrackedList<BvhNode<D>>,
    pub(crate) active: TrackedList<u32>,
    pub(crate) contacts: TrackedList<ContactOf<D, S>>,
    /// The pairs that are not contacts.
    pub(crate) near: List<Pair>,
}

impl<const D: usize, S: Dimension<D>> Physics<D, S> {
    pub(crate) fn install_regions(
        arena: &mut Arena,
        prefix: &str,
        settings: SettingsRecord,
    ) -> Result<Self, Error> {
        // On a copy first, so that a clash of names or a full arena leaves nothing half installed.
        Self::add_regions(&mut arena.clone(), prefix, settings)?;
        let first = arena.view().region_names().count();
        let physics = arena.with_private_regions::<SettingsRecord, _>(|arena| {
            Self::add_regions(arena, prefix, settings)
        })?;
        fp_arena::migration::note_engine_regions(arena, first, prefix, VERSION_1_LAYOUTS[D - 2]);
        arena.register_asset_kind::<Level<D, S>>();
        arena.add_part(physics);
        Ok(physics)
    }

    /// Those that change size most often come last, where growing moves the least.
    fn add_regions(
        arena: &mut Arena,
        prefix: &str,
        settings: SettingsRecord,
    ) -> Result<Self, Error> {
        let plain = |name: &str| format!("{prefix}{name}");
        let inner = |name: &str| format!("{prefix}physics_{name}");
        let physics = Self {
            simd: simd_within(arena.cpu()),
            threads: threads_within(arena.cpu()),
            settings: arena.add_value(&inner("settings"), settings)?,
            tick: arena.add_value(&inner("tick"), 0)?,
            scale: arena.add_derived_value(&inner("scale"), Scale::new(&settings))?,
            counters: arena.add_derived_value(&inner("census"), Counters::EMPTY)?,
            body_settings: Interner::install(arena, &inner("tunings"))?,
            mass_properties: Interner::install(arena, &inner("profiles"))?,
            materials: Interner::install(arena, &inner("materials"))?,
            geometries: Interner::install(arena, &inner("geometries"))?,
            loose_elements: arena.add_value(&inner("loose_elements"), 0)?,
            elements: arena.add_list(&inner("elements"))?.tracked(),
            joint_options: Interner::install(arena, &inner("joint_options"))?,
            vehicles: arena.add_map(&inner("vehicles"))?,
            wheels: arena.add_map(&inner("wheels"))?,
            joints: arena.add_pool(&plain("joints"))?,
            bodies: arena.add_pool(&plain("bodies"))?,
            shapes: arena.add_pool(&plain("shapes"))?,
            awake: arena.add_derived_list(&inner("awake"))?.tracked(),
            proxies: arena.add_derived_list(&inner("proxies"))?.tracked(),
            places: arena.add_derived_list(&inner("places"))?.tracked(),
            nodes: arena.add_derived_list(&inner("nodes"))?.tracked(),
            contacts: arena.add_derived_list(&plain("contacts"))?.tracked(),
            active: arena.add_derived_list(&inner("active"))?.tracked(),
            near: arena.add_derived_list(&inner("near"))?,
            ground_anchors: arena.add_map(&inner("footings"))?,
            touches: arena.add_map(&inner("touches"))?,
            forces: arena.add_list(&inner("forces"))?,
            events: arena.add_list(&inner("events"))?,
        };
        physics.nodes.push(arena, BvhNode::EMPTY)?;
        Ok(physics)
    }
}

impl<const D: usize, S: Dimension<D>> Physics<D, S> {
    /// The most live bytes that one more set of mass properties takes.
    pub(crate) const MASS_PROPERTIES_BYTES: usize = Interner::<MassPropertiesOf<D, S>>::BYTES;
    /// The same for a body's settings, with the mass properties that follow from them.
    pub(crate) const BODY_SETTINGS_BYTES: usize =
        Interner::<BodySettings>::BYTES + Self::MASS_PROPERTIES_BYTES;
}
