//! Rolling ground, within 1 m of y = 0.

use crate::workload::{add, wakeful};
use fp_math::{Fp, Vec3, fp};
use fp_scenes::{Dimensions, Form, Motion, Scene};

/// How far the ground reaches to each side in 3D. In 2D it is four times as far.
const REACH: Fp = fp!(48);

/// The ground's point at these coordinates. Its rim rises, so that nothing rolls off.
fn point(x: Fp, z: Fp, reach: Fp) -> Vec3 {
    let rim = (x.abs().max(z.abs()) - reach + fp!(8)).max(Fp::ZERO);
    Vec3::new(x, (x * fp!(0.31)).sin() * (z * fp!(0.23)).cos() * fp!(0.8) + rim, z)
}

/// The number of points in a row, and the points, row by row.
fn grid(cell: Fp) -> (u32, Vec<Vec3>) {
    let columns = (REACH * 2 / cell).round().to_int() as i32 + 1;
    let at = |index: i32| cell * index - REACH;
    let points = (0..columns * columns).map(|it| point(at(it % columns), at(it / columns), REACH));
    (columns as u32, points.collect())
}

/// A chain or a mesh, with a corner every `cell` metres.
pub(super) fn hills(dimensions: Dimensions, cell: Fp) -> Scene {
    let mut scene = wakeful(dimensions);
    let form = match dimensions {
        Dimensions::Two => {
            let half = (REACH * 4 / cell).to_int() as i32;
            Form::Chain((-half..=half).map(|it| point(cell * it, Fp::ZERO, REACH * 4)).collect())
        }
        Dimensions::Three => {
            let (columns, vertices) = grid(cell);
            let cells = (0..columns * (columns - 1)).filter(|it| it % columns < columns - 1);
            let halves =
                |it| [[it, it + columns, it + 1], [it + 1, it + columns, it + columns + 1]];
            Form::Mesh { vertices, triangles: cells.flat_map(halves).collect() }
        }
    };
    add(&mut scene, Motion::Static, Vec3::ZERO, form);
    scene
}

/// The same ground, with cells of a metre.
pub(super) fn height_field() -> Scene {
    let (mut scene, (columns, points)) = (wakeful(Dimensions::Three), grid(Fp::ONE));
    let heights = points.iter().map(|it| it.y).collect();
    let field = Form::HeightField { columns, cell: Fp::ONE, heights };
    add(&mut scene, Motion::Static, Vec3::new(-REACH, Fp::ZERO, -REACH), field);
    scene
}
