//! Reading a body and its shapes.

use super::{
    node::{Node, count, flag, number, vector},
    options,
};
use crate::{Dimensions, Error, Form, Motion, SceneBody, SceneShape};
use fp_math::{Fp, Quat, Vec3};

const MOTIONS: [(&str, Motion); 3] =
    [("dynamic", Motion::Dynamic), ("static", Motion::Static), ("kinematic", Motion::Kinematic)];

pub(super) fn read(node: Node<'_>, dimensions: Dimensions) -> Result<SceneBody, Error> {
    let is_flat = dimensions == Dimensions::Two;
    let turn = if is_flat { "angle" } else { "rotation" };
    let motion = ["velocity", "angular_velocity", "linear_damping", "angular_damping", "bullet"];
    node.allow(
        &[
            &["name", "type", "position", turn],
            &motion[..],
            &["shapes", "user"],
            options::BODY_KEYS,
        ]
        .concat(),
    )?;

    let name = node.optional("name", |name| name.text().map(String::from))?;
    let mut body =
        SceneBody { name, options: options::of_body(node, dimensions)?, ..SceneBody::default() };
    node.fill("type", &mut body.motion, |it| it.choice(&MOTIONS))?;
    node.fill("position", &mut body.position, vector(dimensions))?;
    node.fill("angle", &mut body.angle, number)?;
    node.fill("rotation", &mut body.rotation, rotation)?;
    node.fill("velocity", &mut body.velocity, vector(dimensions))?;
    node.fill("angular_velocity", &mut body.angular_velocity, |spin| match is_flat {
        true => number(spin).map(|spin| Vec3::Z * spin),
        false => vector(dimensions)(spin),
    })?;
    node.fill("linear_damping", &mut body.linear_damping, number)?;
    node.fill("angular_damping", &mut body.angular_damping, number)?;
    node.fill("bullet", &mut body.bullet, flag)?;
    node.fill("shapes", &mut body.shapes, |list| list.list(|it| shape(it, dimensions)))?;
    node.fill("user", &mut body.user, super::user)?;
    Ok(body)
}

pub(super) fn rotation(node: Node<'_>) -> Result<Quat, Error> {
    let rotation = Quat::from_array(node.array(number)?);
    rotation
        .try_normalize()
        .map(|_| rotation)
        .ok_or_else(|| node.refuse("a quaternion cannot be zero"))
}

/// A shape type's own keys, and their reader.
type Kind = (&'static [&'static str], fn(Node<'_>, Dimensions) -> Result<Form, Error>);

const BALL: Kind = (&["radius"], |node, _| node.required("radius", number).map(Form::Ball));
const BOX: Kind = (&["half_extents"], |node, dimensions| {
    node.required("half_extents", vector(dimensions)).map(Form::Box)
});
const CAPSULE: Kind = (&["half_height", "radius"], |node, _| {
    let half_height = node.required("half_height", number)?;
    Ok(Form::Capsule { half_height, radius: node.required("radius", number)? })
});
const CYLINDER: Kind = (&["half_height", "radius"], |node, _| {
    let half_height = node.required("half_height", number)?;
    Ok(Form::Cylinder { half_height, radius: node.required("radius", number)? })
});
const CONVEX: Kind =
    (&["points"], |node, dimensions| points(node, "points", dimensions).map(Form::Convex));
const CHAIN: Kind =
    (&["points"], |node, dimensions| points(node, "points", dimensions).map(Form::Chain));
const CLOSED_CHAIN: Kind =
    (&["points"], |node, dimensions| points(node, "points", dimensions).map(Form::ClosedChain));
const OUTLINE: Kind =
    (&["points"], |node, dimensions| points(node, "points", dimensions).map(Form::Outline));
const SEGMENT: Kind = (&["points"], |node, dimensions| {
    node.required("points", |it| it.array(vector(dimensions))).map(Form::Segment)
});
const MESH: Kind = (&["vertices", "triangles"], |node, dimensions| {
    let triangles = node.required("triangles", |list| list.list(|it| it.array(count)))?;
    Ok(Form::Mesh { vertices: points(node, "vertices", dimensions)?, triangles })
});
const HEIGHT_FIELD: Kind = (&["columns", "cell", "heights"], |node, _| {
    let (columns, cell) = (node.required("columns", count)?, node.required("cell", number)?);
    Ok(Form::HeightField {
        columns,
        cell,
        heights: node.required("heights", |it| it.list(number))?,
    })
});

fn points(node: Node<'_>, key: &str, dimensions: Dimensions) -> Result<Vec<Vec3>, Error> {
    node.required(key, |list| list.list(vector(dimensions)))
}

fn shape(node: Node<'_>, dimensions: Dimensions) -> Result<SceneShape, Error> {
    let mut kinds = vec![("ball", BALL), ("box", BOX), ("capsule", CAPSULE), ("convex", CONVEX)];
    match dimensions {
        Dimensions::Two => kinds.extend([
            ("chain", CHAIN),
            ("closed_chain", CLOSED_CHAIN),
            ("segment", SEGMENT),
            ("outline", OUTLINE),
        ]),
        Dimensions::Three => {
            kinds.extend([("cylinder", CYLINDER), ("mesh", MESH), ("height_field", HEIGHT_FIELD)]);
        }
    }
    let (keys, form) =
        node.optional("type", |it| it.choice(&kinds))?.ok_or_else(|| node.untyped())?;
    let turn = if dimensions == Dimensions::Two { "angle" } else { "rotation" };
    let material = ["offset", turn, "density", "friction", "restitution", "sensor"];
    node.allow(&[&["type"], keys, &material, options::SHAPE_KEYS].concat())?;

    let mut shape = SceneShape::new(form(node, dimensions)?);
    node.fill("offset", &mut shape.offset, vector(dimensions))?;
    node.fill("density", &mut shape.density, density)?;
    node.fill("friction", &mut shape.friction, number)?;
    node.fill("restitution", &mut shape.restitution, number)?;
    node.fill("sensor", &mut shape.sensor, flag)?;
    shape.options = options::of_shape(node, dimensions)?;
    Ok(shape)
}

/// A tiny density must not turn into none at all.
fn density(node: Node<'_>) -> Result<Fp, Error> {
    let spelled = node.value.to_string();
    let is_zero =
        spelled.chars().take_while(|c| !"eE".contains(*c)).all(|c| !matches!(c, '1'..='9'));
    match number(node)? {
        Fp::ZERO if !is_zero => Err(node.refuse("it rounds to 0: the least density is 0.00002")),
        density => Ok(density),
    }
}
