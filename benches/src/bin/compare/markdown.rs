//! A report as Markdown tables.

use crate::{
    Report,
    moving::{Race, Run},
    scenes::{Figures, Outcome},
    targets,
};
use anyhow::{Context, Result};
use benches::{clock::show, engines::Peer};

const BEGIN: &str = "<!-- Written by `compare --write`. -->\n";
const END: &str = "<!-- End of what `compare` writes. -->";
const LINKS: &str = "\
    ![The time of a tick, for each scene and engine](performance.svg)\n\n\
    The same figures are in [performance.json](performance.json), with times in seconds.\n";
const NOTHING: &str = "–";

/// The page with new tables between its markers.
pub(crate) fn splice(page: &str, tables: &str) -> Result<String> {
    let missing = |marker: &str| format!("docs/performance.md lacks the line {}", marker.trim());
    let (head, rest) = page.split_once(BEGIN).with_context(|| missing(BEGIN))?;
    let (_, tail) = rest.split_once(END).with_context(|| missing(END))?;
    Ok(format!("{head}{BEGIN}\n{LINKS}\n{tables}\n{END}{tail}"))
}

pub(crate) fn tables(report: &Report) -> String {
    let Report { cpu, simd, rounds, .. } = report;
    let time = |ours, theirs| format!("{} ({:.2}×)", show(theirs), ours / theirs);
    let size = |ours, theirs| format!("{theirs:.0} ({:.2}×)", ours / theirs);
    [
        format!(
            "Measured on {cpu} with `{simd}`. A settled scene's time is the best of {rounds} rounds. \
             A ratio is ours to theirs, so below 1× we win.\n"
        ),
        goals(report),
        in_motion(report, "In motion: the mean tick", |it| it.mean),
        in_motion(report, "In motion: the worst tick", |it| it.worst),
        rapier_simd8(report),
        in_motion_by_set(report),
        against_peers(report, "Settled: step", |it| Some(it.step), show, time),
        against_peers(report, "Settled: rollback tick", |it| it.rollback_tick, show, time),
        against_peers(
            report,
            "Settled: snapshot bytes a body",
            |it| it.bytes_per_body.map(|bytes| bytes as f64),
            |ours| format!("{ours:.0}"),
            size,
        ),
        instruction_sets(report),
        copies(report),
        growth(report),
        threads(report),
        likeness(report),
    ]
    .concat()
}

/// Nothing, if there are no rows.
fn table(title: &str, header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows: String = rows.map(|cells| format!("| {} |\n", cells.join(" | "))).collect();
    if rows.is_empty() {
        return rows;
    }
    format!("\n### {title}\n\n| {} |\n|{}\n{rows}", header.join(" | "), "---|".repeat(header.len()))
}

fn goals(report: &Report) -> String {
    let rows = targets::all(report).into_iter().map(|target| {
        let number = |value: f64| match target.is_ratio {
            true => format!("{value:.2}×"),
            false => format!("{value:.0}"),
        };
        let values = || target.cases.iter().map(|case| case.1);
        let range = values().reduce(f64::min).zip(values().reduce(f64::max));
        let misses: Vec<_> =
            target.misses().map(|(case, value)| format!("{case} ({})", number(*value))).collect();
        let verdict = match range {
            None => "not measured".into(),
            Some(_) if misses.is_empty() => "met".into(),
            Some(_) => format!("**missed** on {}", misses.join(", ")),
        };
        let range = range.map(|(low, high)| match [low, high].map(number) {
            [low, high] if low == high => low,
            [low, high] => format!("{low} to {high}"),
        });
        vec![target.measure.into(), number(target.limit), range.unwrap_or(NOTHING.into()), verdict]
    });
    table("Targets", &["Measure", "At most", "Measured", "Verdict"], rows)
}

const PEER_HEADER: [&str; 5] = ["Scene", "Bodies", "Ours", "Box2D or Box3D", "Rapier"];

/// A row under [`PEER_HEADER`].
fn peer_row(
    outcome: &Outcome,
    ours: String,
    cell: impl Fn(&Figures) -> Option<String>,
) -> Vec<String> {
    let boxed = if outcome.is_flat { Peer::Box2d } else { Peer::Box3d };
    let [boxed, rapier] =
        [boxed, Peer::Rapier].map(|it| outcome.peer(it).and_then(&cell).unwrap_or(NOTHING.into()));
    vec![outcome.scene.clone(), outcome.bodies.to_string(), ours, boxed, rapier]
}

fn against_peers(
    report: &Report,
    title: &str,
    value: fn(&Figures) -> Option<f64>,
    our_cell: fn(f64) -> String,
    their_cell: fn(f64, f64) -> String,
) -> String {
    let rows = report.scenes.iter().filter_map(|outcome| {
        let ours = value(outcome.our())?;
        Some(peer_row(outcome, our_cell(ours), |it| Some(their_cell(ours, value(it)?))))
    });
    table(title, &PEER_HEADER, rows)
}

