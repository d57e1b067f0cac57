//! The scenes that tests, benchmarks and tools know by name.

mod crowds;
mod mechanisms;
mod terrain;

use crate::{Dimensions, Form, Motion, Scene, SceneBody};
use fp_math::{Fp, Vec3, fp, vec3};

type Builder = fn(Dimensions) -> Scene;

const SCENES: [(&str, Builder); 9] = [
    ("pyramid", |dimensions| Scene::pyramid(dimensions, 20)),
    ("large-pyramid", |dimensions| Scene::pyramid(dimensions, 100)),
    ("pile", |dimensions| Scene::pile(dimensions, 1000)),
    ("stack", crowds::stack),
    ("shapes", terrain::shapes),
    ("hills", terrain::hills),
    ("bullets", terrain::bullets),
    ("pendulum", mechanisms::pendulum),
    ("joints", mechanisms::joints),
];

impl Scene {
    /// The names that [`named`](Self::named) knows. Each ends in `-2d` or `-3d`.
    pub fn names() -> impl Iterator<Item = String> {
        SCENES.iter().flat_map(|(name, _)| [format!("{name}-2d"), format!("{name}-3d")])
    }

    /// A built-in scene, such as `pyramid-2d`. Without its ending, a name means the 2D scene.
    pub fn named(name: &str) -> Option<Self> {
        let (stem, dimensions) = match name.strip_suffix("-3d") {
            Some(stem) => (stem, Dimensions::Three),
            None => (name.strip_suffix("-2d").unwrap_or(name), Dimensions::Two),
        };
        SCENES.iter().find(|(known, _)| *known == stem).map(|(_, build)| build(dimensions))
    }

    /// A scene with a static slab whose top is at y = 0.
    fn with_ground(dimensions: Dimensions, half_width: Fp) -> Self {
        let mut scene = Self::new(dimensions);
        scene.add(
            Motion::Static,
            vec3!(0, -1, 0),
            Form::Box(Vec3::new(half_width, Fp::ONE, half_width)),
        );
        scene
    }

    /// Adds a body with one shape. A 2D scene drops the z of its position and of a box.
    fn add(&mut self, motion: Motion, position: Vec3, form: Form) -> &mut SceneBody {
        let form = if let Form::Box(half) = form { Form::Box(self.flatten(half)) } else { form };
        let index = self.bodies.len();
        self.bodies.push(SceneBody::new(motion, self.flatten(position), form));
        &mut self.bodies[index]
    }

    fn flatten(&self, vector: Vec3) -> Vec3 {
        if self.is_flat() { vector.truncate().extend(Fp::ZERO) } else { vector }
    }

    fn is_flat(&self) -> bool {
        self.dimensions == Dimensions::Two
    }
}

impl SceneBody {
    fn call(&mut self, name: &str) -> &mut Self {
        self.name = Some(name.into());
        self
    }
}

const UNIT_BOX: Form = Form::Box(Vec3::splat(fp!(0.5)));

fn point(x: i32, y: i32, z: i32) -> Vec3 {
    Vec3::from_array([x, y, z].map(Fp::from_int))
}
