//! The engine's regions in an arena.

use crate::{
    Error, Settings, Simd, Space, World,
    body::Kick,
    cpu::{MAX_THREADS, simd_within, threads_within},
    error::{count_in, require},
    events::EventRecord,
    joint::{JointOf, OptionsOf},
    mover::Footing,
    records::{
        BodyRecord, Census, Contact, GeometryRecord, Interner, Material, Pair, Profile, Proxy,
        ShapeRecord, Touching, Tuning,
    },
    scale::Scale,
    settings::SettingsRecord,
    shape::Level,
    space::{ElementOf, HeadOf},
    tree::Node,
};
use alloc::format;
use fp_arena::{Arena, AsView, List, Map, Pool, Value};

pub(crate) type BodyOf<const D: usize, S> = BodyRecord<D, <S as Space<D>>::Orientation>;
pub(crate) type ProfileOf<const D: usize, S> = Profile<D, <S as Space<D>>::Orientation>;
pub(crate) type ContactOf<const D: usize, S> = Contact<<S as Space<D>>::Rows>;
pub(crate) type GeometryOf<const D: usize, S> = GeometryRecord<HeadOf<D, S>, Level<D, S>>;

/// Names a physics world inside an arena that it shares with the game. It is small, `Copy`, and
/// valid for that arena's clones and snapshots.
///
/// [`world`](Self::world) joins it to an arena, a snapshot or a view, and gives every method of a
/// [`World`].
#[derive(Clone, Copy, Debug)]
pub struct Physics<const D: usize, S: Space<D>> {
    pub(crate) simd: Simd,
    pub(crate) threads: u8,

    pub(crate) settings: Value<SettingsRecord>,
    pub(crate) tick: Value<u64>,
    pub(crate) tunings: Interner<Tuning>,
    pub(crate) profiles: Interner<ProfileOf<D, S>>,
    pub(crate) materials: Interner<Material>,
    pub(crate) geometries: Interner<GeometryOf<D, S>>,
    pub(crate) elements: List<ElementOf<D, S>>,
    /// How many of the elements no geometry uses.
    pub(crate) loose_elements: Value<u32>,
    pub(crate) bodies: Pool<BodyOf<D, S>>,
    pub(crate) shapes: Pool<ShapeRecord>,
    pub(crate) joint_options: Interner<OptionsOf<D, S>>,
    pub(crate) joints: Pool<JointOf<D, S>>,
    pub(crate) kicks: List<Kick<D>>,
    /// By body.
    pub(crate) footings: Map<u32, Footing<D>>,
    pub(crate) touches: Map<[u32; 2], Touching>,
    pub(crate) events: List<EventRecord>,

    pub(crate) scale: Value<Scale>,
    pub(crate) census: Value<Census>,
    pub(crate) awake: List<u32>,
    pub(crate) proxies: List<Proxy>,
    pub(crate) places: List<u32>,
    pub(crate) nodes: List<Node<D>>,
    pub(crate) active: List<u32>,
    pub(crate) contacts: List<ContactOf<D, S>>,
    /// The pairs that are not contacts.
    pub(crate) near: List<Pair>,
}

impl<const D: usize, S: Space<D>> Physics<D, S> {
    /// Installs an empty world. Its regions have plain names, such as `bodies` and `shapes`.
    pub fn install(arena: &mut Arena, settings: Settings<D, S>) -> Result<Self, Error> {
        Self::install_prefixed(arena, "", settings)
    }

    /// Installs an empty world whose regions' names start with `prefix`, so that an arena can hold
    /// several.
    pub fn install_prefixed(
        arena: &mut Arena,
        prefix: &str,
        settings: Settings<D, S>,
    ) -> Result<Self, Error> {
        let settings = settings.to_record()?;
        // On a copy first, so that a clash of names or a full arena leaves nothing half installed.
        Self::add_regions(&mut arena.clone(), prefix, settings)?;
        let physics = Self::add_regions(arena, prefix, settings)?;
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
            census: arena.add_derived_value(&inner("census"), Census::EMPTY)?,
            tunings: Interner::install(arena, &inner("tunings"))?,
            profiles: Interner::install(arena, &inner("profiles"))?,
            materials: Interner::install(arena, &inner("materials"))?,
            geometries: Interner::install(arena, &inner("geometries"))?,
            loose_elements: arena.add_value(&inner("loose_elements"), 0)?,
            elements: arena.add_list(&inner("elements"))?,
            joint_options: Interner::install(arena, &inner("joint_options"))?,
            joints: arena.add_pool(&plain("joints"))?,
            bodies: arena.add_pool(&plain("bodies"))?,
            shapes: arena.add_pool(&plain("shapes"))?,
            awake: arena.add_derived_list(&inner("awake"))?,
            proxies: arena.add_derived_list(&inner("proxies"))?,
            places: arena.add_derived_list(&inner("places"))?,
            nodes: arena.add_derived_list(&inner("nodes"))?,
            contacts: arena.add_derived_list(&plain("contacts"))?,
            active: arena.add_derived_list(&inner("active"))?,
            near: arena.add_derived_list(&inner("near"))?,
            footings: arena.add_map(&inner("footings"))?,
            touches: arena.add_map(&inner("touches"))?,
            kicks: arena.add_list(&inner("forces"))?,
            events: arena.add_list(&inner("events"))?,
        };
        physics.nodes.push(arena, Node::EMPTY)?;
        Ok(physics)
    }

    /// The same world, stepped with this instruction set. The default is the best that the CPU has
    /// and the arena's [`Cpu`](fp_arena::Cpu) allows.
    pub fn with_simd(self, simd: Simd) -> Result<Self, Error> {
        match simd.is_available() {
            true => Ok(Self { simd, ..self }),
            false => Err(Error::SimdUnavailable(simd.name().into())),
        }
    }

    /// The same world, stepped on up to this many threads, from 1 to 64, whatever the arena's
    /// [`Cpu`](fp_arena::Cpu) says. It changes no result. More than one needs the `rayon` feature,
    /// and is used from 500 awake bodies.
    pub fn with_threads(self, threads: usize) -> Result<Self, Error> {
        count_in(
            "the number of threads",
            threads.try_into().unwrap_or(u32::MAX),
            1,
            MAX_THREADS.into(),
        )?;
        require(threads == 1 || cfg!(feature = "rayon"), "threads need the `rayon` feature")?;
        Ok(Self { threads: threads as u8, ..self })
    }

    /// The instruction set that steps use.
    pub fn simd(&self) -> Simd {
        self.simd
    }

    /// The most threads that steps use.
    pub fn threads(&self) -> usize {
        self.threads.into()
    }

    /// The world in some state. Give it `&Arena`, `&Snapshot` or a `View` to read it; `&mut Arena`
    /// to change it; or an `Arena` for it to own.
    #[inline]
    pub fn world<A: AsView>(&self, state: A) -> World<D, S, A> {
        World { physics: *self, state }
    }

    /// The world in an arena, to change. Unlike [`world`](Self::world), it only borrows a
    /// `&mut Arena` variable, which can be used again afterwards.
    #[inline]
    pub fn world_mut<'a>(&self, arena: &'a mut Arena) -> World<D, S, &'a mut Arena> {
        self.world(arena)
    }
}
