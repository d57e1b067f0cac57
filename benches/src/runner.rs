//! Plays a workload on any engine, in the same way.

use crate::{
    engines::Engine,
    workload::{Throw, Workload},
};
use fp_math::Vec3;
use fp_scenes::Dimensions;
use std::collections::VecDeque;

/// The steps in a rollback tick, and the snapshots in the ring.
pub const DEPTH: u32 = 8;

/// An engine with a workload in it.
pub trait Contender {
    /// One tick.
    fn step(&mut self);
    /// Fills the ring, by stepping and saving. Call it between a step and a rollback tick.
    fn fill_ring(&mut self);
    /// One restore, then [`DEPTH`] steps with a save after each. It ends one tick further on.
    fn rollback_tick(&mut self);
    /// The size of a snapshot of the present state, if the engine can take one.
    fn snapshot_bytes(&mut self) -> Option<usize>;
    /// The height of each moving body, in metres.
    fn heights(&self) -> Vec<f64>;
    /// Where a point of one of those bodies is now. `local` is in the body's frame.
    fn world_point(&self, moving: usize, local: Vec3) -> Vec3;
    /// How many contacts and joints the solver has.
    fn constraints(&self) -> usize;
}

/// The part of the state that the game keeps.
struct Script<Body> {
    tick: u32,
    /// The oldest is first.
    balls: VecDeque<Body>,
}

impl<Body: Copy> Script<Body> {
    fn new() -> Self {
        Self { tick: 0, balls: VecDeque::new() }
    }

    fn copy_from(&mut self, other: &Self) {
        self.tick = other.tick;
        self.balls.clone_from(&other.balls);
    }
}

/// The [`Contender`] for an [`Engine`].
pub struct Runner<E: Engine> {
    /// What it drives.
    pub engine: E,
    throws: Option<Dimensions>,
    script: Script<E::Body>,
    ring: [(E::Snapshot, Script<E::Body>); DEPTH as usize],
}

impl<E: Engine> Runner<E> {
    /// Takes an engine that holds the workload's scene, and lets the scene settle.
    pub fn settle(engine: E, workload: &Workload) -> Self {
        let mut runner = Self {
            engine,
            throws: workload.has_throws.then_some(workload.scene.dimensions),
            script: Script::new(),
            ring: std::array::from_fn(|_| (E::Snapshot::default(), Script::new())),
        };
        (0..workload.settling_ticks).for_each(|_| runner.step());
        runner
    }

    /// Makes the edits that come before the next step, and counts the tick.
    pub fn play_script(&mut self) {
        let Script { tick, balls } = &mut self.script;
        if let Some(throw) = self.throws.and_then(|dimensions| Throw::at(dimensions, *tick)) {
            if balls.len() == Throw::BALLS {
                self.engine.remove(balls.pop_front().expect("there are balls"));
            }
            balls.push_back(self.engine.throw(throw));
        }
        self.engine.move_characters(*tick);
        *tick += 1;
    }

    /// Saves the present tick in the ring.
    pub fn save(&mut self) {
        let (snapshot, script) = &mut self.ring[(self.script.tick % DEPTH) as usize];
        self.engine.save(snapshot);
        script.copy_from(&self.script);
    }

    /// Goes back to the oldest tick in the ring.
    pub fn restore(&mut self) {
        let (snapshot, script) = &self.ring[((self.script.tick + 1) % DEPTH) as usize];
        assert_eq!(script.tick + DEPTH - 1, self.script.tick, "the ring is not filled");
        self.engine.restore(snapshot);
        self.script.copy_from(script);
    }
}

impl<E: Engine> Contender for Runner<E> {
    fn step(&mut self) {
        self.play_script();
        self.engine.step();
    }

    fn fill_ring(&mut self) {
        for _ in 0..DEPTH {
            self.step();
            self.save();
        }
    }

    fn rollback_tick(&mut self) {
        self.restore();
        self.fill_ring();
    }

    fn snapshot_bytes(&mut self) -> Option<usize> {
        self.engine.snapshot_bytes()
    }

    fn heights(&self) -> Vec<f64> {
        self.engine.heights()
    }

    fn world_point(&self, moving: usize, local: Vec3) -> Vec3 {
        self.engine.world_point(moving, local)
    }

    fn constraints(&self) -> usize {
        self.engine.constraints()
    }
}
