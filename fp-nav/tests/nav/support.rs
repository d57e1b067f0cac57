//! Small meshes and checks that the tests share.

use fp_arena::Arena;
use fp_math::{Fp, Vec2, fp};
use fp_nav::{CrowdSettings, NavMesh, Navigation, Outlines, Query};

pub(crate) fn at(x: f64, y: f64) -> Vec2 {
    Vec2::new(number(x), number(y))
}

pub(crate) fn number(value: f64) -> Fp {
    Fp::from_raw((value * 65536.0).round() as i64)
}

pub(crate) fn float(value: Fp) -> f64 {
    value.raw() as f64 / 65536.0
}

pub(crate) fn rectangle([left, near, right, far]: [i32; 4]) -> [Vec2; 4] {
    [(left, near), (right, near), (right, far), (left, far)].map(|(x, y)| at(x.into(), y.into()))
}

/// The union of some rectangles.
pub(crate) fn floors(rectangles: &[[i32; 4]]) -> Outlines {
    let mut outlines = Outlines::new();
    for &corners in rectangles {
        outlines.floor(rectangle(corners));
    }
    outlines
}

pub(crate) fn mesh(rectangles: &[[i32; 4]]) -> NavMesh {
    floors(rectangles).bake(fp!(0)).unwrap()
}

pub(crate) fn install(mesh: NavMesh) -> (Arena, Navigation) {
    let mut arena = Arena::new();
    let nav = Navigation::install(&mut arena, "nav", mesh, CrowdSettings::new(60)).unwrap();
    (arena, nav)
}

#[track_caller]
pub(crate) fn assert_near(found: Fp, expected: f64, tolerance: f64) {
    assert!((float(found) - expected).abs() <= tolerance, "{found} is not {expected}");
}

/// Checks that a path is complete and as long as expected, to the rounding of its segments.
#[track_caller]
pub(crate) fn assert_length(query: Query<'_>, from: Vec2, to: Vec2, expected: f64) {
    let path = query.path(from, to).unwrap();
    assert!(path.is_complete(), "{path:?}");
    assert_near(path.length(), expected, 1e-4);
}

#[track_caller]
pub(crate) fn assert_refused<T: std::fmt::Debug>(result: Result<T, impl ToString>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

/// The area in plan of all open polygons.
pub(crate) fn area(query: Query<'_>) -> f64 {
    let twice = |ring: &[fp_math::Vec3]| {
        let next = ring.iter().cycle().skip(1);
        ring.iter().zip(next).map(|(a, b)| a.xz().perp_dot_wide(b.xz())).sum::<i128>()
    };
    query.faces().map(|face| twice(&face.vertices)).sum::<i128>() as f64 / 2f64.powi(33)
}
