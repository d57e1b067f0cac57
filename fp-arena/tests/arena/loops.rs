//! Borrowing several regions, and loops that change what they walk.

use fp_arena::{Arena, List, Pool};

fn pool_of(records: &[u32]) -> (Arena, Pool<u32>) {
    let mut arena = Arena::new();
    let pool = arena.add_pool("pool").unwrap();
    records.iter().for_each(|&record| _ = pool.insert(&mut arena, record).unwrap());
    (arena, pool)
}

fn records(arena: &Arena, pool: Pool<u32>) -> Vec<u32> {
    arena.get(pool).iter().map(|(_, &record)| record).collect()
}

#[test]
fn a_loop_skips_what_it_inserts_and_what_it_removes() {
    let (mut arena, pool) = pool_of(&[1, 2, 3]);
    let (second, mut visited) = (arena.get(pool).id_at(1).unwrap(), Vec::new());
    pool.for_each(&mut arena, |arena, _, record| {
        visited.push(*record);
        pool.remove(arena, second);
        pool.insert(arena, *record * 100).unwrap();
        *record += 10;
    });
    assert_eq!((visited, records(&arena, pool)), (vec![1, 3], vec![11, 100, 13, 300]));
}

#[test]
fn a_record_that_removes_itself_is_not_written_over_its_successor() {
    let (mut arena, pool) = pool_of(&[1]);
    pool.for_each(&mut arena, |arena, id, record| {
        pool.remove(arena, id);
        pool.insert(arena, 7).unwrap();
        *record = 99;
    });
    assert_eq!(records(&arena, pool), [7]);
}

#[test]
fn a_loop_follows_list_elements_as_they_move() {
    let mut arena = Arena::new();
    let list: List<u32> = arena.add_list("list").unwrap();
    list.extend_from_slice(&mut arena, &[1, 2, 3, 4, 5]).unwrap();
    list.for_each(&mut arena, |arena, index, element| {
        match *element {
            2 => _ = list.swap_remove(arena, index),
            3 => list.insert(arena, 0, 0).unwrap(),
            _ => {}
        }
        *element *= 10;
    });
    assert_eq!(arena[list], [0, 10, 50, 30, 40]);
}

#[test]
fn an_error_ends_the_loop_and_keeps_the_work_so_far() {
    let (mut arena, pool) = pool_of(&[1, 2, 3]);
    let result = pool.try_for_each(&mut arena, |_, _, record| {
        *record *= 10;
        if *record == 20 { Err("stop") } else { Ok(()) }
    });
    assert_eq!((result, records(&arena, pool)), (Err("stop"), vec![10, 20, 3]));
}

#[test]
#[should_panic(expected = "lent")]
fn a_region_cannot_be_lent_twice() {
    let (mut arena, pool) = pool_of(&[1]);
    arena.lend((pool, pool));
}

#[test]
#[should_panic(expected = "lent")]
fn a_lent_region_cannot_be_read_beside_it() {
    let (mut arena, pool) = pool_of(&[1]);
    arena.lend((pool,)).1.get(pool);
}
