//! From a scene's shapes to the page's models.

use crate::canvas::{BALL, BOX, CYLINDER, MARKED_BALL, Model, Setting, floats};
use fp_math::{Fp, Vec3, fp};
use fp_scenes::{Form, SceneShape};

/// A model in a body's frame.
pub(super) struct Part {
    pub(super) model: u32,
    pub(super) offset: Vec3,
    pub(super) scale: Vec3,
    pub(super) is_sensor: bool,
}

pub(super) fn parts(shape: &SceneShape, is_flat: bool, setting: &mut Setting) -> Vec<Part> {
    let part = |model, scale| Part { model, offset: shape.offset, scale, is_sensor: shape.sensor };
    let mut own = |model| vec![part(setting.add_model(model), Vec3::ONE)];
    let triangles =
        |corners: &mut dyn Iterator<Item = Vec3>| Model::Triangles(corners.map(floats).collect());
    let cylinder = |half_height, radius| part(CYLINDER, Vec3::new(radius, half_height, radius));
    match &shape.form {
        &Form::Ball(radius) => vec![part(MARKED_BALL, Vec3::splat(radius))],
        // A hair smaller, so that a seam shows between boxes that touch.
        &Form::Box(half) if is_flat => {
            let seam = (half.truncate().min_element() / 20).min(fp!(0.025));
            vec![part(BOX, half.truncate().map(|it| it - seam).extend(fp!(0.1)))]
        }
        &Form::Box(half) => vec![part(BOX, half)],
        &Form::Cylinder { half_height, radius } => vec![cylinder(half_height, radius)],
        &Form::Capsule { half_height, radius } => {
            let end =
                |y| Part { offset: shape.offset + Vec3::Y * y, ..part(BALL, Vec3::splat(radius)) };
            vec![cylinder(half_height, radius), end(half_height), end(-half_height)]
        }
        Form::Convex(points) if is_flat => {
            own(Model::Hull(points.iter().flat_map(|&it| [it, it - Vec3::Z]).map(floats).collect()))
        }
        Form::Convex(points) => own(Model::Hull(points.iter().copied().map(floats).collect())),
        Form::Chain(points) => own(triangles(&mut points.windows(2).flat_map(|pair| {
            let (a, b) = (pair[0], pair[1]);
            let depth = (a - b).truncate().normalize_or_zero().perp().extend(Fp::ZERO) * fp!(0.3);
            [a, a + depth, b, b, a + depth, b + depth]
        }))),
        Form::Mesh { vertices, triangles: indices } => {
            own(triangles(&mut indices.iter().flatten().map(|&index| vertices[index as usize])))
        }
        Form::HeightField { columns, cell, heights } => {
            let columns = *columns as usize;
            let corner = |index: usize| {
                Vec3::new(
                    *cell * (index % columns) as i32,
                    heights[index],
                    *cell * (index / columns) as i32,
                )
            };
            let cells = (0..heights.len() - columns).filter(|index| (index + 1) % columns != 0);
            let steps = [0, columns, 1, 1, columns, columns + 1];
            own(triangles(&mut cells.flat_map(|index| steps.map(|step| corner(index + step)))))
        }
        _ => Vec::new(),
    }
}
