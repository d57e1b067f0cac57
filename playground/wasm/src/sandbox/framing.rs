//! What the camera takes in of a physics scene.

use fp_math::{Fp, Vec3, fp, vec3};

/// The lowest and the highest corner.
pub(super) type Bounds = [Vec3; 2];

/// How far a body may get from the scene, and the ground may be from it, and still be taken in. In
/// metres, on top of the scene's own size. A bullet that is further would shrink all else to a dot.
const REACH: Fp = fp!(25);

/// The parts of a scene that matter to the camera.
#[derive(Default)]
pub(super) struct Extents {
    /// Shapes that can move, and the circles in which joints swing their bodies.
    pub(super) moving: Vec<Bounds>,
    pub(super) fixed: Vec<Bounds>,
    /// Where each shape that moves will be soon.
    pub(super) future: Vec<Bounds>,
}

fn union(parts: impl Iterator<Item = Bounds>) -> Option<Bounds> {
    parts.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

fn size([low, high]: Bounds) -> Fp {
    low.distance(high)
}

/// The part of `of` that is nearest to `to`, and the gap between them.
fn nearest(of: Bounds, to: Bounds) -> (Bounds, Fp) {
    let part = to.map(|corner| corner.max(of[0]).min(of[1]));
    (part, (part[0] - to[1]).max(to[0] - part[1]).max(Vec3::ZERO).length())
}

impl Extents {
    /// All that moves, the static shapes of about its size, and the nearest part of larger ones.
    /// `metre` is in the scene's units.
    pub(super) fn frame(&self, metre: Fp) -> Bounds {
        let Some(now) = union(self.moving.iter().copied()) else {
            let empty = [vec3!(-5, 0, -5), vec3!(5, 5, 5)].map(|corner| corner * metre);
            return union(self.fixed.iter().copied()).unwrap_or(empty);
        };
        let is_near = |&part: &Bounds| nearest(part, now).1 <= size(now) + REACH * metre;
        let soon = self.future.iter().copied().filter(is_near);
        let moving = union(soon.chain([now])).unwrap_or(now);
        let fixed = self.fixed.iter().filter_map(|&shape| match size(shape) <= size(now) * 2 {
            true => Some(shape),
            false => Some(nearest(shape, moving).0).filter(is_near),
        });
        union(fixed.chain([moving])).unwrap_or(moving)
    }
}
