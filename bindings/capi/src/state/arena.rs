//! Arenas and snapshots.

use super::{Loan, Parts, Stage};
use crate::{
    boundary::{Error, FpStatus, Handle, Out, Result, guard},
    session::{FpSession, FpView},
};
use fp_arena::{Arena, Snapshot, View};
use std::sync::Arc;

/// All that changes in a simulation: physics, navigation and the game's own regions.
///
/// The same type names an arena of your own, a snapshot, the arena of a callback and the views of a
/// session. Every function that reads takes any of them.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct FpArena {
    id: u64,
}

handle!(FpArena, ArenaObject, "arena");

pub(crate) struct ArenaObject {
    pub(super) source: Source,
    pub(super) parts: Arc<Parts>,
    /// What the last load had to adapt.
    pub(super) load_changes: Vec<String>,
}

pub(super) enum Source {
    Owned(Box<Arena>),
    Snapshot(Snapshot),
    Lent(Loan<Arena>, Stage),
    LentView(Loan<View<'static>>),
    /// It has the parts of the session's game.
    Session(FpSession, FpView),
}

impl ArenaObject {
    pub(super) fn new(source: Source, parts: Arc<Parts>) -> Self {
        Self { source, parts, load_changes: Vec::new() }
    }
}

impl Source {
    fn arena_mut(&mut self) -> Result<&mut Arena> {
        match self {
            Self::Owned(arena) => Ok(arena),
            Self::Lent(loan, _) => Ok(loan.get_mut()),
            _ => Err(Error::new(FpStatus::ReadOnly, "a snapshot or a view can only be read")),
        }
    }

    pub(super) fn outside_tick(&mut self) -> Result<&mut Arena> {
        let is_tick = matches!(self, Self::Lent(_, Stage::Tick));
        ensure!(!is_tick, ReadOnly, "a tick cannot add regions, preload, or replace the state");
        self.arena_mut()
    }
}

impl FpArena {
    pub(crate) fn of_session(session: FpSession, view: FpView) -> Self {
        Self::create(ArenaObject::new(Source::Session(session, view), Arc::default()))
    }

    /// Reads any kind of arena.
    pub(crate) fn view<R>(self, body: impl FnOnce(View<'_>, &Parts) -> Result<R>) -> Result<R> {
        self.read(|ArenaObject { source, parts, .. }| match source {
            Source::Owned(arena) => body(arena.view(), parts),
            Source::Snapshot(snapshot) => body(snapshot.view(), parts),
            Source::Lent(loan, _) => body(loan.get().view(), parts),
            Source::LentView(loan) => body(*loan.get(), parts),
            Source::Session(session, view) => session.view(*view, body),
        })
    }

    /// Changes the state, as a tick may.
    pub(crate) fn edit<R>(self, body: impl FnOnce(&mut Arena, &Parts) -> Result<R>) -> Result<R> {
        self.write(|object| body(object.source.arena_mut()?, &object.parts))
    }

    /// Adds what does not roll back: regions and assets.
    pub(crate) fn set_up<R>(
        self,
        body: impl FnOnce(&mut Arena, &mut Parts) -> Result<R>,
    ) -> Result<R> {
        self.write(|it| body(it.source.outside_tick()?, Arc::make_mut(&mut it.parts)))
    }
}

/// Makes an empty arena.
#[unsafe(no_mangle)]
extern "C" fn fp_arena_create(arena: Out<FpArena>) -> FpStatus {
    let empty = || ArenaObject::new(Source::Owned(Box::default()), Arc::default());
    guard(|| arena.fill("arena", || Ok(FpArena::create(empty()))))
}

/// Destroys an arena or a snapshot of your own.
#[unsafe(no_mangle)]
extern "C" fn fp_arena_destroy(arena: FpArena) -> FpStatus {
    guard(|| {
        arena.destroy_if(|object| {
            let is_own = matches!(object.source, Source::Owned(_) | Source::Snapshot(_));
            ensure!(is_own, Invalid, "the arena belongs to a session");
            Ok(())
        })
    })
}

/// A hash of the whole state, the same on every CPU and in every language.
#[unsafe(no_mangle)]
extern "C" fn fp_arena_get_hash(arena: FpArena, hash: Out<u64>) -> FpStatus {
    guard(|| hash.fill("hash", || arena.view(|view, _| Ok(view.hash()))))
}

/// Copies the state of an arena that can be changed into a new snapshot, which you destroy.
#[unsafe(no_mangle)]
extern "C" fn fp_arena_snapshot(arena: FpArena, snapshot: Out<FpArena>) -> FpStatus {
    let copy = |object: &mut ArenaObject| {
        let source = Source::Snapshot(object.source.arena_mut()?.snapshot());
        Ok(FpArena::create(ArenaObject::new(source, object.parts.clone())))
    };
    guard(|| snapshot.fill("snapshot", || arena.write(copy)))
}

fn no_snapshot() -> Error {
    Error::invalid("`snapshot` is an arena of another kind")
}

/// Copies the state over a snapshot. Of a large state, only what differs is copied.
#[unsafe(no_mangle)]
extern "C" fn fp_arena_save(arena: FpArena, snapshot: FpArena) -> FpStatus {
    guard(|| {
        snapshot.write(|target| {
            let Source::Snapshot(snapshot) = &mut target.source else { return Err(no_snapshot()) };
            arena.write(|object| {
                object.source.arena_mut()?.save(snapshot);
                target.parts = object.parts.clone();
                Ok(())
            })
        })
    })
}

/// Copies a snapshot over the state. It may be of any arena with the same regions and assets.
#[unsafe(no_mangle)]
extern "C" fn fp_arena_restore(arena: FpArena, snapshot: FpArena) -> FpStatus {
    guard(|| {
        snapshot.read(|object| {
            let Source::Snapshot(snapshot) = &object.source else { return Err(no_snapshot()) };
            arena.write(|it| Ok(it.source.outside_tick()?.restore(snapshot)?))
        })
    })
}
