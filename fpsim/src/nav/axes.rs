//! Turning a level's axes and units into the mesh's.

use anyhow::{Context, Result, ensure};
use fp_math::{Aabb3, Fp, Vec3};
use fp_scenes::obj::Obj;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Up {
    Y,
    Z,
}

/// Scales a level, and turns it about x so that y is up. Faces keep their winding.
///
/// The scale is a float because an `Fp` holds 0.001, for millimetres, only to 0.7%. One IEEE
/// multiplication gives the same bits on every CPU.
pub(crate) fn convert(obj: &mut Obj, up: Up, scale: f64) -> Result<()> {
    ensure!(scale > 0.0 && scale.is_finite(), "--scale is {scale}, but must be a number above 0");
    for (number, vertex) in (1..).zip(&mut obj.vertices) {
        let scaled = |it: Fp| {
            Fp::checked_from_f64(it.to_f64() * scale)
                .with_context(|| format!("--scale takes vertex {number} out of range"))
        };
        let (x, y, z) = (scaled(vertex.x)?, scaled(vertex.y)?, scaled(vertex.z)?);
        *vertex = if up == Up::Z { Vec3::new(x, z, -y) } else { Vec3::new(x, y, z) };
    }
    Ok(())
}

/// Whether a level is flatter along z than along y, and more of its surface faces that way.
pub(crate) fn looks_z_up(obj: &Obj) -> bool {
    let bounds = Aabb3::from_points(obj.vertices.iter().copied()).unwrap_or_default();
    let (size, mut facing) = (bounds.max - bounds.min, Vec3::ZERO);
    for triangle in &obj.triangles {
        let [a, b, c] = triangle.map(|index| obj.vertices[index as usize]);
        facing += (b - a).cross(c - a).max(Vec3::ZERO);
    }
    size.z < size.y && facing.z > facing.y
}
