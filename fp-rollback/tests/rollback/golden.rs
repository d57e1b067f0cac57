//! Pinned hashes for a user's game.

use crate::game::{Tally, plan, setup};
use fp_math::Rng;
use fp_rollback::testing::{Golden, Topology};

fn failures(golden: &Golden, pins: &str) -> Vec<(String, u32)> {
    let reports = golden.check(pins).unwrap().into_iter().filter(|it| !it.passed());
    reports.map(|it| (it.scene, it.tick)).collect()
}

#[test]
fn any_changed_missing_or_extra_pin_fails_at_its_tick() {
    let golden = Golden::new().bots::<Tally>("duel", setup(2, 130));
    let pins = golden.pins().unwrap();
    golden.assert(&pins.replace('\n', "\r\n"));
    let lines: Vec<_> = pins.lines().skip(2).collect();
    for (line, tick) in lines.iter().zip([0, 60, 120, 130]) {
        for edited in [String::new(), format!("duel {tick} 1")] {
            assert_eq!(failures(&golden, &pins.replace(line, &edited)), [("duel".into(), tick)]);
        }
    }
    assert_eq!(failures(&golden, &format!("{pins}gone 5 1")), [("gone".into(), 5)]);
    assert_eq!(failures(&golden, ""), [("duel".into(), 0)]);

    let mut rng = Rng::new(1);
    for _ in 0..100 {
        let (mut bytes, start) = (pins.clone().into_bytes(), pins.find("duel").unwrap() as u32);
        bytes[rng.range(start..pins.len() as u32) as usize] = b"xz-"[rng.range(0..3_u32) as usize];
        let reports = golden.check(str::from_utf8(&bytes).unwrap());
        assert!(!reports.is_ok_and(|reports| reports.iter().all(|it| it.passed())));
    }
}

#[test]
fn recorded_inputs_give_the_matchs_hash() {
    let report = plan(2, 100, Topology::Authority).play().unwrap();
    let pins = Golden::new().recorded::<Tally>("final", report.replay).pins().unwrap();
    assert!(pins.ends_with(&format!("100    {:016x}\n", report.reference_hash)), "{pins}");
}

#[test]
fn nothing_passes_for_lack_of_scenes_or_runs_for_ever() {
    let refusal = |golden: Golden| golden.check("").unwrap_err().to_string();
    assert_eq!(refusal(Golden::new()), "there is no golden scene");
    assert!(refusal(Golden::new().bots::<Tally>("a", setup(2, 1 << 30))).contains("216000"));
    assert!(refusal(Golden::new().bots::<Tally>("a b", setup(2, 1))).contains("one word"));
}
