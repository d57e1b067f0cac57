//! Detour's crowd on the same polygons, with its default avoidance.

use crate::{Fallible, crowds::TICKS, float};
use fp_math::Vec2;
use fp_nav::NavMesh;
use recastnavigation_rs::{
    detour::{
        DtNavMesh, DtNavMeshCreateParams, DtNavMeshQuery, DtQueryFilter, dt_create_nav_mesh_data,
    },
    detour_crowd::{DtCrowd, DtCrowdAgentDebugInfo, DtCrowdAgentParams},
};
use std::collections::BTreeMap;

const MAX_CORNERS: usize = 6;
const NONE: u16 = u16::MAX;
const ANTICIPATE_TURNS: u8 = 1;
const OBSTACLE_AVOIDANCE: u8 = 2;

/// Takes a level mesh whose vertices are whole, positive numbers.
pub(crate) fn convert(mesh: &NavMesh) -> Fallible<DtNavMesh> {
    let (mut vertices, mut numbers, mut rings) = (Vec::new(), BTreeMap::new(), Vec::new());
    for face in mesh.query().faces() {
        let mut number = |point: [u16; 3]| {
            *numbers.entry(point).or_insert_with(|| {
                vertices.push(point);
                vertices.len() as u16 - 1
            })
        };
        let points = face.vertices.iter().rev().map(|it| it.to_array().map(|c| c.to_int() as u16));
        let mut ring: Vec<_> = points.map(&mut number).collect();
        while ring.len() > MAX_CORNERS {
            rings.push(ring[..MAX_CORNERS].to_vec());
            ring.drain(1..MAX_CORNERS - 1);
        }
        rings.push(ring);
    }
    let edges = |ring: &Vec<u16>| {
        (0..ring.len()).map(|it| (ring[it], ring[(it + 1) % ring.len()])).collect::<Vec<_>>()
    };
    let owned =
        (0..).zip(&rings).flat_map(|(id, ring)| edges(ring).into_iter().map(move |it| (it, id)));
    let owners: BTreeMap<_, u16> = owned.collect();
    let mut polygons = vec![NONE; rings.len() * 2 * MAX_CORNERS];
    for (ring, polygon) in rings.iter().zip(polygons.chunks_mut(2 * MAX_CORNERS)) {
        for (index, (a, b)) in edges(ring).into_iter().enumerate() {
            polygon[index] = a;
            polygon[MAX_CORNERS + index] = owners.get(&(b, a)).copied().unwrap_or(NONE);
        }
    }
    let (flags, areas) = (vec![1; rings.len()], vec![0; rings.len()]);
    // The wrapper insists on a detail mesh: a fan for each polygon, with its outer edges flagged.
    let (mut details, mut points, mut triangles) = (Vec::new(), Vec::new(), Vec::new());
    for ring in &rings {
        details
            .push([points.len(), ring.len(), triangles.len(), ring.len() - 2].map(|it| it as u32));
        points.extend(ring.iter().map(|&it| vertices[usize::from(it)].map(f32::from)));
        let last = ring.len() as u8 - 1;
        triangles.extend(
            (2..=last)
                .map(|it| [0, it - 1, it, u8::from(it == 2) | 4 | (u8::from(it == last) << 4)]),
        );
    }
    let data = dt_create_nav_mesh_data(&mut DtNavMeshCreateParams {
        verts: Some(&vertices),
        polys: Some(&polygons),
        poly_flags: Some(&flags),
        poly_areas: Some(&areas),
        nvp: MAX_CORNERS,
        detail_meshes: Some(&details),
        detail_verts: Some(&points),
        detail_tris: Some(&triangles),
        bmax: mesh.bounds().max.to_array().map(|c| float(c) + 1.0),
        walkable_height: 2.0,
        walkable_climb: 0.5,
        cs: 1.0,
        ch: 1.0,
        build_bv_tree: true,
        ..Default::default()
    });
    Ok(data.and_then(DtNavMesh::with_data).map_err(|error| format!("{error:?}"))?)
}

/// Returns the mean distance from the goals at the end.
#[inline(never)]
pub(crate) fn run(mesh: &mut DtNavMesh, trips: &[[Vec2; 2]], avoids: bool) -> f32 {
    let query = DtNavMeshQuery::with_mesh(mesh, 64).expect("Detour takes the mesh");
    let mut crowd = DtCrowd::new();
    assert!(crowd.init(trips.len() as i32, 0.5, mesh));
    let agent = DtCrowdAgentParams {
        radius: 0.5,
        height: 2.0,
        max_acceleration: 10.0,
        max_speed: 3.0,
        collision_query_range: 3.5,
        update_flags: ANTICIPATE_TURNS | if avoids { OBSTACLE_AVOIDANCE } else { 0 },
        ..Default::default()
    };
    let point = |point: Vec2| [float(point.x), 0.0, float(point.y)];
    for &[from, to] in trips {
        let goal = query.find_nearest_poly_1(&point(to), &[1.0; 3], &DtQueryFilter::default());
        let (index, (polygon, goal)) =
            (crowd.add_agent(&point(from), &agent), goal.expect("a goal"));
        assert!(crowd.request_move_target(index, polygon, &goal));
    }
    // SAFETY: it is plain numbers and a pointer that may be null. The crate has no constructor.
    #[allow(unsafe_code)]
    let mut debug: DtCrowdAgentDebugInfo = unsafe { std::mem::zeroed() };
    debug.idx = -1;
    (0..TICKS).for_each(|_| crowd.update(1.0 / 60.0, &mut debug));
    let left = (0..).zip(trips).map(|(index, trip)| {
        let ([x, _, z], goal) = (*crowd.get_agent_mut(index).npos(), point(trip[1]));
        (x - goal[0]).hypot(z - goal[2])
    });
    left.sum::<f32>() / trips.len() as f32
}
