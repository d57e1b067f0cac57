//! What the page can ask for.

use crate::{
    Fallible,
    canvas::{Canvas, point},
    netplay::{self, Keys, Netplay},
    sandbox::{self, Overlays, Sandbox},
};
use fp_verify::{Report, Simd};
use serde::Deserialize;
use serde_json::{Value, json};
use std::time::Duration;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Catalogue,
    OpenScene { name: String },
    OpenFile,
    Step { ticks: u32, pointer: Option<[f64; 3]> },
    Seek { tick: u64 },
    Press { origin: [f64; 3], direction: [f64; 3] },
    Select { rays: [[[f64; 3]; 2]; 4] },
    Framing,
    DrawScene { overlays: Overlays },
    StartMatch { game: String, seed: u64 },
    SetLink { round_trip_ms: u64, loss: f64 },
    Play { micros: u64, keys: Option<Keys> },
    DrawPeer { peer: usize, smooth: bool },
    StartGolden,
    NextGolden,
}

#[derive(Default)]
pub(crate) struct Playground {
    sandbox: Option<Sandbox>,
    netplay: Option<Box<dyn Netplay>>,
    golden: Option<Box<dyn Iterator<Item = Report>>>,
    canvas: Canvas,
}

pub(crate) fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

impl Playground {
    pub(crate) fn floats(&self) -> &[f32] {
        self.canvas.floats()
    }

    /// After an error, the scene or the match that was open still is.
    pub(crate) fn answer(&mut self, bytes: &[u8]) -> Fallible<Value> {
        let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
        let request = serde_json::from_slice(parts.next().unwrap_or_default())?;
        let sandbox = self.sandbox.as_mut().ok_or("no scene is open");
        let netplay = self.netplay.as_mut().ok_or("no match is running");
        self.canvas.clear();
        Ok(match request {
            Request::Catalogue => {
                json!({ "scenes": sandbox::names(), "games": fp_samples::NAMES, "simd": Simd::best().name() })
            }
            Request::OpenScene { name } => self.sandbox.insert(Sandbox::named(&name)?).setting(),
            Request::OpenFile => {
                self.sandbox.insert(Sandbox::from_file(parts.next().unwrap_or_default())?).setting()
            }
            Request::Step { ticks, pointer } => json!(sandbox?.step(ticks, pointer.map(point))?),
            Request::Seek { tick } => json!(sandbox?.seek(tick)?),
            Request::Press { origin, direction } => {
                let held = sandbox?.press(point(origin), point(direction))?;
                json!(held.map(crate::canvas::floats))
            }
            Request::Select { rays } => {
                sandbox?.select(rays.map(|ray| ray.map(point)))?;
                Value::Null
            }
            Request::Framing => sandbox?.framing(),
            Request::DrawScene { overlays } => sandbox?.draw(&mut self.canvas, overlays),
            Request::StartMatch { game, seed } => {
                self.netplay.insert(netplay::start(&game, seed)?).setting()
            }
            Request::SetLink { round_trip_ms, loss } => {
                json!(netplay?.set_link(Duration::from_millis(round_trip_ms), loss)?)
            }
            Request::Play { micros, keys } => netplay?.play(Duration::from_micros(micros), keys),
            Request::DrawPeer { peer, smooth } => netplay?.draw(peer, smooth, &mut self.canvas)?,
            Request::StartGolden => {
                let reports = fp_verify::verify(Simd::best());
                let count = reports.len();
                self.golden = Some(Box::new(reports));
                json!(count)
            }
            Request::NextGolden => {
                json!(self.golden.as_mut().and_then(Iterator::next).map(|report| {
                    json!({
                        "scene": report.scene,
                        "checkpoint": report.checkpoint,
                        "hash": hex(report.hash),
                        "expected": hex(report.expected),
                        "error": report.error,
                        "passed": report.passed(),
                    })
                }))
            }
        })
    }
}
