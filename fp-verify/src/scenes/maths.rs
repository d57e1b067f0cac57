//! The functions of `fp-math`, on random inputs of every size.

use crate::run::{Fallible, Step};
use fp_arena::{Arena, State, bytes_of};
use fp_math::*;
use fp_physics_core::Simd;

/// Draws inputs, and folds results into one word.
struct Bench {
    rng: Rng,
    digest: u64,
}

impl Bench {
    /// As likely to have any one number of digits as another, up to `bits` with the sign.
    fn number(&mut self, bits: u32) -> Fp {
        Fp::from_raw(self.rng.next_u64().cast_signed() >> self.rng.range(64 - bits..64))
    }

    fn vec3(&mut self) -> Vec3 {
        Vec3::ZERO.map(|_| self.number(26))
    }

    fn quat(&mut self) -> Quat {
        Quat::from_scaled_axis(self.vec3())
    }

    fn note<T: State>(&mut self, results: T) {
        self.digest = twox_hash::XxHash3_64::oneshot_with_seed(self.digest, bytes_of(&results));
    }
}

fn start(arena: &mut Arena, trial: fn(&mut Bench) -> Fallible) -> Fallible<Step> {
    let (rng, digest) = (arena.add_value("rng", Rng::new(1))?, arena.add_value("digest", 0)?);
    Ok(Box::new(move |arena, _| {
        let mut bench = Bench { rng: arena[rng], digest: arena[digest] };
        trial(&mut bench)?;
        (arena[rng], arena[digest]) = (bench.rng, bench.digest);
        Ok(())
    }))
}

pub(super) fn scalars(arena: &mut Arena, _: Simd) -> Fallible<Step> {
    start(arena, |bench| {
        let ([a, b, c], small) = ([64; 3].map(|bits| bench.number(bits)), bench.number(22));
        let (t, is_heads) = (bench.rng.next_fp(), bench.rng.chance(fp!(0.5)));
        bench.note([a + b, a - b, a * b, a / b, a.mul_div(b, c), a.recip(), a.rem_euclid(b)]);
        bench.note([a.wrapping_add(b), a.wrapping_sub(b), a.wrapping_mul(b), a.wrapping_div(b)]);
        bench.note([a.checked_mul(b), a.checked_div(b)].map(|result| result.unwrap_or(c)));
        bench.note([small.mul_small(t), a.midpoint(b), a.lerp(b, t), a.copysign(b), a.signum()]);
        bench.note([a.floor(), a.ceil(), a.round(), a.trunc(), a.fract(), a.to_string().parse()?]);
        bench.note([a.abs().sqrt(), a.hypot(b), small.exp(), small.exp2(), a.abs().powf(small)]);
        bench.note([a.abs().ln(), a.abs().log2(), a.abs().log10(), a.wrap_angle()]);
        bench.note([a.sin(), a.cos(), small.tan(), a.atan(), a.atan2(b), t.asin(), (-t).acos()]);
        bench.note([
            a.sin_cos().0,
            a.to_radians(),
            a.to_degrees(),
            Fp::from_ratio(a.raw(), b.raw()),
        ]);
        let (raw, (sin, cos)) = (a.raw().unsigned_abs(), precise::sin_cos(a.raw()));
        let (root, shift) = precise::inverse_sqrt(raw | 1);
        bench.note([
            sin.into(),
            cos.into(),
            root.into(),
            shift.into(),
            precise::atan2(a.raw(), b.raw()),
        ]);
        bench.note([precise::sqrt_u64(raw).into(), precise::sqrt_u128(u128::from(raw) << 50)]);
        bench.note(is_heads);
        Ok(())
    })
}

/// Notes the methods that all vectors have.
macro_rules! note_vectors {
    ($bench:ident, $a:expr, $b:expr, $t:expr) => {{
        let (a, b, t) = ($a, $b, $t);
        $bench.note([
            a.dot(b),
            a.length(),
            a.length_squared(),
            a.distance(b),
            a.distance_squared(b),
        ]);
        $bench.note([a * t, a * b, a.normalize_or_zero(), a.lerp(b, t), a.midpoint(b), a.round()]);
        $bench.note([a.clamp_length(t, t + t), a.clamp_length_max(t), a.move_towards(b, t)]);
        $bench.note([a.project_onto(b), a.reject_from(b), a.reflect(b.normalize_or_zero())]);
    }};
}