fn in_motion(report: &Report, title: &str, time: fn(&Run) -> f64) -> String {
    let rows = report.moving.iter().map(|race| {
        let cell = |peer| match (race.peer(peer), race.ratio(peer, time)) {
            (None, _) => NOTHING.into(),
            (Some(run), Some(ratio)) => format!("{} ({ratio:.2}×)", show(time(run))),
            (Some(run), None) => format!(
                "{} (**differs**: {:.2} ± {:.2} m high, to our {:.2} ± {:.2})",
                show(time(run)),
                run.mean_height,
                run.spread,
                race.our().mean_height,
                race.our().spread
            ),
        };
        let ours = show(time(race.our()));
        vec![
            race.scene.clone(),
            race.bodies.to_string(),
            ours,
            cell(race.boxed()),
            cell(Peer::Rapier),
        ]
    });
    table(title, &PEER_HEADER, rows)
}

fn rapier_simd8(report: &Report) -> String {
    let row = |it: &Race| Some(vec![it.scene.clone(), format!("{:.2}×", it.to_rapier_simd8?)]);
    let rows = report.moving.iter().filter_map(row);
    table("In motion: the mean tick, to Rapier's with `simd8`", &["Scene", "Ours to theirs"], rows)
}

fn in_motion_by_set(report: &Report) -> String {
    let sets = report.moving.iter().take(1).flat_map(|it| &it.ours).map(|it| it.0);
    let header: Vec<_> =
        ["Scene"].into_iter().chain(sets).chain(["wasm, simd128", "Bytes a body"]).collect();
    let rows = report.moving.iter().map(|race @ Race { scene, ours, wasm, .. }| {
        let times = ours.iter().map(|it| Some(it.1.mean)).chain([*wasm]).map(|it| it.map(show));
        let cells = times.chain([race.our().bytes_per_body.map(|it| it.to_string())]);
        [scene.clone()].into_iter().chain(cells.map(|it| it.unwrap_or(NOTHING.into()))).collect()
    });
    table("In motion: our mean tick by instruction set, and our state", &header, rows)
}

fn instruction_sets(report: &Report) -> String {
    let sets = report.scenes.iter().take(1).flat_map(|it| &it.ours).map(|it| it.0);
    let header: Vec<_> = ["Scene"].into_iter().chain(sets).chain(["wasm, simd128"]).collect();
    let rows = report.scenes.iter().map(|outcome| {
        let native =
            outcome.ours.iter().map(|(_, it)| it.rollback_tick.map(|tick| [it.step, tick]));
        let cells = native.chain([outcome.wasm]).map(|times| match times {
            Some(times) => times.map(show).join(" / "),
            None => NOTHING.into(),
        });
        [outcome.scene.clone()].into_iter().chain(cells).collect()
    });
    table("Settled: our step / rollback tick, by instruction set", &header, rows)
}

fn copies(report: &Report) -> String {
    let cell = |[ours, bare]: [f64; 2]| format!("{} ({:.2}×)", show(ours), ours / bare);
    let rows = (report.copies.iter())
        .map(|it| vec![it.scene.clone(), it.bytes.to_string(), cell(it.save), cell(it.restore)]);
    table("Save and restore, against `memcpy`", &["Scene", "Bytes", "Save", "Restore"], rows)
}

fn growth(report: &Report) -> String {
    let rows = report.growth.iter().map(|it| {
        let [instructions, bytes] = it.ratios();
        vec![
            it.change.clone(),
            format!("{} ({instructions:.2}×)", it.after.instructions),
            format!("{} ({bytes:.2}×)", it.after.bytes),
        ]
    });
    table("Growth", &["Change", "Instructions after", "Bytes after"], rows)
}

fn threads(report: &Report) -> String {
    let rows = report.threads.iter().map(|it| {
        let [one, two] = it.step;
        vec![it.scene.into(), show(one), format!("{} ({:.2}×)", show(two), two / one)]
    });
    table("Step by threads, with equal hashes", &["Scene", "One", "Two"], rows)
}

fn likeness(report: &Report) -> String {
    let cell = |it: &Figures| format!("{}, {:.2} m", it.constraints, it.mean_height);
    let rows = report.scenes.iter().map(|outcome| {
        let ours = outcome.our();
        peer_row(outcome, cell(ours), |theirs| {
            let is_near =
                |a: f64, b: f64, share: f64| (a - b).abs() <= share * a.abs().max(b.abs());
            let is_alike = is_near(ours.mean_height, theirs.mean_height, 0.1)
                && is_near(ours.constraints as f64, theirs.constraints as f64, 0.25);
            Some(cell(theirs) + if is_alike { "" } else { " (**differs**)" })
        })
    });
    table("Settled: contacts and joints, and the mean height of the bodies", &PEER_HEADER, rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splicing_replaces_only_what_is_between_the_markers() {
        let page = format!("head\n{BEGIN}old\n{END}\ntail\n");
        assert_eq!(
            splice(&page, "new\n").unwrap(),
            format!("head\n{BEGIN}\n{LINKS}\nnew\n\n{END}\ntail\n")
        );
        assert!(splice(&page.replace(END, ""), "new").is_err());
    }
}
