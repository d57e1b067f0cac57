//! The node tree as a skeleton of rigid bones.
//!
//! A node's transform in the file is that of its bone, times a *residual* matrix that holds the
//! scales on the way down to it. With `A` the parent's residual, and `t`, `R` and `S` the node's own
//! translation, rotation and scale:
//!
//! ```text
//! the bone's translation = A t
//! the bone's rotation  Q = M R M
//! the node's residual    = Q⁻¹ A R S
//! ```
//!
//! `M` is the *mirror*: the product of the signs of the ancestors' scales at rest. Where `A` is a
//! multiple of `M`, as it is under uniform and mirrored scales, the residual is `A S` in any pose.

use super::{
    distinct_names, entry,
    linear::{Matrix, Vector, dot},
    to_fixed,
};
use crate::{Bone, Error, Skeleton, error::ensure, skeleton::Rig, spatial::unit};
use alloc::{format, string::String, vec, vec::Vec};
use core::array::from_fn;
use fp_math::{Mat3, Quat, Vec3};

/// Exporters leave noise of about 1e-6 in a scale that was meant to be constant or uniform.
const SCALE_TOLERANCE: f64 = 1e-3;

pub(super) struct Nodes {
    pub(super) skeleton: Skeleton,
    /// In the file's order.
    pub(super) by_index: Vec<Node>,
    /// The indices, each after its parent's.
    pub(super) order: Vec<usize>,
}

/// A node at rest.
pub(super) struct Node {
    pub(super) name: String,
    pub(super) parent: Option<usize>,
    pub(super) is_leaf: bool,
    pub(super) translation: Vector,
    pub(super) rotation: Quat,
    pub(super) scale: Vector,
    /// 1 or -1 on each axis.
    mirror: Vector,
    /// The residual of its parent.
    pub(super) inherited: Matrix,
}

impl Nodes {
    pub(super) fn new(nodes: &[gltf_json::Node]) -> Result<Self, Error> {
        let (count, limit) = (nodes.len(), Skeleton::MAX_BONES);
        ensure!(count <= usize::from(limit), "there are {count} nodes, over the limit of {limit}");
        let names = distinct_names(nodes.iter().map(|node| node.name.as_deref()));
        let within = |index: usize, error: Error| error.within(format!("node {:?}", names[index]));
        let read = |at: usize| Node::new(&nodes[at], &names[at]).map_err(|it| within(at, it));
        let mut by_index = (0..count).map(read).collect::<Result<Vec<_>, _>>()?;
        for (parent, node) in nodes.iter().enumerate() {
            for child in children(node) {
                let name = entry("node", &names, child)?;
                let other = by_index[child].parent.replace(parent);
                ensure!(other.is_none(), "node {name:?} has two parents");
            }
        }

        let (mut skeleton, mut order) = (Skeleton::default(), vec![]);
        let mut pending: Vec<_> =
            (0..count).rev().filter(|&at| by_index[at].parent.is_none()).collect();
        while let Some(index) = pending.pop() {
            let node = &by_index[index];
            let translation = to_point(node.inherited.apply(node.translation));
            let mut bone = Bone::new(&node.name)
                .at(translation.map_err(|it| within(index, it))?)
                .rotated(node.bone_rotation(node.rotation));
            bone.parent = node.parent.map(|parent| names[parent].clone());
            skeleton.bones.push(bone);
            order.push(index);

            let residual = node.residual(node.inherited, node.rotation, node.scale);
            let mirror = from_fn(|axis| node.mirror[axis] * node.scale[axis].signum());
            for child in children(&nodes[index]).rev() {
                (by_index[child].inherited, by_index[child].mirror) = (residual, mirror);
                pending.push(child);
            }
        }
        ensure!(skeleton.bones.len() == count, "a node is its own ancestor");
        Rig::new(&mut skeleton)?;
        Ok(Self { skeleton, by_index, order })
    }
}

