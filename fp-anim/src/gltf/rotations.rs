//! Rotation keys in fixed point, with keys added where a clip would else interpolate differently.

use super::{
    linear::{bezier, distance, dot, lerp},
    spend, to_fixed,
};
use crate::{Error, error::invalid};
use alloc::vec::Vec;
use fp_math::{Curve, Ease, Fp, Key, Quat};

type Rotation = [f64; 4];

/// Between unit quaternions, which is an angle of 0.03°.
const TOLERANCE: f64 = 2.6e-4;

/// Keys with a smaller dot product are so near half a turn apart that rounding could change which
/// way is the short one.
const NEAR_HALF_TURN: f64 = 0.01;

/// A span of a spline is halved at most so often.
const MAX_DEPTH: u32 = 10;

/// `budget` counts down the keys that may be added.
pub(super) fn curve(keys: &[Key<Rotation>], budget: &mut u64) -> Result<Curve<Quat>, Error> {
    let mut fixed = Vec::new();
    for (index, key) in keys.iter().enumerate() {
        let ease = if key.ease == Ease::Step { Ease::Step } else { Ease::Linear };
        fixed.push(Key::new(key.time, quantise(key.value)?).ease(ease));
        let Some(next) = keys.get(index + 1).filter(|next| next.time > key.time) else { continue };
        let (times, ends) = ([key.time, next.time], [key.value, next.value]);
        let mut added = Vec::new();
        match (key.ease, ends.map(unit)) {
            (Ease::Bezier(first, second), _) => {
                let at = |time: Fp| {
                    let t = (time - key.time).to_f64() / (next.time - key.time).to_f64();
                    unit(bezier([key.value, first, second, next.value], t))
                };
                subdivide(&at, times, MAX_DEPTH, &mut added);
            }
            (Ease::Linear, [a, b]) if dot(a, b).abs() < NEAR_HALF_TURN => {
                added.extend(middle(times).map(|time| (time, halfway(a, b))));
            }
            _ => {}
        }
        spend(budget, added.len() as u64)?;
        for (time, rotation) in added {
            fixed.push(Key::new(time, quantise(rotation)?));
        }
    }
    Curve::new(fixed).map_err(|cause| invalid!("{cause}"))
}

/// The time halfway between two, if there is one between them.
pub(super) fn middle([start, end]: [Fp; 2]) -> Option<Fp> {
    Some(start.midpoint(end)).filter(|&time| start < time && time < end)
}

/// Adds keys between two times until spherical interpolation follows `at`.
fn subdivide(
    at: &impl Fn(Fp) -> Rotation,
    [start, end]: [Fp; 2],
    depth: u32,
    added: &mut Vec<(Fp, Rotation)>,
) {
    let Some(time) = middle([start, end]).filter(|_| depth > 0) else { return };
    let (a, b) = (at(start), at(end));
    let half = halfway(a, b);
    // The quarters too, as an ease that is symmetric agrees in the middle.
    let probes = [
        (start.midpoint(time), halfway(a, half)),
        (time, half),
        (time.midpoint(end), halfway(half, b)),
    ];
    if probes.iter().any(|&(time, guess)| distance(at(time), guess) > TOLERANCE) {
        subdivide(at, [start, time], depth - 1, added);
        added.push((time, at(time)));
        subdivide(at, [time, end], depth - 1, added);
    }
}

/// The middle of the short way between two unit quaternions.
fn halfway(a: Rotation, b: Rotation) -> Rotation {
    unit(lerp(a, if dot(a, b) < 0.0 { b.map(|it| -it) } else { b }, 0.5))
}

/// Zero stays zero.
fn unit(rotation: Rotation) -> Rotation {
    let length = dot(rotation, rotation).sqrt().max(f64::MIN_POSITIVE);
    rotation.map(|it| it / length)
}

fn quantise(rotation: Rotation) -> Result<Quat, Error> {
    let unit = Quat::from_array(to_fixed(rotation)?).try_normalize();
    unit.ok_or_else(|| invalid!("a rotation has length 0"))
}
