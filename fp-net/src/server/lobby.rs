//! Where clients wait: rooms, parties and the queue.

use super::{Host, Lineup, Shared, connection::Guest, table};
use crate::{
    Join,
    matchmaking::{Grouping, Queue, Ticket},
    transport,
};
use core::time::Duration;
use fp_rollback::Game;
use std::{collections::BTreeMap, sync::Arc, time::Instant};
use tokio::{
    sync::{Notify, mpsc},
    task::JoinSet,
    time::{MissedTickBehavior, interval},
};

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// How long a party waits for its last member.
const PARTY_TIMEOUT: Duration = Duration::from_secs(120);

/// Clients that wait together.
struct Group {
    guests: Vec<Guest>,
    since: Instant,
}

impl Group {
    fn new() -> Self {
        Self { guests: Vec::new(), since: Instant::now() }
    }

    /// Forgets those who have left, and counts the seats of the rest.
    fn seats(&mut self) -> usize {
        self.guests.retain(|guest| !guest.has_left());
        self.guests.iter().map(|guest| guest.applicant.seats).sum()
    }

    fn ticket(&self, id: u64) -> Ticket {
        let applicants = || self.guests.iter().map(|guest| &guest.applicant);
        let size = applicants().map(|it| it.seats).sum::<usize>();
        let mean = |value: &dyn Fn(&super::Applicant) -> i32| {
            let sum = applicants().map(|it| i64::from(value(it)) * it.seats as i64).sum::<i64>();
            (sum / size.max(1) as i64) as i32
        };
        let location = [0, 1].map(|axis| mean(&|it| it.location[axis]));
        Ticket::new(id, mean(&|it| it.skill)).with_size(size).with_location(location)
    }

    fn refuse(self, reason: &str) {
        self.guests.into_iter().for_each(|guest| guest.refuse(reason));
    }
}

pub(super) struct Lobby<G: Game> {
    shared: Arc<Shared>,
    host: Arc<dyn Host<G>>,
    opened: Instant,
    rooms: BTreeMap<String, Group>,
    /// By code and size.
    parties: BTreeMap<(String, usize), Group>,
    queue: Queue,
    /// By ticket.
    queued: BTreeMap<u64, Group>,
    last_ticket: u64,
    /// The door of each running match, by its code. Dropping it stops the match.
    doors: BTreeMap<String, mpsc::Sender<Guest>>,
    tables: JoinSet<()>,
    last_match: u64,
}

impl<G: Game> Lobby<G> {
    pub(super) fn new(shared: Arc<Shared>, host: Arc<dyn Host<G>>, queue: Queue) -> Self {
        let (rooms, parties, queued, doors, tables) = Default::default();
        let (opened, last_ticket, last_match) = (Instant::now(), 0, 0);
        Self {
            shared,
            host,
            opened,
            rooms,
            parties,
            queue,
            queued,
            last_ticket,
            doors,
            tables,
            last_match,
        }
    }

