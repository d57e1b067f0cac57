//! glTF files made here, against the formulas of the glTF specification.

use crate::support::{Stage, assert_near, assert_refused};
use base64::{Engine, engine::general_purpose::STANDARD};
use fp_anim::{Error, GltfImport, Imported, Machine};
use fp_math::{Vec3, fp};
use serde_json::{Value, json};
use std::f32::consts::FRAC_1_SQRT_2 as HALF_ROOT;

/// A rig as exporters write it: centimetres under a node that scales by 0.01 and turns z down.
/// The hips go 2 m along x and rise 0.4 m, and the arm turns a quarter about z.
fn model() -> (Value, Vec<u8>) {
    let floats: [&[f32]; 5] = [
        &[0.0, 0.4],
        &[0.0, 0.0, -100.0, 200.0, 0.0, -140.0],
        &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, HALF_ROOT, HALF_ROOT],
        &[1.0, 1.0, 1.0, 1.000001, 1.0, 1.0],
        &[0., 0., 0., 0., 0., 0., 500., 0., 0., 0., 250., 0., 100., 0., 0., 0., 0., 0.],
    ];
    let (mut buffer, mut accessors) = (Vec::new(), Vec::new());
    for (numbers, (kind, width)) in
        floats.iter().zip([("SCALAR", 1), ("VEC3", 3), ("VEC4", 4), ("VEC3", 3), ("VEC3", 3)])
    {
        accessors.push(json!({ "bufferView": 0, "byteOffset": buffer.len(), "componentType": 5126,
            "count": numbers.len() / width, "type": kind }));
        buffer.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }
    accessors.push(json!({ "bufferView": 0, "byteOffset": buffer.len(), "componentType": 5122,
        "normalized": true, "count": 2, "type": "VEC4" }));
    buffer.extend([0i16, 0, 0, 32767, 0, 0, -32768, 0].iter().flat_map(|it| it.to_le_bytes()));
    let channel = |sampler, node, path| json!({ "sampler": sampler, "target": { "node": node, "path": path } });
    let document = json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "byteLength": buffer.len() }],
        "bufferViews": [{ "buffer": 0, "byteLength": buffer.len() }],
        "accessors": accessors,
        "scenes": [{}],
        "nodes": [
            { "translation": [50, 0, 0] },
            { "name": "arm", "children": [0] },
            { "name": "hips", "children": [1], "translation": [0, 0, -100] },
            { "name": "rig", "children": [2], "matrix": [0.01, 0, 0, 0, 0, 0, 0.01, 0, 0, -0.01, 0, 0, 0, 0, 0, 1] },
        ],
        "animations": [
            { "name": "run",
              "samplers": [{ "input": 0, "output": 1 }, { "input": 0, "output": 2 }, { "input": 0, "output": 3 }],
              "channels": [channel(0, 2, "translation"), channel(1, 1, "rotation"), channel(2, 1, "scale")] },
            { "samplers": [{ "input": 0, "output": 4, "interpolation": "CUBICSPLINE" },
                           { "input": 0, "output": 5, "interpolation": "STEP" }],
              "channels": [channel(0, 2, "translation"), channel(1, 1, "rotation")] },
        ],
    });
    (document, buffer)
}

pub(crate) fn glb(document: &Value, buffer: &[u8]) -> Vec<u8> {
    let chunk =
        |kind: &[u8], bytes: &[u8]| [&(bytes.len() as u32).to_le_bytes(), kind, bytes].concat();
    let chunks =
        [chunk(b"JSON", document.to_string().as_bytes()), chunk(b"BIN\0", buffer)].concat();
    [b"glTF\x02\0\0\0", &(chunks.len() as u32 + 12).to_le_bytes()[..], &chunks].concat()
}

fn import(options: GltfImport, change: impl FnOnce(&mut Value)) -> Result<Imported, Error> {
    let (mut document, buffer) = model();
    change(&mut document);
    options.parse(&glb(&document, &buffer))
}

fn stage(options: GltfImport) -> Stage {
    Stage::new(import(options, |_| ()).unwrap().into_machine().unwrap(), 60)
}

#[test]
fn bones_land_where_the_file_puts_them() {
    let mut stage = stage(GltfImport::default().frame_rate(30));
    assert_eq!(stage.get().clip().frames(), fp!(12));
    let (sin, cos) = std::f64::consts::FRAC_PI_8.sin_cos();
    let hand = stage.step(6).bone("#0").unwrap().translation;
    assert_near(hand, [0.5 + 0.5 * cos, 1.1, 0.5 * sin], 2e-4);
    let machine = stage.get().machine();
    assert_eq!(&Machine::from_json(machine.to_json()).unwrap(), machine);
}

#[test]
fn splines_steps_and_quantised_rotations_follow_the_specification() {
    let mut stage = stage(GltfImport::default());
    stage.edit().play("#1").unwrap();
    // Hermite at t = 1/4 of 0.4 s: weights 9/64 for the first slope, 10/64 for the end, -3/64 for its slope.
    let (x, z) = ((9.0 * 0.4 * 5.0 + 10.0) / 64.0, -3.0 * 0.4 * 2.5 / 64.0);
    assert_near(stage.step(6).bone("#0").unwrap().translation, [x + 0.5, 0.0, z], 2e-4);
    assert_near(stage.step(18).bone("#0").unwrap().translation, [0.5, 0.0, 0.0], 2e-4);
}

