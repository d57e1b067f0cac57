//! Ways to keep a copy of the same bodies. The criterion benchmark includes this file too.
//!
//! Every method reuses its buffers where its design allows that.

use bincode::Options;
use fp_arena::{Arena, Pool, Snapshot, state};
use fp_math::{Fp, Quat, Rng, Vec3};
use serde::{Deserialize, Serialize};
use std::hash::Hasher;
use twox_hash::XxHash3_64;

/// A live state and one saved copy of it.
pub(crate) trait Method {
    fn save(&mut self);
    fn restore(&mut self);
    /// XXH3 of the live state.
    fn hash(&mut self) -> u64;
    /// The size of the copy, without the allocator's overhead.
    fn bytes(&self) -> usize;
    /// Changes the live state, so that a restore can be seen to work.
    fn disturb(&mut self);
}

pub(crate) type Named = (&'static str, Box<dyn Method>);

/// Each method with its name, holding this many bodies.
pub(crate) fn all(count: usize) -> Result<Vec<Named>, fp_arena::Error> {
    let bodies = bodies(count);
    let arena = InArena::new(&bodies)?;
    let bytes = Lines::new(arena.live.state_bytes());
    let boxed = bodies.iter().copied().map(Box::new).collect();
    Ok(vec![
        ("arena", Box::new(arena)),
        ("memcpy", Box::new(Cloned::new(bytes))),
        ("columns", Box::new(Cloned::new(Columns::new(&bodies)))),
        ("boxed", Box::new(Boxed { live: boxed, saved: Vec::new() })),
        ("serde", Box::new(Serialized { live: bodies, saved: Vec::new() })),
    ])
}

#[state(no_padding)]
#[derive(Serialize, Deserialize)]
struct Body {
    position: Vec3,
    rotation: Quat,
    velocity: Vec3,
    spin: Vec3,
    mass: Fp,
    flags: u64,
}

fn bodies(count: usize) -> Vec<Body> {
    let mut rng = Rng::new(1);
    let mut vector = || Vec3::ZERO.map(|_| rng.range(Fp::from_int(-100)..Fp::from_int(100)));
    let body = |flags| Body {
        position: vector(),
        rotation: Quat::from_scaled_axis(vector()),
        velocity: vector(),
        spin: vector(),
        mass: Fp::ONE,
        flags,
    };
    (0..count as u64).map(body).collect()
}

struct InArena {
    live: Arena,
    bodies: Pool<Body>,
    saved: Snapshot,
}

impl InArena {
    fn new(records: &[Body]) -> Result<Self, fp_arena::Error> {
        let mut live = Arena::new();
        let bodies = live.add_pool("bodies")?;
        records.iter().try_for_each(|&body| bodies.insert(&mut live, body).map(drop))?;
        Ok(Self { saved: live.snapshot(), live, bodies })
    }

    /// Has every record count as written, or the arena would find nothing to do.
    fn touch(&mut self) {
        self.live.get_mut(self.bodies).slots_mut();
    }
}

impl Method for InArena {
    fn save(&mut self) {
        self.touch();
        self.live.save(&mut self.saved);
    }
    fn restore(&mut self) {
        self.touch();
        self.live.restore(&self.saved).expect("the snapshot is of this arena");
    }
    fn hash(&mut self) -> u64 {
        self.touch();
        self.live.hash()
    }
    fn bytes(&self) -> usize {
        self.saved.bytes().len()
    }
    fn disturb(&mut self) {
        self.live.get_mut(self.bodies).slots_mut()[0].flags += 1;
    }
}

/// Vectors of plain data.
trait Flat: Clone {
    fn copy_from(&mut self, other: &Self);
    fn slices(&self) -> impl Iterator<Item = &[u8]>;
    fn disturb(&mut self);
}

struct Cloned<T> {
    live: T,
    saved: T,
}

impl<T: Flat> Cloned<T> {
    fn new(live: T) -> Self {
        Self { saved: live.clone(), live }
    }
}

impl<T: Flat> Method for Cloned<T> {
    fn save(&mut self) {
        self.saved.copy_from(&self.live);
    }
    fn restore(&mut self) {
        self.live.copy_from(&self.saved);
    }
    fn hash(&mut self) -> u64 {
        self.live.slices().fold(0, |hash, bytes| hash.rotate_left(1) ^ XxHash3_64::oneshot(bytes))
    }
    fn bytes(&self) -> usize {
        self.saved.slices().map(<[u8]>::len).sum()
    }
    fn disturb(&mut self) {
        self.live.disturb();
    }
}

/// Aligned as the arena is, because a copy's speed depends on that.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Line([u8; 64]);

#[derive(Clone)]
struct Lines(Vec<Line>);

impl Lines {
    fn new(bytes: &[u8]) -> Self {
        Self(bytes.as_chunks().0.iter().copied().map(Line).collect())
    }
}

impl Flat for Lines {
    fn copy_from(&mut self, other: &Self) {
        self.0.copy_from_slice(&other.0);
    }
    fn slices(&self) -> impl Iterator<Item = &[u8]> {
        std::iter::once(bytemuck::cast_slice(&self.0))
    }
    fn disturb(&mut self) {
        self.0[0].0[0] ^= 1;
    }
}

macro_rules! columns {
    ($($field:ident: $ty:ty),+) => {
        /// One vector for each component.
        #[derive(Clone)]
        struct Columns {
            $($field: Vec<$ty>),+
        }

        impl Columns {
            fn new(bodies: &[Body]) -> Self {
                Self { $($field: bodies.iter().map(|body| body.$field).collect()),+ }
            }
        }

        impl Flat for Columns {
            fn copy_from(&mut self, other: &Self) {
                $(self.$field.clone_from(&other.$field);)+
            }
            fn slices(&self) -> impl Iterator<Item = &[u8]> {
                [$(bytemuck::cast_slice(&self.$field)),+].into_iter()
            }
            fn disturb(&mut self) {
                self.flags[0] += 1;
            }
        }
    };
}

columns!(position: Vec3, rotation: Quat, velocity: Vec3, spin: Vec3, mass: Fp, flags: u64);

fn hash_each<'a>(bodies: impl Iterator<Item = &'a Body>) -> u64 {
    let mut hasher = XxHash3_64::new();
    bodies.for_each(|body| hasher.write(fp_arena::bytes_of(body)));
    hasher.finish()
}

