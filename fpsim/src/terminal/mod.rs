//! The screen and the keyboard. It draws on standard error, which leaves standard output to results.

mod picture;

use crossterm::{
    cursor::{Hide, MoveTo, Show},
    event::{self, KeyCode, KeyModifiers},
    execute, queue,
    style::Print,
    terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen},
};
use fp_cli::Frontend;
use fp_rollback::Session;
use fp_samples::{Shove, shove::Input};
use std::{
    io::{self, Write},
    ops::ControlFlow,
    time::Duration,
};

/// Takes the terminal over until it is dropped.
pub(crate) struct Terminal {
    /// Most terminals do not report that a key was let go, so a direction holds until the next.
    input: Input,
    shown: Vec<String>,
}

impl Terminal {
    pub(crate) fn open() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let terminal = Self { input: Input::default(), shown: Vec::new() };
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
            let Some(key) = event.as_key_press_event() else { continue };
            let is_interrupt = key.modifiers.contains(KeyModifiers::CONTROL);
            let letter = key.code.as_char().map(|letter| letter.to_ascii_lowercase());
            let input = &mut self.input;
            match (key.code, letter.unwrap_or_default()) {
                (KeyCode::Esc, _) | (_, 'q') => return Ok(ControlFlow::Break(())),
                (_, 'c') if is_interrupt => return Ok(ControlFlow::Break(())),
                (KeyCode::Up, _) | (_, 'w') => (input.x, input.y) = (0, 1),
                (KeyCode::Down, _) | (_, 's') => (input.x, input.y) = (0, -1),
                (KeyCode::Left, _) | (_, 'a') => (input.x, input.y) = (-1, 0),
                (KeyCode::Right, _) | (_, 'd') => (input.x, input.y) = (1, 0),
                (_, 'x') => (input.x, input.y) = (0, 0),
                (_, ' ') => input.dash = true,
                _ => {}
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Draws the lines that have changed.
    fn draw(&mut self, session: &Session<Shove>) -> io::Result<()> {
        let (columns, rows) = terminal::size()?;
        // Writing the last column would wrap.
        let lines = picture::lines(session, usize::from(columns).saturating_sub(1), rows.into());
        let mut frame = Vec::new();
        if self.shown.is_empty() {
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

impl Frontend<Shove> for Terminal {
    fn input(&mut self) -> Input {
        let input = self.input;
        self.input.dash = false;
        input
    }

    fn frame(&mut self, session: &Session<Shove>) -> anyhow::Result<ControlFlow<()>> {
        self.draw(session)?;
        Ok(self.read_keys()?)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = execute!(io::stderr(), Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
