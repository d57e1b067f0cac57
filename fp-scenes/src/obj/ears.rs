//! Cutting a face, convex or not, into triangles.

use fp_math::Vec3;

/// Clips ears in the view that shows the face largest. A face that crosses itself becomes a fan.
pub(super) fn triangulate(vertices: &[Vec3], mut face: Vec<u32>, triangles: &mut Vec<[u32; 3]>) {
    let origin = vertices[face[0] as usize];
    // Twice a triangle's area seen along an axis. The clamp keeps sums of them exact.
    let area = |corners: [u32; 3], axis: usize| {
        let offset = |index: u32, step: usize| {
            let raw = |point: Vec3| i128::from(point[(axis + step) % 3].raw());
            (raw(vertices[index as usize]) - raw(origin)).clamp(-1 << 56, 1 << 56)
        };
        let [a, b, c] = corners.map(|index| (offset(index, 1), offset(index, 2)));
        (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)
    };
    let total = |axis| face.windows(2).map(|it| area([face[0], it[0], it[1]], axis)).sum::<i128>();
    let (size, axis) =
        (0..3).map(|axis| (total(axis), axis)).max_by_key(|it| it.0.abs()).unwrap_or((0, 0));
    let turn = |corners: [u32; 3]| area(corners, axis) * size.signum();

    let (mut tip, mut failures) = (1, 0);
    while face.len() > 3 && failures < face.len() {
        let [a, b, c] = [face.len() - 1, 0, 1].map(|step| face[(tip + step) % face.len()]);
        let is_inside = |&other: &u32| {
            [a, b, c].iter().all(|&own| vertices[own as usize] != vertices[other as usize])
                && [[a, b, other], [b, c, other], [c, a, other]].into_iter().all(|it| turn(it) >= 0)
        };
        if turn([a, b, c]) > 0 && !face.iter().any(is_inside) {
            triangles.push([a, b, c]);
            face.remove(tip);
            (tip, failures) = (tip % face.len(), 0);
        } else {
            (tip, failures) = ((tip + 1) % face.len(), failures + 1);
        }
    }
    triangles.extend(face[1..].windows(2).map(|pair| [face[0], pair[0], pair[1]]));
}
