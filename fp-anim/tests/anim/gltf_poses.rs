//! Generated glTF rigs, against the specification's formulas in floats.

use crate::{gltf::glb, support::Stage};
use fp_anim::GltfImport;
use fp_math::Rng;
use glam::{DMat4, DQuat, DVec3, DVec4};
use serde_json::{Value, json};

const PATHS: [&str; 3] = ["translation", "rotation", "scale"];
const INTERPOLATIONS: [&str; 3] = ["LINEAR", "STEP", "CUBICSPLINE"];

/// Its keys are spread evenly over one second. A spline has three values for each.
struct Channel {
    interpolation: &'static str,
    values: Vec<DVec4>,
}

/// Each node is the child of the one before. Both lists are by path.
struct Node {
    rest: [DVec4; 3],
    channels: [Option<Channel>; 3],
}

impl Channel {
    fn keys(&self) -> usize {
        self.values.len() / if self.interpolation == "CUBICSPLINE" { 3 } else { 1 }
    }

    /// Appendix C of the specification, for `seconds` below 1.
    fn sample(&self, seconds: f64, is_rotation: bool) -> DVec4 {
        let spans = self.keys() as f64 - 1.0;
        let (key, t) = ((seconds * spans) as usize, (seconds * spans).fract());
        let [a, b] = [self.values[key], self.values[key + 1]];
        match self.interpolation {
            "STEP" => a,
            "LINEAR" if is_rotation => {
                let (angle, sign) = (a.dot(b).abs().min(1.0).acos(), a.dot(b).signum());
                (a * (angle * (1.0 - t)).sin() + b * sign * (angle * t).sin()) / angle.sin()
            }
            "LINEAR" => a.lerp(b, t),
            _ => {
                let [a, out, into, b] = [1, 2, 3, 4].map(|at| self.values[3 * key + at]);
                let (t2, t3) = (t * t, t * t * t);
                a * (2.0 * t3 - 3.0 * t2 + 1.0)
                    + out * (t3 - 2.0 * t2 + t) / spans
                    + b * (3.0 * t2 - 2.0 * t3)
                    + into * (t3 - t2) / spans
            }
        }
    }
}

impl Node {
    fn still(translation: DVec3) -> Self {
        Self { rest: [translation.extend(0.0), DVec4::W, DVec4::ONE], channels: [None, None, None] }
    }

    fn matrix(&self, seconds: f64) -> DMat4 {
        let [translation, rotation, scale] = [0, 1, 2].map(|path| {
            self.channels[path].as_ref().map_or(self.rest[path], |it| it.sample(seconds, path == 1))
        });
        let rotation = DQuat::from_vec4(rotation.normalize());
        DMat4::from_scale_rotation_translation(scale.truncate(), rotation, translation.truncate())
    }
}

fn file(nodes: &[Node], as_matrices: bool) -> (Value, Vec<u8>) {
    let (mut buffer, mut accessors) = (Vec::new(), Vec::new());
    let mut accessor = |values: &[DVec4], width: usize| {
        let kind = ["SCALAR", "", "VEC3", "VEC4"][width - 1];
        accessors.push(json!({ "bufferView": 0, "byteOffset": buffer.len(), "componentType": 5126,
            "count": values.len(), "type": kind }));
        let numbers = values.iter().flat_map(|value| value.to_array().into_iter().take(width));
        buffer.extend(numbers.flat_map(|number| (number as f32).to_le_bytes()));
        accessors.len() - 1
    };
    let (mut listed, mut samplers, mut channels) = (Vec::new(), Vec::new(), Vec::new());
    for (index, node) in nodes.iter().enumerate() {
        let children = &[index + 1][..usize::from(index + 1 < nodes.len())];
        let mut entry = json!({ "name": format!("n{index}"), "children": children });
        for (path, width) in [3, 4, 3].into_iter().enumerate() {
            entry[PATHS[path]] = json!(node.rest[path].to_array()[..width]);
            let Some(channel) = &node.channels[path] else { continue };
            let time = |key| DVec4::splat(key as f64 / (channel.keys() - 1) as f64);
            let input = accessor(&(0..channel.keys()).map(time).collect::<Vec<_>>(), 1);
            channels.push(json!({ "sampler": samplers.len(), "target": { "node": index, "path": PATHS[path] } }));
            samplers.push(json!({ "input": input, "output": accessor(&channel.values, width),
                "interpolation": channel.interpolation }));
        }
        if as_matrices && node.channels.iter().all(Option::is_none) {
            let matrix = node.matrix(0.0).to_cols_array();
            entry = json!({ "name": entry["name"], "children": children, "matrix": matrix });
        }
        listed.push(entry);
    }
    let document = json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "byteLength": buffer.len() }],
        "bufferViews": [{ "buffer": 0, "byteLength": buffer.len() }],
        "accessors": accessors,
        "nodes": listed,
        "animations": [{ "samplers": samplers, "channels": channels }],
    });
    (document, buffer)
}

