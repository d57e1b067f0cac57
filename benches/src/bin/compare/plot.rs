//! A report as bars: two times of each scene, scaled to its slowest engine.

use crate::{Report, moving::Run, scenes::Figures};
use benches::{clock::show, engines::Peer};

const WIDTH: usize = 880;
/// The left edges of the panels, and the length of the longest bar, in pixels.
const PANELS: [usize; 2] = [180, 530];
const LONGEST: f64 = 220.0;
const BAR_PITCH: usize = 15;

pub(crate) fn svg(report: &Report) -> String {
    let mut body =
        text(10, 22, "", &format!("{}, {}. Shorter is faster.", report.cpu, report.simd));
    let mut top = 36;
    let moving = report.moving.iter().map(|race| {
        let times = |run: &Run| [Some(run.mean), Some(run.worst)];
        (&race.scene, bars(race.our(), &race.peers, times))
    });
    body += &section(&mut top, ["In motion: the mean tick", "The worst tick"], moving);
    let settled = report.scenes.iter().map(|outcome| {
        let times = |it: &Figures| [Some(it.step), it.rollback_tick];
        (&outcome.scene, bars(outcome.our(), &outcome.peers, times))
    });
    body += &section(&mut top, ["Settled: step", "Rollback tick"], settled);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{top}\" \
         viewBox=\"0 0 {WIDTH} {top}\" font-family=\"sans-serif\" font-size=\"12\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{body}</svg>\n"
    )
}

/// An engine's name and colour, and its time in each panel.
type Bar = (&'static str, &'static str, [Option<f64>; 2]);

fn bars<T>(ours: &T, peers: &[(Peer, T)], times: impl Fn(&T) -> [Option<f64>; 2]) -> Vec<Bar> {
    let peers = peers.iter().map(|(peer, it)| (peer.name(), colour(*peer), times(it)));
    [("ours", "#0072b2", times(ours))].into_iter().chain(peers).collect()
}

/// Draws the titles and a row for each scene from `top` down, and moves `top` past them.
fn section<'a>(
    top: &mut usize,
    titles: [&str; 2],
    scenes: impl Iterator<Item = (&'a String, Vec<Bar>)>,
) -> String {
    let mut drawn = String::new();
    for (x, title) in PANELS.into_iter().zip(titles) {
        drawn += &text(x, *top + 14, r#" font-weight="bold""#, title);
    }
    *top += 26;
    for (scene, bars) in scenes {
        drawn += &text(10, *top + 11, "", scene);
        drawn += &(panel(0, *top, &bars) + &panel(1, *top, &bars));
        *top += (bars.len() + 1) * BAR_PITCH;
    }
    drawn
}

fn panel(column: usize, top: usize, bars: &[Bar]) -> String {
    let left = PANELS[column];
    let slowest = bars.iter().filter_map(|bar| bar.2[column]).fold(0.0, f64::max);
    let drawn = bars.iter().enumerate().map(|(index, &(name, colour, times))| {
        let y = top + index * BAR_PITCH;
        let Some(time) = times[column] else {
            return text(left, y + 11, r##" fill="#666""##, &format!("{name} has no snapshots"));
        };
        let width = (LONGEST * time / slowest).round() as usize;
        format!(
            "<rect x=\"{left}\" y=\"{y}\" width=\"{width}\" height=\"13\" fill=\"{colour}\"/>\n"
        ) + &text(left + width + 5, y + 11, "", &format!("{name} {}", show(time)))
    });
    drawn.collect()
}

fn colour(peer: Peer) -> &'static str {
    match peer {
        Peer::Box2d | Peer::Box3d => "#e69f00",
        Peer::Rapier => "#999999",
    }
}

fn text(x: usize, y: usize, attributes: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text x=\"{x}\" y=\"{y}\"{attributes}>{words}</text>\n")
}
