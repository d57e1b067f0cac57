//! Keeps a link of a chain from pushing in a direction that the chain as a whole does not face.

use super::{Cores, axis::Axis, clip::Face};
use crate::{geometry::Neighbours, orientation::left};
use fp_physics_core::foundation::{Length, Unit, Vector};

/// Normals within this sine of each other count as the same.
const PARALLEL: Unit = Unit::per_mille(2);

/// The axis to use for a link, which is the first core, and a shape with this point inside it.
pub(super) fn admit(
    axis: Axis,
    cores: Cores<'_>,
    neighbours: &Neighbours,
    inside: Vector<2>,
) -> Option<Axis> {
    let link = cores[0][0];
    if (inside - link.point).along(link.normal) < Length::ZERO {
        return None;
    }
    // The sines are measured toward the end of the link that the axis leans to.
    let lean = axis.normal.dot(left(link.normal));
    let (neighbour, signed): (_, fn(Unit) -> Unit) = match lean > Unit::ZERO {
        true => (neighbours[1], |sine| sine),
        false => (neighbours[0], |sine| -sine),
    };
    let is_ridge = signed(link.normal.cross(neighbour)[0]) > PARALLEL;
    if is_ridge && lean.abs() > PARALLEL {
        if signed(axis.normal.cross(neighbour)[0]) >= -PARALLEL {
            return Some(axis);
        }
        // Past the neighbour's normal it is the neighbour's to push, unless it is stuck through this link.
        let [start, end] =
            [link, cores[0][1]].map(|it| (inside - it.point).along(left(link.normal)).0);
        let is_impaled = axis.distance < Length::ZERO && (start < 0) != (end < 0);
        return is_impaled.then(|| Axis::of_face(Face::new(cores, false, 0), axis.distance));
    }
    // At a seam that is flat or hollow there is no corner to meet, only the face.
    let is_upright = is_ridge && axis.normal.dot(link.normal) > Unit::ZERO;
    Some(if is_upright { axis } else { Axis::of_face(Face::new(cores, false, 0), axis.distance) })
}
