//! `fpsim bake` and `fpsim path`.

use crate::support::Folder;
use serde_json::json;

const MAP: &str = "type octile\r\nheight 6\r\nwidth 10\r\nmap\r\n....@@....\r\n....@@....\r\n....@@....\r\n....@@....\r\n....@@....\r\n..........\r\n";
/// A floor with a wall across most of it.
const LEVEL: &str = "v -10 0 0\nv -10 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\nv 0 0 0\nv 0 0 7\nv 0 3 7\nv 0 3 0\nf -4 -3 -2 -1\n";

#[test]
fn a_grid_and_its_baked_file_give_the_same_path() {
    let folder = Folder::new();
    folder.write("a.map", MAP);
    let baked = &folder.json("bake a.map --out a.nav")[0];
    let mesh = fp_nav::NavMesh::from_bytes(&std::fs::read(folder.path("a.nav")).unwrap()).unwrap();
    assert_eq!(
        *baked,
        json!({ "polygons": mesh.polygon_count(), "hash": format!("{:016x}", mesh.hash()) })
    );
    for file in ["a.map", "a.nav"] {
        let expected =
            json!({ "length": 12, "points": [[1, 1], [4, 5], [6, 5], [9, 1]], "complete": true });
        assert_eq!(folder.json(&format!("path {file} --from 1,1 --to 9,1")), [expected]);
    }
    assert!(folder.run("path a.map --from 1,1 --to 9,1").stdout.contains("1,1 → 4,5 → 6,5 → 9,1"));
}

#[test]
fn a_level_is_baked_walked_and_drawn() {
    let folder = Folder::new();
    folder.write("a.obj", LEVEL);
    folder.json("bake a.obj --out a.nav --radius 0.4");
    let path = &folder.json("path a.nav --from -5,0,1 --to 5,0,1 --svg a.svg")[0];
    assert_eq!((&path["complete"], &path["points"][0]), (&json!(true), &json!([-5, 0, 1])));
    assert!((16.4..17.2).contains(&path["length"].as_f64().unwrap()), "{path}");
    let picture = std::fs::read_to_string(folder.path("a.svg")).unwrap();
    assert!(
        picture.contains("<polygon")
            && picture.contains("<polyline")
            && picture.ends_with("</svg>\n")
    );
    assert_eq!(folder.json("bake a.obj --out b.nav --ready")[0]["polygons"], 1);
}

#[test]
fn scenarios_are_answered_and_checked() {
    let folder = Folder::new();
    folder.write("a.map", MAP);
    folder.write(
        "a.scen",
        "version 1\n0\tmy maps/a.map\t10\t6\t1\t1\t9\t1\t12.001\n\n0 a 10 6 0 0 3 4 5.01\n",
    );
    let lengths: Vec<_> =
        folder.json("path a.map --scen a.scen").iter().map(|it| it["length"].clone()).collect();
    assert_eq!(lengths, [12, 5]);
    let ran = folder.run("path a.map --scen a.scen --check");
    assert!(
        ran.status == 1 && ran.stderr.contains("1 of 2 paths differ; the first, on line 4"),
        "{}",
        ran.stderr
    );
}

#[test]
fn bad_input_names_the_file_the_place_and_the_cause() {
    let folder = Folder::new();
    folder.write("a.map", MAP);
    folder.write("a.obj", LEVEL);
    folder.write("b.map", MAP.replacen('@', "?", 1));
    folder.write("b.obj", LEVEL.replace("f 1 2 3 4", "f 1 2 30"));
    folder.write("b.mesh", "mesh\n2\n3 1\n0 zero");
    folder.write("b.scen", "version 1\n0 a 10 6 0 0 3 4\n");
    folder.write("b.nav", "FPNAVMSH\x01\0\0\0 and no more");
    folder.refuses("bake b.map --out x", &["b.map", "line 5", "'?'"]);
    folder.refuses("bake b.obj --out x", &["b.obj", "line 5", "vertex 30"]);
    folder.refuses("bake a.obj --out x --radius -1", &["a.obj", "radius is -1"]);
    folder.refuses("bake a.map --out x --step 1", &["only to an .obj level"]);
    folder.refuses("path b.mesh --from 0,0 --to 1,1", &["b.mesh", "line 4", "zero"]);
    folder.refuses("path a.map --scen b.scen", &["b.scen", "line 2", "9 fields"]);
    folder.refuses("path b.nav --from 0,0 --to 1,1", &["b.nav", "checksum"]);
    folder.refuses("path a.obj --from 0,0 --to 1,1", &["fpsim bake"]);
    folder.refuses("path a.map --from 0,0 --to 1,1,1", &["both"]);
    folder.refuses("path a.map --from 0 --to 1,1", &["X,Y"]);
    assert!(!folder.path("x").exists());
}

