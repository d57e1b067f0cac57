//! Navmeshes, paths and crowds. Points are in 3D, with y up.

mod agent;
mod changes;
mod mesh;
mod orders;
mod query;

use crate::{
    boundary::{FpStatus, Growable, Handle, Optional, Out, Result, Size, Text, guard},
    math::FpOptional,
    state::{FpArena, Parts, key_of},
};
use fp_arena::{Arena, View};
use fp_nav::{CrowdSettings, Navigation};
use mesh::FpNavMesh;

/// Names a navmesh in an arena, with its obstacles, links and agents. It serves in every arena,
/// snapshot and view that has a navigation of the same name. Points have y up; in 2D, use x and z.
#[derive(Clone, Copy)]
#[repr(C)]
struct FpNav {
    key: u64,
}

impl FpNav {
    fn view<R>(
        self,
        arena: FpArena,
        body: impl FnOnce(&Navigation, View<'_>) -> Result<R>,
    ) -> Result<R> {
        arena.view(|view, parts| body(parts.navigations.get(self.key, "navigation")?, view))
    }

    fn edit(
        self,
        arena: FpArena,
        body: impl FnOnce(&Navigation, &mut Arena) -> Result,
    ) -> FpStatus {
        guard(|| {
            arena.edit(|arena, parts| body(parts.navigations.get(self.key, "navigation")?, arena))
        })
    }
}

/// The pace of a crowd.
#[derive(Clone, Copy)]
#[repr(C)]
struct FpNavDef {
    size: u32,
    /// Steps a second, from 1 to 1,000. The default, 0, is the session's rate, or without one 60.
    tick_rate: u32,
    /// The polygons that all searches together may visit in a tick. The default is 16,384.
    step_budget: u32,
    /// Unless it is 0, changed obstacles wait for a step, which carves this many polygons.
    carve_budget: u32,
    /// How far ahead agents avoid each other, from 0.1 to 10 seconds. If it is unset, 1.
    horizon: FpOptional,
    /// How long an agent makes no headway before it is stuck, up to 60 seconds. If it is unset, 2.
    patience: FpOptional,
}

impl Growable for FpNavDef {}

impl Default for FpNavDef {
    fn default() -> Self {
        let (horizon, patience) = Default::default();
        Self { size: 0, tick_rate: 0, step_budget: 16_384, carve_budget: 0, horizon, patience }
    }
}

impl FpNavDef {
    fn settings(&self, parts: &Parts) -> CrowdSettings {
        let settings = CrowdSettings::new(parts.tick_rate(self.tick_rate))
            .step_budget(self.step_budget)
            .carve_budget(self.carve_budget);
        let settings = self.horizon.apply(settings, CrowdSettings::horizon);
        self.patience.apply(settings, CrowdSettings::patience)
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_def_init(def: Out<FpNavDef>, size: Size) -> FpStatus {
    def.init(size)
}

/// Adds a navigation. An arena can have several, such as one for land and one for sea.
#[unsafe(no_mangle)]
extern "C" fn fp_arena_add_nav(
    arena: FpArena,
    name: Text,
    mesh: FpNavMesh,
    def: Optional<FpNavDef>,
    nav: Out<FpNav>,
) -> FpStatus {
    guard(|| {
        let (name, def, mesh) =
            (name.get("name")?, def.def("def")?, mesh.read(|it| Ok(it.clone()))?);
        nav.fill("nav", || {
            arena.set_up(|arena, parts| {
                let navigation = Navigation::install(arena, name, mesh, def.settings(parts))?;
                Ok(FpNav { key: parts.navigations.insert(key_of(name, "navigation"), navigation) })
            })
        })
    })
}

/// Advances all agents by one tick.
#[unsafe(no_mangle)]
extern "C" fn fp_nav_step(arena: FpArena, nav: FpNav) -> FpStatus {
    nav.edit(arena, |nav, arena| Ok(nav.step(arena)?))
}
