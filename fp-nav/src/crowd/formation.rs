//! Where the members of a group stand around their goal.

use crate::{
    Error,
    error::ensure,
    frame::RANGE,
    plane::{FINE, Xz, centre, root, square},
};
use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

/// How a [group](crate::Navigation::set_group_goal) stands at its goal.
///
/// A place that is off the surface, or far from the goal on foot, moves in towards the goal. An
/// agent that is pushed out of its place goes back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Formation {
    /// Close around the goal, in the order in which they come.
    #[default]
    Packed,
    /// As they stand now around their middle. Stragglers close up.
    Kept,
    /// In ranks of this many, facing the way from their middle to the goal.
    Ranks(u16),
}

impl Formation {
    /// Each member's offset from the goal, given its position and radius. Zero means packed.
    pub(super) fn places(self, members: &[(Xz, i32)], goal: Xz) -> Result<Vec<Xz>, Error> {
        let middle = centre(members.iter().map(|it| it.0));
        let places = match self {
            Self::Packed => return Ok(vec![Xz::ZERO; members.len()]),
            Self::Kept => {
                let area = members.iter().fold(0, |sum, it| square(it.1).saturating_add(sum));
                let reach = (6 * root(area)).min(RANGE.into()) as i32;
                members.iter().map(|it| (it.0 - middle).clamp_length(reach)).collect()
            }
            Self::Ranks(width) => {
                ensure!(width > 0, "a rank holds at least one agent");
                let facing =
                    if goal == middle { Xz::new(1 << FINE, 0) } else { (goal - middle).unit() };
                ranks(members, middle, facing, width.into())
            }
        };
        Ok(places.into_iter().map(|it| if it == Xz::ZERO { Xz::new(1, 0) } else { it }).collect())
    }

    /// Whether members are at the goal, and the places that they hold are already this formation.
    /// `fresh` are its [`places`](Self::places).
    pub(super) fn matches(
        self,
        held: &[Xz],
        fresh: &[Xz],
        members: &[(Xz, i32)],
        goal: Xz,
        is_there: bool,
    ) -> bool {
        let lengths = |places: &[Xz]| {
            let mut lengths: Vec<_> = places.iter().map(|it| it.length()).collect();
            lengths.sort_unstable();
            lengths
        };
        let margin = members.iter().map(|it| i64::from(it.1)).min().unwrap_or(0) / 4;
        let (held_lengths, middle) = (lengths(held), centre(members.iter().map(|it| it.0)));
        let is_alike = match self {
            Self::Packed => false,
            // A part of a formation is off its centre.
            Self::Kept => centre(held.iter().copied()).length() <= 16 * margin,
            // Ranks that stand on their goal face no way in particular.
            Self::Ranks(_) => {
                held_lengths.iter().zip(lengths(fresh)).all(|(a, b)| (a - b).abs() <= margin)
            }
        };
        is_alike
            && !held.contains(&Xz::ZERO)
            && held_lengths
                .last()
                .is_some_and(|&it| is_there || middle.distance(goal) <= it + 4 * margin)
    }
}

/// Those in front take the front rank, and keep their order in it, so that few paths cross.
fn ranks(members: &[(Xz, i32)], middle: Xz, facing: Xz, width: usize) -> Vec<Xz> {
    let spacing = members.iter().map(|it| i64::from(it.1)).max().unwrap_or(0) * 5 / 2;
    let offset = |place: usize, count: usize| {
        let half_spacings = count as i64 - 1 - 2 * place as i64;
        (half_spacings * spacing / 2).clamp((-RANGE / 2).into(), (RANGE / 2).into())
    };
    let along = |index: usize, axis: Xz| (Reverse((members[index].0 - middle).along(axis)), index);
    let mut order: Vec<_> = (0..members.len()).collect();
    order.sort_unstable_by_key(|&index| along(index, facing));
    let (mut places, depth) = (vec![Xz::ZERO; members.len()], members.len().div_ceil(width));
    for (row, rank) in order.chunks_mut(width).enumerate() {
        rank.sort_unstable_by_key(|&index| along(index, facing.left()));
        for (file, &index) in rank.iter().enumerate() {
            places[index] =
                facing.times(offset(row, depth)) + facing.left().times(offset(file, rank.len()));
        }
    }
    places
}
