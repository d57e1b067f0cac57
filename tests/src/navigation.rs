//! Navmeshes, and the files that they are baked from.

use crate::{Reader, resealed};
use fp_math::{Rng, Vec3, fp};
use fp_nav::{BakeSettings, Grid, NavMesh, Soup};
use fp_scenes::obj::Obj;

const MAP: &str = "type octile\nheight 4\nwidth 6\nmap\n......\n.@@.S.\n..@.S.\n@.....\n";
const MESH: &str =
    "mesh\n3\n6 2\n0 0\n2 0\n4 1\n0 2\n2 2\n4 3\n1 4 1 2 5 4 0 0 2 0\n1 4 2 3 6 5 1 0 0 0\n";
const RAMP: &str =
    "v 0 0 0\nv 0 0 6\nv 6 0 6\nv 6 0 0\nv 12 2 0\nv 12 2 6\nf 1 2 3 4\nf 4/1 3/2 -1/3\nf 4 6 5\n";

fn explore(mesh: &NavMesh) {
    let (query, mut rng) = (mesh.query(), Rng::new(1));
    for _ in 0..4 {
        if let [Some(from), Some(to)] = [(); 2].map(|()| query.random_point::<Vec3>(&mut rng)) {
            std::hint::black_box((
                query.path(from, to),
                query.cast_ray(from, to),
                query.move_along_surface(from, to),
            ));
        }
    }
}

/// What the project makes, it must be able to read.
fn explore_and_reread(mesh: NavMesh) {
    explore(&mesh);
    assert_eq!(NavMesh::from_bytes(&mesh.to_bytes()).unwrap().hash(), mesh.hash());
}

/// A baked navmesh, which is then searched.
pub(crate) const NAVMESH: Reader = Reader {
    name: "navmesh",
    seeds: || vec![Grid::from_map_text(MAP).unwrap().bake(fp!(0.2)).unwrap().to_bytes()],
    read: |bytes| NavMesh::from_bytes(&resealed(bytes)?).ok().map(|mesh| explore(&mesh)),
};

/// A `.map` or a `.mesh` file, which is then searched.
pub(crate) const NAV_TEXT: Reader = Reader {
    name: "nav_text",
    seeds: || vec![MAP.into(), MESH.into()],
    read: |bytes| {
        let text = str::from_utf8(bytes).ok()?;
        let from_map = || Grid::from_map_text(text)?.bake(fp!(0.2));
        NavMesh::from_mesh_text(text).or_else(|_| from_map()).ok().map(explore_and_reread)
    },
};

/// An `.obj` level, which is then baked and searched.
pub(crate) const OBJ: Reader = Reader {
    name: "obj",
    seeds: || vec![RAMP.into()],
    read: |bytes| {
        let obj = Obj::parse(str::from_utf8(bytes).ok()?).ok()?;
        let baked = Soup::new().add(&obj.vertices, &obj.triangles).ok()?.bake(&BakeSettings::new());
        baked.ok().map(explore_and_reread)
    },
};
