//! The Rust side of the benchmark in `bindings/cost`: steps a pile and reads every pose.
//!
//! `cost DIMENSIONS TICKS` prints the nanoseconds that the ticks took, and a sum of what they read.

use anyhow::{Result, bail};
use fp_math::{Fp, fp, vec2, vec3};
use std::{hint::black_box, time::Instant};

const BODIES: i32 = 1000;
/// As many as the C# side needs for its compiler.
const WARM_UP_TICKS: u32 = 60;

macro_rules! pile {
    ($engine:ident, $ticks:expr, $ground:expr, $half_extents:expr, $place:expr) => {{
        use $engine::{Body, Settings, Shape, World};
        let mut world = World::new(Settings::default().sleep(false))?;
        world.add_body(Body::fixed().shape(Shape::cuboid($ground)))?;
        let body = |index| Body::dynamic().at($place(index)).shape(Shape::cuboid($half_extents));
        let bodies: Vec<_> =
            (0..BODIES).map(|index| world.add_body(body(index))).collect::<Result<_, _>>()?;

        let (mut poses, mut sum, mut start) = (Vec::new(), 0, Instant::now());
        for tick in 0..WARM_UP_TICKS + $ticks {
            if tick == WARM_UP_TICKS {
                start = Instant::now();
            }
            world.step();
            poses.clear();
            for &body in &bodies {
                let pose = world.body(body)?.pose();
                poses.push((pose.position(), pose.rotation()));
            }
            sum += black_box(&poses).iter().map(|(position, _)| position.y.raw()).sum::<i64>();
        }
        println!("{} {sum}", start.elapsed().as_nanos());
    }};
}

fn main() -> Result<()> {
    let whole = Fp::from_int;
    let arguments =
        std::env::args().skip(1).map(|it| it.parse()).collect::<Result<Vec<u32>, _>>()?;
    match arguments[..] {
        [2, ticks] => pile!(fp_physics2d, ticks, vec2!(100, 1), vec2!(0.5, 0.5), |index| {
            vec2!(whole(index % 100 - 50) * fp!(1.5), whole(index / 100) + fp!(1.5))
        }),
        [3, ticks] => {
            pile!(fp_physics3d, ticks, vec3!(100, 1, 100), vec3!(0.5, 0.5, 0.5), |index| {
                let [x, y, z] = [index % 20, index / 200, index / 20 % 10].map(whole);
                vec3!(x * fp!(1.5), y + fp!(1.5), z * fp!(1.5))
            })
        }
        _ => bail!("usage: cost 2|3 TICKS"),
    }
    Ok(())
}
