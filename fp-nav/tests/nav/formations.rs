//! Taking up a formation after a gate has mixed its members up.

use crate::{armies::*, shortest::seeds};
use fp_math::{Fp, Vec2, fp, vec2};
use fp_nav::*;

fn through_a_gate(seed: u64, formation: Formation) -> (Field, Vec<AgentId>, Vec<Vec2>) {
    let gate = 50 + 30 * (seed as i32 % 4);
    let mut field = Field::new(&[[146, 0, 154, gate], [146, gate + 10, 154, 200]]);
    let ids = field.army(144, vec2!(100, 100));
    let starts = ids.iter().map(|&id| field.at(id)).collect();
    field.order(&ids, vec2!(220, 100), formation);
    // At most 170 to walk, 29 ranks of five through the gate at a quarter speed, and 5 s to form.
    field.until(17 + 24 + 5, has_arrived);
    (field, ids, starts)
}

#[test]
fn a_formation_is_filled_and_at_rest_soon_after_its_last_member_arrives() {
    for (seed, _) in seeds(4) {
        for formation in [Formation::Kept, Formation::Ranks(12)] {
            let (mut field, _, starts) = through_a_gate(seed, formation);
            // A vacancy crosses the 28 of its width at half speed, and then patience runs out.
            field.until(6 + 2, rests_near(vec2!(220, 100), fp!(24)));
            assert_eq!(field.count(EventKind::Arrived), 144);

            // Both are squares, of the starts' spacing or of 2.5 radii.
            let middle = starts.iter().fold(Vec2::ZERO, |sum, &it| sum + it) / fp!(144);
            let scale = if formation == Formation::Kept { Fp::ONE } else { fp!(2.5) / fp!(2.3) };
            let facing = (vec2!(220, 100) - middle).normalize();
            let facing = if formation == Formation::Kept { Vec2::X } else { facing };
            let index = field.nav.agent_index(&field.arena);
            let is_empty = |start: &&Vec2| {
                let place = vec2!(220, 100) + facing.rotate(**start - middle) * scale;
                index.within_radius(place, fp!(1), 1).is_empty()
            };
            let empty = starts.iter().filter(is_empty).count();
            assert!(empty <= 144 / 20, "seed {seed}: {empty} places of {formation:?} are empty");
        }
    }
}

#[test]
fn a_formation_that_a_wall_cuts_off_settles_with_none_stuck() {
    for formation in [Formation::Kept, Formation::Ranks(8), Formation::Ranks(20)] {
        let mut field = Field::new(&[[205, 0, 215, 200]]);
        let ids = field.army(200, vec2!(120, 90));
        field.order(&ids, vec2!(200, 100), formation);
        // 8 s to walk, and 25 ranks that each may wait out half of their patience.
        field.until(8 + 25 + 8, rests_near(vec2!(200, 100), fp!(50)));
        assert_eq!(field.count(EventKind::Stuck), 0, "{formation:?}");
    }
}