#[test]
fn root_motion_takes_the_travel_and_leaves_the_height() {
    let mut stage = stage(GltfImport::default().root_motion("hips"));
    let travel = (0..24).fold(Vec3::ZERO, |sum, _| sum + stage.step(1).root_motion().translation);
    assert_near(travel, [2.0, 0.0, 0.0], 2e-4);
    assert_near(stage.get().bone("hips").unwrap().translation, [0.0, 1.4, 0.0], 2e-4);
    assert_refused(import(GltfImport::default().root_motion("hip"), |_| ()), "no bone is named");
    assert_refused(import(GltfImport::default().root_motion("arm"), |_| ()), "\"hips\" moves");
}

#[test]
fn buffers_may_be_embedded_or_beside_the_file() {
    let (options, (mut document, buffer)) = (GltfImport::default(), model());
    let expected = options.parse(&glb(&document, &buffer));
    let mut with_uri = |uri: &str| {
        document["buffers"][0]["uri"] = uri.into();
        document.to_string()
    };
    let embedded =
        with_uri(&format!("data:application/octet-stream;base64,{}", STANDARD.encode(&buffer)));
    assert_eq!(options.parse(embedded.as_bytes()), expected);

    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("gltf");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("my keys.bin"), &buffer).unwrap();
    let mut read = |uri| {
        std::fs::write(folder.join("model.gltf"), with_uri(uri)).unwrap();
        options.read(folder.join("model.gltf"))
    };
    assert_eq!(read("my%20keys.bin"), expected);
    assert_refused(read("lost.bin"), "lost.bin");
    assert_refused(read("../gltf/my%20keys.bin"), "not in or below the folder");
    assert_refused(options.parse(with_uri("keys.bin").as_bytes()), "GltfImport::read");
}

#[test]
fn a_sparse_accessor_gives_the_clip_of_its_dense_twin() {
    let options = GltfImport::default();
    let (dense, mut buffer) = model();
    // Indices of one, two or four bytes, from which each case below starts at its own offset.
    let start = buffer.len();
    buffer.extend([0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 1, 2]);
    let import = |kind: u32, offset: usize, count: u64, base: Option<u32>| {
        let mut document = dense.clone();
        document["bufferViews"][0]["byteLength"] = buffer.len().into();
        // The hips' two translations, in place of zeros or of other numbers.
        document["accessors"][1] = json!({ "componentType": 5126, "count": 2, "type": "VEC3",
            "bufferView": base, "sparse": { "count": count,
                "indices": { "bufferView": 0, "byteOffset": start + offset, "componentType": kind },
                "values": { "bufferView": 0, "byteOffset": 8 } } });
        options.parse(&glb(&document, &buffer))
    };
    let expected = options.parse(&glb(&dense, &buffer));
    for (kind, offset) in [(5125, 0), (5123, 8), (5121, 12)] {
        assert_eq!(
            [None, Some(0)].map(|it| import(kind, offset, 2, it)),
            [(); 2].map(|()| expected.clone())
        );
    }
    let first_only = import(5121, 0, 1, None).unwrap().into_machine().unwrap();
    let hips = Stage::new(first_only, 60).step(24).bone("hips").unwrap().translation;
    assert_near(hips, [0.0; 3], 2e-4);
    assert_refused(import(5121, 13, 2, None), "sparse part: its indices do not rise");
    assert_refused(import(5121, 14, 2, None), "index 2 is past the last element");
    assert_refused(import(5126, 0, 2, None), "not unsigned integers");
    assert_refused(import(5121, 0, u64::MAX, None), "past the end of its view");
}

#[test]
fn each_mistake_in_a_file_is_named() {
    for (place, key, value, cause) in [
        ("/asset", "version", json!("1.0"), "not 2.0"),
        ("/nodes/0", "children", json!([9]), "node 9 does not exist"),
        ("/nodes/0", "children", json!([1]), "\"arm\" has two parents"),
        ("/nodes/0", "children", json!([3]), "its own ancestor"),
        ("/nodes/1", "rotation", json!([0, 0, 0, 0]), "node \"arm\": a rotation has length 0"),
        ("/nodes/0", "translation", json!([1e30, 0, 0]), "out of range"),
        ("/animations/0/samplers/2", "output", json!(2), "\"run\": node \"arm\": accessor 2"),
        ("/animations/0/samplers/0", "output", json!(4), "needs 2 values, and has 6"),
        ("/animations/0/samplers/0", "output", json!(2), "should have 3 numbers"),
        ("/animations/0/samplers/0", "input", json!(77), "accessor 77 does not exist"),
        ("/accessors/0", "byteOffset", json!(4), "not after the key before it"),
        ("/accessors/0", "count", json!(999), "past the end of its view"),
        ("/accessors/0", "count", json!(u64::MAX), "too many keys"),
        ("/bufferViews/0", "byteOffset", json!(u64::MAX), "past the end of its buffer"),
    ] {
        let change = |document: &mut Value| document.pointer_mut(place).unwrap()[key] = value;
        assert_refused(import(GltfImport::default(), change), cause);
    }
}

#[test]
fn a_cut_file_is_refused_and_a_damaged_one_gives_a_machine_or_an_error() {
    let (options, (document, buffer)) = (GltfImport::default().root_motion("hips"), model());
    let good = glb(&document, &buffer);
    for place in 0..good.len() {
        assert!(options.parse(&good[..place]).is_err(), "cut at {place}");
        for byte in [b'0', b'9', 0x7f, 0xff] {
            let mut bytes = good.clone();
            bytes[place] = byte;
            if let Ok(imported) = options.parse(&bytes) {
                assert!(imported.clips.is_empty() || imported.into_machine().is_ok());
            }
        }
    }
}
