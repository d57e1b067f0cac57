//! Hulls, chains, meshes, height fields and levels that are made in play, and removed again.

use crate::run::{Fallible, Step};
use fp_arena::{Arena, List};
use fp_math::{Fp, Quat, Rng, Vec2, Vec3, fp};
use fp_physics_core::{Body, BodyId, Error, Physics, Shape, Simd};
use fp_physics2d::Dim2;
use fp_physics3d::Dim3;
use fp_scenes::{Engine, Scene};

/// An engine's own kinds of uneven ground.
pub trait Ledges<const D: usize>: Engine<D> {
    /// A piece about 2 m across, which is an asset.
    fn ledge(dice: &mut Rng) -> Shape<D, Self>;
}

fn bump(dice: &mut Rng) -> Fp {
    dice.range(fp!(0)..fp!(0.4))
}

impl Ledges<2> for Dim2 {
    fn ledge(dice: &mut Rng) -> Shape<2, Self> {
        Shape::chain([1, 0, -1].map(|x| Vec2::new(Fp::from_int(x), bump(dice))))
    }
}

impl Ledges<3> for Dim3 {
    fn ledge(dice: &mut Rng) -> Shape<3, Self> {
        if dice.chance(Fp::HALF) {
            return Shape::height_field(3, Fp::ONE, [(); 9].map(|()| bump(dice)));
        }
        let corners = [(-1, -1), (-1, 1), (1, 1), (1, -1)]
            .map(|(x, z)| Vec3::new(Fp::from_int(x), bump(dice), Fp::from_int(z)));
        Shape::mesh(corners, [[0, 1, 2], [0, 2, 3]])
    }
}

/// A bin that holds the latest few pieces, no two of one shape. The project's tests use it too.
#[derive(Clone, Copy, Debug)]
pub struct Debris<const D: usize, S: Ledges<D>> {
    physics: Physics<D, S>,
    /// From the oldest to the newest.
    pieces: List<BodyId>,
}

pub(super) fn start<const D: usize, S: Ledges<D>>(arena: &mut Arena, simd: Simd) -> Fallible<Step> {
    let debris = Debris::<D, S>::install(arena, simd)?;
    Ok(Box::new(move |arena, tick| {
        if tick.is_multiple_of(4) {
            debris.add(arena, tick.into())?;
        }
        debris.step(arena);
        arena.drop_unused_assets();
        Ok(())
    }))
}

impl<const D: usize, S: Ledges<D>> Debris<D, S> {
    /// How many pieces the bin holds.
    pub const MOST_PIECES: usize = 12;

    /// Installs an empty bin.
    pub fn install(arena: &mut Arena, simd: Simd) -> Fallible<Self> {
        let physics = Scene::pile(S::DIMENSIONS, 0).install(arena)?.0.with_simd(simd)?;
        Ok(Self { physics, pieces: arena.add_list("pieces")? })
    }

    /// Advances by one tick.
    pub fn step(&self, arena: &mut Arena) {
        self.physics.world_mut(arena).step();
    }

    /// Adds the piece of this seed. In a full bin it takes the place of the oldest.
    pub fn add(&self, arena: &mut Arena, seed: u64) -> Result<(), Error> {
        let piece = self.physics.world_mut(arena).add_body(piece::<D, S>(&mut Rng::new(seed)))?;
        self.pieces.push(arena, piece)?;
        if arena[self.pieces].len() > Self::MOST_PIECES {
            let oldest = arena[self.pieces][0];
            arena[self.pieces].rotate_left(1);
            self.pieces.truncate(arena, Self::MOST_PIECES);
            self.physics.world_mut(arena).remove_body(oldest)?;
        }
        Ok(())
    }
}

fn piece<const D: usize, S: Ledges<D>>(dice: &mut Rng) -> Body<D, S> {
    let place = Vec3::ZERO.map(|_| dice.range(fp!(-0.5)..fp!(0.5))) + Vec3::Y;
    let fixed = Body::fixed().at(S::vector(place));
    match dice.range(0..6_u32) {
        0 => fixed.shape(S::ledge(dice)),
        1 => {
            let rock = shard::<D, S>(dice).friction(bump(dice)).restitution(bump(dice));
            fixed.shape(Shape::level([S::ledge(dice).mirrored(), rock]))
        }
        _ => Body::dynamic().at(S::vector(place + Vec3::Y)).shape(shard::<D, S>(dice)),
    }
}

fn shard<const D: usize, S: Ledges<D>>(dice: &mut Rng) -> Shape<D, S> {
    let corners = [Vec3::X, Vec3::Y, Vec3::Z, -Vec3::ONE];
    let corners = corners.map(|corner| S::vector(corner * (fp!(0.2) + bump(dice))));
    let angle = dice.range(fp!(-3)..fp!(3));
    let axis = Vec3::new(bump(dice), Fp::ONE, bump(dice)).normalize();
    Shape::rounded_convex(corners, bump(dice) / 8)
        .rotated(S::rotation(angle, Quat::from_axis_angle(axis, angle)))
}
