//! What the peers make of a scene, for when it is in doubt what ours should.

use anyhow::Result;
use benches::{
    engines::{Peer, ours, plain},
    runner::Contender,
    workload::Workload,
};
use clap::{Parser, ValueEnum};
use fp_math::{Fp, Vec3};
use fp_physics_core::Simd;
use fp_scenes::{Motion, Scene};

/// Runs scenes on our engine and on each peer of this build. It prints the widest gap in a joint, the
/// top speed, and the farthest that a body ends from where it began.
#[derive(Parser)]
struct Options {
    /// Scene files, or names such as net-2d
    #[arg(required = true)]
    scenes: Vec<String>,
    /// How long to run each
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..=3600))]
    seconds: u32,
}

fn main() -> Result<()> {
    let Options { scenes, seconds } = Options::parse();
    println!("{:<8}{:>10}{:>12}{:>10}  scene", "engine", "gap, m", "speed, m/s", "move, m");
    for name in scenes {
        let workload = Workload { settling_ticks: 0, ..Workload::named(&name)? };
        let mut engines = vec![("ours", ours::contender(&workload, Simd::default())?)];
        for peer in Peer::value_variants() {
            engines.extend(peer.contenders(&workload)?.pop().map(|it| (peer.name(), it)));
        }
        for (engine, mut contender) in engines {
            let [gap, speed, moved] =
                watch(&mut *contender, &workload.scene, seconds).map(Fp::to_f64);
            println!("{engine:<8}{gap:>10.4}{speed:>12.3}{moved:>10.4}  {name}");
        }
    }
    Ok(())
}

fn watch(contender: &mut dyn Contender, scene: &Scene, seconds: u32) -> [Fp; 3] {
    let moving: Vec<_> =
        (0..scene.bodies.len()).filter(|&it| scene.bodies[it].motion == Motion::Dynamic).collect();
    let origins = |contender: &dyn Contender| -> Vec<_> {
        (0..moving.len()).map(|it| contender.world_point(it, Vec3::ZERO)).collect()
    };
    let farthest = |from: &[Vec3], to: &[Vec3]| {
        from.iter().zip(to).map(|(a, &b)| a.distance(b)).max().unwrap_or_default()
    };
    let start = origins(contender);
    let (mut last, mut gap, mut travel) = (start.clone(), Fp::ZERO, Fp::ZERO);
    for _ in 0..seconds * scene.tick_rate {
        contender.step();
        for joint in &scene.joints {
            let local = plain::local_anchors(scene, joint);
            let [a, b] = [0, 1].map(|side| match moving.binary_search(&joint.bodies[side]) {
                Ok(body) => contender.world_point(body, local[side]),
                Err(_) => joint.anchors[side],
            });
            gap = gap.max(a.distance(b));
        }
        let now = origins(contender);
        travel = travel.max(farthest(&last, &now));
        last = now;
    }
    [gap, travel * scene.tick_rate as i32, farthest(&start, &last)]
}
