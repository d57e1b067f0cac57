//! From a world's shapes to the page's models.

use crate::canvas::{BALL, BOX, CYLINDER, MARKED_BALL, Setting, floats};
use fp_math::{Fp, Quat, Vec3, fp};
use fp_physics_core::{Pose, Primitive, ShapeRef, Space};

/// How far the band that shows a line reaches into its solid side, in metres.
const GROUND_DEPTH: Fp = fp!(0.3);
/// How far it reaches to each side of a line that is solid from both.
const LINE_DEPTH: Fp = fp!(0.04);

/// A model in a body's frame.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub(super) model: u32,
    pub(super) offset: Vec3,
    pub(super) turn: Quat,
    pub(super) scale: Vec3,
    pub(super) is_sensor: bool,
}

/// A plain shape takes the page's own models, and any other a model of its triangles.
pub(super) fn parts<const D: usize, S: Space<D>>(
    shape: ShapeRef<'_, D, S>,
    lift: fn(S::Vector) -> Vec3,
    lift_turn: fn(S::Rotation) -> Quat,
    metre: Fp,
    setting: &mut Setting,
) -> Vec<Part> {
    let is_sensor = shape.is_sensor();
    let part = |model, offset, turn, scale| Part { model, offset, turn, scale, is_sensor };
    let cylinder = |centre, turn, half_height, radius| {
        part(CYLINDER, centre, turn, Vec3::new(radius, half_height, radius))
    };
    let mut primitives = shape.primitives();
    match primitives.next().filter(|_| primitives.len() == 0) {
        Some(Primitive::Ball { centre, radius }) => {
            vec![part(MARKED_BALL, lift(centre), Quat::IDENTITY, Vec3::splat(radius))]
        }
        Some(Primitive::Capsule { ends, radius }) => {
            let [start, end] = ends.map(lift);
            let turn = Quat::from_rotation_arc(Vec3::Y, (end - start).normalize_or(Vec3::Y));
            let ball = |centre| part(BALL, centre, Quat::IDENTITY, Vec3::splat(radius));
            let middle = cylinder(start.midpoint(end), turn, start.distance(end) / 2, radius);
            vec![middle, ball(start), ball(end)]
        }
        Some(Primitive::Cuboid { centre, rotation, half_extents, rounding: Fp::ZERO }) => {
            let half =
                if D == 2 { with_seam(lift(half_extents), metre) } else { lift(half_extents) };
            vec![part(BOX, lift(centre), lift_turn(rotation), half)]
        }
        Some(Primitive::Cylinder { centre, rotation, half_height, radius, rounding: Fp::ZERO }) => {
            vec![cylinder(lift(centre), lift_turn(rotation), half_height, radius)]
        }
        _ => {
            let solids = shape.triangles(Pose::IDENTITY).into_iter().flatten().map(lift);
            let lines = shape.primitives().filter_map(|primitive| match primitive {
                Primitive::Segment { ends, is_one_sided } => {
                    Some(band(ends.map(lift), is_one_sided, metre))
                }
                _ => None,
            });
            let model = setting.add_model(solids.chain(lines.flatten()).map(floats).collect());
            vec![part(model, Vec3::ZERO, Quat::IDENTITY, Vec3::ONE)]
        }
    }
}

/// A flat box a hair smaller, so that a seam shows between boxes that touch.
fn with_seam(half: Vec3, metre: Fp) -> Vec3 {
    let seam = (half.truncate().min_element() / 20).min(metre / 40);
    half.truncate().map(|it| it - seam).extend(fp!(0.1))
}

/// Two triangles along a line.
fn band([start, end]: [Vec3; 2], is_one_sided: bool, metre: Fp) -> [Vec3; 6] {
    let right = (start - end).truncate().normalize_or_zero().perp().extend(Fp::ZERO);
    let depths = if is_one_sided { [Fp::ZERO, GROUND_DEPTH] } else { [-LINE_DEPTH, LINE_DEPTH] };
    let [top, bottom] = depths.map(|depth| right * (depth * metre));
    [start + top, start + bottom, end + top, end + top, start + bottom, end + bottom]
}
