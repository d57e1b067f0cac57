//! Exact geometry in the ground plane.
//!
//! Coordinates are raw units relative to the mesh's origin and stay under 2³⁰, so differences fit
//! 32 bits, and cross and dot products of differences are exact in 64.

use core::{
    cmp::Ordering,
    ops::{Add, Neg, Sub},
};
use fp_arena::state;
use fp_math::precise::{inverse_sqrt, sqrt_u64};

/// No polygon, edge or vertex.
pub(crate) const NONE: u32 = u32::MAX;
/// Raw units in one world unit.
pub(crate) const UNIT: i32 = 1 << 16;
/// Fractional bits of unit vectors and of fractions.
pub(crate) const FINE: u32 = 30;
/// The sine and cosine of 45°, with [`FINE`] fractional bits.
pub(crate) const EIGHTH_TURN: (i64, i64) = (759_250_125, 759_250_125);

/// A point or a difference in the ground plane.
#[state(no_padding)]
pub(crate) struct Xz {
    #[state(fraction_bits = 16)]
    pub(crate) x: i32,
    #[state(fraction_bits = 16)]
    pub(crate) z: i32,
}

/// A point of the plane with a height.
#[state(no_padding)]
#[derive(PartialOrd, Ord)]
pub(crate) struct Vertex {
    pub(crate) at: Xz,
    #[state(fraction_bits = 16)]
    pub(crate) height: i32,
}

/// Divides by 2^[`FINE`], to nearest and alike for both signs.
#[inline]
pub(crate) fn round_fine(value: i64) -> i64 {
    (value + (1 << (FINE - 1)) + (value >> 63)) >> FINE
}

/// `part / whole` with [`FINE`] fractional bits, clamped to `0..=1`.
#[inline]
pub(crate) fn fraction(part: i64, whole: i64) -> i64 {
    let (part, whole) = if whole < 0 { (-part, -whole) } else { (part, whole) };
    if part <= 0 {
        return 0;
    }
    if part >= whole {
        return 1 << FINE;
    }
    let excess = 31_u32.saturating_sub(whole.leading_zeros());
    ((((part >> excess) as u64) << FINE) / (whole >> excess) as u64) as i64
}

/// The number a [`fraction`] of the way from `from` to `to`.
#[inline]
pub(crate) fn mix(from: i32, to: i32, fraction: i64) -> i32 {
    from + round_fine(i64::from(to - from) * fraction) as i32
}

#[inline]
pub(crate) fn square(value: i32) -> i64 {
    i64::from(value) * i64::from(value)
}

/// The square root of a sum of squares, rounded down.
#[inline]
pub(crate) fn root(squared: i64) -> i64 {
    sqrt_u64(squared as u64) as i64
}

impl Xz {
    pub(crate) const ZERO: Self = Self::new(0, 0);

    #[inline]
    pub(crate) const fn new(x: i32, z: i32) -> Self {
        Self { x, z }
    }

    /// Positive if `other` points to the left of `self`.
    #[inline]
    pub(crate) fn cross(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.z) - i64::from(self.z) * i64::from(other.x)
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.z) * i64::from(other.z)
    }

    #[inline]
    pub(crate) fn length_squared(self) -> i64 {
        self.dot(self)
    }

    #[inline]
    pub(crate) fn length(self) -> i64 {
        root(self.length_squared())
    }

    #[inline]
    pub(crate) fn distance(self, other: Self) -> i64 {
        (self - other).length()
    }

    /// Turned a quarter to the left.
    #[inline]
    pub(crate) fn left(self) -> Self {
        Self::new(-self.z, self.x)
    }

    /// The direction, with [`FINE`] fractional bits. Zero stays zero.
    #[inline]
    pub(crate) fn unit(self) -> Self {
        let (mantissa, shift) = inverse_sqrt(self.length_squared() as u64);
        let scale = |c: i32| {
            let magnitude = (u64::from(c.unsigned_abs()) * u64::from(mantissa)) >> (shift - FINE);
            magnitude as i32 * c.signum()
        };
        Self::new(scale(self.x), scale(self.z))
    }

    /// The product with a number, where one of the two has [`FINE`] fractional bits.
    #[inline]
    pub(crate) fn times(self, factor: i64) -> Self {
        let scale = |c: i32| round_fine(i64::from(c) * factor) as i32;
        Self::new(scale(self.x), scale(self.z))
    }

    /// Turned right by the angle with this sine and cosine, which have [`FINE`] fractional bits.
    #[inline]
    pub(crate) fn turned_right(self, (sine, cosine): (i64, i64)) -> Self {
        self.times(cosine) - self.left().times(sine)
    }

    /// Itself, and then turned by ever more eighths of a turn, each to the left and to the right.
    pub(crate) fn compass(self) -> [Self; 8] {
        let (left, half_right) = (self.left(), self.turned_right(EIGHTH_TURN));
        let half_left = half_right.left();
        [self, half_left, half_right, left, -left, -half_right, -half_left, -self]
    }

    /// The component along a unit vector.
    #[inline]
    pub(crate) fn along(self, unit: Self) -> i64 {
        round_fine(self.dot(unit))
    }

    #[inline]
    pub(crate) fn clamp_length(self, max: i32) -> Self {
        if self.length_squared() <= square(max) { self } else { self.unit().times(max.into()) }
    }

    #[inline]
    pub(crate) fn mix(self, to: Self, fraction: i64) -> Self {
        self + (to - self).times(fraction)
    }

    /// The lattice points at most `reach` away on each axis, row by row.
    pub(crate) fn block(self, reach: i32) -> impl Iterator<Item = Self> {
        (-reach..=reach).flat_map(move |z| (-reach..=reach).map(move |x| self + Self::new(x, z)))
    }
}

