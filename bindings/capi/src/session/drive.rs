//! Moving a session on: time, inputs, commands and packets.

use super::{
    FpSession, SessionObject,
    driver::{Driver, seats_in},
    event::Notice,
    game::{Aligned, ForeignGame, Input},
};
use crate::{
    boundary::{
        Capacity, Context, Count, Error, FpStatus, Growable, Handle, In, Out, Result, Size,
        call_back, guard,
    },
    state::FpArena,
};
use core::{ffi::c_void, time::Duration};
use fp_rollback::{PeerId, Prompt};

/// The most bytes in a packet.
const FP_MAX_PACKET_SIZE: usize = 1200;

const _: () = assert!(FP_MAX_PACKET_SIZE == fp_rollback::MAX_PACKET_BYTES);

/// A request for a local player's next input. Each answer is used for exactly one tick.
#[repr(C)]
struct FpPrompt {
    /// The latest predicted state, for reading. It lasts until the callback returns.
    arena: FpArena,
    /// What the game's start gave.
    instance: Context,
    /// Whose input is wanted.
    seat: u32,
    /// The tick that it is for.
    tick: u32,
}

/// Writes a seat's next input over its last one. If it fails, the last one is repeated, and the
/// call that asked fails once it has done its work.
type FpControlsCallback =
    Option<extern "C" fn(context: Context, prompt: In<FpPrompt>, input: Out<c_void>) -> FpStatus>;

/// Answers prompts with the caller's callback, and keeps its first error.
struct Controls {
    callback: FpControlsCallback,
    context: Context,
    result: Result,
}

impl Controls {
    fn new(
        session: &SessionObject,
        callback: FpControlsCallback,
        context: Context,
    ) -> Result<Self> {
        let is_needed = session.has_players && session.game.input.size() > 0;
        ensure!(callback.is_some() || !is_needed, Null, "`controls` is null");
        Ok(Self { callback, context, result: Ok(()) })
    }

    fn answer(&mut self, prompt: &Prompt<'_, ForeignGame>) -> Input {
        let Some(callback) = self.callback.filter(|_| self.result.is_ok()) else {
            return prompt.previous;
        };
        let (ForeignGame { game, instance, parts }, mut input) =
            (prompt.game, Aligned(prompt.previous));
        let asked = FpArena::lend_view(prompt.view, parts, |arena| {
            let prompt = FpPrompt {
                arena,
                instance: *instance,
                seat: prompt.seat as u32,
                tick: prompt.tick,
            };
            let input = Out::lend((&raw mut input).cast());
            call_back("controls", || callback(self.context, In::lend(&prompt), input))
        });
        asked.and_then(|()| game.input.widen(&input.0[..game.input.size()])).unwrap_or_else(
            |error| {
                self.result = Err(error);
                prompt.previous
            },
        )
    }
}

/// Bytes for your transport to send. It may lose, repeat and reorder them.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpPacket {
    /// They last until the next poll for a packet.
    bytes: In<u8>,
    /// How many there are: at most 1,200, and 0 if no packet waits.
    count: usize,
    /// Who they are for.
    peer: u32,
}

impl Growable for FpPacket {}

/// Brings a match up to `now_us`, in microseconds from any one moment. Call it once a frame.
/// `controls` is asked for each local seat's input, once for each tick that falls due: in a frame,
/// that may be never or several times. It may be null if no seat here has inputs. The client of a
/// server has a clock of its own, and ignores `now_us`.
#[unsafe(no_mangle)]
extern "C" fn fp_session_update(
    session: FpSession,
    now_us: u64,
    controls: FpControlsCallback,
    context: Context,
) -> FpStatus {
    guard(|| {
        session.write(|object| {
            let (mut controls, now) =
                (Controls::new(object, controls, context)?, Duration::from_micros(now_us));
            match &mut object.driver {
                Driver::Peer(session) => session.update(now, |prompt| controls.answer(prompt)),
                Driver::Connected(client) => {
                    let updated = client.update(|prompt| controls.answer(prompt));
                    object.failure = updated.err().map(Error::from);
                }
                Driver::Authority(authority) => authority.update(now),
                other => return Err(other.cannot("update: step it")),
            }
            object.failure.clone().map_or(controls.result, Err)
        })
    })
}

/// Plays one tick of a sync test or a replay, and drops the events of the step before. Past the end
/// it does nothing, and a sync test that has failed gives its error again. A replay needs no
/// `controls`.
#[unsafe(no_mangle)]
extern "C" fn fp_session_step(
    session: FpSession,
    controls: FpControlsCallback,
    context: Context,
) -> FpStatus {
    guard(|| {
        session.write(|object| {
            let mut controls = Controls::new(object, controls, context)?;
            let SessionObject { driver, failure, events, game, .. } = object;
            events.stepped.clear();
            match driver {
                Driver::SyncTest { test, .. } if test.ending().is_some() => {}
                Driver::SyncTest { test, tick, .. } => {
                    *tick += 1;
                    *failure = test.step(|prompt| controls.answer(prompt)).err().map(Error::from);
                    let ending = test.ending().filter(|_| failure.is_none());
                    events.stepped.extend(ending.map(|it| Notice::finished(it, game)));
                }
                Driver::Replay(playing) => playing.with_dependent_mut(|replay, playback| {
                    let tick = playback.tick();
                    if playback.step()? {
                        events
                            .stepped
                            .extend(playback.events().map(|it| Notice::replayed(tick, it, game)));
                        let is_over = replay.is_complete() && playback.tick() == replay.ticks();
                        events
                            .stepped
                            .extend(is_over.then(|| Notice::replay_finished(playback, game)));
                    }
                    Result::<()>::Ok(())
                })?,
                other => return Err(other.cannot("step: update it")),
            }
            failure.clone().map_or(controls.result, Err)
        })
    })
}

