//! Steps and rollback ticks of one scene, with the engines taking turns.

use anyhow::{Result, ensure};
use benches::{
    clock::thread_seconds,
    engines::{Peer, ours},
    runner::Contender,
    workload::{Backdrop, Workload},
};
use fp_physics_core::Simd;
use fp_scenes::Dimensions;
use serde::Serialize;

/// Every engine's figures for a scene.
#[derive(Serialize)]
pub(crate) struct Outcome {
    pub scene: String,
    pub is_flat: bool,
    pub bodies: usize,
    /// By instruction set, the default first.
    pub ours: Vec<(&'static str, Figures)>,
    pub peers: Vec<(Peer, Figures)>,
    /// A step and a rollback tick.
    pub wasm: Option<[f64; 2]>,
}

impl Outcome {
    /// On the default instruction set.
    pub(crate) fn our(&self) -> &Figures {
        &self.ours[0].1
    }

    pub(crate) fn peer(&self, peer: Peer) -> Option<&Figures> {
        self.peers.iter().find(|it| it.0 == peer).map(|it| &it.1)
    }
}

/// One engine's figures for a scene.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Figures {
    pub step: f64,
    /// `None` for an engine without snapshots, like the bytes.
    pub rollback_tick: Option<f64>,
    pub bytes_per_body: Option<usize>,
    /// Contacts and joints in the solver, after the timed steps.
    pub constraints: usize,
    /// Of the scene's moving bodies, after the timed steps.
    pub mean_height: f64,
}

pub(crate) fn measure(
    name: &str,
    workload: &Workload,
    sets: &[Simd],
    peers: &[Peer],
    rounds: u32,
) -> Result<Outcome> {
    ensure!(workload.backdrop == Backdrop::None, "peers do not build it; use `profile`");
    let mut contenders: Vec<_> =
        sets.iter().map(|&simd| ours::contender(workload, simd)).collect::<Result<_>>()?;
    let mut owners = Vec::new();
    for &peer in peers {
        for contender in peer.contenders(workload)? {
            contenders.push(contender);
            owners.push(peer);
        }
    }

    let mut figures = race(&mut contenders, workload, rounds).into_iter();
    let mut outcome = Outcome {
        scene: name.into(),
        is_flat: workload.scene.dimensions == Dimensions::Two,
        bodies: workload.moving_bodies(),
        ours: sets.iter().map(|simd| simd.name()).zip(&mut figures).collect(),
        peers: Vec::new(),
        wasm: None,
    };
    for (peer, figures) in owners.into_iter().zip(figures) {
        match outcome.peers.last_mut() {
            // A peer with several ways to save is credited with its best. Their steps are the same
            // work, and the better of two would be a second chance that others do not get.
            Some((same, best)) if *same == peer => {
                if figures.rollback_tick < best.rollback_tick {
                    best.rollback_tick = figures.rollback_tick;
                }
            }
            _ => outcome.peers.push((peer, figures)),
        }
    }
    Ok(outcome)
}

/// Every contender goes through the same ticks in the same rounds.
fn race(contenders: &mut [Box<dyn Contender>], workload: &Workload, rounds: u32) -> Vec<Figures> {
    let [steps, rollback_ticks] = workload.ticks_per_round();
    let mut all: Vec<_> = contenders.iter_mut().map(|it| &mut **it).collect();
    let step_times = best_times(&mut all, rounds, steps, |it| it.step());
    let mut figures: Vec<_> = (all.iter_mut().zip(step_times))
        .map(|(it, step)| {
            let heights = it.heights();
            Figures {
                step,
                rollback_tick: None,
                bytes_per_body: it.snapshot_bytes().map(|it| it / workload.moving_bodies().max(1)),
                constraints: it.constraints(),
                mean_height: heights.iter().sum::<f64>() / heights.len().max(1) as f64,
            }
        })
        .collect();

    let (mut savers, their_figures): (Vec<_>, Vec<_>) =
        all.into_iter().zip(&mut figures).filter(|it| it.1.bytes_per_body.is_some()).unzip();
    savers.iter_mut().for_each(|it| it.fill_ring());
    let times = best_times(&mut savers, rounds, rollback_ticks, |it| it.rollback_tick());
    for (figures, time) in their_figures.into_iter().zip(times) {
        figures.rollback_tick = Some(time);
    }
    figures
}

/// The time of one tick in each contender's best round.
fn best_times(
    contenders: &mut [&mut (dyn Contender + 'static)],
    rounds: u32,
    ticks: u32,
    tick: impl Fn(&mut dyn Contender),
) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; contenders.len()];
    for _ in 0..rounds {
        for (contender, best) in contenders.iter_mut().zip(&mut best) {
            // The one before has filled the caches with its own data.
            tick(*contender);
            let seconds = thread_seconds(|| (0..ticks).for_each(|_| tick(*contender)));
            *best = best.min(seconds / f64::from(ticks));
        }
    }
    best
}
