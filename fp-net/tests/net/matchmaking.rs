//! The queue, with the time passed in.

use fp_math::Rng;
use fp_net::matchmaking::{Grouping, Queue, Rules, Ticket};
use std::time::Duration;

fn queue(rules: Rules, tickets: impl IntoIterator<Item = Ticket>) -> Queue {
    let mut queue = Queue::new(rules).unwrap();
    tickets.into_iter().for_each(|ticket| queue.add(ticket, Duration::ZERO).unwrap());
    queue
}

fn singles(skills: &[i32]) -> impl Iterator<Item = Ticket> {
    (0..).zip(skills).map(|(id, &skill)| Ticket::new(id, skill))
}

/// The ids of each team of each match, in a fixed order.
fn poll(queue: &mut Queue, seconds: u64) -> Vec<Vec<Vec<u64>>> {
    fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
        let mut items: Vec<_> = items.collect();
        items.sort();
        items
    }
    let ids =
        |it: &Grouping| sorted(it.teams.iter().map(|team| sorted(team.iter().map(|it| it.id))));
    sorted(queue.poll(Duration::from_secs(seconds)).iter().map(ids))
}

#[test]
fn players_cluster_by_skill_into_even_teams() {
    let mut queue =
        queue(Rules::default(), singles(&[1000, 2000, 1010, 2010, 1020, 2020, 1030, 2030]));
    assert_eq!(poll(&mut queue, 0), [[[0, 6], [2, 4]], [[1, 7], [3, 5]]]);
    assert!(queue.is_empty());
}

#[test]
fn players_cluster_by_location() {
    let tickets =
        (0..4).map(|id| Ticket::new(id, 0).with_location([id as i32, id as i32 % 2 * 500]));
    let mut queue = queue(Rules::default().with_team_size(1), tickets);
    assert_eq!(poll(&mut queue, 0), [[[0], [2]], [[1], [3]]]);
}

#[test]
fn swaps_even_out_what_a_draft_leaves() {
    // Drafting gives 8 + 5 + 4 against 7 + 6 + 0; the best is 15 each.
    let mut queue = queue(Rules::default().with_team_size(3), singles(&[8, 7, 6, 5, 4, 0]));
    assert_eq!(poll(&mut queue, 0), [[[0, 1, 5], [2, 3, 4]]]);
}

#[test]
fn tolerance_widens_and_then_bots_fill_in() {
    let mut wide = queue(Rules::default().with_team_size(1), singles(&[1000, 1400]));
    assert!(poll(&mut wide, 5).is_empty());
    assert_eq!(poll(&mut wide, 6), [[[0], [1]]]);

    let mut few = queue(Rules::default(), singles(&[0, 0, i32::MIN, i32::MAX]));
    assert!(few.remove(3).is_some() && poll(&mut few, 19).is_empty());
    assert_eq!(poll(&mut few, 20), [[vec![], vec![2]], [vec![0], vec![1]]]);
}

#[test]
fn parties_stay_whole_and_must_fit() {
    let pairs = (0..3).map(|id| Ticket::new(id, 0).with_size(2));
    let mut queue = queue(Rules::default().with_team_size(3), pairs);
    assert!(poll(&mut queue, 0).is_empty(), "three pairs do not make two teams of three");
    let error = queue.add(Ticket::new(9, 0).with_size(4), Duration::ZERO).unwrap_err();
    assert_eq!(error.to_string(), "the size of the party is 4, and must be from 1 to 3");
    assert!(queue.add(Ticket::new(0, 0), Duration::ZERO).is_err());
    (3..5).for_each(|id| queue.add(Ticket::new(id, 0), Duration::ZERO).unwrap());
    assert_eq!(poll(&mut queue, 0), [[[0, 3], [1, 4]]]);
}

#[test]
fn ten_thousand_tickets_are_each_placed_once_within_the_rules() {
    let mut rng = Rng::new(5);
    let tickets = (0..10_000).map(|id| {
        let ticket = Ticket::new(id, rng.range(0..1500) + rng.range(0..1500));
        let size = *rng.choose(&[1, 1, 1, 1, 2, 3]).unwrap();
        ticket.with_size(size).with_location([rng.range(0..300), rng.range(0..300)])
    });
    let (mut queue, mut placed) = (queue(Rules::default().with_team_size(4), tickets), Vec::new());
    for seconds in 0..=20 {
        for Grouping { teams, bots, .. } in queue.poll(Duration::from_secs(seconds as u64)) {
            let sizes: Vec<usize> =
                teams.iter().map(|team| team.iter().map(|it| it.size).sum()).collect();
            assert!(sizes.iter().all(|&size| size <= 4) && sizes[0] + sizes[1] + bots == 8);
            assert!(bots == 0 || seconds == 20);
            let all = teams.concat();
            for (a, b) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
                let [x, y] = [0, 1].map(|axis| a.location[axis] - b.location[axis]);
                assert!(a.skill - b.skill <= 100 + 50 * seconds);
                assert!(x * x + y * y <= (50 + 25 * seconds).pow(2));
            }
            placed.extend(all.iter().map(|ticket| ticket.id));
        }
        assert!(placed.len() > 7000);
    }
    placed.sort_unstable();
    assert!(placed.into_iter().eq(0..10_000));
}
