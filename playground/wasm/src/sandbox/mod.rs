//! A scene that can be stepped, poked and wound back.

mod army;
mod bodies;
mod crowd;
mod framing;
mod parts;

use crate::{
    Fallible,
    canvas::{Canvas, Setting, floats},
    request::hex,
};
use fp_arena::{Arena, Snapshot};
use fp_math::Vec3;
use fp_scenes::Scene;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::VecDeque;

/// The oldest snapshot goes when either is passed.
const MAX_HISTORY_TICKS: usize = 3600;
const MAX_HISTORY_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Overlays {
    contacts: bool,
    bounds: bool,
    sleep: bool,
}

/// The handles of a scene.
trait Subject {
    /// `pointer` is where the pointer is, while it holds something.
    fn step(&self, arena: &mut Arena, pointer: Option<Vec3>) -> Fallible;

    /// The pointer went down along this ray. Gives the point that it now holds, if any.
    fn press(&self, arena: &mut Arena, origin: Vec3, direction: Vec3) -> Fallible<Option<Vec3>>;

    /// A box was dragged. These are the origins and directions of the rays through its corners.
    fn select(&self, _: &mut Arena, _: [[Vec3; 2]; 4]) -> Fallible {
        Ok(())
    }

    /// The corners of what the camera should take in now, unless those of the setting still do.
    fn framing(&self, _: &Arena) -> Option<[Vec3; 2]> {
        None
    }

    /// Draws, and says what there is, as in "12 bodies".
    fn draw(&self, arena: &Arena, canvas: &mut Canvas, overlays: Overlays) -> String;
}

pub(crate) fn names() -> Vec<String> {
    Scene::names().chain(crowd::NAMES.map(String::from)).chain([army::NAME.into()]).collect()
}

pub(crate) struct Sandbox {
    arena: Arena,
    subject: Box<dyn Subject>,
    setting: Setting,
    tick: u64,
    /// A snapshot of each tick from `first_tick` on.
    history: VecDeque<Snapshot>,
    first_tick: u64,
    /// The first tick of the history that the pointer has had an effect on.
    first_edited: Option<u64>,
    /// Whether a press has changed the state since its snapshot.
    is_pressed: bool,
}

impl Sandbox {
    pub(crate) fn named(name: &str) -> Fallible<Self> {
        match Scene::named(name) {
            Some(scene) => bodies::open(&scene),
            None if name == army::NAME => army::open(),
            None => crowd::open(name),
        }
    }

    pub(crate) fn from_file(file: &[u8]) -> Fallible<Self> {
        bodies::open(&Scene::from_json(file)?)
    }

    fn new(arena: Arena, subject: impl Subject + 'static, setting: Setting) -> Self {
        let history = [arena.snapshot()].into();
        Self {
            arena,
            subject: Box::new(subject),
            setting,
            tick: 0,
            history,
            first_tick: 0,
            first_edited: None,
            is_pressed: false,
        }
    }

    pub(crate) fn setting(&self) -> Value {
        json!(self.setting)
    }

    /// Simulates. Ticks that were wound back are forgotten and computed again, never replayed.
    pub(crate) fn step(&mut self, ticks: u32, pointer: Option<Vec3>) -> Fallible<u64> {
        self.history.truncate((self.tick - self.first_tick) as usize + 1);
        self.first_edited = self.edited_since();
        if std::mem::take(&mut self.is_pressed) || pointer.is_some() {
            self.first_edited.get_or_insert(self.tick + 1);
        }
        for _ in 0..ticks {
            self.subject.step(&mut self.arena, pointer)?;
            self.tick += 1;
            self.history.push_back(self.arena.snapshot());
            let room = MAX_HISTORY_BYTES / self.arena.state_bytes().len().max(1);
            while self.history.len() > room.clamp(1, MAX_HISTORY_TICKS) {
                self.history.pop_front();
                self.first_tick += 1;
            }
        }
        Ok(self.tick)
    }

    /// Goes to the kept tick that is nearest to `tick`.
    pub(crate) fn seek(&mut self, tick: u64) -> Fallible<u64> {
        let index = tick.saturating_sub(self.first_tick).min(self.history.len() as u64 - 1);
        self.arena.restore(&self.history[index as usize])?;
        (self.tick, self.is_pressed) = (self.first_tick + index, false);
        Ok(self.tick)
    }

    pub(crate) fn press(&mut self, origin: Vec3, direction: Vec3) -> Fallible<Option<Vec3>> {
        let before = self.arena.hash();
        let held = self.subject.press(&mut self.arena, origin, direction);
        self.is_pressed |= self.arena.hash() != before;
        held
    }

    pub(crate) fn select(&mut self, rays: [[Vec3; 2]; 4]) -> Fallible {
        let before = self.arena.hash();
        let selected = self.subject.select(&mut self.arena, rays);
        self.is_pressed |= self.arena.hash() != before;
        selected
    }

    pub(crate) fn framing(&self) -> Value {
        json!(self.subject.framing(&self.arena).map(|corners| corners.map(floats)))
    }

    /// The tick from which the present state differs from that of an untouched run.
    fn edited_since(&self) -> Option<u64> {
        self.first_edited.filter(|&tick| tick <= self.tick)
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, overlays: Overlays) -> Value {
        json!({
            "contents": self.subject.draw(&self.arena, canvas, overlays),
            "tick": self.tick,
            "firstTick": self.first_tick,
            "lastTick": self.first_tick + self.history.len() as u64 - 1,
            "hash": hex(self.arena.hash()),
            "editedSince": self.edited_since().or(self.is_pressed.then_some(self.tick)),
            "stateBytes": self.arena.state_bytes().len(),
        })
    }
}
