//! `match`: bots play a game, each on its own world, over a simulated link.

use crate::{Options, Outcome, Playable, files, output};
use anyhow::Result;
use clap::{Parser, value_parser};
use fp_arena::Resources;
use fp_rollback::{
    Game, MAX_PLAYERS, MAX_TICKS, Replay, Resimulate,
    testing::{LinkProfile, Match, MatchReport, Topology},
};
use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

#[derive(Parser)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Arguments {
    /// The game
    #[arg(long, value_name = "NAME")]
    pub(super) game: Option<String>,
    /// Seats, at most 64 [default: the game's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    players: Option<u8>,
    /// The size of the match, for a game that has this choice
    #[arg(long, value_name = "N")]
    bodies: Option<u32>,
    /// The length of the match
    #[arg(long, default_value_t = 600, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_TICKS)))]
    ticks: u32,
    /// The round trip from a client to the authority, or between two peers
    #[arg(long, default_value = "150", value_name = "MS", value_parser = milliseconds)]
    rtt_ms: Duration,
    /// How far a packet's delay may be off, either way
    #[arg(long, default_value = "10", value_name = "MS", value_parser = milliseconds)]
    jitter_ms: Duration,
    /// The share of packets that are lost
    #[arg(long, default_value = "0.05", value_name = "0..1", value_parser = |text: &str| up_to(1.0, text))]
    loss: f64,
    /// Decides the game's dice, the bots and the link
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// Who talks to whom
    #[arg(long, default_value = "authority")]
    topology: Wiring,
    /// What a rollback computes again
    #[arg(long, default_value = "changed")]
    resimulate: Extent,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Wiring {
    /// Every player to a server that simulates too
    Authority,
    /// Every player to every other
    Mesh,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Extent {
    /// Only what a correction has reached
    Changed,
    /// Everything
    All,
    /// Both, and fail if they differ
    Compare,
}

fn up_to(limit: f64, text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| (0.0..=limit).contains(number));
    number.ok_or_else(|| format!("expected a number from 0 to {limit}"))
}

fn milliseconds(text: &str) -> Result<Duration, String> {
    up_to(10_000.0, text).map(|ms| Duration::from_micros((ms * 1e3).round() as u64))
}

impl Default for Arguments {
    fn default() -> Self {
        Self::parse_from(["match"])
    }
}

pub(crate) fn run<G: Game>(
    game: &Playable<G>,
    arguments: &Arguments,
    options: &Options,
) -> Result<Outcome> {
    arguments.record.as_deref().map(files::check_writable).transpose()?;
    let mut simulation = plan(game, arguments)?.start()?;
    let progress = output::progress("ticks", arguments.ticks.into());
    while !simulation.is_over() {
        simulation.step();
        progress.set_position(simulation.confirmed_tick().into());
    }
    let report = match simulation.finish() {
        Err(error @ fp_rollback::Error::Unfinished(_)) => {
            return Ok(Outcome::CheckFailed(error.to_string()));
        }
        finished => finished?,
    };
    drop(progress);
    if let Some(path) = &arguments.record {
        files::write(path, &report.replay)?;
    }
    if let Some(needed) = report.needed_kbit_per_s {
        output::log(format_args!(
            "warning: the match fell behind, as its inputs need {needed} kbit/s"
        ));
    }
    if options.json {
        print_json(&report, options)?;
    } else {
        print_table(game, &report, arguments, options)?;
    }
    Ok(match report.is_in_sync() {
        true => Outcome::Success,
        false if report.reuse_mismatches > 0 => Outcome::CheckFailed(format!(
            "{} ticks came out differently when they were simulated in full",
            report.reuse_mismatches
        )),
        false => Outcome::CheckFailed(match report.thrown_out.first() {
            Some((machine, reason)) => format!("machine {machine} was thrown out: {reason}"),
            None => "the players fell out of sync".into(),
        }),
    })
}

