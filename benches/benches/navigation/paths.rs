//! Loading a mesh from text and answering all of its queries.

use crate::{Fallible, float, milliseconds, rounds};
use benches::best_in_turns;
use fp_math::{Fp, Rng, Vec2, fp};
use fp_nav::{Grid, Mark, NavMesh};
use std::{collections::BTreeMap, fmt::Write, hint::black_box};

pub(crate) fn from_files(mesh: &str, scenarios: &str) -> Fallible {
    let query = |row: &str| -> Fallible<[Vec2; 2]> {
        let numbers =
            row.split_whitespace().skip(4).map(str::parse).collect::<Result<Vec<Fp>, _>>()?;
        let [x, y, to_x, to_y, _] = numbers[..] else { return Err("a row needs 9 fields".into()) };
        Ok([Vec2::new(x, y), Vec2::new(to_x, to_y)])
    };
    let queries = std::fs::read_to_string(scenarios)?
        .lines()
        .skip(1)
        .map(query)
        .collect::<Fallible<Vec<_>>>()?;
    compare(&std::fs::read_to_string(mesh)?, &queries)
}

/// Blocks on a lattice, so that none touches another and all is connected.
pub(crate) fn generated() -> Fallible {
    let mut rng = Rng::new(1);
    let blocks: Vec<[u32; 4]> =
        (0..48 * 48).map(|_| [0..3, 0..3, 4..8, 4..8].map(|it| rng.range(it))).collect();
    let cell = |x: u32, y: u32| {
        let [left, near, right, far] = blocks[(y / 8 * 48 + x / 8) as usize];
        (!(left + 1..=right).contains(&(x % 8)) || !(near + 1..=far).contains(&(y % 8)))
            .then_some(Mark::new())
    };
    let mesh = Grid::from_fn(384, 384, cell)?.bake(fp!(0))?;
    let ends = |_| [(); 2].map(|()| mesh.query().random_point(&mut rng).unwrap_or(Vec2::ZERO));
    compare(&mesh_text(&mesh)?, &(0..1000).map(ends).collect::<Vec<_>>())
}

/// The mesh in format 2.
fn mesh_text(mesh: &NavMesh) -> Fallible<String> {
    let ring = |face: fp_nav::Face| face.vertices.iter().map(|it| it.xz().to_array()).collect();
    let rings: Vec<Vec<[Fp; 2]>> = mesh.query().faces().map(ring).collect();
    // For each edge, its polygon and the vertex before it.
    let mut edges = BTreeMap::new();
    for (polygon, ring) in (0_i32..).zip(&rings) {
        let at = |index: usize| ring[index % ring.len()];
        edges.extend((0..ring.len()).map(|it| ((at(it + 1), at(it + 2)), (polygon, at(it)))));
    }
    // Every vertex is on a wall: its polygons are listed counter-clockwise from there.
    let walls: Vec<_> = edges.keys().filter(|&&(a, b)| !edges.contains_key(&(b, a))).collect();
    let mut text = format!("mesh\n2\n{} {}\n", walls.len(), rings.len());
    for &&(vertex, next) in &walls {
        let fan =
            std::iter::successors(edges.get(&(vertex, next)), |it| edges.get(&(vertex, it.1)));
        let fan: Vec<_> = fan.map(|it| it.0.to_string()).collect();
        writeln!(text, "{} {} {} {} -1", vertex[0], vertex[1], fan.len() + 1, fan.join(" "))?;
    }
    for ring in &rings {
        write!(text, "{}", ring.len())?;
        for vertex in ring {
            write!(text, " {}", walls.partition_point(|wall| wall.0 < *vertex))?;
        }
        for (&vertex, &before) in ring.iter().zip(ring.iter().cycle().skip(ring.len() - 1)) {
            write!(text, " {}", edges.get(&(vertex, before)).map_or(-1, |it| it.0))?;
        }
        text.push('\n');
    }
    Ok(text)
}

#[inline(never)]
fn ours(text: &str, queries: &[[Vec2; 2]]) -> Vec<Option<f32>> {
    let mesh = NavMesh::from_mesh_text(text).expect("the mesh was read before");
    let length = |&[from, to]: &[Vec2; 2]| mesh.query().path(from, to).map(|it| float(it.length()));
    queries.iter().map(length).collect()
}

#[inline(never)]
fn theirs(text: &str, queries: &[[Vec2; 2]]) -> Vec<Option<f32>> {
    let file = polyanya::PolyanyaFile::from_bytes(text.as_bytes());
    let mesh = polyanya::Mesh::try_from(file).expect("polyanya reads the mesh");
    let point = |point: Vec2| polyanya_glam::Vec2::new(float(point.x), float(point.y));
    queries
        .iter()
        .map(|&[from, to]| mesh.path(point(from), point(to)).map(|it| it.length))
        .collect()
}

fn compare(text: &str, queries: &[[Vec2; 2]]) -> Fallible {
    let polygons = NavMesh::from_mesh_text(text)?.polygon_count();
    let (mut our_lengths, mut their_lengths) = (Vec::new(), Vec::new());
    let times = best_in_turns(
        rounds(),
        &mut [
            &mut || our_lengths = ours(text, queries),
            &mut || their_lengths = theirs(text, queries),
            &mut || drop(black_box(ours(text, &[]))),
            &mut || drop(black_box(theirs(text, &[]))),
        ],
    );
    let agrees = |pair: &(&Option<f32>, &Option<f32>)| {
        pair.0.zip(*pair.1).is_some_and(|(a, b)| (a - b).abs() < 0.01)
    };
    let same = our_lengths.iter().zip(&their_lengths).filter(agrees).count();
    println!("\n{polygons} polygons, {} queries; {same} lengths agree\n", queries.len());
    println!("| Paths, ms | fp-nav | polyanya | Ratio |\n|---|---|---|---|");
    for (name, pair) in ["Loading and all queries", "Loading alone"].iter().zip(times.chunks(2)) {
        let (a, b) = (milliseconds(pair[0]), milliseconds(pair[1]));
        println!("| {name} | {a:.1} | {b:.1} | {:.2} |", a / b);
    }
    Ok(())
}