/// The furthest that any bone gets from its node, in any tick.
fn worst_error(nodes: &[Node], as_matrices: bool) -> f64 {
    let (document, buffer) = file(nodes, as_matrices);
    let imported = GltfImport::default().parse(&glb(&document, &buffer)).unwrap();
    let (mut stage, mut worst) = (Stage::new(imported.into_machine().unwrap(), 60), 0.0_f64);
    for tick in 1..60 {
        let (animator, mut world) = (stage.step(1), DMat4::IDENTITY);
        for (index, node) in nodes.iter().enumerate() {
            world *= node.matrix(f64::from(tick) / 60.0);
            let found = animator.bone(&format!("n{index}")).unwrap().translation;
            let found = DVec3::from_array(found.to_array().map(|it| it.to_f64()));
            worst = worst.max(found.distance(world.w_axis.truncate()));
        }
    }
    worst
}

/// Each part is within `reach` of 0.
fn vector(rng: &mut Rng, reach: f64) -> DVec4 {
    DVec4::from_array([(); 4].map(|()| f64::from(rng.range(-1000..=1000)) / 1000.0 * reach))
}

/// A translation of at most 0.87, any rotation, or a scale of at most 1.25 in size.
fn value(rng: &mut Rng, path: usize) -> DVec4 {
    let uneven = DVec4::ONE + vector(rng, 0.25);
    match (path, rng.range(0..8)) {
        (0, _) => vector(rng, 0.5),
        (1, _) => vector(rng, 1.0).normalize(),
        (_, 0) => DVec4::ONE,
        (_, 1) => DVec4::splat(uneven.x),
        (_, 2 | 3) => vector(rng, 1.0).signum() * uneven.x,
        (_, 4) => vector(rng, 1.0).signum() * uneven,
        (_, 5) => vector(rng, 1.0).signum().max(DVec4::ZERO) * uneven,
        _ => uneven,
    }
}

fn channel(rng: &mut Rng, path: usize, interpolation: &'static str) -> Channel {
    let key = |_| match interpolation {
        "CUBICSPLINE" => vec![vector(rng, 0.5), value(rng, path), vector(rng, 0.5)],
        _ => vec![value(rng, path)],
    };
    Channel { interpolation, values: (0..3).flat_map(key).collect() }
}

/// A hand one unit from a joint that turns.
fn arm(rotation: Channel) -> [Node; 2] {
    let joint = Node { channels: [None, Some(rotation), None], ..Node::still(DVec3::ZERO) };
    [joint, Node::still(DVec3::X)]
}

#[test]
fn a_half_turn_goes_the_way_of_its_unrounded_keys() {
    for w in [-4.371139e-8, 4.371139e-8, -1e-6, 1e-6, -2e-5, 2e-5, -0.005, 0.02] {
        for axis in [DVec3::Y, DVec3::NEG_Z, DVec3::new(0.0, 0.6, 0.8)] {
            let values = vec![DVec4::W, axis.extend(w).normalize()];
            let error = worst_error(&arm(Channel { interpolation: "LINEAR", values }), false);
            assert!(error < 3e-4, "{axis} {w}: {error}");
        }
    }
}

#[test]
fn a_spline_of_rotations_is_followed_to_a_twentieth_of_a_degree() {
    for seed in 0..100 {
        let error = worst_error(&arm(channel(&mut Rng::new(seed), 1, "CUBICSPLINE")), false);
        assert!(error < 0.05_f64.to_radians(), "seed {seed}: {error}");
    }
}

#[test]
fn bones_follow_their_nodes_under_any_scale() {
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let mut node = |is_animated: bool| {
            let rest = [0, 1, 2].map(|path| value(rng, path));
            let channels = [0, 1, 2].map(|path| {
                let interpolation = INTERPOLATIONS[rng.range(0..3_u32) as usize];
                let is_keyed = is_animated && path == 0 || rng.range(0..2 + path as u32) == 0;
                is_keyed.then(|| channel(rng, path, interpolation))
            });
            Node { rest, channels }
        };
        let nodes = [false, false, false, true].map(&mut node);
        // The three lower bones are at most 1.1, 1.4 and 1.7 long. Each is off by 0.05% of that, and
        // by 0.05° for each joint above it: 2.1 mm and 7.8 mm.
        let error = worst_error(&nodes, seed % 2 == 0);
        assert!(error < 0.01, "seed {seed}: {error}");
    }
}

#[test]
fn a_channel_with_no_node_and_a_mirrored_prop_change_no_clip() {
    let (mut document, buffer) = file(&arm(channel(&mut Rng::new(1), 1, "LINEAR")), false);
    let clips =
        |document: &Value| GltfImport::default().parse(&glb(document, &buffer)).unwrap().clips;
    let expected = clips(&document);
    let pointer = json!({ "KHR_animation_pointer": { "pointer": "/materials/0/alphaCutoff" } });
    let channel = json!({ "sampler": 0, "target": { "path": "pointer", "extensions": pointer } });
    document["animations"][0]["channels"].as_array_mut().unwrap().push(channel);
    let prop =
        [json!({ "scale": [-1, 1, 1], "children": [3] }), json!({ "translation": [1, 0, 0] })];
    document["nodes"].as_array_mut().unwrap().extend(prop);
    assert_eq!(clips(&document), expected);
}
