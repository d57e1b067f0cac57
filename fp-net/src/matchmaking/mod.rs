//! Groups waiting players into matches. It has no clock and no sockets: the time is passed in.

mod teams;

use crate::{Error, error::check_range};
use core::time::Duration;
use std::collections::{BTreeMap, BTreeSet};

/// How many of its nearest neighbours in skill a ticket is tried with, which bounds a poll's time.
const MAX_CANDIDATES: usize = 512;

/// How far apart players may be, which grows as they wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tolerance {
    /// At first.
    pub initial: u32,
    /// Added for each second of waiting.
    pub per_second: u32,
}

impl Tolerance {
    /// One that starts at `initial`, and grows by `per_second`.
    pub fn new(initial: u32, per_second: u32) -> Self {
        Self { initial, per_second }
    }

    fn after(self, wait: Duration) -> u64 {
        let growth = u128::from(self.per_second) * wait.as_millis() / 1000;
        (u128::from(self.initial) + growth).min(1 << 40) as u64
    }
}

/// The shape of a match, and who may meet in one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// The default is 2.
    pub teams: usize,
    /// The default is 2. A match has at most 64 seats.
    pub team_size: usize,
    /// Between the skills of any two tickets. The default is 100, and 50 more each second.
    pub skill: Tolerance,
    /// Between the locations of any two tickets. The default is 50, and 25 more each second.
    pub distance: Tolerance,
    /// After this wait, a match starts with bots in its free seats. The default is 20 s.
    pub bots_after: Duration,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            teams: 2,
            team_size: 2,
            skill: Tolerance::new(100, 50),
            distance: Tolerance::new(50, 25),
            bots_after: Duration::from_secs(20),
        }
    }
}

impl Rules {
    setters! {
        with_teams(teams: usize);
        with_team_size(team_size: usize);
        with_skill(skill: Tolerance);
        with_distance(distance: Tolerance);
        with_bots_after(bots_after: Duration);
    }

    /// The seats of a match.
    pub fn seats(&self) -> usize {
        self.teams.saturating_mul(self.team_size)
    }
}

/// One player, or a party that stays on one team.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ticket {
    /// The caller's name for it.
    pub id: u64,
    /// How many seats it takes. The default is 1.
    pub size: usize,
    /// The mean rating of its players.
    pub skill: i32,
    /// Any point such that near means a good connection: a place on a map, or the round trips to
    /// two servers in milliseconds.
    pub location: [i32; 2],
}

impl Ticket {
    /// One player, at the origin.
    pub fn new(id: u64, skill: i32) -> Self {
        Self { id, size: 1, skill, location: [0; 2] }
    }

    setters! {
        with_size(size: usize);
        with_location(location: [i32; 2]);
    }
}

/// The players of one match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grouping {
    /// The tickets of each team.
    pub teams: Vec<Vec<Ticket>>,
    /// The seats that are left for bots.
    pub bots: usize,
}

/// The waiting tickets.
#[derive(Clone, Debug)]
pub struct Queue {
    rules: Rules,
    /// By skill, then id.
    by_skill: BTreeMap<(i32, u64), Ticket>,
    /// By time of joining, then id.
    by_age: BTreeSet<(Duration, u64)>,
    /// Each id's skill and time of joining.
    keys: BTreeMap<u64, (i32, Duration)>,
}

impl Queue {
    /// An empty queue.
    pub fn new(rules: Rules) -> Result<Self, Error> {
        check_range("the number of seats", rules.seats(), 1..=fp_rollback::MAX_PLAYERS)?;
        Ok(Self {
            rules,
            by_skill: BTreeMap::new(),
            by_age: BTreeSet::new(),
            keys: BTreeMap::new(),
        })
    }

    /// How many tickets wait.
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// Whether none does.
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// Adds a ticket that has waited `since` this time. It must fit a team, and have a new id.
    pub fn add(&mut self, ticket: Ticket, since: Duration) -> Result<(), Error> {
        check_range("the size of the party", ticket.size, 1..=self.rules.team_size)?;
        if self.keys.contains_key(&ticket.id) {
            return Err(Error::Invalid(format!("ticket {} is waiting already", ticket.id)));
        }
        self.keys.insert(ticket.id, (ticket.skill, since));
        self.by_age.insert((since, ticket.id));
        self.by_skill.insert((ticket.skill, ticket.id), ticket);
        Ok(())
    }

    /// Takes a ticket out, if it is waiting.
    pub fn remove(&mut self, id: u64) -> Option<Ticket> {
        let (skill, since) = self.keys.remove(&id)?;
        self.by_age.remove(&(since, id));
        self.by_skill.remove(&(skill, id))
    }

    /// Takes out every match that can be made. The longest waiter chooses first, by its own
    /// tolerances.
    pub fn poll(&mut self, now: Duration) -> Vec<Grouping> {
        let mut matches = Vec::new();
        for (since, id) in self.by_age.clone() {
            let Some(&(skill, _)) = self.keys.get(&id) else { continue };
            let wait = now.saturating_sub(since);
            let group = self.gather((skill, id), wait);
            let bots = self.rules.seats() - group.iter().map(|it| it.size).sum::<usize>();
            if (bots == 0 || wait >= self.rules.bots_after)
                && let Some(teams) = teams::divide(&group, &self.rules)
            {
                for ticket in &group {
                    self.remove(ticket.id);
                }
                matches.push(Grouping { teams, bots });
            }
        }
        matches
    }

    /// The ticket at `key`, and those nearest to it in skill that suit one another and fit.
    fn gather(&self, key: (i32, u64), wait: Duration) -> Vec<Ticket> {
        let (max_gap, max_distance) =
            (self.rules.skill.after(wait), self.rules.distance.after(wait));
        let gap = |a: i32, b: i32| u64::from(a.abs_diff(b));
        let suits = |a: &Ticket, b: &Ticket| {
            let [x, y] = [0, 1].map(|axis| u128::from(gap(a.location[axis], b.location[axis])));
            gap(a.skill, b.skill) <= max_gap && x * x + y * y <= u128::from(max_distance).pow(2)
        };
        let mut above = self.by_skill.range(key..).map(|(_, it)| it).peekable();
        let mut below = self.by_skill.range(..key).rev().map(|(_, it)| it).peekable();
        let nearest = core::iter::from_fn(|| {
            let up = above.peek().map_or(u64::MAX, |it| gap(it.skill, key.0));
            below.next_if(|it| gap(it.skill, key.0) < up).or_else(|| above.next())
        });
        let (mut group, mut free) = (Vec::<Ticket>::new(), self.rules.seats());
        for ticket in nearest.take(MAX_CANDIDATES).take_while(|it| gap(it.skill, key.0) <= max_gap)
        {
            if ticket.size > free || !group.iter().all(|other| suits(ticket, other)) {
                continue;
            }
            group.push(*ticket);
            // A single player fits wherever there is a seat.
            if ticket.size > 1 && !teams::fit(&group, &self.rules) {
                group.pop();
                continue;
            }
            free -= ticket.size;
            if free == 0 {
                break;
            }
        }
        group
    }
}
