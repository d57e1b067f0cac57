//! Reading the rarer keys of bodies, shapes and joints.

use super::{
    body::rotation,
    node::{Node, count, flag, number, vector},
};
use crate::{BodyOptions, Dimensions, Error, JointOptions, ShapeOptions};
use fp_math::Fp;
use fp_physics_core::{Filter, Locks};

pub(super) const BODY_KEYS: &[&str] =
    &["gravity_scale", "locks", "mass", "centre_of_mass", "can_sleep", "enabled", "level"];
pub(super) const SHAPE_KEYS: &[&str] = &[
    "rounded",
    "mirrored",
    "rolling_resistance",
    "surface_velocity",
    "one_way",
    "filter",
    "contact_events",
    "contact_hook",
    "continuous_sensing",
];
pub(super) const JOINT_KEYS: &[&str] =
    &["spring", "breaking_force", "breaking_torque", "collide_connected"];

/// 2D has the first three.
const LOCKS: [(&str, Locks); 7] = [
    ("x", Locks::X),
    ("y", Locks::Y),
    ("rotation", Locks::ROTATION),
    ("z", Locks::Z),
    ("rotation_x", Locks::ROTATION_X),
    ("rotation_y", Locks::ROTATION_Y),
    ("rotation_z", Locks::ROTATION_Z),
];

pub(super) fn of_body(node: Node<'_>, dimensions: Dimensions) -> Result<BodyOptions, Error> {
    let names = if dimensions == Dimensions::Two { &LOCKS[..3] } else { &LOCKS };
    let locks = node.optional("locks", |list| list.list(|it| it.choice(names)))?;
    Ok(BodyOptions {
        gravity_scale: node.optional("gravity_scale", number)?,
        locks: locks.into_iter().flatten().fold(Locks::NONE, |all, lock| all | lock),
        mass: node.optional("mass", number)?,
        centre_of_mass: node.optional("centre_of_mass", vector(dimensions))?,
        can_sleep: node.optional("can_sleep", flag)?,
        enabled: node.optional("enabled", flag)?,
        level: node.optional("level", flag)?.unwrap_or_default(),
    })
}

pub(super) fn of_shape(node: Node<'_>, dimensions: Dimensions) -> Result<ShapeOptions, Error> {
    let mut options = ShapeOptions {
        rounded: node.optional("rounded", number)?,
        angle: node.optional("angle", number)?,
        rotation: node.optional("rotation", rotation)?,
        ..ShapeOptions::default()
    };
    node.fill("mirrored", &mut options.mirrored, flag)?;
    node.fill("rolling_resistance", &mut options.rolling_resistance, number)?;
    node.fill("surface_velocity", &mut options.surface_velocity, vector(dimensions))?;
    node.fill("one_way", &mut options.one_way, vector(dimensions))?;
    node.fill("filter", &mut options.filter, filter)?;
    node.fill("contact_events", &mut options.contact_events, flag)?;
    node.fill("continuous_sensing", &mut options.continuous_sensing, flag)?;
    node.fill("contact_hook", &mut options.contact_hook, flag)?;
    Ok(options)
}

fn filter(node: Node<'_>) -> Result<Filter, Error> {
    node.allow(&["layers", "mask", "group"])?;
    let group = node.optional("group", |group| {
        let raw = number(group)?.raw();
        let whole = i32::try_from(raw / Fp::ONE.raw()).ok().filter(|_| raw % Fp::ONE.raw() == 0);
        whole.ok_or_else(|| group.refuse("expected a whole number of 32 bits"))
    })?;
    let (layers, mask) = (node.optional("layers", count)?, node.optional("mask", count)?);
    Ok(Filter::new(layers.unwrap_or(1), mask.unwrap_or(u32::MAX)).in_group(group.unwrap_or(0)))
}

pub(super) fn of_joint(node: Node<'_>, dimensions: Dimensions) -> Result<JointOptions, Error> {
    Ok(JointOptions {
        spring: node.optional("spring", |spring| {
            spring.allow(&["hertz", "damping_ratio"])?;
            Ok([spring.required("hertz", number)?, spring.required("damping_ratio", number)?])
        })?,
        length: node.optional("length", number)?,
        axle: node.optional("axle", vector(dimensions))?,
        swing_limit: node.optional("swing_limit", number)?,
        breaking_force: node.optional("breaking_force", number)?,
        breaking_torque: node.optional("breaking_torque", number)?,
        collide_connected: node.optional("collide_connected", flag)?.unwrap_or_default(),
    })
}