impl Node {
    fn new(node: &gltf_json::Node, name: &str) -> Result<Self, Error> {
        let (translation, rotation, scale) = match node.matrix {
            Some(matrix) => decompose(matrix.map(f64::from))?,
            None => (
                node.translation.unwrap_or_default().map(f64::from),
                Quat::from_array(to_fixed(node.rotation.unwrap_or_default().0.map(f64::from))?),
                node.scale.unwrap_or([1.0; 3]).map(f64::from),
            ),
        };
        Ok(Self {
            name: name.into(),
            parent: None,
            is_leaf: children(node).next().is_none(),
            translation,
            rotation: unit(rotation)?,
            scale: without_noise(scale),
            mirror: [1.0; 3],
            inherited: Matrix::diagonal([1.0; 3]),
        })
    }

    /// `M R M`. A rotation's axis is a pseudovector, so a reflection also reverses it.
    pub(super) fn bone_rotation(&self, rotation: Quat) -> Quat {
        let (mut parts, handedness) = (rotation.to_array(), self.mirror.iter().product::<f64>());
        for (part, sign) in parts.iter_mut().zip(self.mirror) {
            *part = if sign * handedness < 0.0 { -*part } else { *part };
        }
        Quat::from_array(parts)
    }

    /// Whether `inherited` is a multiple of the mirror, so that turning leaves the residual as it is.
    pub(super) fn is_conformal(&self, inherited: Matrix) -> bool {
        let factor = inherited.0[0][0] * self.mirror[0];
        inherited == Matrix::diagonal(self.mirror.map(|sign| sign * factor))
    }

    pub(super) fn residual(&self, inherited: Matrix, rotation: Quat, scale: Vector) -> Matrix {
        let turned = if self.is_conformal(inherited) {
            inherited
        } else {
            let undo = Matrix::rotation(self.bone_rotation(rotation)).transposed();
            undo.times(inherited).times(Matrix::rotation(rotation))
        };
        turned.times(Matrix::diagonal(scale))
    }
}

fn children(node: &gltf_json::Node) -> impl DoubleEndedIterator<Item = usize> {
    node.children.iter().flatten().map(|child| child.value())
}

pub(super) fn to_point(vector: Vector) -> Result<Vec3, Error> {
    to_fixed(vector).map(Vec3::from_array)
}

/// Whether two scales differ only by an exporter's noise.
pub(super) fn is_same_scale(a: Vector, b: Vector) -> bool {
    (0..3).all(|axis| (a[axis] - b[axis]).abs() <= b[axis].abs() * SCALE_TOLERANCE)
}

/// Makes a scale uniform in size if it nearly is.
pub(super) fn without_noise(scale: Vector) -> Vector {
    let uniform = scale.map(|axis| scale[0].copysign(axis));
    if is_same_scale(scale, uniform) { uniform } else { scale }
}

/// The translation, rotation and scale of a matrix by columns.
fn decompose(matrix: [f64; 16]) -> Result<(Vector, Quat, Vector), Error> {
    let column = |index: usize| -> Vector { from_fn(|row| matrix[4 * index + row]) };
    let mut scale: Vector = from_fn(|axis| dot(column(axis), column(axis)).sqrt());
    let mut axes = [Vec3::ZERO; 3];
    for axis in (0..3).filter(|&axis| scale[axis] != 0.0) {
        axes[axis] = to_point(column(axis).map(|it| it / scale[axis]))?;
    }
    // An axis of scale 0 may point anywhere that completes the others to a rotation.
    for axis in (0..3).filter(|&axis| scale[axis] == 0.0) {
        let (next, last) = (axes[(axis + 1) % 3], axes[(axis + 2) % 3]);
        axes[axis] = match (next + last, next.cross(last)) {
            (Vec3::ZERO, _) => Vec3::X,
            (only, Vec3::ZERO) => Quat::from_rotation_arc(Vec3::Y, only) * Vec3::X,
            (_, normal) => normal,
        };
    }
    let [mut x, y, z] = axes;
    if x.cross(y).dot(z).is_negative() {
        (x, scale[0]) = (-x, -scale[0]);
    }
    Ok((column(3), Quat::from_mat3(&Mat3::from_cols(x, y, z)), scale))
}
