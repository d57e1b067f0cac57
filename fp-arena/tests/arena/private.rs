//! Regions that only the engine that installed them can write.

use fp_arena::{Arena, Error, List, Part, View};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Its list never holds a number twice.
#[derive(Clone, Copy)]
struct Engine(List<u32>);

impl Part for Engine {
    fn validate(&self, view: View<'_>) -> Result<(), Error> {
        let is_distinct = view[self.0].is_sorted_by(|a, b| a < b);
        is_distinct.then_some(()).ok_or(Error::invalid("a slot is shared"))
    }
}

fn installed() -> (Arena, Engine) {
    let mut arena = Arena::new();
    let awake = arena.with_private_regions::<Engine, _>(|arena| arena.add_list("awake")).unwrap();
    awake.extend_from_slice(&mut arena, &[1, 2]).unwrap();
    arena.add_part(Engine(awake));
    (arena, Engine(awake))
}

fn lookalike(slots: &[u32]) -> (Arena, List<u32>) {
    let mut arena = Arena::new();
    let list = arena.add_list("awake").unwrap();
    list.extend_from_slice(&mut arena, slots).unwrap();
    (arena, list)
}

#[test]
fn no_other_handle_writes() {
    let (mut arena, engine) = installed();
    let of_another_owner =
        Arena::new().with_private_regions::<u8, _>(|arena| arena.add_list("awake")).unwrap();
    let writes: [fn(&mut Arena, List<u32>); 7] = [
        |arena, list| arena[list][0] = 2,
        |arena, list| arena.lend((list,)).0.0[0] = 2,
        |arena, list| _ = list.push(arena, 2),
        |arena, list| _ = list.pop(arena),
        |arena, list| _ = list.swap_remove(arena, 0),
        |arena, list| list.retain(arena, |_| false),
        |arena, list| list.for_each(arena, |_, _, slot| *slot = 2),
    ];
    for list in [arena.find("awake").unwrap(), lookalike(&[]).1, of_another_owner] {
        for write in writes {
            assert!(catch_unwind(AssertUnwindSafe(|| write(&mut arena, list))).is_err());
            assert_eq!(arena[list], [1, 2]);
        }
    }
    assert!(arena.add_list::<u32>("awake").is_err());
    engine.0.push(&mut arena.clone(), 3).unwrap();
    engine.0.push(&mut installed().0, 3).unwrap();
}

#[test]
fn a_lookalikes_snapshot_is_validated() {
    let (mut arena, engine) = installed();
    let refusal = arena.restore(&lookalike(&[2, 2]).0.snapshot()).unwrap_err();
    assert_eq!((refusal.to_string(), &arena[engine.0]), ("a slot is shared".into(), &[1, 2][..]));
    arena.restore(&lookalike(&[3, 4]).0.snapshot()).unwrap();
    assert_eq!(arena[engine.0], [3, 4]);
}
