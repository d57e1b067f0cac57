//! A scene of any size with the same work for each body.

use super::{add, point, wakeful};
use fp_math::{Vec3, fp, vec3};
use fp_scenes::{Dimensions, Form, Motion, Scene};

/// A square grid of shelves, each with a pyramid of ten boxes.
pub(super) fn scene(dimensions: Dimensions, bodies: u32) -> Scene {
    const BASE: i32 = 4;
    let mut scene = wakeful(dimensions);
    let heaps = bodies.div_ceil(10).max(1) as i32;
    let across = heaps.isqrt();
    for heap in 0..heaps {
        let (column, line) = (heap % across - across / 2, heap / across - across / 2);
        let origin = match dimensions {
            Dimensions::Two => point(8 * column, 8 * line, 0),
            Dimensions::Three => point(8 * column, 0, 8 * line),
        };
        add(&mut scene, Motion::Static, origin - vec3!(0, 0.5, 0), Form::Box(vec3!(3, 0.5, 3)));
        for row in 0..BASE {
            for place in 0..BASE - row {
                let offset = point(2 * place + row + 1 - BASE, 2 * row + 1, 0) * fp!(0.5);
                add(&mut scene, Motion::Dynamic, origin + offset, Form::Box(Vec3::splat(fp!(0.5))));
            }
        }
    }
    scene
}
