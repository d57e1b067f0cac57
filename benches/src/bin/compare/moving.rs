//! Whole runs of a scene in motion, from tick 0, with the engines taking turns.

use anyhow::Result;
use benches::{
    clock::thread_seconds,
    engines::{Peer, ours},
    runner::Contender,
    workload::Workload,
};
use fp_physics_core::Simd;
use fp_scenes::Dimensions;
use serde::Serialize;

/// How often the bodies' heights are read.
const TICKS_PER_SAMPLE: usize = 20;

/// Every engine's run of a scene.
#[derive(Serialize)]
pub(crate) struct Race {
    pub scene: String,
    pub is_flat: bool,
    pub bodies: usize,
    pub ticks: u32,
    /// By instruction set, the headline's first.
    pub ours: Vec<(&'static str, Run)>,
    pub peers: Vec<(Peer, Run)>,
    /// The mean tick.
    pub wasm: Option<f64>,
    /// Our mean tick to that of Rapier with `simd8`, in a run of their own, if it did the same work.
    pub to_rapier_simd8: Option<f64>,
}

/// One engine's run.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Run {
    pub mean: f64,
    pub worst: f64,
    /// At the last tick.
    pub bytes_per_body: Option<usize>,
    /// The mean and the standard deviation of the bodies' heights, averaged over the run.
    pub mean_height: f64,
    pub spread: f64,
}

impl Race {
    pub(crate) fn our(&self) -> &Run {
        &self.ours[0].1
    }

    /// Box2D or Box3D.
    pub(crate) fn boxed(&self) -> Peer {
        if self.is_flat { Peer::Box2d } else { Peer::Box3d }
    }

    pub(crate) fn peer(&self, peer: Peer) -> Option<&Run> {
        self.peers.iter().find(|it| it.0 == peer).map(|it| &it.1)
    }

    /// Whether a peer's bodies were as high as ours, to a tenth or 25 cm, and as spread out, to a quarter.
    pub(crate) fn is_alike(&self, theirs: &Run) -> bool {
        let ours = self.our();
        let spread = ours.spread.max(theirs.spread);
        let size = ours.mean_height.abs().max(theirs.mean_height.abs());
        (ours.mean_height - theirs.mean_height).abs() <= (0.1 * size).max(0.25)
            && (ours.spread - theirs.spread).abs() <= (0.25 * spread).max(0.25)
    }

    /// Ours to a peer's, if the peer did the same work.
    pub(crate) fn ratio(&self, peer: Peer, time: fn(&Run) -> f64) -> Option<f64> {
        self.peer(peer).filter(|it| self.is_alike(it)).map(|it| time(self.our()) / time(it))
    }
}

pub(crate) fn measure(
    name: &str,
    workload: &Workload,
    sets: &[Simd],
    peers: &[Peer],
    runs: u32,
) -> Result<Race> {
    let ticks = workload.run_ticks;
    let workload = &Workload { settling_ticks: 0, ..workload.clone() };
    // Each run repeats the last, so a tick's least time is the one that was least disturbed.
    let mut least = vec![vec![f64::INFINITY; ticks as usize]; sets.len() + peers.len()];
    let mut results = Vec::new();
    for _ in 0..runs {
        let ours = sets.iter().map(|&simd| ours::contender(workload, simd).map(Some));
        let theirs = peers.iter().map(|peer| Ok(peer.contenders(workload)?.into_iter().next()));
        results = (ours.chain(theirs).zip(&mut least))
            .map(|(contender, least)| Ok(contender?.map(|mut it| run(&mut *it, workload, least))))
            .collect::<Result<_>>()?;
    }
    let (ours, theirs) = results.split_at(sets.len());
    Ok(Race {
        scene: name.into(),
        is_flat: workload.scene.dimensions == Dimensions::Two,
        bodies: workload.moving_bodies(),
        ticks,
        ours: sets.iter().map(|it| it.name()).zip(ours.iter().flatten().copied()).collect(),
        peers: peers.iter().zip(theirs).filter_map(|(&peer, &run)| Some((peer, run?))).collect(),
        wasm: None,
        to_rapier_simd8: None,
    })
}

fn run(contender: &mut dyn Contender, workload: &Workload, least: &mut [f64]) -> Run {
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len().max(1) as f64;
    let (mut centres, mut spreads) = (Vec::new(), Vec::new());
    for ticks in least.chunks_mut(TICKS_PER_SAMPLE) {
        ticks.iter_mut().for_each(|least| *least = least.min(thread_seconds(|| contender.step())));
        let mut heights = contender.heights();
        let centre = mean(&heights);
        heights.iter_mut().for_each(|it| *it = (*it - centre).powi(2));
        centres.push(centre);
        spreads.push(mean(&heights).sqrt());
    }
    Run {
        mean: mean(least),
        worst: least.iter().copied().fold(0.0, f64::max),
        bytes_per_body: contender.snapshot_bytes().map(|it| it / workload.moving_bodies().max(1)),
        mean_height: mean(&centres),
        spread: mean(&spreads),
    }
}
