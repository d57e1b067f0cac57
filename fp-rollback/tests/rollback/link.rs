//! The link simulator.

use crate::game::{link, ms};
use fp_rollback::testing::{LinkProfile, Loss, SimulatedLink};

/// Sends a 97-byte packet each millisecond, and gives the number and delay of each that arrives.
fn probe(profile: LinkProfile, count: u64) -> Vec<(u64, u64)> {
    let (mut link, mut arrivals) = (SimulatedLink::new(profile, 1).unwrap(), Vec::new());
    for now in 0..count + 1000 {
        if now < count {
            link.send([&now.to_le_bytes()[..], &[0; 89]].concat(), ms(now));
        }
        while let Some(bytes) = link.receive(ms(now)) {
            let number = u64::from_le_bytes(bytes[..8].try_into().unwrap());
            arrivals.push((number, now - number));
        }
    }
    arrivals
}

/// The share of packets lost, and the mean length of a run of them.
fn losses(loss: Loss) -> (f64, f64) {
    let arrivals = probe(LinkProfile::default().with_loss(loss), 100_000);
    let runs = arrivals.windows(2).filter(|pair| pair[1].0 > pair[0].0 + 1).count();
    let lost = (100_000 - arrivals.len()) as f64;
    (lost / 100_000.0, lost / runs as f64)
}

#[test]
fn each_loss_model_has_its_rate_and_its_runs() {
    let gilbert =
        Loss::GilbertElliott { to_bad: 0.05, to_good: 0.2, when_good: 0.0, when_bad: 1.0 };
    for (loss, rate, run) in [
        (Loss::Random(0.1), 0.1, 1.0 / 0.9),
        (Loss::Periodic(4), 0.25, 1.0),
        (Loss::Burst { chance: 0.02, length: 5 }, 0.1 / 1.08, 5.0 / 0.98),
        (gilbert, 0.2, 5.0),
    ] {
        let found = losses(loss);
        assert!((found.0 / rate - 1.0).abs() < 0.06, "{loss:?}: {found:?}");
        assert!((found.1 / run - 1.0).abs() < 0.06, "{loss:?}: {found:?}");
    }
}

#[test]
fn delay_jitter_reordering_and_duplication() {
    let delays: Vec<_> = probe(link(100, 20, 0.0), 5000).iter().map(|it| it.1).collect();
    assert!((30..=31).contains(delays.iter().min().unwrap()));
    assert_eq!(delays.iter().max(), Some(&70));
    assert!(probe(link(100, 0, 0.0), 500).into_iter().eq((0..500).map(|number| (number, 50))));
    assert!(!probe(link(100, 0, 0.0).with_reordering(0.1), 500).is_sorted());
    assert!(probe(link(0, 0, 0.0).with_duplication(0.2), 5000).len().abs_diff(6000) < 100);
}

#[test]
fn a_cap_and_an_outage() {
    // Each packet is 1 kbit with its headers, so 100 pass a second, and 25 more from the queue.
    assert_eq!(probe(link(0, 0, 0.0).with_max_kbit_per_s(Some(100)), 10_000).len(), 1025);
    let arrivals = probe(link(0, 0, 0.0).with_outage(ms(10)..ms(90)), 100);
    assert!(arrivals.iter().map(|it| it.0).eq((0..10).chain(90..100)));
    let error = SimulatedLink::new(link(0, 0, f64::NAN), 0).unwrap_err();
    assert_eq!(error.to_string(), "the loss is NaN, and must be from 0.0 to 1.0");
}

#[test]
fn a_new_profile_applies_to_later_packets_only() {
    let burst = link(100, 0, 0.0).with_loss(Loss::Burst { chance: 1.0, length: 50 });
    let mut live = SimulatedLink::new(link(100, 0, 0.0), 1).unwrap();
    live.send(vec![1], ms(0));
    live.set_profile(burst).unwrap();
    live.send(vec![2], ms(0));
    // The rest of the burst must not be taken for a bad spell.
    let calm = Loss::GilbertElliott { to_bad: 0.0, to_good: 0.0, when_good: 0.0, when_bad: 1.0 };
    live.set_profile(link(20, 0, 0.0).with_loss(calm)).unwrap();
    assert!(live.set_profile(link(0, 0, 2.0)).is_err());
    live.send(vec![3], ms(0));
    let arrivals = (0..200).filter_map(|now| Some((now, live.receive(ms(now))?[0])));
    assert_eq!(arrivals.collect::<Vec<_>>(), [(10, 3), (50, 1)]);
}
