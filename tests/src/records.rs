//! Saved worlds with packed values, text and lists that belong to records.

use crate::{Reader, resealed};
use fp_arena::{Arena, Id, Lists, Packed, Pool, SavedWorld, ShortString, State, state};

#[state]
enum Order {
    Idle,
    Say(ShortString<5>, Packed<Option<u8>>),
    Follow { unit: Id<u8> },
}

#[state]
enum LaterOrder {
    Follow { near: bool, unit: Option<Id<u8>> },
    Say(ShortString<3>, Packed<Option<i64>>),
}

fn install<T: State>() -> Option<(Arena, Pool<u8>, Lists<u8, T>)> {
    let mut arena = Arena::new();
    let units = arena.add_pool("units").ok()?;
    let orders = units.add_lists(&mut arena, "orders").ok()?;
    Some((arena, units, orders))
}

fn seed() -> Option<SavedWorld> {
    let (mut arena, units, orders) = install::<Packed<Order>>()?;
    for count in 1..4 {
        let unit = units.insert(&mut arena, count).ok()?;
        let given = [Order::Say("hé".parse().ok()?, Some(count).into()), Order::Follow { unit }];
        orders.extend_from_slice(&mut arena, unit, &given.map(Packed::new)).ok()?;
        orders.push(&mut arena, unit, given[0].into()).ok()?;
    }
    Some(SavedWorld::new(arena))
}

/// It is compared with another, converted to other types, and then edited.
pub(crate) const RECORDS: Reader = Reader {
    name: "records",
    seeds: || vec![seed().unwrap().to_bytes().unwrap()],
    read: |bytes| {
        let world = SavedWorld::from_bytes(&resealed(bytes)?).ok()?;
        world.diff(&seed()?, 100);
        let (mut arena, units, orders) = install::<Packed<LaterOrder>>()?;
        arena.load(&world).ok()?;
        for unit in arena.get(units).ids().take(8).collect::<Vec<_>>() {
            let last = orders.pop(&mut arena, unit).unwrap_or_default().get();
            orders.extend_from_slice(&mut arena, unit, &[last.into(); 70]).ok()?;
        }
        arena.validate().expect("edits keep the lists sound");
        Some(())
    },
};
