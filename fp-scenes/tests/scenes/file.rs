//! Reading scene files.

use fp_math::{fp, vec3};
use fp_scenes::{Form, Motion, Scene};

pub(crate) const SWING: &str = include_str!("../fixtures/swing.json");

#[test]
fn keys_are_read_and_the_rest_have_their_defaults() {
    let scene = Scene::from_json(SWING).unwrap();
    assert_eq!((scene.tick_rate, scene.gravity, scene.sleep), (60, vec3!(0, -9.81, 0), true));
    let bob = &scene.bodies[scene.find("bob").unwrap()];
    assert_eq!((bob.motion, bob.angular_velocity), (Motion::Dynamic, vec3!(0, 0, 0.25)));
    assert_eq!(bob.user["team"], 1);
    let ball = &bob.shapes[0];
    assert_eq!(ball.form, Form::Ball(fp!(0.5)));
    assert_eq!([ball.density, ball.friction, ball.restitution], [fp!(1), fp!(0.6), fp!(0.8)]);
    assert_eq!((scene.joints[0].bodies, scene.joints[0].anchors[1]), ([0, 1], vec3!(0, 8, 0)));
}

#[test]
fn how_a_file_is_saved_makes_no_difference() {
    let sorted = serde_json::from_str::<serde_json::Value>(SWING).unwrap().to_string();
    let spelled = SWING.replace("-9.81", "-981E-2").replace(": 2,", ": 2.0,").replace("50", "5e+1");
    let windows = format!("\u{feff}{}", SWING.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [sorted.into_bytes(), spelled.into(), windows.into(), utf16] {
        assert_eq!(Scene::from_json(file), Ok(Scene::from_json(SWING).unwrap()));
    }
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (from, to, message) in [
        ("radius", "radious", r#"bodies[1].shapes[0]: unknown key "radious""#),
        (r#""type": "ball""#, r#""kind": "ball""#, r#""type" is missing among ["kind""#),
        (r#""radius": 0.5, "#, "", r#"bodies[1].shapes[0]: the key "radius" is missing"#),
        (
            r#""ball""#,
            r#""mesh""#,
            r#"type: expected one of ball, box, capsule, convex, chain, closed_chain,"#,
        ),
        ("[3, 8]", "[3, 8, 0]", "bodies[1].position: expected a list of 2, found a list of 3"),
        ("[3, 8]", "[3, 1e99]", "bodies[1].position[1]: the number is out of range"),
        ("0.25", "true", "bodies[1].angular_velocity: expected a number, found true"),
        ("0.25", r#""0,25""#, "invalid character ','"),
        ("angular_velocity", "rotation", r#"unknown key "rotation""#),
        (r#""restitution": 0.8"#, r#""density": 1e-9"#, "density: it rounds to 0"),
        (r#""restitution""#, r#""radius""#, r#""radius" is given twice at line 8"#),
        (r#""name": "bob""#, r#""name": "ground""#, "is the name of bodies[0] too"),
        (r#""bob"]"#, r#""rob"]"#, r#"joints[0].bodies[1]: no body is named "rob""#),
        (": 2,", ": 4,", "dimensions: expected 2 or 3, found 4"),
        (": 2,", ": 2.5,", "dimensions: expected a whole number"),
        ("[0, 8] }]", "[0, 8] },]", "trailing comma at line 10"),
        ("0.25", "NaN", r#"line 7 column 62, at "NaN, "#),
        (SWING, "[]", "expected an object, found a list of 0"),
        (SWING, &"[".repeat(100_000), "recursion limit"),
    ] {
        let error = Scene::from_json(SWING.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