/// One allocation for each body, made anew by each copy.
#[allow(clippy::vec_box, reason = "the boxes are what is measured")]
struct Boxed {
    live: Vec<Box<Body>>,
    saved: Vec<Box<Body>>,
}

impl Method for Boxed {
    fn save(&mut self) {
        self.saved = self.live.clone();
    }
    fn restore(&mut self) {
        self.live = self.saved.clone();
    }
    fn hash(&mut self) -> u64 {
        hash_each(self.live.iter().map(Box::as_ref))
    }
    fn bytes(&self) -> usize {
        self.saved.len() * (size_of::<Body>() + size_of::<Box<Body>>())
    }
    fn disturb(&mut self) {
        self.live[0].flags += 1;
    }
}

/// Bincode's fixed-width encoding, which is its fastest.
struct Serialized {
    live: Vec<Body>,
    saved: Vec<u8>,
}

impl Method for Serialized {
    fn save(&mut self) {
        self.saved.clear();
        bincode::serialize_into(&mut self.saved, &self.live).expect("a vector takes any bytes");
    }
    fn restore(&mut self) {
        let options = bincode::options().with_fixint_encoding();
        let mut reader = bincode::Deserializer::from_slice(&self.saved, options);
        Vec::deserialize_in_place(&mut reader, &mut self.live).expect("save wrote the bytes");
    }
    fn hash(&mut self) -> u64 {
        hash_each(self.live.iter())
    }
    fn bytes(&self) -> usize {
        self.saved.len()
    }
    fn disturb(&mut self) {
        self.live[0].flags += 1;
    }
}
