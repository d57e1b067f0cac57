//! Reading a joint.

use super::node::{Node, number, quoted, vector};
use crate::{Dimensions, Error, JointKind, Motor, SceneJoint};
use std::collections::BTreeMap;

pub(super) fn read(
    node: Node<'_>,
    dimensions: Dimensions,
    names: &BTreeMap<&str, usize>,
) -> Result<SceneJoint, Error> {
    use JointKind::{Distance, Prismatic, Revolute, Spherical, Weld};
    let is_flat = dimensions == Dimensions::Two;
    let mut kinds = vec![
        ("revolute", Revolute),
        ("prismatic", Prismatic),
        ("weld", Weld),
        ("distance", Distance),
    ];
    kinds.extend((!is_flat).then_some(("spherical", Spherical)));
    let kind = node.optional("type", |it| it.choice(&kinds))?.ok_or_else(|| node.untyped())?;
    let keys: &[&str] = match kind {
        Revolute if is_flat => &["anchor", "limits", "motor"],
        Revolute | Prismatic => &["anchor", "axis", "limits", "motor"],
        Weld => &["anchor"],
        Spherical => &["anchor", "axis", "limits", "motor"],
        Distance => &["anchors", "limits", "motor"],
    };
    node.allow(&[&["type", "bodies"], keys].concat())?;

    let body = |node: Node<'_>| {
        let name = node.text()?;
        let index = names.get(name).copied();
        index.ok_or_else(|| node.refuse(format_args!("no body is named {}", quoted(name))))
    };
    let mut joint =
        SceneJoint::new(kind, node.required("bodies", |it| it.array(body))?, Default::default());
    joint.anchors = match kind {
        Distance => node.required("anchors", |it| it.array(vector(dimensions)))?,
        _ => [node.required("anchor", vector(dimensions))?; 2],
    };
    if kind == Prismatic {
        node.required("axis", |_| Ok(()))?;
    }
    node.fill("axis", &mut joint.axis, vector(dimensions))?;
    joint.limits = node.optional("limits", |it| it.array(number))?;
    joint.motor = node.optional("motor", |motor| {
        motor.allow(&["speed", "max_force"])?;
        let speed = motor.required("speed", number)?;
        Ok(Motor { speed, max_force: motor.required("max_force", number)? })
    })?;
    Ok(joint)
}
