//! A picture of a mesh and of paths, from above: x to the right, and z (a 2D y) down.

use fp_math::{Aabb3, Fp, Vec2, fp};
use fp_nav::{Face, NavMesh};

/// The longer side, in pixels.
const SIZE: Fp = fp!(1200);
const BORDER: Fp = fp!(10);

/// Floors get lighter with height, and each area type has its own hue.
pub(crate) fn draw(mesh: &NavMesh, paths: &[Vec<Vec2>]) -> String {
    let Aabb3 { min, max } = mesh.bounds();
    let extent = (max - min).xz().max_element();
    let pixel = |point: Vec2| (point - min.xz()).map(|c| c.mul_div(SIZE, extent) + BORDER);
    let pair = |point: Vec2| format!("{:.1},{:.1}", pixel(point).x, pixel(point).y);
    let list =
        |points: &mut dyn Iterator<Item = Vec2>| points.map(pair).collect::<Vec<_>>().join(" ");
    let [width, height] = (pixel(max.xz()) + Vec2::splat(BORDER)).ceil().to_array();
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\">\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n"
    );

    let level = |face: &Face| face.vertices.iter().map(|it| it.y).fold(Fp::MIN, Fp::max);
    let mut faces: Vec<_> = mesh.query().faces().collect();
    faces.sort_by_key(level);
    for face in &faces {
        let light = if max.y > min.y {
            (level(face) - min.y).mul_div(fp!(110), max.y - min.y)
        } else {
            fp!(80)
        };
        let hue = [[20, 85, 135], [40, 130, 50], [140, 110, 10], [115, 50, 130]]
            [usize::from(face.area % 4)];
        let [red, green, blue] = hue.map(|base| base + light.to_int());
        let points = list(&mut face.vertices.iter().map(|it| it.xz()));
        svg += &format!(
            "<polygon points=\"{points}\" fill=\"#{red:02x}{green:02x}{blue:02x}\" stroke=\"#fff\" stroke-width=\"0.3\"/>\n"
        );
        let ends = face.vertices.iter().zip(face.vertices.iter().cycle().skip(1));
        let walls = ends.zip(&face.walls).filter(|it| *it.1);
        let walls: String =
            walls.map(|((a, b), _)| format!("M{}L{}", pair(a.xz()), pair(b.xz()))).collect();
        if !walls.is_empty() {
            svg += &format!("<path d=\"{walls}\" fill=\"none\" stroke=\"#111\"/>\n");
        }
    }
    for path in paths {
        let points = list(&mut path.iter().copied());
        svg += &format!(
            "<polyline points=\"{points}\" fill=\"none\" stroke=\"#d21\" stroke-width=\"2\"/>\n"
        );
    }
    svg + "</svg>\n"
}
