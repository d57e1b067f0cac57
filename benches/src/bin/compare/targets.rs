//! The project's goals, held against a report.

use crate::{Report, moving::Race, scenes::Outcome};
use benches::{engines::Peer, runner::DEPTH};

/// A bound, and what each case came to.
pub(crate) struct Target {
    pub measure: &'static str,
    pub limit: f64,
    /// Whether the limit and values are ratios; if not, they are bytes.
    pub is_ratio: bool,
    /// Empty if nothing was measured.
    pub cases: Vec<(String, f64)>,
}

impl Target {
    pub(crate) fn misses(&self) -> impl Iterator<Item = &(String, f64)> {
        self.cases.iter().filter(|(_, value)| *value > self.limit)
    }
}

pub(crate) fn all(report: &Report) -> Vec<Target> {
    let ratio = |measure, limit, cases| Target { measure, limit, is_ratio: true, cases };
    let bytes = |measure, limit, cases| Target { measure, limit, is_ratio: false, cases };
    let each = |is_flat: bool, value: &dyn Fn(&Outcome) -> Option<f64>| -> Vec<_> {
        let outcomes = report.scenes.iter().filter(|it| it.is_flat == is_flat);
        outcomes.filter_map(|it| Some((it.scene.clone(), value(it)?))).collect()
    };
    let step = |is_flat, peer| each(is_flat, &|it| Some(it.our().step / it.peer(peer)?.step));
    let rollback = |is_flat, peer| {
        each(is_flat, &|it| Some(it.our().rollback_tick? / it.peer(peer)?.rollback_tick?))
    };
    let eight_steps = each(false, &|it| {
        Some(it.our().rollback_tick? / (f64::from(DEPTH) * it.peer(Peer::Box3d)?.step))
    });
    let state = |is_flat| each(is_flat, &|it| Some(it.our().bytes_per_body? as f64));
    let copies = |times: fn(&crate::copies::Copies) -> [f64; 2]| {
        report.copies.iter().map(|it| (it.scene.clone(), times(it)[0] / times(it)[1])).collect()
    };
    let growth = |limits_bytes: bool| {
        let rows = report.growth.iter().filter(|it| it.limits_bytes == limits_bytes);
        let worst = |[instructions, bytes]: [f64; 2]| match limits_bytes {
            true => instructions.max(bytes),
            false => instructions,
        };
        rows.map(|it| (it.change.clone(), worst(it.ratios()))).collect()
    };
    let threads = report.threads.iter().map(|it| (it.scene.into(), it.step[1] / it.step[0]));

    let races = |value: &dyn Fn(&Race) -> Option<f64>| -> Vec<_> {
        report.moving.iter().filter_map(|it| Some((it.scene.clone(), value(it)?))).collect()
    };
    let means = races(&|it| it.ratio(it.boxed(), |run| run.mean));
    let logarithm = means.iter().map(|it| it.1.ln()).sum::<f64>() / means.len() as f64;
    let overall = means.first().map(|_| ("the whole".to_owned(), logarithm.exp()));
    let props = races(&|it| {
        it.our().bytes_per_body.filter(|_| it.scene.starts_with("props")).map(|it| it as f64)
    });

    vec![
        ratio("In motion: mean tick, to Box2D's or Box3D's", 0.8, means),
        ratio("The geometric mean of those", 0.6, overall.into_iter().collect()),
        ratio(
            "In motion: worst tick, to theirs",
            1.0,
            races(&|it| it.ratio(it.boxed(), |run| run.worst)),
        ),
        ratio(
            "In motion: mean tick, to Rapier's",
            1.0,
            races(&|it| it.ratio(Peer::Rapier, |run| run.mean)),
        ),
        ratio("The same, to Rapier's with `simd8`", 1.0, races(&|it| it.to_rapier_simd8)),
        ratio("In motion: wasm, to native", 2.5, races(&|it| Some(it.wasm? / it.our().mean))),
        bytes("Bytes a body, for props on the ground", 1200.0, props),
        ratio("Settled 2D step, to Box2D's", 0.8, step(true, Peer::Box2d)),
        ratio("Settled 2D step, to Rapier's", 1.0, step(true, Peer::Rapier)),
        ratio("Settled 3D step, to Box3D's", 0.8, step(false, Peer::Box3d)),
        ratio("Settled 3D step, to Rapier's", 1.0, step(false, Peer::Rapier)),
        ratio("2D rollback tick, to Box2D's", 1.0, rollback(true, Peer::Box2d)),
        ratio("2D rollback tick, to Rapier's", 0.5, rollback(true, Peer::Rapier)),
        ratio("3D rollback tick, to Rapier's", 0.75, rollback(false, Peer::Rapier)),
        ratio("3D rollback tick, to eight Box3D steps", 1.1, eight_steps),
        bytes("2D bytes a body", 500.0, state(true)),
        bytes("3D bytes a body", 1000.0, state(false)),
        ratio("Save, to `memcpy`", 1.1, copies(|it| it.save)),
        ratio("Restore, to `memcpy`", 1.1, copies(|it| it.restore)),
        ratio("Instructions and bytes, with ten times the bodies", 12.0, growth(true)),
        ratio("Instructions, with 10000 sleepers or a level", 1.1, growth(false)),
        ratio("Step of 5000 bodies on two threads, to one", 1.0 / 1.5, threads.collect()),
    ]
}
