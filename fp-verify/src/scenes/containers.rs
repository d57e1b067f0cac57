//! Every container growing, shrinking and reusing its slots.

use crate::run::{Fallible, Step};
use fp_arena::{Arena, Id, Timer, state};
use fp_math::Rng;
use fp_physics_core::Simd;

/// Its fields need padding, which 32-bit targets would lay out differently by themselves.
#[state]
struct Spark {
    bright: bool,
    energy: u64,
    life: Timer,
    charge: i128,
    parent: Option<Id<Spark>>,
}

pub(super) fn start(arena: &mut Arena, _: Simd) -> Fallible<Step> {
    let rng = arena.add_value("rng", Rng::new(5))?;
    let sparks = arena.add_pool::<Spark>("sparks")?;
    let marks = sparks.add_side_table::<u16>(arena, "marks")?;
    let order = arena.add_list::<u32>("order")?;
    Ok(Box::new(move |arena, tick| {
        let mut dice = arena[rng].fork();
        let mut parent = None;
        for _ in 0..dice.range(0..6_u32) {
            let (bright, energy) = (dice.next_u32() > u32::MAX / 2, dice.next_u64());
            let (life, charge) = (Timer::after(dice.range(1..60)), -i128::from(energy) << 40);
            let id = sparks.insert(
                arena,
                Spark { bright, energy, life, charge, parent, ..Default::default() },
            )?;
            marks.insert(arena, id, tick as u16)?;
            order.push(arena, id.index())?;
            parent = Some(id);
        }
        sparks
            .for_each(arena, |arena, id, spark| _ = spark.life.tick() && sparks.despawn(arena, id));
        dice.shuffle(&mut arena[order]);
        order.truncate(arena, 100);
        if tick % 64 == 63 {
            arena.shrink_to_fit();
        }
        Ok(())
    }))
}