/// By x and then z, in one comparison: baking spends much of its time sorting points.
impl Ord for Xz {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |it: &Self| i64::from(it.x) << 32 | i64::from((it.z ^ i32::MIN) as u32);
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Xz {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Xz {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.z + other.z)
    }
}

impl Sub for Xz {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.z - other.z)
    }
}

impl Neg for Xz {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.z)
    }
}

impl Vertex {
    #[inline]
    pub(crate) const fn new(at: Xz, height: i32) -> Self {
        Self { at, height }
    }

    pub(crate) fn mix(self, to: Self, fraction: i64) -> Self {
        Self::new(self.at.mix(to.at, fraction), mix(self.height, to.height, fraction))
    }

    pub(crate) fn distance(self, other: Self) -> i64 {
        let level = (self.at - other.at).length_squared() as u64;
        sqrt_u64(level + square(self.height - other.height) as u64) as i64
    }
}

/// Twice the signed area of a triangle: positive if `c` lies to the left of the line `a`, `b`.
#[inline]
pub(crate) fn orient(a: Xz, b: Xz, c: Xz) -> i64 {
    (b - a).cross(c - a)
}

/// How far along the segment `a`, `b` its nearest point to `point` is, as a [`fraction`].
#[inline]
pub(crate) fn project(a: Xz, b: Xz, point: Xz) -> i64 {
    fraction((point - a).dot(b - a), (b - a).length_squared())
}

/// The squared distance from a point to the segment `a`, `b`.
pub(crate) fn gap_squared(a: Xz, b: Xz, point: Xz) -> i64 {
    (a.mix(b, project(a, b, point)) - point).length_squared()
}

/// How far along the segment `a`, `b` a line crosses it, as a [`fraction`].
#[inline]
pub(crate) fn crossing(a: Xz, b: Xz, origin: Xz, direction: Xz) -> i64 {
    fraction(direction.cross(a - origin), direction.cross(a - b))
}

/// Whether two orientations are strictly on opposite sides.
#[inline]
pub(crate) fn opposite(a: i64, b: i64) -> bool {
    a.signum() * b.signum() < 0
}

/// The height over `point` of the plane through a counter-clockwise triangle.
pub(crate) fn plane_height([a, b, c]: [Vertex; 3], point: Xz) -> i64 {
    let (to_b, to_c) = (b.height - a.height, c.height - a.height);
    if to_b == 0 && to_c == 0 {
        return a.height.into();
    }
    let weighted = i128::from(orient(a.at, point, c.at)) * i128::from(to_b)
        + i128::from(orient(a.at, b.at, point)) * i128::from(to_c);
    let area = orient(a.at, b.at, c.at).max(1);
    let rise = match i64::try_from(weighted) {
        Ok(narrow) => narrow / area,
        Err(_) => (weighted / i128::from(area)).clamp(-1 << 40, 1 << 40) as i64,
    };
    i64::from(a.height) + rise
}

/// Each element of a ring with the one after it.
pub(crate) fn ring_pairs<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().skip(1).chain(ring.first()).copied())
}

/// Twice the signed area of a ring.
pub(crate) fn ring_area(ring: &[Xz]) -> i128 {
    ring_pairs(ring).map(|(a, b)| i128::from(a.cross(b))).sum()
}

/// Whether a ring winds around a point, in either direction.
pub(crate) fn ring_encloses(ring: &[Xz], point: Xz) -> bool {
    let winding = |(a, b): (Xz, Xz)| match (a.z <= point.z, b.z <= point.z) {
        (true, false) => i32::from(orient(a, b, point) > 0),
        (false, true) => -i32::from(orient(a, b, point) < 0),
        _ => 0,
    };
    ring_pairs(ring).map(winding).sum::<i32>() != 0
}

/// Whether a ring is counter-clockwise, convex, and has area. Straight angles are allowed.
pub(crate) fn ring_is_convex(ring: &[Xz]) -> bool {
    let count = ring.len();
    let mut reversals = 0;
    for index in 0..count {
        let [a, b, c] = [0, 1, 2].map(|step| ring[(index + step) % count]);
        let turn = orient(a, b, c);
        if turn < 0 || turn == 0 && (b - a).dot(c - b) <= 0 {
            return false;
        }
        reversals += usize::from((a < b) != (b < c));
    }
    // A star turns left everywhere too, but sweeps back and forth more than once.
    reversals == 2
}

/// The mean of some points.
pub(crate) fn centre(points: impl ExactSizeIterator<Item = Xz>) -> Xz {
    let count = points.len().max(1) as i64;
    let (x, z) = points.fold((0, 0), |(x, z), p| (x + i64::from(p.x), z + i64::from(p.z)));
    Xz::new((x / count) as i32, (z / count) as i32)
}
