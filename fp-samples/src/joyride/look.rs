//! What a renderer reads.

use super::{Joyride, people, yard};
use fp_arena::View;
use fp_math::{Fp, Quat, Vec3};
use fp_physics3d::{BodyId, Primitive};

/// What a [`Block`] is. It is the user data of its shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlockKind {
    /// The floor.
    Ground = 1,
    /// A wall or a ramp.
    Wall,
    /// A loose crate.
    Crate,
    /// A chassis. Its wheels are those that the world gives for its body.
    Car,
}

/// A box of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block {
    /// What it is.
    pub kind: BlockKind,
    /// Its body.
    pub body: BodyId,
    /// The seat that drives it.
    pub driver: Option<usize>,
    /// Its middle.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// Along its own axes.
    pub half_extents: Vec3,
}

/// A player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figure {
    /// Its own body, or that of its car.
    pub body: BodyId,
    /// Of its feet, or of the middle of its car.
    pub position: Vec3,
    /// Whether it is in a car.
    pub is_driving: bool,
    /// How far its shock wave has spread, while there is one.
    pub wave: Option<Fp>,
    /// The beacons that it has reached.
    pub score: u8,
}

/// How long a shock wave shows.
const WAVE_TICKS: u32 = 12;

impl Joyride {
    /// The yard reaches this far from the origin.
    pub const HALF_SIZE: Vec3 = yard::HALF_SIZE;
    /// A player's height, in metres.
    pub const HEIGHT: Fp = yard::HEIGHT;
    /// A player's radius.
    pub const RADIUS: Fp = yard::RADIUS;

    /// The players, by seat.
    pub fn figures(&self, view: View<'_>) -> impl Iterator<Item = Figure> {
        let world = self.physics.world(view);
        view.get(self.players).iter().filter_map(move |player| {
            let age = people::RELOAD_TICKS.saturating_sub(player.reload.remaining());
            Some(Figure {
                body: player.mover(),
                position: world.body(player.mover()).ok()?.position(),
                is_driving: player.car.is_some(),
                wave: (age < WAVE_TICKS)
                    .then(|| people::BLAST_RADIUS * (age as i32 + 1) / WAVE_TICKS as i32),
                score: player.score,
            })
        })
    }

    /// All that is drawn as a box.
    pub fn blocks(&self, view: View<'_>) -> Vec<Block> {
        let (world, kinds) = (
            self.physics.world(view),
            [BlockKind::Ground, BlockKind::Wall, BlockKind::Crate, BlockKind::Car],
        );
        let blocks = world.shapes().filter_map(|shape| {
            let kind = kinds.into_iter().find(|&it| it as u64 == shape.user_data())?;
            let Primitive::Cuboid { centre, rotation, half_extents, .. } =
                shape.primitives().next()?
            else {
                return None;
            };
            let (body, pose) = (shape.body(), world.body(shape.body()).ok()?.pose());
            let (position, rotation) = (pose.transform_point(centre), pose.rotation() * rotation);
            Some(Block {
                kind,
                body,
                driver: self.driver(view, body),
                position,
                rotation,
                half_extents,
            })
        });
        blocks.collect()
    }

    /// Where the beacon stands.
    pub fn beacon(&self, view: View<'_>) -> Vec3 {
        view[self.beacon]
    }
}
