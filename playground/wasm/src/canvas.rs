//! A picture as floats. `../src/picture.ts` reads it.

use crate::palette::GLASS;
use fp_math::{Fp, Quat, Vec3};
use serde::Serialize;

/// The models that the page always has. Each reaches 1 from its middle.
pub(crate) const BOX: u32 = 0;
pub(crate) const BALL: u32 = 1;
/// Its two shades show it turning.
pub(crate) const MARKED_BALL: u32 = 2;
pub(crate) const CYLINDER: u32 = 3;
const BUILT_IN_MODELS: usize = 4;

/// The model that marks a record as a line.
const LINE: f32 = -1.0;

pub(crate) fn floats(vector: Vec3) -> [f32; 3] {
    vector.to_array().map(Fp::to_f32)
}

pub(crate) fn point(floats: [f64; 3]) -> Vec3 {
    Vec3::from_array(floats.map(|it| Fp::from_f64(it.clamp(-1e6, 1e6))))
}

/// A model of one scene: three corners for each triangle.
pub(crate) type Model = Vec<[f32; 3]>;

/// What the page needs before it draws a scene or a match.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Setting {
    is_flat: bool,
    tick_rate: u32,
    /// The corners of what the camera should take in.
    bounds: [[f32; 3]; 2],
    models: Vec<Model>,
}

impl Setting {
    pub(crate) fn new(is_flat: bool, tick_rate: u32, bounds: [Vec3; 2]) -> Self {
        Self { is_flat, tick_rate, bounds: bounds.map(floats), models: Vec::new() }
    }

    /// Gives the model's number. Scenes repeat their shapes, so the last few are shared.
    pub(crate) fn add_model(&mut self, model: Model) -> u32 {
        let age = self.models.iter().rev().take(16).position(|it| *it == model);
        if age.is_none() {
            self.models.push(model);
        }
        (BUILT_IN_MODELS + self.models.len() - 1 - age.unwrap_or(0)) as u32
    }
}

/// Records of 13 floats: the model, 1 for glass, the colour, the position, the rotation and the
/// scale. A line has its start for a position and its end for a scale.
#[derive(Default)]
pub(crate) struct Canvas(Vec<f32>);

impl Canvas {
    pub(crate) fn floats(&self) -> &[f32] {
        &self.0
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    fn record(&mut self, model: f32, colour: u32, position: Vec3, turn: Quat, scale: Vec3) {
        self.0.extend([model, (colour / GLASS) as f32, (colour % GLASS) as f32]);
        self.0.extend(floats(position));
        self.0.extend([turn.x, turn.y, turn.z, turn.w].map(Fp::to_f32));
        self.0.extend(floats(scale));
    }

    pub(crate) fn model(
        &mut self,
        model: u32,
        colour: u32,
        position: Vec3,
        turn: Quat,
        scale: Vec3,
    ) {
        self.record(model as f32, colour, position, turn, scale);
    }

    pub(crate) fn line(&mut self, colour: u32, start: Vec3, end: Vec3) {
        self.record(LINE, colour, start, Quat::IDENTITY, end);
    }

    pub(crate) fn ball(&mut self, colour: u32, centre: Vec3, radius: Fp) {
        self.model(BALL, colour, centre, Quat::IDENTITY, Vec3::splat(radius));
    }

    pub(crate) fn block(&mut self, colour: u32, [low, high]: [Vec3; 2]) {
        self.model(BOX, colour, low.midpoint(high), Quat::IDENTITY, (high - low) * Fp::HALF);
    }

    pub(crate) fn capsule(&mut self, colour: u32, [start, end]: [Vec3; 2], radius: Fp) {
        let turn = Quat::from_rotation_arc(Vec3::Y, (end - start).normalize_or(Vec3::Y));
        let scale = Vec3::new(radius, start.distance(end) / 2, radius);
        self.model(CYLINDER, colour, start.midpoint(end), turn, scale);
        self.ball(colour, start, radius);
        self.ball(colour, end, radius);
    }

    /// The edges of a box, or of a rectangle if it has no depth.
    pub(crate) fn frame(&mut self, colour: u32, ends: [Vec3; 2]) {
        let corner =
            |bits: usize| Vec3::from_array([0, 1, 2].map(|axis| ends[bits >> axis & 1][axis]));
        let axes = if ends[0].z == ends[1].z { 2 } else { 3 };
        for bits in 0..1 << axes {
            for axis in (0..axes).filter(|axis| bits >> axis & 1 == 0) {
                self.line(colour, corner(bits), corner(bits | 1 << axis));
            }
        }
    }
}
