//! What a tick reads and gives, besides the state.

use super::game::{Event, ForeignGame, GameType};
use crate::{
    boundary::{FpStatus, Handle, In, Out, Result, Size, guard},
    state::Loan,
};
use core::ffi::c_void;
use fp_rollback::{SeatStatus, Tick};
use std::sync::Arc;

/// The inputs of one tick, and the way out for its events. Nothing here tells a prediction from the
/// real thing, so a game cannot come to depend on that.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct FpTick {
    id: u64,
}

handle!(FpTick, TickObject, "tick");

pub(super) struct TickObject {
    tick: Loan<Tick<'static, ForeignGame>>,
    game: Arc<GameType>,
}

enumeration! {
    /// Whether anybody sits in a seat. All peers see it change on the same tick.
    enum FpSeatStatus {
        /// A player is connected.
        Playing = 0,
        /// Nobody has taken the seat yet. Its input is all zeros.
        Vacant = 1,
        /// Its player left or timed out, and may come back. Its input is all zeros.
        Disconnected = 2,
    }
}

mirror!(FpSeatStatus, SeatStatus: Playing, Vacant, Disconnected);

enumeration! {
    /// Who gave a seat's command on a tick.
    enum FpCommandSource {
        /// There is none.
        None = 0,
        /// The seat's player.
        Player = 1,
        /// The authority, which no player can forge.
        Authority = 2,
    }
}

impl FpTick {
    pub(super) fn lend<R>(
        tick: &mut Tick<'_, ForeignGame>,
        game: &Arc<GameType>,
        callback: impl FnOnce(Self) -> R,
    ) -> R {
        // SAFETY: only the lifetime changes. The tick is reached only through the loan, which ends
        // here, and nothing that borrows is taken out of it or put into it.
        let tick = unsafe { &mut *core::ptr::from_mut(tick).cast::<Tick<'static, ForeignGame>>() };
        Loan::scope(tick, |tick| TickObject { tick, game: game.clone() }, callback, |_| {})
    }

    fn read_seat(
        self,
        seat: u32,
        body: impl FnOnce(&Tick<'_, ForeignGame>, usize, &GameType) -> Result,
    ) -> FpStatus {
        guard(|| {
            self.read(|TickObject { tick, game }| {
                let (seat, players) = (seat as usize, tick.get().players());
                ensure!(seat < players, Invalid, "there are {players} seats, and none is {seat}");
                body(tick.get(), seat, game)
            })
        })
    }

    fn emit(
        self,
        event: In<c_void>,
        size: Size,
        emit: impl FnOnce(&mut Tick<'_, ForeignGame>, Event),
    ) -> FpStatus {
        guard(|| {
            self.write(|TickObject { tick, game }| {
                let declared = game.event_size;
                ensure!(
                    size == declared,
                    Invalid,
                    "an event takes {declared} bytes, and {size} were given"
                );
                let mut widened: Event = [0; _];
                widened[..size].copy_from_slice(event.bytes("event", size)?);
                emit(tick.get_mut(), widened);
                Ok(())
            })
        })
    }
}

/// How many ticks came before this one.
#[unsafe(no_mangle)]
extern "C" fn fp_tick_get_number(tick: FpTick, number: Out<u32>) -> FpStatus {
    guard(|| number.fill("number", || tick.read(|it| Ok(it.tick.get().number()))))
}

/// The number of seats.
#[unsafe(no_mangle)]
extern "C" fn fp_tick_get_players(tick: FpTick, players: Out<u32>) -> FpStatus {
    guard(|| players.fill("players", || tick.read(|it| Ok(it.tick.get().players() as u32))))
}

/// Whether a player is in a seat. If not, the game can play it with a bot.
#[unsafe(no_mangle)]
extern "C" fn fp_tick_get_seat_status(
    tick: FpTick,
    seat: u32,
    status: Out<FpSeatStatus>,
) -> FpStatus {
    tick.read_seat(seat, |tick, seat, _| status.fill("status", || Ok(tick.status(seat).into())))
}

/// Copies a seat's input out.
#[unsafe(no_mangle)]
extern "C" fn fp_tick_get_input(
    tick: FpTick,
    seat: u32,
    input: Out<c_void>,
    size: Size,
) -> FpStatus {
    tick.read_seat(seat, |tick, seat, game| {
        input.fill_bytes("input", size, &tick.input(seat)[..game.input.size()])
    })
}

/// Copies a seat's command out. If it has none on this tick, that is all zeros.
#[unsafe(no_mangle)]
extern "C" fn fp_tick_get_command(
    tick: FpTick,
    seat: u32,
    command: Out<c_void>,
    size: Size,
    source: Out<FpCommandSource>,
) -> FpStatus {
    tick.read_seat(seat, |tick, seat, game| {
        source.fill("source", || {
            let (source, given) = match (tick.command(seat), tick.authority_command(seat)) {
                (Some(given), _) => (FpCommandSource::Player, given),
                (_, Some(given)) => (FpCommandSource::Authority, given),
                _ => (FpCommandSource::None, [0; _]),
            };
            command.fill_bytes("command", size, &given[..game.command.size()]).map(|()| source)
        })
    })
}

/// Delivers an event as soon as it is predicted, and later confirms or cancels it. Events with the
/// same `id` a few ticks apart count as one that a rollback has moved, so build the id from who and
/// what.
#[unsafe(no_mangle)]
extern "C" fn fp_tick_emit_predicted(
    tick: FpTick,
    id: u64,
    event: In<c_void>,
    size: Size,
) -> FpStatus {
    tick.emit(event, size, |tick, event| tick.emit_predicted(id, event))
}

/// Delivers an event once this tick is certain.
#[unsafe(no_mangle)]
extern "C" fn fp_tick_emit_confirmed(tick: FpTick, event: In<c_void>, size: Size) -> FpStatus {
    tick.emit(event, size, |tick, event| tick.emit_confirmed(event))
}

/// Makes this tick the last. The match ends once it is certain.
#[unsafe(no_mangle)]
extern "C" fn fp_tick_finish(tick: FpTick, outcome: In<c_void>, size: Size) -> FpStatus {
    guard(|| {
        tick.write(|TickObject { tick, game }| {
            game.outcome.read(outcome, size).map(|outcome| tick.get_mut().finish(outcome))
        })
    })
}
