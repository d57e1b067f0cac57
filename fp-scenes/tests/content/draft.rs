//! Writes a scene file for either dimension. Vectors have three components, and 2D drops z.

use serde_json::{Value, json};

pub(crate) type Vector = [f64; 3];

#[derive(Clone)]
pub(crate) struct Draft {
    pub dimensions: usize,
    pub file: Value,
}

/// An empty scene in 2D, and one in 3D.
pub(crate) fn drafts() -> [Draft; 2] {
    [2, 3].map(Draft::new)
}

/// An object with more keys.
pub(crate) fn with(mut object: Value, keys: Value) -> Value {
    object.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    object
}

pub(crate) fn ball(radius: f64) -> Value {
    json!({ "type": "ball", "radius": radius })
}

pub(crate) fn capsule(half_height: f64, radius: f64) -> Value {
    json!({ "type": "capsule", "half_height": half_height, "radius": radius })
}

impl Draft {
    pub(crate) fn new(dimensions: usize) -> Self {
        Self { dimensions, file: json!({ "dimensions": dimensions, "bodies": [], "joints": [] }) }
    }

    pub(crate) fn is_3d(&self) -> bool {
        self.dimensions == 3
    }

    pub(crate) fn vector(&self, vector: Vector) -> Value {
        json!(vector[..self.dimensions])
    }

    pub(crate) fn set_gravity(&mut self, down: f64) {
        self.file["gravity"] = self.vector([0.0, -down, 0.0]);
    }

    pub(crate) fn cuboid(&self, half_extents: Vector) -> Value {
        json!({ "type": "box", "half_extents": self.vector(half_extents) })
    }

    pub(crate) fn cube(&self, half: f64) -> Value {
        self.cuboid([half; 3])
    }

    /// A chain, or a mesh of this half depth, over points from left to right.
    pub(crate) fn surface(&self, points: &[[f64; 2]], half_depth: f64) -> Value {
        if !self.is_3d() {
            return json!({ "type": "chain", "points": points });
        }
        let vertices: Vec<_> =
            points.iter().flat_map(|&[x, y]| [[x, y, -half_depth], [x, y, half_depth]]).collect();
        let quads = (0..points.len() - 1).map(|it| 2 * it);
        let triangles: Vec<_> =
            quads.flat_map(|it| [[it, it + 1, it + 2], [it + 2, it + 1, it + 3]]).collect();
        json!({ "type": "mesh", "vertices": vertices, "triangles": triangles })
    }

    /// The key that turns a body or a shape about z.
    pub(crate) fn turned(&self, angle: f64) -> Value {
        match self.is_3d() {
            true => json!({ "rotation": [0.0, 0.0, (angle / 2.0).sin(), (angle / 2.0).cos()] }),
            false => json!({ "angle": angle }),
        }
    }

    /// A dynamic body. Its name is its index, which it returns.
    pub(crate) fn add(&mut self, position: Vector, shape: Value) -> usize {
        let (position, bodies) =
            (self.vector(position), self.file["bodies"].as_array_mut().unwrap());
        bodies.push(
            json!({ "name": bodies.len().to_string(), "position": position, "shapes": [shape] }),
        );
        bodies.len() - 1
    }

    pub(crate) fn add_static(&mut self, position: Vector, shape: Value) -> usize {
        let body = self.add(position, shape);
        self.set(body, json!({ "type": "static" }));
        body
    }

    /// Its top is at y = 0.
    pub(crate) fn add_floor(&mut self) -> usize {
        self.add_static([0.0, -1.0, 0.0], self.cuboid([1000.0, 1.0, 1000.0]))
    }

    pub(crate) fn launch(&mut self, position: Vector, velocity: Vector, shape: Value) -> usize {
        let body = self.add(position, shape);
        self.set(body, json!({ "velocity": self.vector(velocity) }));
        body
    }

    /// Gives a body more keys.
    pub(crate) fn set(&mut self, body: usize, keys: Value) {
        self.file["bodies"][body] = with(self.file["bodies"][body].take(), keys);
    }

    pub(crate) fn join(&mut self, bodies: [usize; 2], joint: Value) {
        let joint = with(joint, json!({ "bodies": bodies.map(|it| it.to_string()) }));
        self.file["joints"].as_array_mut().unwrap().push(joint);
    }

    /// A joint that leaves all turning free.
    pub(crate) fn pin(&self, anchor: Vector) -> Value {
        json!({ "type": if self.is_3d() { "spherical" } else { "revolute" }, "anchor": self.vector(anchor) })
    }
}
