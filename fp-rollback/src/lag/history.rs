//! The recent poses of marked objects, in the arena.

use super::Lag;
use crate::{
    clock::{from_tick, whole},
    view::Blend,
};
use fp_arena::{Arena, Error, List, Part, State, Value, View, state};
use fp_math::Fp;

const MAX_REWIND: u32 = 255;
const MAX_OBJECTS: usize = 4096;

/// The ticks that are recorded: `count` of them, up to `newest`.
#[state]
struct Span {
    newest: u32,
    count: u32,
}

/// A ring of the poses of the last few ticks. The type holds only handles.
///
/// Each object has a key of the game's choice, such as its seat or the bits of its id. Give it a
/// new key when it teleports, or it is interpolated along the way.
#[derive(Clone, Copy)]
pub struct History<P: State> {
    span: Value<Span>,
    /// For each tick of the ring, how many of its `capacity` places are used.
    lens: List<u32>,
    /// Rising within each tick.
    keys: List<u64>,
    poses: List<P>,
    frames: u32,
    capacity: usize,
}

/// The objects of one recorded tick.
#[derive(Clone, Copy, Debug)]
struct RecordedTick<'a, P> {
    keys: &'a [u64],
    poses: &'a [P],
}

/// The recorded objects at one moment, which may lie between two ticks.
#[derive(Clone, Copy, Debug)]
pub struct Past<'a, P> {
    earlier: RecordedTick<'a, P>,
    later: RecordedTick<'a, P>,
    time: Fp,
}

impl<P: State + Blend> History<P> {
    /// Installs a history that reaches `max_rewind` ticks back, at most 255, for `capacity`
    /// objects, at most 4,096. Its size is fixed by these two.
    pub fn install(
        arena: &mut Arena,
        name: &str,
        max_rewind: u32,
        capacity: usize,
    ) -> Result<Self, Error> {
        if max_rewind > MAX_REWIND || capacity > MAX_OBJECTS {
            return Err(Error::invalid(format!(
                "a history of {max_rewind} ticks and {capacity} objects is past the limits, \
                 {MAX_REWIND} and {MAX_OBJECTS}"
            )));
        }
        let frames = max_rewind + 1;
        let places = frames as usize * capacity;
        arena.ensure_room(8 + 4 * frames as usize + places * (8 + size_of::<P>()))?;
        let span = arena.add_value(&format!("{name}.span"), Span::default())?;
        let lens = arena.add_list(&format!("{name}.lens"))?;
        let keys = arena.add_list(&format!("{name}.keys"))?;
        let poses = arena.add_list(&format!("{name}.poses"))?;
        lens.resize(arena, frames as usize, 0)?;
        keys.resize(arena, places, 0)?;
        poses.resize(arena, places, P::ZERO)?;
        let history = Self { span, lens, keys, poses, frames, capacity };
        arena.add_part(history);
        Ok(history)
    }

    /// Records the state that `tick` starts from: call it first in every tick. It sorts `objects`,
    /// and refuses too many of them or a key that comes twice. A tick that does not follow the last one starts the history afresh.
    pub fn record(
        &self,
        arena: &mut Arena,
        tick: u32,
        objects: &mut [(u64, P)],
    ) -> Result<(), Error> {
        objects.sort_unstable_by_key(|&(key, _)| key);
        if let Some(pair) = objects.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(Error::invalid(format!("the key {} is recorded twice", pair[0].0)));
        }
        let (len, capacity) = (objects.len(), self.capacity);
        if len > capacity {
            return Err(Error::invalid(format!(
                "{len} objects do not fit a history of {capacity}"
            )));
        }
        let frame = (tick % self.frames) as usize;
        // Tracked, so that a snapshot copies this tick's places and not the whole ring.
        let ((span, lens, mut keys, mut poses), _) =
            arena.lend((self.span, self.lens, self.keys.tracked(), self.poses.tracked()));
        let kept = if tick.checked_sub(1) == Some(span.newest) { span.count } else { 0 };
        *span = Span { newest: tick, count: (kept + 1).min(self.frames) };
        lens[frame] = len as u32;
        for (place, &(key, pose)) in (frame * capacity..).zip(&*objects) {
            (keys[place], poses[place]) = (key, pose);
        }
        Ok(())
    }

    /// The moment `lag` before the last recorded tick, or the oldest that is kept.
    pub fn rewind<'a>(&self, view: View<'a>, lag: Lag) -> Past<'a, P> {
        self.at(view, from_tick(view[self.span].newest) - lag.ticks())
    }

    /// The moment `time`, in ticks, or the nearest that is kept. Draw other players from this, and
    /// a shot is judged against exactly what was on the screen.
    pub fn at<'a>(&self, view: View<'a>, time: Fp) -> Past<'a, P> {
        let Span { newest, count } = view[self.span];
        let oldest = newest.saturating_sub(count.saturating_sub(1));
        let time = time.clamp(from_tick(oldest), from_tick(newest));
        let frame = |tick: u32| {
            let frame = (tick % self.frames) as usize;
            let places = frame * self.capacity..;
            let len = view.get(self.lens)[frame] as usize;
            let (keys, poses) = (view.get(self.keys), view.get(self.poses));
            RecordedTick { keys: &keys[places.clone()][..len], poses: &poses[places][..len] }
        };
        Past { earlier: frame(whole(time)), later: frame(whole(time.ceil())), time }
    }
}

impl<P: State> Part for History<P> {
    fn validate(&self, view: View<'_>) -> Result<(), Error> {
        let (lens, places) = (view.get(self.lens), self.frames as usize * self.capacity);
        let is_sound = lens.len() == self.frames as usize
            && lens.iter().all(|&len| len as usize <= self.capacity)
            && [view.get(self.keys).len(), view.get(self.poses).len()] == [places; 2]
            && view[self.span].count <= self.frames;
        if is_sound { Ok(()) } else { Err(Error::invalid("a history is not of its size")) }
    }
}

impl<'a, P: Blend> Past<'a, P> {
    /// The moment, in ticks.
    pub fn time(&self) -> Fp {
        self.time
    }

    /// Each object's key and its poses at the ticks before and after. As on the screen, an object
    /// is there if the later tick has it.
    pub(super) fn pairs(self) -> impl Iterator<Item = (u64, &'a P, &'a P)> {
        let Self { earlier, later, .. } = self;
        later.keys.iter().zip(later.poses).enumerate().map(move |(place, (key, end))| {
            let has_stayed = earlier.keys.get(place) == Some(key);
            let place = if has_stayed { Ok(place) } else { earlier.keys.binary_search(key) };
            (*key, place.map_or(end, |place| &earlier.poses[place]), end)
        })
    }

    pub(super) fn between(&self, start: &P, end: &P) -> P {
        if self.time.fract() == Fp::ZERO { *end } else { start.blend(*end, self.time.fract()) }
    }

    /// Every object's key and pose, by rising key. A physics engine can test its own shapes there.
    pub fn poses(self) -> impl Iterator<Item = (u64, P)> + use<'a, P> {
        self.pairs().map(move |(key, start, end)| (key, self.between(start, end)))
    }

    /// One object's pose, if it was there.
    pub fn pose(&self, key: u64) -> Option<P> {
        let (_, start, end) = self.pairs().find(|pair| pair.0 == key)?;
        Some(self.between(start, end))
    }
}
