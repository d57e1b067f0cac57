//! The node tree as a skeleton of rigid bones.

use super::{distinct_names, entry, to_fixed};
use crate::{Bone, Error, Skeleton, error::ensure, skeleton::Rig};
use alloc::{format, string::String, vec, vec::Vec};
use fp_math::{Mat3, Quat, Vec3};
use gltf_json::Node;

/// Exporters leave noise of about 1e-6 in a scale that was meant to be constant.
const SCALE_TOLERANCE: f64 = 1e-3;

pub(super) struct Nodes {
    pub(super) skeleton: Skeleton,
    /// In the file's order.
    pub(super) by_index: Vec<NodeScale>,
}

#[derive(Clone)]
pub(super) struct NodeScale {
    pub(super) name: String,
    /// The product of its ancestors' scales.
    pub(super) inherited: f64,
    /// Its own, or `None` for a leaf, whose scale moves no bone.
    pub(super) own: Option<f64>,
}

impl Nodes {
    pub(super) fn new(nodes: &[Node]) -> Result<Self, Error> {
        let (count, limit) = (nodes.len(), Skeleton::MAX_BONES);
        ensure!(count <= usize::from(limit), "there are {count} nodes, over the limit of {limit}");
        let names = distinct_names(nodes.iter().map(|node| node.name.as_deref()));
        let mut parents = vec![None; count];
        for (parent, node) in nodes.iter().enumerate() {
            for child in children(node) {
                let name = entry("node", &names, child)?;
                ensure!(parents[child].replace(parent).is_none(), "node {name:?} has two parents");
            }
        }

        let scales =
            names.iter().map(|name| NodeScale { name: name.clone(), inherited: 1.0, own: None });
        let (mut by_index, mut skeleton) = (scales.collect::<Vec<_>>(), Skeleton::default());
        let mut pending: Vec<_> =
            (0..count).rev().filter(|&index| parents[index].is_none()).collect();
        while let Some(index) = pending.pop() {
            let bone = convert(&nodes[index], &mut by_index[index]);
            let mut bone = bone.map_err(|it| it.within(format!("node {:?}", names[index])))?;
            bone.parent = parents[index].map(|parent| names[parent].clone());
            skeleton.bones.push(bone);
            for child in children(&nodes[index]).rev() {
                by_index[child].inherited =
                    by_index[index].inherited * by_index[index].own.unwrap_or(1.0);
                pending.push(child);
            }
        }
        ensure!(skeleton.bones.len() == count, "a node is its own ancestor");
        Rig::new(&mut skeleton)?;
        Ok(Self { skeleton, by_index })
    }
}

fn children(node: &Node) -> impl DoubleEndedIterator<Item = usize> {
    node.children.iter().flatten().map(|child| child.value())
}

/// Whether a scale is `expected` on each axis.
pub(super) fn is_uniform(scale: [f64; 3], expected: f64) -> bool {
    expected > 0.0 && scale.iter().all(|axis| (axis / expected - 1.0).abs() < SCALE_TOLERANCE)
}

fn convert(node: &Node, scales: &mut NodeScale) -> Result<Bone, Error> {
    let (translation, rotation, scale) = match node.matrix {
        Some(matrix) => decompose(matrix.map(f64::from))?,
        None => (
            node.translation.unwrap_or_default().map(f64::from),
            Quat::from_array(to_fixed(node.rotation.unwrap_or_default().0.map(f64::from))?),
            node.scale.unwrap_or([1.0; 3]).map(f64::from),
        ),
    };
    if children(node).next().is_some() {
        ensure!(is_uniform(scale, scale[0]), "its scale {scale:?} is not uniform and positive");
        scales.own = Some(scale[0]);
    }
    let translation = Vec3::from_array(to_fixed(translation.map(|it| it * scales.inherited))?);
    Ok(Bone::new(&scales.name).at(translation).rotated(rotation))
}

/// The translation, rotation and scale of a matrix by columns.
fn decompose(matrix: [f64; 16]) -> Result<([f64; 3], Quat, [f64; 3]), Error> {
    let [x, y, z, translation] =
        [0, 4, 8, 12].map(|at| [matrix[at], matrix[at + 1], matrix[at + 2]]);
    let mut scale = [x, y, z].map(|[a, b, c]| (a * a + b * b + c * c).sqrt());
    ensure!(scale.iter().all(|&length| length > 0.0), "its matrix flattens an axis");
    let unit =
        |axis: [f64; 3], length: f64| to_fixed(axis.map(|it| it / length)).map(Vec3::from_array);
    let (mut x, y, z) = (unit(x, scale[0])?, unit(y, scale[1])?, unit(z, scale[2])?);
    if x.cross(y).dot(z).is_negative() {
        (x, scale[0]) = (-x, -scale[0]);
    }
    Ok((translation, Quat::from_mat3(&Mat3::from_cols(x, y, z)), scale))
}