/// Takes a replay forward or back to a tick, from the nearest keyframe.
#[unsafe(no_mangle)]
extern "C" fn fp_session_seek(session: FpSession, tick: u32) -> FpStatus {
    guard(|| {
        session.write(|object| match &mut object.driver {
            Driver::Replay(playing) => Ok(playing.with_dependent_mut(|_, it| it.seek(tick))?),
            other => Err(other.cannot("seek")),
        })
    })
}

/// Queues the command of a local seat, or an authority's for any seat. It takes effect exactly
/// once. Each tick carries one, and at most 64 wait; in a sync test, only the last.
#[unsafe(no_mangle)]
extern "C" fn fp_session_command(
    session: FpSession,
    seat: u32,
    command: In<c_void>,
    size: Size,
) -> FpStatus {
    guard(|| {
        session.write(|object| {
            let (seat, command) = (seat as usize, object.game.command.read(command, size)?);
            Ok(match &mut object.driver {
                Driver::Authority(authority) => authority.command(seat, command),
                Driver::SyncTest { test, .. } => test.command(seat, command),
                other => other.session_for("give a command")?.command(seat, command),
            }?)
        })
    })
}

/// Changes the input delay. No input is lost or doubled.
#[unsafe(no_mangle)]
extern "C" fn fp_session_set_input_delay(session: FpSession, ticks: u32) -> FpStatus {
    guard(|| {
        session.write(|it| Ok(it.driver.session_for("delay its input")?.set_input_delay(ticks)?))
    })
}

/// Leaves the match, so that the others need not wait for a time-out. Send the last packets. The
/// replay gets its last ticks, which is all that this does in an authority.
#[unsafe(no_mangle)]
extern "C" fn fp_session_leave(session: FpSession) -> FpStatus {
    guard(|| {
        session.write(|object| {
            match &mut object.driver {
                Driver::Authority(authority) => authority.flush_replay(),
                other => other.session_for("leave")?.leave(),
            }
            Ok(())
        })
    })
}

/// Takes in a packet from your transport. One that is damaged or unwanted is counted and dropped.
#[unsafe(no_mangle)]
extern "C" fn fp_session_receive(
    session: FpSession,
    peer: u32,
    bytes: In<u8>,
    count: Count,
    now_us: u64,
) -> FpStatus {
    guard(|| {
        session.write(|object| {
            let (bytes, now) = (bytes.slice("bytes", count)?, Duration::from_micros(now_us));
            match &mut object.driver {
                Driver::Peer(session) => session.receive(PeerId(peer), bytes, now),
                Driver::Authority(authority) => authority.receive(PeerId(peer), bytes, now),
                other => return Err(other.cannot("receive packets")),
            }
            Ok(())
        })
    })
}

/// Takes the next packet to send. Poll them all after each update.
#[unsafe(no_mangle)]
extern "C" fn fp_session_poll_packet(
    session: FpSession,
    packet: Out<FpPacket>,
    size: Size,
) -> FpStatus {
    guard(|| {
        packet.fill_sized("packet", size, || {
            session.write(|object| {
                let next = match &mut object.driver {
                    Driver::Peer(session) => session.poll_packet(),
                    Driver::Authority(authority) => authority.poll_packet(),
                    _ => None,
                };
                let Some(next) = next else { return Ok(FpPacket::default()) };
                object.packet = next.bytes;
                Ok(FpPacket {
                    bytes: In::lend(object.packet.as_ptr()),
                    count: object.packet.len(),
                    peer: next.to.0,
                })
            })
        })
    })
}

/// Lets a peer connect to an authority and play `seats`, which has a bit for each; with none it
/// watches. Whoever held one of them is removed.
#[unsafe(no_mangle)]
extern "C" fn fp_session_admit_peer(session: FpSession, peer: u32, seats: u64) -> FpStatus {
    guard(|| {
        session.write(|object| match &mut object.driver {
            Driver::Authority(authority) => Ok(authority.admit(PeerId(peer), &seats_in(seats))?),
            other => Err(other.cannot("admit a peer")),
        })
    })
}

/// Ends a peer's admission to an authority, and frees its seats.
#[unsafe(no_mangle)]
extern "C" fn fp_session_remove_peer(session: FpSession, peer: u32) -> FpStatus {
    guard(|| {
        session.write(|object| {
            let Driver::Authority(authority) = &mut object.driver else {
                return Err(object.driver.cannot("remove a peer"));
            };
            authority.remove(PeerId(peer));
            Ok(())
        })
    })
}

/// Takes what has been recorded since the last call. Append it to a file, which can be played at
/// any length. If it does not fit, it stays.
#[unsafe(no_mangle)]
extern "C" fn fp_session_take_replay(
    session: FpSession,
    bytes: Out<u8>,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        session.write(|object| {
            let bytes = bytes.list("bytes", capacity, count)?;
            object.replay.extend(match &mut object.driver {
                Driver::Authority(authority) => authority.take_replay_bytes(),
                other => other.session_mut().map(|it| it.take_replay_bytes()).unwrap_or_default(),
            });
            bytes.reserve(object.replay.len())?;
            bytes.fill(object.replay.drain(..))
        })
    })
}
