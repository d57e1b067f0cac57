//! The handle to all navigation state in an arena.

use crate::{
    CrowdSettings, Error, Event, Filter, FilterId, Link, NavMesh, Obstacle, Query,
    changes::{Carved, EdgeOverride, LinkEdge, Replaced},
    crowd::{AgentRecord, Crowd},
    polygon::{Edge, Polygon},
    surface::Surface,
};
use alloc::format;
use fp_arena::{Arena, AsView, AssetId, IntoAsset, List, Pool, Value, View};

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
    pub(crate) jumps: List<LinkEdge>,
    pub(crate) replaced: List<Replaced>,
    pub(crate) pieces: List<Polygon>,
    pub(crate) piece_edges: List<Edge>,
    pub(crate) doors: List<EdgeOverride>,
}

/// The regions of simulation version 1, which its replays need. It never changes.
const VERSION_1_LAYOUT: &[u8] = include_bytes!("../version-1.layout");

impl Navigation {
    /// Adds a mesh, or an `Arc` of one, to an arena, and regions whose names start with `name`.
    ///
    /// An arena can hold several navigations, such as one for each size of agent.
    pub fn install(
        arena: &mut Arena,
        name: &str,
        mesh: impl IntoAsset<Asset = NavMesh>,
        settings: CrowdSettings,
    ) -> Result<Self, Error> {
        settings.check()?;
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
            jumps: trial.add_derived_list(&named("jumps"))?,
            replaced: trial.add_derived_list(&named("replaced"))?,
            pieces: trial.add_derived_list(&named("pieces"))?,
            piece_edges: trial.add_derived_list(&named("piece_edges"))?,
            doors: trial.add_derived_list(&named("doors"))?,
        };
        let first = arena.view().region_names().count();
        fp_arena::migration::note_engine_regions(&mut trial, first, name, VERSION_1_LAYOUT);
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
        Ok(self.filters.insert(arena, filter)?)
    }

    /// Replaces a stored filter. The agents that use it plan again.
    pub fn set_filter(&self, arena: &mut Arena, id: FilterId, filter: Filter) -> Result<(), Error> {
        *arena.get_mut(self.filters).into_mut(id).ok_or(Error::NotFound("filter"))? = filter;
        let ((mut agents,), view) = arena.lend((self.agents,));
        for (_, agent) in agents.iter_mut().filter(|it| it.1.agent.filter == Some(id)) {
            agent.restart(&self.surface(view).excluding(filter.excluded()));
        }
        Ok(())
    }

    pub(crate) fn carved<'a>(&self, view: View<'a>) -> Carved<'a> {
        Carved {
            replaced: view.get(self.replaced),
            polygons: view.get(self.pieces),
            edges: view.get(self.piece_edges),
            doors: view.get(self.doors),
        }
    }

    pub(crate) fn surface<'a>(&self, view: View<'a>) -> Surface<'a> {
        let mesh = view.asset(view[self.mesh]).expect("installing and loading check the mesh");
        Surface::new(mesh, self.carved(view), view.get(self.closed), view.get(self.jumps))
    }
}
