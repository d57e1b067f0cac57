//! Two threads against one.

use anyhow::{Result, ensure};
use benches::{clock::wall_seconds, engines::ours::Ours, runner::Contender, workload::Workload};
use fp_physics_core::Simd;
use fp_scenes::Engine;
use serde::Serialize;

const STEPS_PER_ROUND: u32 = 4;

/// A step on one thread and on two, by the wall clock.
#[derive(Serialize)]
pub(crate) struct Threads {
    pub scene: &'static str,
    pub step: [f64; 2],
}

pub(crate) fn measure(rounds: u32) -> Result<Vec<Threads>> {
    Ok(vec![
        one_and_two::<2, fp_physics2d::Dim2>("large-pyramid-2d", rounds)?,
        one_and_two::<2, fp_physics2d::Dim2>("heaps-5000-2d", rounds)?,
        one_and_two::<3, fp_physics3d::Dim3>("large-pyramid-3d", rounds)?,
        one_and_two::<3, fp_physics3d::Dim3>("heaps-5000-3d", rounds)?,
    ])
}

fn one_and_two<const D: usize, S: Engine<D>>(scene: &'static str, rounds: u32) -> Result<Threads> {
    let workload = Workload::named(scene)?;
    let settled = || Ours::<D, S>::settled(&workload, Simd::best());
    let mut runners = [settled()?, settled()?];
    runners[1].engine.world.set_threads(2)?;
    let mut step = [f64::INFINITY; 2];
    for _ in 0..rounds {
        for (runner, best) in runners.iter_mut().zip(&mut step) {
            runner.step();
            let seconds = wall_seconds(|| (0..STEPS_PER_ROUND).for_each(|_| runner.step()));
            *best = best.min(seconds / f64::from(STEPS_PER_ROUND));
        }
    }
    let [one, two] = runners.map(|runner| runner.engine.world.hash());
    ensure!(one == two, "{scene} has the hash {one:016x} on one thread and {two:016x} on two");
    Ok(Threads { scene, step })
}
