//! Cutting a face, convex or not, into triangles.

use fp_math::Vec3;
use fp_spatial::{FlatCorners, clip_ears};

/// Clips ears in the view that shows the face largest. A face that crosses itself ends as a fan.
pub(super) fn triangulate(vertices: &[Vec3], face: Vec<u32>, triangles: &mut Vec<[u32; 3]>) {
    if let [a, b, c] = face[..] {
        return triangles.push([a, b, c]);
    }
    let origin = vertices[face[0] as usize];
    // A corner seen along an axis. The clamp keeps sums of areas exact.
    let project = |index: u32, axis: usize| {
        [1, 2].map(|step| {
            let raw = |point: Vec3| point[(axis + step) % 3].raw();
            raw(vertices[index as usize]).saturating_sub(raw(origin)).clamp(-1 << 56, 1 << 56)
        })
    };
    let twice_area = |axis: usize| -> i128 {
        let fan =
            face.windows(2).map(|it| [it[0], it[1]].map(|it| project(it, axis).map(i128::from)));
        fan.map(|[a, b]| a[0] * b[1] - a[1] * b[0]).sum()
    };
    let axis = (0..3).max_by_key(|&axis| twice_area(axis).abs()).unwrap_or(0);
    let winding = twice_area(axis).signum() as i64;
    let points: Vec<_> =
        face.iter().map(|&it| project(it, axis)).map(|[x, y]| [x, y * winding]).collect();

    let rest = clip_ears(&points, FlatCorners::Keep, |ear| triangles.push(ear.map(|it| face[it])));
    triangles
        .extend(rest[1..].windows(2).map(|pair| [rest[0], pair[0], pair[1]].map(|it| face[it])));
}
