//! Writes a replay as the match goes.

use super::record::{
    self, END, FORMAT_VERSION, HASH, HEADER, JUMP, KEYFRAME, MAX_ROWS, ROWS, TYPES,
};
use crate::{
    Ending, Game, Settings,
    identity::Identity,
    seat_input::SeatInput,
    wire::{MAX_TRANSFER_BYTES, MessageBuffer, Put, RowWriter, compress},
    world::World,
};
use fp_arena::{View, migration::KeyframeWriter};

pub(crate) struct Recorder<G: Game> {
    /// Whole records that the caller has not taken.
    out: Vec<u8>,
    writer: RowWriter<G>,
    /// The rows from `first` to `tick`, which are in no record yet.
    rows: MessageBuffer,
    first: u32,
    tick: u32,

    keyframe_interval: u32,
    keyframes: KeyframeWriter,
}

impl<G: Game> Recorder<G> {
    /// A recorder for a world at tick 0, if the settings ask for one.
    pub(crate) fn if_wanted(world: &World<G>, settings: &Settings) -> Option<Self> {
        settings.record.then(|| {
            let (players, declaration) = (world.setup.players, &world.format.declaration);
            let mut out = record::SIGNATURE.to_vec();
            out.put_u32(FORMAT_VERSION);
            record::write(&mut out, HEADER, |body| {
                body.put_blob(declaration.name.as_bytes());
                Identity::of(world).write(body);
                body.put_varint(world.setup.tick_rate.into());
                body.put_varint(players as u64);
                body.put(&declaration.setup_to_bytes(&world.setup));
            });
            record::write(&mut out, TYPES, |body| declaration.types.write(body));
            let (writer, rows) = (RowWriter::new(&world.format), MessageBuffer::default());
            let keyframe_interval = settings.keyframe_interval;
            let keyframes = KeyframeWriter::new(world.arena.view());
            let mut recorder =
                Self { out, writer, rows, first: 0, tick: 0, keyframe_interval, keyframes };
            // A later build may make another starting state.
            recorder.keyframe(KEYFRAME, world.arena.view());
            recorder
        })
    }

    pub(crate) fn take(&mut self) -> Vec<u8> {
        core::mem::take(&mut self.out)
    }

    pub(crate) fn row(&mut self, row: &[SeatInput<G>]) {
        self.writer.changes(row, &mut self.rows);
        self.rows.tick();
        self.tick += 1;
        if self.tick - self.first == MAX_ROWS {
            self.flush();
        }
    }

    pub(crate) fn flush(&mut self) {
        if self.tick > self.first {
            record::write(&mut self.out, ROWS, |body| {
                body.put_varint(self.first.into());
                body.put_varint((self.tick - self.first).into());
                body.put(self.rows.bytes());
            });
        }
        self.rows.clear();
        (self.writer, self.first) = (RowWriter::new(&self.writer.format), self.tick);
    }

    fn write_at_tick(&mut self, kind: u8, tick: u32, bytes: &[u8]) {
        record::write(&mut self.out, kind, |body| {
            body.put_varint(tick.into());
            body.put(bytes);
        });
    }

    pub(crate) fn hash(&mut self, tick: u32, hash: u64) {
        self.write_at_tick(HASH, tick, &hash.to_le_bytes());
    }

    /// Offers the state that the last row led to, with its hash if that is known.
    pub(crate) fn state(&mut self, hash: Option<u64>, state: View<'_>, is_last: bool) {
        if let Some(hash) = hash {
            self.hash(self.tick, hash);
        }
        if is_last || self.tick.is_multiple_of(self.keyframe_interval) {
            self.keyframe(KEYFRAME, state);
        }
    }

    /// The match goes on from a state that the rows do not lead to.
    pub(crate) fn jump(&mut self, tick: u32, state: View<'_>) {
        self.flush();
        (self.first, self.tick) = (tick, tick);
        self.keyframe(JUMP, state);
    }

    fn keyframe(&mut self, kind: u8, state: View<'_>) {
        // A jump is written at any size, as the rows after it would be out of order without it.
        let fits = |bytes: &Vec<u8>| kind == JUMP || bytes.len() <= MAX_TRANSFER_BYTES;
        if let Some(bytes) = self.keyframes.write(state).ok().filter(fits) {
            self.flush();
            self.write_at_tick(kind, self.tick, &compress(&bytes));
        }
    }

    pub(crate) fn close(&mut self, ending: Option<&Ending<G::Outcome>>) {
        self.flush();
        if let Some(Ending { tick, hash, outcome }) = ending {
            let mut body = hash.to_le_bytes().to_vec();
            body.push(outcome.is_some().into());
            let declared = &self.writer.format.types().outcome;
            outcome.iter().for_each(|outcome| body.put(declared.bytes_of(outcome)));
            self.write_at_tick(END, *tick, &body);
        }
    }
}
