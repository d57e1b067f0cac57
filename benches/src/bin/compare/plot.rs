//! A report as bars: a step and a rollback tick of each scene, scaled to its slowest engine.

use crate::{Report, scenes::Figures};
use benches::{clock::show, engines::Peer};

const WIDTH: usize = 860;
/// The left edges of the panels, and the length of the longest bar, in pixels.
const PANELS: [usize; 2] = [150, 510];
const LONGEST: f64 = 220.0;
const BAR_PITCH: usize = 15;

pub(crate) fn svg(report: &Report) -> String {
    let mut body =
        text(10, 22, "", &format!("{}, {}. Shorter is faster.", report.cpu, report.simd));
    for (x, title) in PANELS.into_iter().zip(["Step", "Rollback tick"]) {
        body += &text(x, 50, r#" font-weight="bold""#, title);
    }
    let mut top = 62;
    for outcome in &report.scenes {
        let peers = outcome.peers.iter().map(|(peer, it)| (peer.name(), colour(*peer), it));
        let bars: Vec<_> = [("ours", "#0072b2", outcome.our())].into_iter().chain(peers).collect();
        body += &text(10, top + 11, "", &outcome.scene);
        body += &panel(PANELS[0], top, &bars, |it| Some(it.step));
        body += &panel(PANELS[1], top, &bars, |it| it.rollback_tick);
        top += (bars.len() + 1) * BAR_PITCH;
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{top}\" \
         viewBox=\"0 0 {WIDTH} {top}\" font-family=\"sans-serif\" font-size=\"12\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{body}</svg>\n"
    )
}

/// `bars` has each engine's name, colour and figures.
fn panel(
    left: usize,
    top: usize,
    bars: &[(&str, &str, &Figures)],
    time: fn(&Figures) -> Option<f64>,
) -> String {
    let slowest = bars.iter().filter_map(|bar| time(bar.2)).fold(0.0, f64::max);
    let drawn = bars.iter().enumerate().map(|(index, &(name, colour, figures))| {
        let y = top + index * BAR_PITCH;
        let Some(time) = time(figures) else {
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
