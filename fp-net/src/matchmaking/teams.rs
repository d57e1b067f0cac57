//! Divides the tickets of one match into even teams.

use super::{Rules, Ticket};
use core::cmp::Reverse;

/// More rounds of swaps than 64 seats need to settle.
const MAX_ROUNDS: usize = 256;

fn size(team: &[Ticket]) -> usize {
    team.iter().map(|ticket| ticket.size).sum()
}

fn weight(ticket: &Ticket) -> i128 {
    i128::from(ticket.skill) * ticket.size as i128
}

fn strength(team: &[Ticket]) -> i128 {
    team.iter().map(weight).sum()
}

/// Places the largest parties first, each in the team with room that has the least `key`.
fn pack<K: Ord>(
    group: &[Ticket],
    rules: &Rules,
    key: impl Fn(&[Ticket]) -> K,
) -> Option<Vec<Vec<Ticket>>> {
    let mut order = group.to_vec();
    order.sort_unstable_by_key(|ticket| (Reverse((ticket.size, ticket.skill)), ticket.id));
    let mut teams = vec![Vec::new(); rules.teams];
    for ticket in order {
        let open = teams.iter_mut().filter(|team| size(team) + ticket.size <= rules.team_size);
        open.min_by_key(|team| key(team))?.push(ticket);
    }
    Some(teams)
}

/// Spreads the players over the teams if the parties allow it, and else packs them tightly.
fn place(group: &[Ticket], rules: &Rules) -> Option<Vec<Vec<Ticket>>> {
    pack(group, rules, |team| (size(team), strength(team)))
        .or_else(|| pack(group, rules, |team| Reverse(size(team))))
}

pub(super) fn fit(group: &[Ticket], rules: &Rules) -> bool {
    place(group, rules).is_some()
}

/// Places the tickets, then swaps equal-sized ones while that brings two teams' strengths closer.
pub(super) fn divide(group: &[Ticket], rules: &Rules) -> Option<Vec<Vec<Ticket>>> {
    let mut teams = place(group, rules)?;
    for _ in 0..MAX_ROUNDS {
        let strengths: Vec<_> = teams.iter().map(|team| strength(team)).collect();
        let places =
            (0..teams.len()).flat_map(|team| (0..teams[team].len()).map(move |at| (team, at)));
        let pairs = places.clone().flat_map(|a| places.clone().map(move |b| (a, b)));
        let swaps = pairs.filter_map(|(a, b)| {
            let (first, second) = (&teams[a.0][a.1], &teams[b.0][b.1]);
            let (lead, moved) = (strengths[a.0] - strengths[b.0], weight(first) - weight(second));
            let gain = lead.abs() - (lead - 2 * moved).abs();
            (first.size == second.size && gain > 0).then_some((gain, a, b))
        });
        let Some((_, a, b)) = swaps.max() else { break };
        (teams[a.0][a.1], teams[b.0][b.1]) = (teams[b.0][b.1], teams[a.0][a.1]);
    }
    Some(teams)
}
