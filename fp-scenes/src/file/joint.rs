//! Reading a joint.

use super::{
    node::{Node, number, quoted, vector},
    options,
};
use crate::{Dimensions, Error, JointKind, Motor, SceneJoint};
use std::collections::BTreeMap;

pub(super) fn read(
    node: Node<'_>,
    dimensions: Dimensions,
    names: &BTreeMap<&str, usize>,
) -> Result<SceneJoint, Error> {
    use JointKind::{Distance, Ignore, Prismatic, Revolute, Rope, Spherical, Weld, Wheel};
    let is_flat = dimensions == Dimensions::Two;
    let mut kinds = vec![
        ("revolute", Revolute),
        ("prismatic", Prismatic),
        ("weld", Weld),
        ("distance", Distance),
        ("rope", Rope),
        ("wheel", Wheel),
        ("ignore", Ignore),
    ];
    kinds.extend((!is_flat).then_some(("spherical", Spherical)));
    let kind = node.optional("type", |it| it.choice(&kinds))?.ok_or_else(|| node.untyped())?;
    let keys: &[&str] = match kind {
        Revolute if is_flat => &["anchor", "limits", "motor"],
        Wheel if !is_flat => &["anchor", "axis", "axle", "limits", "motor"],
        Revolute | Prismatic | Wheel => &["anchor", "axis", "limits", "motor"],
        Weld => &["anchor"],
        Rope => &["anchors", "length"],
        Ignore => &[],
        Spherical => &["anchor", "axis", "swing_limit", "limits", "motor"],
        Distance => &["anchors", "limits", "motor"],
    };
    node.allow(&[&["type", "bodies"], keys, options::JOINT_KEYS].concat())?;

    let body = |node: Node<'_>| {
        let name = node.text()?;
        let index = names.get(name).copied();
        index.ok_or_else(|| node.refuse(format_args!("no body is named {}", quoted(name))))
    };
    let mut joint =
        SceneJoint::new(kind, node.required("bodies", |it| it.array(body))?, Default::default());
    joint.anchors = match kind {
        Ignore => joint.anchors,
        Distance | Rope => node.required("anchors", |it| it.array(vector(dimensions)))?,
        _ => [node.required("anchor", vector(dimensions))?; 2],
    };
    if matches!(kind, Prismatic | Wheel) {
        node.required("axis", |_| Ok(()))?;
    }
    node.fill("axis", &mut joint.axis, vector(dimensions))?;
    joint.limits = node.optional("limits", |it| it.array(number))?;
    joint.motor = node.optional("motor", |motor| {
        motor.allow(&["speed", "max_force"])?;
        let speed = motor.required("speed", number)?;
        Ok(Motor { speed, max_force: motor.required("max_force", number)? })
    })?;
    joint.options = options::of_joint(node, dimensions)?;
    Ok(joint)
}
