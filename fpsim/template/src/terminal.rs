//! Playing in a terminal, with `join`.

use fp_cli::Keys;
use fp_math::{Fp, Vec2};
use fp_rollback::Session;
use game::{RING_RADIUS, Stick, Sumo};

pub fn controls(keys: &Keys) -> Stick {
    Stick { x: keys.x, y: keys.y }
}

pub fn picture(session: &Session<Sumo>, columns: usize, rows: usize) -> Vec<String> {
    // The ring's radius in rows. A character is about twice as high as it is wide.
    let radius = (rows.saturating_sub(2) / 2).min(columns.saturating_sub(1) / 4).max(1) as i32;
    let wrestlers = session.game().positions(session.predicted());
    let character = |column: i32, row: i32| {
        let point = Vec2::new(Fp::from(column) / 2, Fp::from(-row)) * RING_RADIUS / radius;
        match wrestlers.iter().position(|&it| (it - point).length() * radius < RING_RADIUS) {
            Some(seat) if session.local_seats().any(|own| own == seat) => '@',
            Some(_) => 'O',
            None if point.length() <= RING_RADIUS => '.',
            None => ' ',
        }
    };
    let line = |row| (-2 * radius..=2 * radius).map(|column| character(column, row)).collect();
    let help = "You are @. Arrows or WASD: push   X: stop   Q: leave".into();
    (-radius..=radius).map(line).chain([help]).collect()
}