pub(super) fn vectors(arena: &mut Arena, _: Simd) -> Fallible<Step> {
    start(arena, |bench| {
        let ([a, b, c], t) = ([(); 3].map(|()| bench.vec3()), bench.rng.next_fp());
        let (p, q) = (a.truncate(), b.xz());
        note_vectors!(bench, p, q, t);
        note_vectors!(bench, a, b, t);
        note_vectors!(bench, a.extend(t), b.extend(c.x), t);
        bench.note([
            p.to_angle(),
            p.angle_to(q),
            p.angle_between(q),
            p.perp_dot(q),
            a.angle_between(b),
        ]);
        bench.note([Vec2::from_angle(c.x).rotate(p), p.perp()]);
        let (tangent, bitangent) = a.normalize_or(Vec3::X).any_orthonormal_pair();
        bench.note([a.cross(b), tangent, bitangent]);

        let (flat, solid) = (Mat2::from_cols(p, q), Mat3::from_cols(a, b, c));
        let affine = Mat4::from_scale_rotation_translation(a.abs() + Vec3::ONE, bench.quat(), b);
        let (scale, rotation, _) = affine.to_scale_rotation_translation();
        bench.note([flat.determinant(), solid.determinant(), affine.determinant()]);
        bench.note([flat * Mat2::from_scale_angle(q, c.y), flat.try_inverse().unwrap_or(flat)]);
        bench.note([solid * Mat3::from_quat(rotation), solid.try_inverse().unwrap_or(solid)]);
        bench.note([affine * affine.transpose(), affine.try_inverse().unwrap_or(affine)]);
        bench.note([solid * c, scale, affine.transform_point3(c), affine.project_point3(c)]);
        Ok(())
    })
}

pub(super) fn rotations(arena: &mut Arena, _: Simd) -> Fallible<Step> {
    start(arena, |bench| {
        let (v, w, t) = (bench.vec3(), bench.vec3(), bench.rng.next_fp());
        let (a, b) = (Rot2::from_angle(v.x), Rot2::from_direction(w.xz()));
        bench.note([
            a * b,
            a.slerp(b, t),
            a.lerp(b, t),
            a.rotate_towards(b, t),
            a.inverse().normalize(),
        ]);
        bench.note([a.to_angle(), a.angle_to(b), a.angle_between(b), (a * v.xz()).x]);
        let (from, to) = (Transform2::new(v.xz(), a), Transform2::new(w.xz(), b));
        bench.note([from * to, from.inverse(), from.inverse_mul(to), from.lerp(to, t)]);

        let (a, b) = (bench.quat(), Quat::from_euler(EulerRot::YXZ, w.x, w.y, w.z));
        let (axis, angle) = a.to_axis_angle();
        bench.note([
            a * b,
            a.slerp(b, t),
            a.lerp(b, t),
            a.rotate_towards(b, t),
            a.inverse().normalize(),
        ]);
        bench.note([Quat::from_axis_angle(axis, t), Quat::from_rotation_arc(axis, b * Vec3::X)]);
        bench.note([Quat::from_mat3(&Mat3::from_quat(a)), Quat::from_rotation_x(t)]);
        bench.note([a * v, b.to_scaled_axis(), Vec3::from_array(a.to_euler(EulerRot::XYZ).into())]);
        bench.note([angle, a.angle_between(b)]);
        let (from, to) = (Transform3::new(v, a), Transform3::new(w, b));
        bench.note([from * to, from.inverse(), from.inverse_mul(to), from.lerp(to, t)]);
        Ok(())
    })
}

/// Notes the queries that both dimensions have.
macro_rules! note_geometry {
    ($bench:ident, $points:expr, $Ray:ident, $Aabb:ident, $Plane:ident) => {{
        let [a, b, c, d] = $points;
        let (ray, bounds) = ($Ray::between(a, b), $Aabb::new(c, d));
        let plane = $Plane::from_point_normal(c, d);
        $bench.note([
            ray.closest_point(c),
            ray.point_at(c.x),
            bounds.closest_point(a),
            bounds.centre(),
        ]);
        $bench.note(plane.map(|plane| plane.closest_point(a)).unwrap_or_default());
        let hits = [
            ray.cast_aabb(bounds),
            ray.cast_ball(c, d.x.abs()),
            plane.and_then(|it| ray.cast_plane(it)),
        ];
        for hit in hits.into_iter().flatten() {
            $bench.note([hit.point, hit.normal * hit.distance]);
        }
    }};
}

pub(super) fn geometry(arena: &mut Arena, _: Simd) -> Fallible<Step> {
    start(arena, |bench| {
        let points = [(); 4].map(|()| bench.vec3());
        note_geometry!(bench, points.map(Vec3::xz), Ray2, Aabb2, Plane2);
        note_geometry!(bench, points, Ray3, Aabb3, Plane3);
        let [a, b, c, d] = points;
        let transform = Transform3::new(c, bench.quat());
        bench.note(Aabb3::new(a, b).transformed(transform));
        bench.note(Plane3::from_points(a, b, c).unwrap_or_default());
        let time = bench.rng.next_fp() * 3;
        for ease in
            [Ease::Linear, Ease::Step, Ease::In, Ease::Out, Ease::InOut, Ease::Bezier(d, -d)]
        {
            let keys = [(0, a), (1, b), (3, c)]
                .map(|(at, value)| Key::new(Fp::from_int(at), value).ease(ease));
            bench.note(Curve::new(keys)?.sample(time));
        }
        Ok(())
    })
}
