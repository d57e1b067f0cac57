//! Many bodies at rest on each other. Sleep is off, so that every tick costs the same.

use super::{UNIT_BOX, point};
use crate::{Dimensions, Form, Motion, Scene};
use fp_math::{Fp, Rng, Vec3, fp, vec3};

impl Scene {
    /// A flat pyramid of unit boxes with `base` in its lowest row. The last is named `top`.
    pub fn pyramid(dimensions: Dimensions, base: u8) -> Self {
        let base = i32::from(base);
        let mut scene = Self::with_ground(dimensions, Fp::from_int(base + 20));
        for row in 0..base {
            for column in 0..base - row {
                let doubled = point(2 * column + row + 1 - base, 2 * row + 1, 0);
                let body = scene.add(Motion::Dynamic, doubled * fp!(0.5), UNIT_BOX);
                body.name = (row == base - 1).then(|| "top".into());
            }
        }
        Self { sleep: false, ..scene }
    }

    /// Balls, boxes and capsules of about a metre, dropped into a bin 32 m wide in 2D and
    /// 13 × 13 m in 3D. The last is named `top`.
    pub fn pile(dimensions: Dimensions, count: u16) -> Self {
        const SPACING: Fp = fp!(1.25);
        let is_flat = dimensions == Dimensions::Two;
        let (half_width, across, deep) =
            if is_flat { (fp!(16), 25, 1) } else { (fp!(6.5), 10, 10) };
        let count = i32::from(count);

        let mut scene = Self::with_ground(dimensions, half_width + Fp::ONE);
        let half_height = SPACING * (count / (across * deep) + 2) / 2;
        let sides = [Vec3::X, -Vec3::X, Vec3::Z, -Vec3::Z];
        for &side in &sides[..if is_flat { 2 } else { 4 }] {
            let along = Vec3::new(side.z, Fp::ZERO, side.x).abs();
            let half = side.abs() * fp!(0.5) + along * half_width + Vec3::Y * half_height;
            let middle = side * (half_width + fp!(0.5)) + Vec3::Y * half_height;
            scene.add(Motion::Static, middle, Form::Box(half));
        }

        let mut rng = Rng::new(1);
        let capsule = Form::Capsule { half_height: fp!(0.25), radius: fp!(0.3) };
        let forms = [Form::Ball(fp!(0.5)), UNIT_BOX, capsule];
        for (index, form) in (0..count).zip(forms.into_iter().cycle()) {
            let (x, z, y) = (index % across, index / across % deep, index / (across * deep));
            let cell = point(2 * x + 1 - across, 2 * y + 1, 2 * z + 1 - deep) * (SPACING / 2);
            let nudge = Vec3::ZERO.map(|_| rng.range(fp!(-0.06)..fp!(0.06)));
            let body = scene.add(Motion::Dynamic, cell + nudge, form);
            body.name = (index == count - 1).then(|| "top".into());
        }
        Self { sleep: false, ..scene }
    }
}

/// Ten unit boxes in a column.
pub(super) fn stack(dimensions: Dimensions) -> Scene {
    let mut scene = Scene::with_ground(dimensions, fp!(20));
    for level in 0..10 {
        let body = scene.add(Motion::Dynamic, point(0, level, 0) + vec3!(0, 0.5, 0), UNIT_BOX);
        body.name = (level == 9).then(|| "top".into());
    }
    Scene { sleep: false, ..scene }
}
