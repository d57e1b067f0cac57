//! Despawning, deferred edits and timers.

use fp_arena::{Arena, Error, Id, Pool, Timer, state};

#[state]
struct Link {
    body: Id<u32>,
    next: Option<Id<Link>>,
}

#[test]
fn one_call_removes_all_that_an_object_owns_however_long_the_chain() {
    let mut arena = Arena::new();
    let bodies = arena.add_pool::<u32>("bodies").unwrap();
    let links = arena.add_pool::<Link>("links").unwrap();
    let rust = links.add_side_table::<u8>(&mut arena, "rust").unwrap();
    links.on_despawn(&mut arena, move |arena, _, link| {
        bodies.remove(arena, link.body).unwrap();
        link.next.map(|next| links.despawn(arena, next));
    });
    let mut add = |next| {
        let body = bodies.insert(&mut arena, 0).unwrap();
        let id = links.insert(&mut arena, Link { body, next }).unwrap();
        rust.insert(&mut arena, id, 1).unwrap();
        id
    };
    let (bystander, tail) = (add(None), add(None));
    let head = (0..50_000).fold(tail, |next, _| add(Some(next)));
    arena.get_mut(links)[tail].next = Some(head);

    let mut clone = arena.clone();
    assert!(links.despawn(&mut arena, head) && !links.despawn(&mut arena, head));
    assert_eq!(arena.get(links).ids().collect::<Vec<_>>(), [bystander]);
    assert_eq!((arena.get(bodies).len(), arena.get(rust).keys()), (1, &[bystander][..]));
    links.despawn(&mut clone, head);
    assert_eq!(clone.hash(), arena.hash());
}

#[test]
fn cleanups_belong_to_one_pool_and_run_in_order() {
    let mut arena = Arena::new();
    let [cats, dogs] = ["cats", "dogs"].map(|name| arena.add_pool::<u32>(name).unwrap());
    let log = arena.add_list("log").unwrap();
    for (pool, offset) in [(cats, 10), (dogs, 20), (cats, 30)] {
        pool.on_despawn(&mut arena, move |arena, _, pet| log.push(arena, offset + pet).unwrap());
    }
    let cat = cats.insert(&mut arena, 1).unwrap();
    cats.despawn(&mut arena, cat);
    assert_eq!(arena[log], [11, 31]);
}

#[test]
fn deferred_edits_equal_the_same_edits_made_afterwards() {
    let mut arena = Arena::new();
    let rocks = arena.add_pool::<u32>("rocks").unwrap();
    let ids = [8, 1, 4].map(|size| rocks.insert(&mut arena, size).unwrap());
    let mut direct = arena.clone();
    let seen = arena.defer(|arena, later| {
        for (id, &size) in arena.get(rocks).iter().filter(|(_, size)| **size > 1) {
            later.despawn(rocks, id);
            later.spawn(rocks, size / 2);
            later.despawn(rocks, id);
        }
        arena.hash()
    });
    assert_eq!(seen, Ok(direct.hash()));
    for (id, size) in [(ids[0], 4), (ids[2], 2)] {
        rocks.despawn(&mut direct, id);
        rocks.insert(&mut direct, size).unwrap();
    }
    assert_eq!(arena.diff(&direct, 1), []);
}

#[test]
fn a_deferred_spawn_that_does_not_fit_is_reported_and_not_repeated() {
    let mut arena = Arena::with_limit(Pool::<u32>::SLOT_BYTES);
    let pool = arena.add_pool::<u32>("pool").unwrap();
    let id = pool.insert(&mut arena, 1).unwrap();
    let result = arena.defer(|_, later| {
        later.spawn(pool, 2);
        later.despawn(pool, id);
    });
    assert!(matches!(result, Err(Error::Full { .. })));
    arena.defer(|_, _| ()).unwrap();
    assert!(arena.get(pool).is_empty());
}

#[test]
fn timers_fire_on_the_tick_they_name() {
    let firings = |mut timer: Timer, tick: fn(&mut Timer) -> bool| -> Vec<_> {
        (1..=10).filter(|_| tick(&mut timer)).collect()
    };
    assert_eq!(firings(Timer::after(4), Timer::tick), [4]);
    assert_eq!(firings(Timer::STOPPED, |it| it.tick_every(3)), [3, 6, 9]);
    assert_eq!(firings(Timer::after(1), |it| it.tick_every(4)), [1, 5, 9]);
    assert!(firings(Timer::default(), Timer::tick).is_empty());
    assert!(firings(Timer::STOPPED, |it| it.tick_every(0)).is_empty());
}
