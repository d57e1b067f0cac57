//! Prints what Rust computes, for the C and C# tests to compare with.
//!
//! A line is a name and then 64-bit integers: the arguments, and then the results.

mod worlds;

use fp_math::{Fp, Quat, Rng, Rot2, Vec2, Vec3};

const RANDOM_CASES: usize = 2000;

fn print(name: &str, parts: &[&[Fp]]) {
    let numbers: String = parts.concat().iter().map(|it| format!(" {}", it.raw())).collect();
    println!("{name}{numbers}");
}

/// The numbers at which an implementation is likely to change its method, or to round a tie.
fn edges() -> Vec<Fp> {
    let powers = [0, 1, 15, 16, 17, 31, 32, 46, 47, 48, 62].map(|bits| 1_i64 << bits);
    let near = powers.into_iter().flat_map(|it| [it - 1, it, it + 1]).chain([i64::MAX]);
    near.flat_map(|it| [it, -it]).chain([i64::MIN]).map(Fp::from_raw).collect()
}

/// Every magnitude is as likely as any other.
fn any(rng: &mut Rng) -> Fp {
    Fp::from_raw(rng.next_u64().cast_signed() >> rng.range(0..64))
}

fn scalars(a: Fp, b: Fp) {
    print("arithmetic", &[&[a, b, a + b, a - b, a * b, a / b, a % b, -a, a.abs()]]);
    let whole = b.raw() as i32;
    let converted = [a.to_int(), a.to_f64().to_bits().cast_signed()].map(Fp::from_raw);
    print("integers", &[&[a, Fp::from_raw(whole.into()), a * whole, a / whole], &converted]);
}

fn functions(rng: &mut Rng) {
    let [a, b, c] = [(); 3].map(|()| any(rng));
    let rounded = [a.mul_div(b, c), a.lerp(b, c), a.floor(), a.ceil(), a.round()];
    let powers = [a.sqrt(), a.exp(), a.ln(), a.powf(b)];
    let angles = [a.sin(), a.cos(), a.tan(), a.asin(), a.acos(), a.atan2(b), a.wrap_angle()];
    print("functions", &[&[a, b, c], &rounded, &powers, &angles]);

    let [u, v] = [(); 2].map(|()| Vec3::from_array([(); 3].map(|()| any(rng))));
    let turned = Quat::from_axis_angle(u, a) * v;
    let results =
        [u + v, u - v, u * a, u / a, u.cross(v), u.normalize(), turned].map(Vec3::to_array);
    print(
        "vec3",
        &[&[a], &u.to_array(), &v.to_array(), results.as_flattened(), &[u.dot(v), u.length()]],
    );

    let (u, v) = (u.truncate(), v.truncate());
    let results =
        [u + v, u - v, u * a, u / a, u.normalize(), Rot2::from_angle(a) * v].map(Vec2::to_array);
    let numbers = [u.perp_dot(v), u.dot(v), u.length()];
    print("vec2", &[&[a], &u.to_array(), &v.to_array(), results.as_flattened(), &numbers]);

    let (from, to) = (Rot2::from_angle(a), Rot2::from_angle(b));
    let plane = [from * to, from.inverse(), from.normalize(), from.slerp(to, c)];
    let vectors = [u.clamp_length_max(a), u.lerp(v, a), u.move_towards(v, a)].map(Vec2::to_array);
    let (numbers, plane) = ([from.to_angle(), u.distance(v)], plane.map(|it| [it.cos, it.sin]));
    let (from, to) =
        (Quat::from_rotation_arc(u.extend(a), v.extend(b)), Quat::from_axis_angle(u.extend(a), c));
    let space =
        [from * to, from.inverse(), from.normalize(), from.slerp(to, Fp::HALF)].map(Quat::to_array);
    let results =
        [plane.as_flattened(), space.as_flattened(), vectors.as_flattened(), &numbers].concat();
    print("rotations", &[&[a, b, c], &u.to_array(), &v.to_array(), &results]);

    let mut drawn = Rng::new(c.raw().cast_unsigned());
    let whole =
        [drawn.next_u64().cast_signed(), drawn.range(-5..1000_i32).into()].map(Fp::from_raw);
    print("rng", &[&[c, a, b], &whole, &[drawn.range(a..b)]]);
}

fn main() -> anyhow::Result<()> {
    let (edges, mut rng) = (edges(), Rng::new(1));
    edges.iter().for_each(|&a| edges.iter().for_each(|&b| scalars(a, b)));
    for _ in 0..RANDOM_CASES {
        scalars(any(&mut rng), any(&mut rng));
        functions(&mut rng);
    }
    println!("physics {}", worlds::physics()?.cast_signed());
    println!("vehicles {}", worlds::vehicles()?.cast_signed());
    println!("edits {}", worlds::edits()?.cast_signed());
    println!("navigation {}", worlds::navigation()?.cast_signed());
    Ok(())
}
