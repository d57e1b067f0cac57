//! Whole matches with random settings and faults. `SEEDS=0..10000` chooses the seeds.

use crate::game::{TOPOLOGIES, Tally, link, ms, setup};
use core::ops::Range;
use fp_math::{Fp, Rng};
use fp_rollback::{
    CloseReason, Resimulate, Settings,
    testing::{Loss, Match, MatchReport, Mishap, Topology},
};

pub(crate) fn seeds(default: u64) -> Range<u64> {
    let Ok(text) = std::env::var("SEEDS") else { return 0..default };
    let range = text.split_once("..").and_then(|(a, b)| Some(a.parse().ok()?..b.parse().ok()?));
    range.expect("SEEDS is a range, such as 0..10000")
}

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    *rng.choose(items).unwrap()
}

fn random_mishap(rng: &mut Rng, topology: Topology) -> Mishap {
    let start = ms(rng.range(3000..7000));
    let span = start..start + ms(pick(rng, &[100, 900, 1900, 2100, 5000]));
    match rng.range(0..if topology == Topology::Mesh { 5 } else { 7 }) {
        0 => Mishap::Outage(span),
        1 => Mishap::Pause(span),
        2 => Mishap::FrameRate(pick(rng, &[10, 24, 144])),
        3 => Mishap::Leave(start),
        4 => Mishap::InputDelay(start, rng.range(0..=60)),
        5 => Mishap::JoinLate(start / 2),
        _ => Mishap::Restart(start),
    }
}

fn random_match(seed: u64) -> Match<Tally> {
    let rng = &mut Rng::new(seed);
    let (topology, players) = (pick(rng, &TOPOLOGIES), rng.range(2..=6_u32) as usize);
    let tick_rate = pick(rng, &[20, 60, 60, 128]);
    let mut setup = setup(players, 8 * tick_rate).with_seed(seed).with_tick_rate(tick_rate);
    setup.config.shots_to_win = pick(rng, &[0, 0, 12]);
    setup.config.ballast = pick(rng, &[0, 0, 0, 3000]);
    let settings = Settings::default()
        .with_resimulate(
            [Resimulate::Changed, Resimulate::All, Resimulate::Compare][seed as usize % 3],
        )
        .with_input_delay(rng.range(0..8))
        .with_max_prediction(pick(rng, &[0, 1, 8, 32, 120]))
        .with_packet_rate(pick(rng, &[20, 30, 60]))
        .with_redundancy(pick(rng, &[1, 3, 5, 16]))
        .with_wait_for_inputs(rng.chance(Fp::from_ratio(1, 5)))
        .with_reliable_transfers(rng.chance(Fp::from_ratio(1, 4)));
    let losses = [
        Loss::Random(0.0),
        Loss::Random(0.25),
        Loss::Periodic(4),
        Loss::Burst { chance: 0.01, length: 4 },
        Loss::GilbertElliott { to_bad: 0.03, to_good: 0.3, when_good: 0.01, when_bad: 0.6 },
    ];
    let link = link(pick(rng, &[0, 20, 120, 400]), pick(rng, &[0, 10, 60]), 0.0)
        .with_loss(pick(rng, &losses))
        .with_reordering(pick(rng, &[0.0, 0.1]))
        .with_duplication(pick(rng, &[0.0, 0.1]))
        .with_max_kbit_per_s(pick(rng, &[None, Some(200)]));
    let mut plan =
        Match::new(setup).with_topology(topology).with_settings(settings).with_link(link);
    plan.spectators = usize::from(topology != Topology::Mesh && rng.chance(Fp::HALF));
    // Machine 0 is spared. A mesh that loses half of its peers may split, so there most are.
    let unlucky = if topology == Topology::Mesh { (players - 1) / 2 } else { players - 1 };
    for machine in 1..=unlucky + plan.spectators {
        for _ in 0..rng.range(0..3) {
            plan.mishaps.push((machine, random_mishap(rng, topology)));
        }
    }
    plan
}

#[test]
fn random_matches_end_on_the_reference_hash() {
    let check = |seed| {
        let plan = random_match(seed);
        let story =
            format!("{:?} {:?} {:?} {:?}", plan.topology, plan.mishaps, plan.settings, plan.link);
        let leaves = |machine| {
            plan.mishaps.iter().any(|it| matches!(it, (m, Mishap::Leave(_)) if *m == machine))
        };
        let staying = (0..plan.setup.players + plan.spectators).filter(|&it| !leaves(it)).count();
        // Only a mesh cannot take a player back.
        let finishers = if plan.topology == Topology::Mesh { 1 } else { staying };
        let excuse_silence = |mut report: MatchReport| {
            let is_silence = |it: &_| matches!(it, CloseReason::TimedOut | CloseReason::Removed);
            let is_unlucky = |machine| plan.mishaps.iter().any(|it| it.0 == machine);
            report.thrown_out.retain(|it| {
                !(plan.topology == Topology::Mesh && is_unlucky(it.0) && is_silence(&it.1))
            });
            report
        };
        let played = std::panic::catch_unwind(|| random_match(seed).play());
        let failure = match played.map(|it| it.map(excuse_silence)) {
            Ok(Ok(report)) if !report.is_in_sync() => {
                format!("out of sync, or lost {:?}", report.thrown_out)
            }
            Ok(Ok(report)) if report.peer_hashes.len() < finishers => {
                "a machine gave up".to_owned()
            }
            Ok(Ok(_)) => return None,
            Ok(Err(error)) => error.to_string(),
            Err(_) => "a panic".to_owned(),
        };
        Some(format!("seed {seed}: {failure}: {story}"))
    };
    let failures: Vec<_> = seeds(300).filter_map(check).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
