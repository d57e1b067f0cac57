//! The demo game in a terminal: its keys, and its picture as lines of text.

use fp_cli::Keys;
use fp_rollback::{PeerId, Phase, Session};
use fp_samples::{
    Shove,
    shove::{Input, Look},
};

/// Above the pitch: the score and the statistics. Below it: the keys.
const TEXT_LINES: usize = 3;

const KEYS: &str = "arrows or WASD: run   X: stop   space: dash   Q: leave";

pub(crate) fn controls(keys: &Keys) -> Input {
    let mut input = Input::default();
    (input.x, input.y, input.dash) = (keys.x, keys.y, keys.typed.contains(' '));
    input
}

/// One frame for a screen of this size.
pub(crate) fn lines(session: &Session<Shove>, columns: usize, rows: usize) -> Vec<String> {
    let mut lines = vec![headline(session), statistics(session)];
    lines.extend(pitch(session, columns, rows.saturating_sub(TEXT_LINES)));
    lines.push(KEYS.into());
    lines
}

fn headline(session: &Session<Shove>) -> String {
    // A goal is shown only once it is certain.
    let [right, left] = session.game().score(session.confirmed());
    let role = match (session.phase(), session.local_seats().next()) {
        (Phase::Connecting, _) => "connecting",
        (_, None) => "watching",
        (_, Some(seat)) if seat % 2 == 0 => "you are @, and shove to the right",
        (_, Some(_)) => "you are @, and shove to the left",
    };
    let setup = session.setup();
    let seconds = setup.ticks.saturating_sub(session.predicted_tick()) / setup.tick_rate;
    format!("> {right} : {left} <   {}:{:02}   {role}", seconds / 60, seconds % 60)
}

fn statistics(session: &Session<Shove>) -> String {
    let (link, stats) =
        (session.link_stats(PeerId::AUTHORITY).unwrap_or_default(), session.stats());
    format!(
        "rtt {} ms  loss {:.0}%  {:.0}/{:.0} kbit/s up/down  rollback {} (max {})  stalls {}",
        link.round_trip.as_millis(),
        link.loss * 100.0,
        link.sent_kbit_per_s,
        link.received_kbit_per_s,
        stats.last_rollback,
        stats.deepest_rollback,
        stats.stalled_ticks
    )
}

fn pitch(session: &Session<Shove>, columns: usize, rows: usize) -> Vec<String> {
    let (game, half) = (session.game(), session.game().half_size());
    let (width, height) = (2.0 * half.x.to_f64(), 2.0 * half.y.to_f64());
    // A character is about twice as high as it is wide.
    let rows_per_metre = (columns as f64 / 2.0 / width).min(rows as f64 / height);
    let size = [2.0 * width, height].map(|metres| ((metres * rows_per_metre) as usize).max(3));
    let cell = |share: f64, cells: usize| (((share + 0.5) * cells as f64) as usize).min(cells - 1);

    let mut grid = vec![vec![' '; size[0]]; size[1]];
    for (y, row) in grid.iter_mut().enumerate() {
        if y == 0 || y == size[1] - 1 {
            row.fill('-');
        }
        (row[0], row[size[0] - 1]) = ('|', '|');
    }
    let mut sprites: Vec<_> = game.sprites(session.predicted()).collect();
    let is_own = |look| session.local_seats().any(|seat| look == Look::Player(seat));
    sprites.sort_by_key(|sprite| (is_own(sprite.look), sprite.look != Look::Crate));
    for sprite in sprites {
        let (x, y) = (sprite.position.x.to_f64() / width, -sprite.position.y.to_f64() / height);
        grid[cell(y, size[1])][cell(x, size[0])] = match sprite.look {
            look if is_own(look) => '@',
            Look::Player(seat) => ['>', '<'][seat % 2],
            Look::Ball => 'O',
            Look::Crate => '#',
        };
    }
    grid.into_iter().map(String::from_iter).collect()
}
