//! The handle to all navigation state in an arena.

use crate::{
    AgentId, CrowdSettings, Error, Event, Filter, FilterId, Link, NavMesh, Obstacle, Query,
    bounds::Bounds,
    changes::{
        Carved, ComponentLabel, EdgeOverride, FreePiece, LinkEdge, PendingObstacle, PieceEntry,
    },
    crowd::{AgentRecord, Crowd, Guide, GuidePoint, LongSearch, Pursuit},
    error::ensure,
    polygon::{Edge, Polygon},
    surface::Surface,
    tag::IdTag,
};
use alloc::format;
use fp_arena::{Arena, AsView, AssetId, IntoAsset, List, Map, Pool, Value, View};

const ID_TAG: &str = "navigation_number";

/// A mesh in an arena, with its obstacles, links, closed regions and agents.
///
/// This is a small handle: the state is in the arena, and rolls back with it. Methods that read
/// take an arena, a snapshot or a view.
#[derive(Clone, Copy, Debug)]
pub struct Navigation {
    pub(crate) mesh: Value<AssetId<NavMesh>>,
    pub(crate) crowd: Value<Crowd>,
    pub(crate) filters: Pool<Filter>,
    pub(crate) closed: List<u16>,
    pub(crate) links: Pool<Link>,
    pub(crate) obstacles: Pool<Obstacle>,
    pub(crate) agents: Pool<AgentRecord>,
    pub(crate) events: List<Event>,
    pub(crate) pursuits: Map<AgentId, Pursuit>,
    id_tag: Value<IdTag>,
    // The rest is derived.
    pub(crate) jumps: List<LinkEdge>,
    pub(crate) carved_bases: List<u64>,
    pub(crate) piece_index: List<PieceEntry>,
    pub(crate) pieces: List<Polygon>,
    pub(crate) piece_edges: List<Edge>,
    pub(crate) free_pieces: List<FreePiece>,
    pub(crate) edge_overrides: List<EdgeOverride>,
    pub(crate) painted_areas: Value<u32>,
    pub(crate) obstacle_bounds: List<Bounds>,
    pub(crate) pending: List<PendingObstacle>,
    pub(crate) components: List<ComponentLabel>,
    pub(crate) new_walls: List<Bounds>,
    pub(crate) guides: List<Guide>,
    pub(crate) guide_points: List<GuidePoint>,
    pub(crate) long_search: Value<LongSearch>,
}

/// The regions of simulation version 1, which its replays need. It never changes.
const VERSION_1_LAYOUT: &[u8] = include_bytes!("../version-1.layout");

