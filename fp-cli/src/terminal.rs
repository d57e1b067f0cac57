//! The screen and the keyboard. It draws on standard error, which leaves standard output to results.

use crate::Frontend;
use crossterm::{
    cursor::{Hide, MoveTo, Show},
    event::{self, KeyCode, KeyEvent, KeyModifiers},
    execute, queue,
    style::Print,
    terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen},
};
use fp_rollback::{Event, Game, Session};
use std::{
    io::{self, Write},
    ops::ControlFlow,
    time::Duration,
};

/// The most characters that wait for a tick.
const MAX_TYPED: usize = 64;

/// Tells a player why the match stands still.
pub(crate) const RECONNECTING: &str = "the server is silent: reconnecting";

/// The keyboard at one tick, for [`Playable::with_terminal`](crate::Playable::with_terminal).
///
/// Most terminals do not report that a key was let go. So the arrows or WASD set a direction, which
/// holds until the next, or until X.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Keys {
    /// -1 for left, 1 for right, or 0.
    pub x: i8,
    /// -1 for down, 1 for up, or 0.
    pub y: i8,
    /// The other characters that were typed since the last tick, in lower case.
    pub typed: String,
}

impl Keys {
    /// Breaks if the player leaves.
    fn press(&mut self, key: KeyEvent) -> ControlFlow<()> {
        let letter = key.code.as_char().map(|letter| letter.to_ascii_lowercase());
        match (key.code, letter) {
            (KeyCode::Esc, _) | (_, Some('q')) => return ControlFlow::Break(()),
            (_, Some('c')) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return ControlFlow::Break(());
            }
            (KeyCode::Up, _) | (_, Some('w')) => (self.x, self.y) = (0, 1),
            (KeyCode::Down, _) | (_, Some('s')) => (self.x, self.y) = (0, -1),
            (KeyCode::Left, _) | (_, Some('a')) => (self.x, self.y) = (-1, 0),
            (KeyCode::Right, _) | (_, Some('d')) => (self.x, self.y) = (1, 0),
            (_, Some('x')) => (self.x, self.y) = (0, 0),
            (_, Some(letter)) if self.typed.len() < MAX_TYPED => self.typed.push(letter),
            _ => {}
        }
        ControlFlow::Continue(())
    }
}

/// Gives the lines of a frame, for a screen of so many columns and rows.
pub(crate) type Picture<G> = fn(&Session<G>, usize, usize) -> Vec<String>;

/// Takes the terminal over until it is dropped.
pub(crate) struct Terminal<G: Game> {
    controls: fn(&Keys) -> G::Input,
    picture: Picture<G>,
    keys: Keys,
    shown: Vec<String>,
    is_reconnecting: bool,
}

impl<G: Game> Terminal<G> {
    pub(crate) fn open(controls: fn(&Keys) -> G::Input, picture: Picture<G>) -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let terminal = Self {
            controls,
            picture,
            keys: Keys::default(),
            shown: Vec::new(),
            is_reconnecting: false,
        };
        execute!(io::stderr(), EnterAlternateScreen, Hide)?;
        Ok(terminal)
    }

    /// Takes in the keys that were pressed, and breaks if the player leaves.
    fn read_keys(&mut self) -> io::Result<ControlFlow<()>> {
        while event::poll(Duration::ZERO)? {
            let event = event::read()?;
            if event.is_resize() {
                self.shown.clear();
            }
            if event.as_key_press_event().is_some_and(|key| self.keys.press(key).is_break()) {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Draws the lines that have changed.
    fn draw(&mut self, session: &Session<G>) -> io::Result<()> {
        let (columns, rows) = terminal::size()?;
        // Writing the last column would wrap.
        let (columns, rows) = (usize::from(columns).saturating_sub(1), rows.into());
        let mut lines = (self.picture)(session, columns, rows);
        if self.is_reconnecting {
            lines.splice(..lines.len().min(1), [RECONNECTING.into()]);
        }
        let lines = fit(&lines, columns, rows);
        let mut frame = Vec::new();
        if self.shown.len() != lines.len() {
            self.shown.clear();
            queue!(frame, Clear(ClearType::All))?;
        }
        for (row, line) in (0..).zip(&lines) {
            if self.shown.get(usize::from(row)) != Some(line) {
                queue!(frame, MoveTo(0, row), Print(line), Clear(ClearType::UntilNewLine))?;
            }
        }
        self.shown = lines;
        io::stderr().write_all(&frame)
    }
}

/// Cuts lines to a screen. Control characters go too, as a line may hold what a peer typed.
fn fit(lines: &[String], columns: usize, rows: usize) -> Vec<String> {
    let fit = |line: &String| line.chars().filter(|it| !it.is_control()).take(columns).collect();
    lines.iter().take(rows).map(fit).collect()
}

impl<G: Game> Frontend<G> for Terminal<G> {
    fn input(&mut self) -> G::Input {
        let input = (self.controls)(&self.keys);
        self.keys.typed.clear();
        input
    }

    fn frame(&mut self, session: &mut Session<G>) -> anyhow::Result<ControlFlow<()>> {
        self.draw(session)?;
        Ok(self.read_keys()?)
    }

    fn event(&mut self, event: &Event<G::Event, G::Outcome>) {
        match event {
            Event::Reconnecting => self.is_reconnecting = true,
            Event::Started => self.is_reconnecting = false,
            _ => {}
        }
    }
}

impl<G: Game> Drop for Terminal<G> {
    fn drop(&mut self) {
        let _ = execute!(io::stderr(), Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_direction_holds_and_other_characters_are_collected() {
        let mut keys = Keys::default();
        for code in [KeyCode::Up, KeyCode::Char('A'), KeyCode::Char('C'), KeyCode::Char(' ')] {
            assert!(keys.press(code.into()).is_continue());
        }
        assert_eq!(keys, Keys { x: -1, y: 0, typed: "c ".into() });
        assert!(keys.press(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)).is_break());
    }

    #[test]
    fn a_picture_cannot_leave_the_screen_or_steer_the_terminal() {
        let lines = ["\x1b[2Jname".into(), "long line".into(), "too low".into()];
        assert_eq!(fit(&lines, 4, 2), ["[2Jn", "long"]);
    }
}
