//! What a renderer reads. Each method takes a view, so it works on any tick that a session keeps.

use super::{Fighter, Player, stage};
use fp_arena::View;
use fp_math::{Aabb2, Fp, Vec2};

/// The points within a radius of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capsule {
    /// The line, in the world.
    pub ends: [Vec2; 2],
    /// In metres.
    pub radius: Fp,
}

impl Capsule {
    pub(super) fn ball(centre: Vec2, radius: Fp) -> Self {
        Self { ends: [centre; 2], radius }
    }
}

/// A fighter who is still in the match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figure<'a> {
    /// Who plays it.
    pub seat: usize,
    /// Of its middle.
    pub position: Vec2,
    /// What can be hit.
    pub body: Capsule,
    /// Its fist and its foot, in the world.
    pub limbs: [Vec2; 2],
    /// What can hit on this tick.
    pub hitboxes: Vec<Capsule>,
    /// The state in `moves.json` that it is in.
    pub state: &'a str,
    /// Since it last lost a stock.
    pub damage: Fp,
    /// At least 1.
    pub stocks: u8,
    /// Whether blows pass through it.
    pub is_invincible: bool,
}

impl Fighter {
    /// The fighters, in order of seat.
    pub fn figures<'a>(&self, view: View<'a>) -> impl Iterator<Item = Figure<'a>> {
        view.get(self.players).iter().filter_map(move |(_, player)| self.figure(view, player))
    }

    /// Each shot, with a number that no other shot has at the same time.
    pub fn shots(&self, view: View<'_>) -> impl Iterator<Item = (u32, Capsule)> {
        let world = self.physics.world(view);
        view.get(self.shots).iter().filter_map(move |(id, shot)| {
            Some((
                id.index(),
                Capsule::ball(world.body(shot.body).ok()?.position(), stage::SHOT_RADIUS),
            ))
        })
    }

    /// The ground, and the one-way platforms.
    pub fn platforms(&self, view: View<'_>) -> Vec<Aabb2> {
        let world = self.physics.world(view);
        let shapes = world.shapes().filter(|shape| shape.filter().layers() == stage::STAGE);
        shapes.map(|shape| shape.bounds()).collect()
    }

    fn figure<'a>(&self, view: View<'a>, player: &Player) -> Option<Figure<'a>> {
        let position = self.physics.world(view).body(player.body).ok()?.position();
        let animator = self.animators.get(view, player.animator).ok()?;
        let limb = |name| {
            Some(position + player.facing(animator.socket(name).ok()?.translation.truncate()))
        };
        let spine = Vec2::Y * stage::HALF_HEIGHT;
        Some(Figure {
            seat: player.seat.into(),
            position,
            body: Capsule { ends: [position - spine, position + spine], radius: stage::RADIUS },
            limbs: [limb("fist")?, limb("foot")?],
            hitboxes: self.hitboxes(view, player).ok()?.collect(),
            state: animator.state(),
            damage: player.damage,
            stocks: player.stocks,
            is_invincible: player.invincible.is_running(),
        })
    }
}
