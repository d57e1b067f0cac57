//! Baked files and text formats.

use crate::{shortest::seeds, support::*};
use fp_math::{fp, vec2, vec3};
use fp_nav::{Grid, NavMesh};

/// A floor with a hole and a marked strip, and a ramp up from it.
const VERSION_1: &[u8] = include_bytes!("../fixtures/version-1.navmesh");

fn reseal(bytes: &mut [u8]) {
    let (body, checksum) = bytes.split_at_mut(bytes.len() - 8);
    checksum.copy_from_slice(&twox_hash::XxHash3_64::oneshot(body).to_le_bytes());
}

#[test]
fn version_1_still_loads() {
    let mesh = NavMesh::from_bytes(VERSION_1).unwrap();
    assert_length(mesh.query(), vec2!(1, 1), vec2!(9, 1), 12.0);
    assert_eq!(mesh.query().area_and_region(vec2!(5, 7)), Some((3, 300)));
    assert_eq!(mesh.query().height(vec3!(12, 0, 5)), Some(fp!(1)));
    assert_eq!((mesh.agent_radius(), mesh.to_bytes()), (fp!(0.25), VERSION_1.to_vec()));
}

#[test]
fn a_damaged_file_is_refused_or_safe_to_query() {
    for length in 0..VERSION_1.len() {
        assert!(NavMesh::from_bytes(&VERSION_1[..length]).is_err());
    }
    let mut bytes = VERSION_1.to_vec();
    bytes[8] = 2;
    assert_refused(NavMesh::from_bytes(&bytes), "version 2");
    for bit in 96..(VERSION_1.len() - 8) * 8 {
        let mut bytes = VERSION_1.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert_refused(NavMesh::from_bytes(&bytes), "checksum");
        reseal(&mut bytes);
        if let Ok(mesh) = NavMesh::from_bytes(&bytes) {
            assert!(mesh.query().path(vec2!(1, 1), vec2!(13, 1)).is_some());
        }
    }
}

/// Three squares in a row over a corridor. The first two have a wall between them.
const THIRD: &str = "mesh\n3\n10 4\n0 0\n1 0\n2 0\n3 0\n0 1\n1 1\n2 1\n3 1\n3 2\n0 2
1 4 1 2 6 5 0 0 -2 4\n1 4 2 3 7 6 -1 0 -3 4\n0 4 3 4 8 7 -2 0 0 -4\n1 6 5 6 7 8 9 10 0 1 2 -3 0 0\n";
/// A room, and a corridor that meets it in a T-junction.
const SECOND: &str =
    "mesh\r\n2\r\n8 2\r\n0 0 0\n4 0 0\n4 10 0\n0 10 2 0 -1\n4 4 0\n8 4 0\n8 6 0\n4 6 0
4 0 1 2 3 -1 -1 -1 -1\n4 4 5 6 7 -1 -1 -1 -1";

#[test]
fn mesh_text_keeps_thin_walls_and_mends_t_junctions() {
    let mesh = NavMesh::from_mesh_text(THIRD).unwrap();
    assert_length(mesh.query(), vec2!(0.25, 0), vec2!(1.75, 0), 2.5);
    assert_eq!(area(mesh.query()), 5.0);
    let mesh = NavMesh::from_mesh_text(SECOND).unwrap();
    assert_length(mesh.query(), vec2!(1, 1), vec2!(7, 5), 7.404918);
}

#[test]
fn a_sliver_that_rounding_flips_still_connects() {
    let text = "mesh 3 5 4  0 0  9 0.00001  4 0.000006  4 -3  4 3
        1 3 1 4 2 2 0 0   1 3 1 2 3 3 1 4   1 3 1 3 5 0 2 4   1 3 3 2 5 3 2 0";
    let mesh = NavMesh::from_mesh_text(text).unwrap();
    assert_length(mesh.query(), vec2!(5, -2), vec2!(5, 2), 4.0);
}

#[test]
fn malformed_text_gets_its_line_and_cause() {
    for (from, to, message) in [
        ("mesh\n3", "mesh\n4", "line 2: the format is \"4\""),
        ("2 0\n3", "2,5 0\n3", "line 6: a vertex's x is \"2,5\""),
        ("1 4 1 2 6", "1 4 1 2 11", "line 14: a polygon's vertex is \"11\""),
        ("1 4 1 2 6 5", "1 4 5 6 2 1", "line 14: the polygon runs clockwise"),
        ("0 0 -2 4", "0 0 2 4", "line 14: neighbour 2 does not name this polygon"),
        ("-3 0 0\n", "-3 0", "line 17: the file ends before"),
        ("-3 0 0\n", "-3 0 0\n\n7", "line 19: found \"7\" after the last polygon"),
    ] {
        assert_refused(NavMesh::from_mesh_text(&THIRD.replacen(from, to, 1)), message);
    }
    let map =
        |rows: &str| Grid::from_map_text(&format!("type octile\nheight 2\nwidth 3\nmap\n{rows}"));
    assert_eq!(area(map(".G@\r\nST.").unwrap().bake(fp!(0)).unwrap().query()), 4.0);
    assert_refused(map("...\n.."), "line 6: row 2 has 2 cells, not 3");
    assert_refused(map("..#\n..."), "line 5: column 3 is '#'");
    assert_refused(map("..."), "line 5: the file ends before row 2 of 2");
}

#[test]
fn garbled_text_is_refused_or_makes_a_sound_mesh() {
    for (seed, mut rng) in seeds(3000) {
        let mut words: Vec<_> = [THIRD, SECOND][seed as usize % 2].split_whitespace().collect();
        for _ in 0..2 {
            let index = rng.range(4..words.len() as u32) as usize;
            words[index] =
                rng.choose(&["0", "1", "2", "3", "5", "-1", "-2", "0.00001", "29990"]).unwrap();
        }
        if let Ok(mesh) = NavMesh::from_mesh_text(&words.join(" ")) {
            NavMesh::from_bytes(&mesh.to_bytes()).unwrap();
        }
    }
}

#[test]
fn a_mesh_without_neighbours_is_joined_by_its_vertices() {
    let vertices =
        ["0 0", "1 0", "1 1", "0 1", "1 1"].map(|it| format!("{it} 2 0 4294967295\n")).concat();
    // The second triangle has the first's corner, or one of its own in the same place.
    for (corner, is_joined) in [(2, true), (4, false)] {
        let text = format!("mesh\n2\n5 2\n{vertices}3 0 1 2\n3 0 {corner} 3\n");
        let mesh = NavMesh::from_mesh_text(&text).unwrap();
        assert_eq!(mesh.query().path(at(0.9, 0.1), at(0.1, 0.9)).unwrap().is_complete(), is_joined);
    }
}
