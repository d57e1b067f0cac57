//! One machine of a match: its session, and what it draws.

use super::games::{Keys, Shown};
use crate::{Fallible, canvas::Canvas, palette};
use fp_math::{Fp, Rng, Vec3, fp};
use fp_rollback::{Event, Game, PeerId, Session, Settings, Setup, view::Smoother};
use serde_json::{Value, json};
use std::{collections::BTreeMap, time::Duration};

const FADE: Duration = Duration::from_millis(150);
/// A longer jump, in metres, is shown at once.
const TELEPORT: Fp = fp!(4);
/// A correction longer than this, in metres, leaves a mark for `MARK_TIME`.
const MARKED_GAP: Fp = fp!(0.15);
const MARK_TIME: Duration = Duration::from_millis(400);

pub(super) struct Peer<G: Game> {
    pub(super) session: Session<G>,
    /// The answer to the last request for a hash, with its tick.
    pub(super) hashed: Option<(u32, u64)>,
    /// How the match ended, for the player to read.
    pub(super) result: Option<String>,
    rng: Rng,
    smoothers: BTreeMap<u32, Smoother<Vec3>>,
    /// When a rollback moved something, from where, and to where.
    marks: Vec<(Duration, [Vec3; 2])>,
    /// The ticks that the last update simulated again.
    rollback: u32,
    last_drawn: Duration,
}

impl<G: Shown> Peer<G> {
    pub(super) fn new(setup: Setup<G::Config>, index: u32) -> Fallible<Self> {
        let (local, remote): (Vec<_>, Vec<_>) =
            (0..setup.players).partition(|&seat| (seat == 0) == (index == 0));
        let remote: Vec<_> = remote.into_iter().map(|seat| (seat, PeerId(1 - index))).collect();
        Ok(Self {
            session: Session::mesh(setup, Settings::default(), &local, &remote)?,
            hashed: None,
            result: None,
            rng: Rng::new(setup.seed << 1 | u64::from(index)),
            smoothers: BTreeMap::new(),
            marks: Vec::new(),
            rollback: 0,
            last_drawn: Duration::ZERO,
        })
    }

    pub(super) fn update(&mut self, now: Duration, keys: Option<Keys>) {
        let rollbacks = self.session.stats().rollbacks;
        self.session.update(now, |prompt| keys.map_or_else(|| prompt.bot(&mut self.rng), G::input));
        let stats = self.session.stats();
        self.rollback = if stats.rollbacks > rollbacks { stats.last_rollback } else { 0 };
        while let Some(event) = self.session.poll_event() {
            match event {
                Event::Hashed { tick, hash } => self.hashed = Some((tick, hash)),
                Event::Finished(ending) => {
                    self.result = Some(match ending.outcome.and_then(G::winner) {
                        Some(seat) => format!(
                            "{} wins",
                            palette::SEAT_NAMES[seat % palette::SEAT_NAMES.len()]
                        ),
                        None => "A draw".into(),
                    })
                }
                Event::Closed(reason) => self.result = Some(format!("The match stopped: {reason}")),
                _ => {}
            }
        }

        self.marks.retain(|(time, _)| now < *time + MARK_TIME);
        let Some((before, after)) = self.session.correction() else { return };
        let [before, after] = [before, after].map(|view| self.session.game().positions(view));
        for (key, smoother) in &mut self.smoothers {
            let (Some(&before), Some(&after)) = (before.get(key), after.get(key)) else { continue };
            smoother.correct(before, after);
            if (MARKED_GAP..TELEPORT).contains(&before.distance(after)) {
                self.marks.push((now, [before, after]));
            }
        }
    }

    pub(super) fn draw(&mut self, now: Duration, smooth: bool, canvas: &mut Canvas) -> Value {
        let (session, elapsed) =
            (&self.session, now - std::mem::replace(&mut self.last_drawn, now));
        let game = session.game();
        let (previous, mut shifts) =
            (game.positions(session.previous()), game.positions(session.predicted()));
        self.smoothers.retain(|key, _| shifts.contains_key(key));
        for (key, shift) in &mut shifts {
            let (current, previous) = (*shift, *previous.get(key).unwrap_or(shift));
            let smoother =
                self.smoothers.entry(*key).or_insert_with(|| Smoother::new(FADE, TELEPORT));
            let drawn = smoother.sample(previous, current, session.alpha(), elapsed);
            *shift = if smooth { drawn - current } else { Vec3::ZERO };
        }
        let shift = |key| shifts.get(&key).copied().unwrap_or_default();
        let score = game.draw(session.predicted(), session.confirmed(), &shift, canvas);
        for &(_, [before, after]) in &self.marks {
            canvas.line(palette::GHOST, before, after);
            canvas
                .frame(palette::GHOST, [fp!(-0.08), fp!(0.08)].map(|it| before + Vec3::splat(it)));
        }
        json!({
            "score": score,
            "tick": session.predicted_tick(),
            "confirmedTick": session.confirmed_tick(),
            "rollback": self.rollback,
            "rollbacks": session.stats().rollbacks,
        })
    }
}