impl Navigation {
    /// Adds a mesh, or an `Arc` of one, to an arena, and regions whose names start with `name`.
    ///
    /// An arena can hold several, such as one for land and one for sea. Each refuses the others'
    /// ids, and their agents do not avoid each other.
    pub fn install(
        arena: &mut Arena,
        name: &str,
        mesh: impl IntoAsset<Asset = NavMesh>,
        settings: CrowdSettings,
    ) -> Result<Self, Error> {
        settings.check()?;
        let suffix = format!(".{ID_TAG}");
        let others = arena.view().region_names().filter(|it| it.ends_with(&suffix)).count();
        ensure!(others <= usize::from(u8::MAX), "an arena holds at most 256 navigations");
        // Regions cannot be taken out again, so a failure must not reach the arena.
        let mut trial = arena.clone();
        let (mesh, named) = (trial.add_asset(name, mesh)?, |part: &str| format!("{name}.{part}"));
        let navigation = Self {
            mesh: trial.add_value(&named("mesh"), mesh)?,
            crowd: trial.add_value(&named("crowd"), Crowd { settings, ..Crowd::default() })?,
            filters: trial.add_pool(&named("filters"))?,
            closed: trial.add_list(&named("closed"))?,
            links: trial.add_pool(&named("links"))?,
            obstacles: trial.add_pool(&named("obstacles"))?,
            agents: trial.add_pool(&named("agents"))?,
            events: trial.add_list(&named("events"))?,
            pursuits: trial.add_map(&named("pursuits"))?,
            id_tag: trial.add_value(&named(ID_TAG), IdTag::default())?,
            jumps: trial.add_derived_list(&named("jumps"))?,
            carved_bases: trial.add_derived_list(&named("carved_bases"))?,
            piece_index: trial.add_derived_list(&named("piece_index"))?,
            pieces: trial.add_derived_list(&named("pieces"))?,
            piece_edges: trial.add_derived_list(&named("piece_edges"))?,
            free_pieces: trial.add_derived_list(&named("free_pieces"))?,
            edge_overrides: trial.add_derived_list(&named("edge_overrides"))?,
            obstacle_bounds: trial.add_derived_list(&named("obstacle_bounds"))?,
            pending: trial.add_derived_list(&named("pending"))?,
            components: trial.add_derived_list(&named("components"))?,
            new_walls: trial.add_derived_list(&named("new_walls"))?,
            guides: trial.add_derived_list(&named("guides"))?,
            guide_points: trial.add_derived_list(&named("guide_points"))?,
            painted_areas: trial.add_derived_value(&named("painted_areas"), 0)?,
            long_search: trial.add_derived_value(&named("long_search"), LongSearch::default())?,
        };
        let first = arena.view().region_names().count();
        fp_arena::migration::note_engine_regions(&mut trial, first, name, VERSION_1_LAYOUT);
        // Not the initial value: a file from before there were tags must load with none.
        trial[navigation.id_tag].number = others as u8;
        trial.add_part(navigation);
        *arena = trial;
        Ok(navigation)
    }

    /// The mesh as it was baked.
    pub fn mesh<'a>(&self, state: &'a impl AsView) -> &'a NavMesh {
        self.surface(state.view()).mesh
    }

    /// Queries the mesh as it is now.
    pub fn query<'a>(&self, state: &'a impl AsView) -> Query<'a> {
        Query::new(self.surface(state.view()))
    }

    /// Stores a filter for agents to [share](crate::Agent::filter).
    pub fn add_filter(&self, arena: &mut Arena, filter: Filter) -> Result<FilterId, Error> {
        Ok(self.tag(arena.view()).flip(self.filters.insert(arena, filter)?))
    }

    /// Replaces a stored filter. The agents that use it plan again.
    pub fn set_filter(&self, arena: &mut Arena, id: FilterId, filter: Filter) -> Result<(), Error> {
        let stored = self.tag(arena.view()).flip(id);
        *arena.get_mut(self.filters).into_mut(stored).ok_or(Error::NotFound("filter"))? = filter;
        let ((mut agents,), view) = arena.lend((self.agents,));
        for (_, agent) in agents.iter_mut().filter(|it| it.1.agent.filter == Some(id)) {
            agent.restart(&self.surface(view).excluding(filter.excluded()));
        }
        Ok(())
    }

    pub(crate) fn tag(&self, view: View<'_>) -> IdTag {
        view[self.id_tag]
    }

    pub(crate) fn carved<'a>(&self, view: View<'a>) -> Carved<'a> {
        Carved {
            bases: view.get(self.carved_bases),
            index: view.get(self.piece_index),
            polygons: view.get(self.pieces),
            edges: view.get(self.piece_edges),
            overrides: view.get(self.edge_overrides),
            areas: view[self.painted_areas],
        }
    }

    pub(crate) fn surface<'a>(&self, view: View<'a>) -> Surface<'a> {
        let mesh = view.asset(view[self.mesh]).expect("installing and loading check the mesh");
        let (closed, jumps) = (view.get(self.closed), view.get(self.jumps));
        Surface::new(mesh, self.carved(view)).with(closed, jumps, view.get(self.components))
    }
}