#[test]
fn a_level_with_z_up_or_other_units_is_noticed_and_converted() {
    let folder = Folder::new();
    folder.write("y.obj", LEVEL);
    let turned = LEVEL.lines().map(|line| match line.split(' ').collect::<Vec<_>>()[..] {
        ["v", x, y, z] => format!("v {x}00 -{z}00 {y}00\n"),
        _ => format!("{line}\n"),
    });
    let turned: String = turned.collect();
    folder.write("z.obj", turned.replace("00 ", " ").replace("00\n", "\n"));
    folder.write("cm.obj", turned);
    assert!(folder.run("bake z.obj --out z.nav").stderr.contains("--up z"));
    assert_eq!(folder.run("bake y.obj --out y.nav").stderr, "");
    assert_eq!(folder.json("bake z.obj --out z.nav --up z"), folder.json("bake y.obj --out y.nav"));
    folder.json("bake cm.obj --out cm.nav --up z --scale 0.01");
    let path = &folder.json("path cm.nav --from -5,0,1 --to 5,0,1")[0];
    assert!((16.4..17.6).contains(&path["length"].as_f64().unwrap()), "{path}");
    folder.refuses("bake y.obj --out x --scale 0", &["--scale is 0"]);
    folder.refuses("bake y.obj --out x --scale nan", &["--scale is NaN"]);
    folder.refuses("bake y.obj --out x --scale 1e300", &["vertex 1 out of range"]);
}

#[test]
fn a_level_in_millimetres_bakes_as_the_same_in_metres() {
    let folder = Folder::new();
    let floor = |side| format!("v 0 0 0\nv 0 0 {side}\nv {side} 0 {side}\nf 1 2 3\n");
    folder.write("m.obj", floor(100));
    folder.write("mm.obj", floor(100_000));
    assert_eq!(
        folder.json("bake mm.obj --out mm.nav --ready --scale 0.001"),
        folder.json("bake m.obj --out m.nav --ready")
    );
}

#[test]
fn unknown_statements_are_skipped_with_a_note() {
    let folder = Folder::new();
    folder.write("a.obj", format!("vw 1 0 0.5\nt crease 2/1/0 1 2 3.0\nvw 2 0 1\n{LEVEL}"));
    let ran = folder.run("bake a.obj --out a.nav");
    assert!(ran.status == 0 && ran.stderr.contains("line 2: \"t\""), "{}", ran.stderr);
    assert_eq!(ran.stderr.lines().count(), 2);
}

#[test]
fn lengths_for_8_directions_are_upper_bounds() {
    let folder = Folder::new();
    folder.write("a.map", MAP);
    // 2 + √2, written to 5 and to 2 places; then a true length, and a way through the wall.
    for (rows, status) in [
        (&["0 0 3 1 3.41421", "0 0 3 1 3.41"][..], 0),
        (&["0 0 3 1 3.41421", "0 0 3 1 3.16228"], 1),
        (&["0 0 3 1 3.41421", "1 1 9 1 8"], 1),
    ] {
        let rows: String = rows.iter().map(|row| format!("0\ta.map\t10\t6\t{row}\n")).collect();
        folder.write("a.scen", format!("version 1\n{rows}"));
        assert_eq!(folder.run("path a.map --scen a.scen --check").status, status, "{rows}");
        assert_eq!(folder.run("path a.map --scen a.scen --check --exact").status, 1);
    }
}