fn plan<G: Game>(game: &Playable<G>, arguments: &Arguments) -> Result<Match<G>> {
    let setup = game.setup(arguments.players, arguments.bodies)?;
    let topology = match arguments.topology {
        Wiring::Authority => Topology::Authority,
        Wiring::Mesh => Topology::Mesh,
    };
    let link = LinkProfile::new(arguments.rtt_ms, arguments.jitter_ms, arguments.loss);
    let setup = setup.with_seed(arguments.seed).with_ticks(arguments.ticks);
    let settings = game.settings().with_resimulate(match arguments.resimulate {
        Extent::Changed => Resimulate::Changed,
        Extent::All => Resimulate::All,
        Extent::Compare => Resimulate::Compare,
    });
    Ok(Match::new(setup).with_topology(topology).with_link(link).with_settings(settings))
}

/// It holds no times, so that the same arguments always print the same line.
fn print_json(report: &MatchReport, options: &Options) -> Result<()> {
    output::json(&serde_json::json!({
        "ticks": report.ticks,
        "peer_hashes": report.peer_hashes.iter().copied().map(output::hex).collect::<Vec<_>>(),
        "reference_hash": output::hex(report.reference_hash),
        "desyncs": report.desyncs,
        "rollbacks": report.rollbacks,
        "resimulated_ticks": report.resimulated_ticks,
        "resimulated_motions": report.resimulated_motions,
        "reused_motions": report.reused_motions,
        "reuse_mismatches": report.reuse_mismatches,
        "deepest_rollback": report.deepest_rollback,
        "stalled_ticks": report.stalled_ticks,
        "replaced_inputs": report.replaced_inputs,
        "state_bytes": report.state_bytes,
        "simd": options.simd.name(),
        "kbit_per_s": report.kbit_per_s,
    }))
}

fn print_table<G: Game>(
    game: &Playable<G>,
    report: &MatchReport,
    arguments: &Arguments,
    options: &Options,
) -> Result<()> {
    let MatchReport { ticks, rollbacks, deepest_rollback, resimulated_ticks, .. } = report;
    let Arguments { rtt_ms: rtt, jitter_ms: jitter, loss, .. } = arguments;
    let (name, percent) = (G::NAME, (loss * 1e4).round() / 1e2);
    output::line(format_args!(
        "{name}: {ticks} ticks, {rtt:?} round trip, {jitter:?} jitter, {percent}% loss"
    ))?;

    let players = report.peer_hashes.iter().enumerate().map(|(seat, &hash)| {
        let verdict = if hash == report.reference_hash { "same" } else { "DIFFERENT" };
        [format!("player {seat}"), format!("{}  {verdict}", output::hex(hash))]
    });
    let [step, save, restore] = time_one_world::<G>(&report.replay, &game.resources)?;
    let figures = [
        ("no rollback", output::hex(report.reference_hash)),
        ("", String::new()),
        (
            "rollbacks",
            format!("{rollbacks}, up to {deepest_rollback} deep, {resimulated_ticks} ticks in all"),
        ),
        ("reused", format!("{} of {} motions", report.reused_motions, report.resimulated_motions)),
        ("stalled ticks", report.stalled_ticks.to_string()),
        ("late inputs", report.replaced_inputs.to_string()),
        ("traffic", format!("{:.1} kbit/s", report.kbit_per_s)),
        ("state", format!("{} bytes", report.state_bytes)),
        ("step", format!("{step:.1?} on {}", options.simd)),
        ("save", format!("{save:.1?}")),
        ("restore", format!("{restore:.1?}")),
    ];
    output::line("")?;
    output::table(players.chain(figures.map(|(title, text)| [title.into(), text])))
}

/// The mean times of a step, a save and a restore over the first ten seconds of the match.
fn time_one_world<G: Game>(replay: &[u8], resources: &Resources) -> Result<[Duration; 3]> {
    let replay = Replay::from_bytes(replay)?;
    let mut playback = replay.play_with::<G>(resources)?;
    let [mut copy, mut snapshot] = [(); 2].map(|()| playback.arena().snapshot());
    let (mut totals, ticks) = ([Duration::ZERO; 3], replay.ticks().clamp(1, 600));
    for _ in 0..ticks {
        let start = Instant::now();
        playback.step()?;
        let stepped = Instant::now();
        playback.arena().save(&mut snapshot);
        let saved = Instant::now();
        // The same copy that a restore makes, which the playback must not undergo.
        copy.clone_from(&snapshot);
        let spans = [stepped - start, saved - stepped, saved.elapsed()];
        totals.iter_mut().zip(spans).for_each(|(total, span)| *total += span);
    }
    Ok(totals.map(|total| total / ticks))
}
