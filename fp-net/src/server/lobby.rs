//! Where clients wait: rooms, parties and the queue.

use super::{Host, Lineup, Shared, connection::PendingClient, running_match};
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
    clients: Vec<PendingClient>,
    since: Instant,
}

impl Group {
    fn new() -> Self {
        Self { clients: Vec::new(), since: Instant::now() }
    }

    /// Forgets those who have left, and counts the seats of the rest.
    fn seats(&mut self) -> usize {
        self.clients.retain(|client| !client.has_left());
        self.clients.iter().map(|client| client.applicant.seats).sum()
    }

    fn ticket(&self, id: u64) -> Ticket {
        let applicants = || self.clients.iter().map(|client| &client.applicant);
        let size = applicants().map(|it| it.seats).sum::<usize>();
        let mean = |value: &dyn Fn(&super::Applicant) -> i32| {
            let sum = applicants().map(|it| i64::from(value(it)) * it.seats as i64).sum::<i64>();
            (sum / size.max(1) as i64) as i32
        };
        let location = [0, 1].map(|axis| mean(&|it| it.location[axis]));
        Ticket::new(id, mean(&|it| it.skill)).with_size(size).with_location(location)
    }

    fn refuse(self, reason: &str) {
        self.clients.into_iter().for_each(|client| client.refuse(reason));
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
    /// By match code, the channel that takes late joiners to a running match. Dropping it stops the
    /// match.
    join_senders: BTreeMap<String, mpsc::Sender<PendingClient>>,
    matches: JoinSet<()>,
    last_match: u64,
}

impl<G: Game> Lobby<G> {
    pub(super) fn new(shared: Arc<Shared>, host: Arc<dyn Host<G>>, queue: Queue) -> Self {
        let (rooms, parties, queued, join_senders, matches) = Default::default();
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
            join_senders,
            matches,
            last_match,
        }
    }

    pub(super) async fn run(
        mut self,
        mut clients: mpsc::Receiver<PendingClient>,
        stop: Arc<Notify>,
    ) {
        let mut polls = interval(POLL_INTERVAL);
        polls.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                () = stop.notified() => break,
                Some(client) = clients.recv() => self.receive(client),
                _ = polls.tick() => self.poll(),
            }
        }
        self.join_senders.clear();
        while self.matches.join_next().await.is_some() {}
    }

    fn joins(&self, code: &str) -> Option<&mpsc::Sender<PendingClient>> {
        self.join_senders.get(&code.to_ascii_uppercase()).filter(|joins| !joins.is_closed())
    }

    fn receive(&mut self, client: PendingClient) {
        match client.applicant.join.clone() {
            Join::Queue => self.enqueue(Group { clients: vec![client], ..Group::new() }),
            Join::Party { code, size } => {
                self.join_party((code.to_ascii_uppercase(), size), client)
            }
            Join::Room(code) if self.joins(&code).is_none() => {
                self.join_room(code.to_ascii_uppercase(), client);
            }
            Join::Room(code) | Join::Watch(code) => self.forward(&code, client),
            Join::Reclaim(token) => self.forward(token.code(), client),
        }
    }

    fn forward(&self, code: &str, client: PendingClient) {
        let Some(joins) = self.joins(code) else {
            return client.refuse("no such match is running");
        };
        if let Err(error) = joins.try_send(client) {
            error.into_inner().refuse("the match is busy");
        }
    }

    fn join_room(&mut self, code: String, client: PendingClient) {
        let seats = self.shared.settings.rules.seats();
        let mut room = self.rooms.remove(&code).unwrap_or_else(Group::new);
        if room.seats() + client.applicant.seats > seats {
            client.refuse("the room has too few free seats");
        } else {
            room.clients.push(client);
        }
        if room.seats() == seats {
            self.open_room(code, room);
        } else {
            self.rooms.insert(code, room);
        }
    }

    fn join_party(&mut self, key: (String, usize), client: PendingClient) {
        let team_size = self.shared.settings.rules.team_size;
        if key.1 > team_size {
            return client.refuse(&format!("a party is at most {team_size} players"));
        }
        let mut party = self.parties.remove(&key).unwrap_or_else(Group::new);
        if party.seats() + client.applicant.seats > key.1 {
            client.refuse("the party has too few free seats");
        } else {
            party.clients.push(client);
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
        while let Some(ended) = self.matches.try_join_next() {
            ended.unwrap_or_else(|error| tracing::error!(%error, "a match crashed"));
        }
        self.join_senders.retain(|_, joins| !joins.is_closed());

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
        let shrunk =
            self.queued.extract_if(.., |_, it| it.clients.iter().any(PendingClient::has_left));
        for (id, mut group) in shrunk.collect::<Vec<_>>() {
            self.queue.remove(id);
            if group.seats() > 0 {
                self.enqueue(group);
            }
        }
        self.queue.poll(self.opened.elapsed()).into_iter().for_each(|it| self.open_grouping(it));
        self.shared.stats().matches = self.matches.len();
    }

    fn open_room(&mut self, code: String, room: Group) {
        self.open(code, seat(room.clients, 0..).collect());
    }

    fn open_grouping(&mut self, grouping: Grouping) {
        let (mut seated, teams) = (Vec::new(), grouping.teams.len());
        for (team, tickets) in grouping.teams.into_iter().enumerate() {
            let groups = tickets.iter().filter_map(|ticket| self.queued.remove(&ticket.id));
            seated.extend(seat(groups.flat_map(|group| group.clients), (team..).step_by(teams)));
        }
        self.open(hex::encode_upper(transport::random::<8>()), seated);
    }

    fn open(&mut self, code: String, seated: Vec<(PendingClient, Vec<usize>)>) {
        let settings = &self.shared.settings;
        if self.matches.len() >= settings.limits.matches {
            return seated.into_iter().for_each(|(client, _)| client.refuse("the server is full"));
        }
        self.last_match += 1;
        let (match_id, seats) = (self.last_match, vec![None; settings.rules.seats()]);
        let mut lineup = Lineup { match_id, code: code.clone(), seats };
        for (client, seats) in &seated {
            seats.iter().for_each(|&seat| lineup.seats[seat] = Some(client.applicant.clone()));
        }
        let (joins, clients) = mpsc::channel(64);
        self.join_senders.insert(code, joins);
        self.matches.spawn(running_match::run(
            self.shared.clone(),
            self.host.clone(),
            lineup,
            seated,
            clients,
        ));
    }
}

/// Gives each client as many of the `free` seats as it asked for.
fn seat(
    clients: impl IntoIterator<Item = PendingClient>,
    mut free: impl Iterator<Item = usize>,
) -> impl Iterator<Item = (PendingClient, Vec<usize>)> {
    clients.into_iter().map(move |client| {
        let seats = free.by_ref().take(client.applicant.seats).collect();
        (client, seats)
    })
}