    pub(super) async fn run(mut self, mut guests: mpsc::Receiver<Guest>, stop: Arc<Notify>) {
        let mut polls = interval(POLL_INTERVAL);
        polls.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                () = stop.notified() => break,
                Some(guest) = guests.recv() => self.receive(guest),
                _ = polls.tick() => self.poll(),
            }
        }
        self.doors.clear();
        while self.tables.join_next().await.is_some() {}
    }

    fn door(&self, code: &str) -> Option<&mpsc::Sender<Guest>> {
        self.doors.get(&code.to_ascii_uppercase()).filter(|door| !door.is_closed())
    }

    fn receive(&mut self, guest: Guest) {
        match guest.applicant.join.clone() {
            Join::Queue => self.enqueue(Group { guests: vec![guest], ..Group::new() }),
            Join::Party { code, size } => self.join_party((code.to_ascii_uppercase(), size), guest),
            Join::Room(code) if self.door(&code).is_none() => {
                self.join_room(code.to_ascii_uppercase(), guest);
            }
            Join::Room(code) | Join::Watch(code) => self.forward(&code, guest),
            Join::Reclaim(token) => self.forward(token.code(), guest),
        }
    }

    fn forward(&self, code: &str, guest: Guest) {
        let Some(door) = self.door(code) else { return guest.refuse("no such match is running") };
        if let Err(error) = door.try_send(guest) {
            error.into_inner().refuse("the match is busy");
        }
    }

    fn join_room(&mut self, code: String, guest: Guest) {
        let seats = self.shared.settings.rules.seats();
        let mut room = self.rooms.remove(&code).unwrap_or_else(Group::new);
        if room.seats() + guest.applicant.seats > seats {
            guest.refuse("the room has too few free seats");
        } else {
            room.guests.push(guest);
        }
        if room.seats() == seats {
            self.open_room(code, room);
        } else {
            self.rooms.insert(code, room);
        }
    }

    fn join_party(&mut self, key: (String, usize), guest: Guest) {
        let team_size = self.shared.settings.rules.team_size;
        if key.1 > team_size {
            return guest.refuse(&format!("a party is at most {team_size} players"));
        }
        let mut party = self.parties.remove(&key).unwrap_or_else(Group::new);
        if party.seats() + guest.applicant.seats > key.1 {
            guest.refuse("the party has too few free seats");
        } else {
            party.guests.push(guest);
        }
        if party.seats() == key.1 {
            self.enqueue(Group { since: Instant::now(), ..party });
        } else {
            self.parties.insert(key, party);
        }
    }

    fn enqueue(&mut self, group: Group) {
        self.last_ticket += 1;
        match self.queue.add(group.ticket(self.last_ticket), group.since - self.opened) {
            Ok(()) => drop(self.queued.insert(self.last_ticket, group)),
            Err(error) => group.refuse(&error.to_string()),
        }
    }

    fn poll(&mut self) {
        while let Some(ended) = self.tables.try_join_next() {
            ended.unwrap_or_else(|error| tracing::error!(%error, "a match crashed"));
        }
        self.doors.retain(|_, door| !door.is_closed());

        let is_stale =
            |_: &_, party: &mut Group| party.seats() == 0 || party.since.elapsed() > PARTY_TIMEOUT;
        self.parties
            .extract_if(.., is_stale)
            .for_each(|(_, it)| it.refuse("the party did not gather"));

        let bots_after = self.shared.settings.rules.bots_after;
        self.rooms.retain(|_, room| room.seats() > 0);
        let due = self.rooms.extract_if(.., |_, room| room.since.elapsed() >= bots_after);
        due.collect::<Vec<_>>().into_iter().for_each(|(code, room)| self.open_room(code, room));

        // Those who are left of a party keep their place in the queue.
        let shrunk = self.queued.extract_if(.., |_, it| it.guests.iter().any(Guest::has_left));
        for (id, mut group) in shrunk.collect::<Vec<_>>() {
            self.queue.remove(id);
            if group.seats() > 0 {
                self.enqueue(group);
            }
        }
        self.queue.poll(self.opened.elapsed()).into_iter().for_each(|it| self.open_grouping(it));
        self.shared.stats().matches = self.tables.len();
    }

    fn open_room(&mut self, code: String, room: Group) {
        self.open(code, seat(room.guests, 0..).collect());
    }

    fn open_grouping(&mut self, grouping: Grouping) {
        let (mut seated, teams) = (Vec::new(), grouping.teams.len());
        for (team, tickets) in grouping.teams.into_iter().enumerate() {
            let groups = tickets.iter().filter_map(|ticket| self.queued.remove(&ticket.id));
            seated.extend(seat(groups.flat_map(|group| group.guests), (team..).step_by(teams)));
        }
        self.open(hex::encode_upper(transport::random::<8>()), seated);
    }

    fn open(&mut self, code: String, seated: Vec<(Guest, Vec<usize>)>) {
        let settings = &self.shared.settings;
        if self.tables.len() >= settings.limits.matches {
            return seated.into_iter().for_each(|(guest, _)| guest.refuse("the server is full"));
        }
        self.last_match += 1;
        let (match_id, seats) = (self.last_match, vec![None; settings.rules.seats()]);
        let mut lineup = Lineup { match_id, code: code.clone(), seats };
        for (guest, seats) in &seated {
            seats.iter().for_each(|&seat| lineup.seats[seat] = Some(guest.applicant.clone()));
        }
        let (door, guests) = mpsc::channel(64);
        self.doors.insert(code, door);
        self.tables.spawn(table::run(
            self.shared.clone(),
            self.host.clone(),
            lineup,
            seated,
            guests,
        ));
    }
}

/// Gives each guest as many of the `free` seats as it asked for.
fn seat(
    guests: impl IntoIterator<Item = Guest>,
    mut free: impl Iterator<Item = usize>,
) -> impl Iterator<Item = (Guest, Vec<usize>)> {
    guests.into_iter().map(move |guest| {
        let seats = free.by_ref().take(guest.applicant.seats).collect();
        (guest, seats)
    })
}
