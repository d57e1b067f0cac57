//! What a character can do, and what became of a move.

use crate::{
    foundation::{
        BodyId, Direction, Error, Length, Mass, ShapeId, SoftFloat, Unit, Vector, in_range,
    },
    geometry::{Components, vector_in},
    interface::space::Space,
    state::{Scale, mix},
};
use fp_math::{Fp, fp, precise::sin_cos};

/// How a character moves. It holds no state, so one can serve many characters, and a tick can use
/// a changed copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Mover<const D: usize, S: Space<D>> {
    up: Option<S::Vector>,
    max_slope: Fp,
    step_height: Option<Fp>,
    snap_distance: Option<Fp>,
    push_force: Option<Fp>,
    pub(super) mass: Option<Mass>,
    displacement: S::Vector,
    drop_through: bool,
}

impl<const D: usize, S: Space<D>> Default for Mover<D, S> {
    fn default() -> Self {
        Self {
            up: None,
            max_slope: fp!(0.8727),
            step_height: None,
            snap_distance: None,
            push_force: None,
            mass: None,
            displacement: Default::default(),
            drop_through: false,
        }
    }
}

/// A [`Mover`] in the engine's numbers.
#[derive(Clone, Copy)]
pub(super) struct MoverSettings<const D: usize> {
    pub up: Direction<D>,
    /// Of the steepest slope.
    pub min_cosine: Unit,
    /// The gap that a character keeps: 1 cm.
    pub skin: Length,
    pub step_height: Length,
    pub snap_distance: Length,
    pub push_force: SoftFloat,
    pub displacement: Vector<D>,
    pub drop_through: bool,
}

impl<const D: usize> MoverSettings<D> {
    /// Folds all that decides where a move ends into a digest.
    pub(super) fn digest(self, seed: u64) -> u64 {
        let Self {
            up,
            min_cosine,
            skin,
            step_height,
            snap_distance,
            push_force: _,
            displacement,
            drop_through,
        } = self;
        let numbers =
            [min_cosine.0.into(), skin.0, step_height.0, snap_distance.0, drop_through.into()];
        mix(mix(mix(seed, &numbers), &up), &displacement)
    }
}

impl<const D: usize, S: Space<D>> Mover<D, S> {
    /// Which way is up. The default is +y.
    pub fn up(mut self, up: S::Vector) -> Self {
        self.up = Some(up);
        self
    }

    /// The steepest slope that it climbs and stands on, from 0 to 1.5 radians. The default is 50°.
    pub fn max_slope(mut self, radians: Fp) -> Self {
        self.max_slope = radians;
        self
    }

    /// The highest step that it walks up, to 100 m. The default is 30 cm. A step needs a tread half as
    /// deep as this, unless all that is within that depth is low enough.
    pub fn step_height(mut self, height: Fp) -> Self {
        self.step_height = Some(height);
        self
    }

    /// The deepest drop that it follows the ground down, to 100 m. The default is 30 cm.
    pub fn snap_distance(mut self, distance: Fp) -> Self {
        self.snap_distance = Some(distance);
        self
    }

    /// The most force with which it pushes a dynamic body that it walks into. The default is 500 N.
    pub fn push_force(mut self, force: Fp) -> Self {
        self.push_force = Some(force);
        self
    }

    /// Gives it weight and momentum: it loads what it stands on, and a blow throws it and slows what struck it.
    ///
    /// A move makes its body dynamic, with this mass and no rotation. The body's velocity is then what others have
    /// given it, and the move's is added to that. By default it has no mass, and nothing dynamic can move it.
    pub fn mass(mut self, mass: Mass) -> Self {
        self.mass = Some(mass);
        self
    }

    /// A distance to go in this move on top of the velocity, such as a clip's root motion. It slides
    /// and pushes as the rest of the move does, but is no part of [`Movement::velocity`]. It is at
    /// most a tick's worth of 500 m/s.
    pub fn displacement(mut self, displacement: S::Vector) -> Self {
        self.displacement = displacement;
        self
    }

    /// Whether it falls through one-way platforms. One tick of this is enough to leave one.
    pub fn drop_through(mut self, drops: bool) -> Self {
        self.drop_through = drops;
        self
    }

    pub(super) fn settings(&self, scale: &Scale) -> Result<MoverSettings<D>, Error> {
        let metre = scale.metre.to_fp();
        let length = |name, value: Option<Fp>| {
            in_range(name, value.unwrap_or(metre * fp!(0.3)), Fp::ZERO, metre * fp!(100))
                .map(Length::from_fp)
        };
        let up = self.up.map_or(Some(Direction::UP), Components::to_direction);
        let max_slope = in_range("the steepest slope", self.max_slope, Fp::ZERO, fp!(1.5))?;
        let push_force = self.push_force.unwrap_or(metre * fp!(500));
        let farthest = scale.speed_limit() / scale.tick_rate.into();
        Ok(MoverSettings {
            up: up.ok_or_else(|| Error::invalid("a mover's up is zero"))?,
            // A hair less, so that a slope of exactly the limit is not lost to rounding.
            min_cosine: Unit(sin_cos(Length::from_fp(max_slope).0).1 - (1 << 15)),
            skin: scale.slop * 2,
            step_height: length("the step height", self.step_height)?,
            snap_distance: length("the snap distance", self.snap_distance)?,
            push_force: SoftFloat::from_fp(in_range(
                "the push force",
                push_force,
                Fp::ZERO,
                Fp::MAX,
            )?),
            displacement: vector_in("a displacement", self.displacement, farthest)?,
            drop_through: self.drop_through,
        })
    }
}

/// What became of a character's move. `V` is `Vec2` or `Vec3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Movement<V> {
    /// The velocity that was asked for, less what walls, the ceiling and the ground took from it.
    pub velocity: V,
    /// What it stands on, if anything.
    pub ground: Option<Ground<V>>,
    /// Whether something too steep to climb was in its way.
    pub hit_wall: bool,
    /// Whether something stopped it rising.
    pub hit_ceiling: bool,
}

impl<V> Movement<V> {
    pub(super) fn new(
        velocity: V,
        ground: Option<Ground<V>>,
        [hit_wall, hit_ceiling]: [bool; 2],
    ) -> Self {
        Self { velocity, ground, hit_wall, hit_ceiling }
    }
}

/// What a character stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ground<V> {
    /// The shape.
    pub shape: ShapeId,
    /// Its body.
    pub body: BodyId,
    /// Its user data; for a level, that of the member.
    pub user_data: u64,
    /// The column and the row, if the shape is a tile map.
    pub cell: Option<[u32; 2]>,
    /// Where it is stood on, in the world.
    pub point: V,
    /// Out of its surface.
    pub normal: V,
    /// How that point moves, for a jump to take along.
    pub velocity: V,
}
