//! What `#[state]` accepts, and the layouts it gives.

#![forbid(unsafe_code)]

use core::mem::offset_of;
use fp_arena::{Arena, Id, State, bytes_of, from_bytes, state};
use fp_math::{Fp, Quat, Vec2};

#[state]
enum Kind {
    Fixed,
    #[default]
    Dynamic = 7,
}

#[state]
#[repr(i16)]
enum Sign {
    Minus = -1,
    Plus = 1,
}

#[state]
#[derive(PartialOrd, Ord, Hash)]
struct Mass(u32);

type BodyId = Id<Body>;

#[state]
struct Body {
    awake: bool,
    position: Vec2,
    kind: Kind,
    mass: Mass,
    next: Option<Id<Self>>,
    parent: BodyId,
    #[state(fraction_bits = 20)]
    velocity: [i32; 3],
    facing: Quat,
    history: [u8; 35],
}

#[state]
struct Node<const D: usize> {
    min: [i32; D],
    max: [i32; D],
    child: u32,
}

#[state]
struct Tagged<T, M> {
    owner: Option<Id<M>>,
    value: T,
}

struct NotState;

#[test]
fn padding_follows_the_same_rule_on_every_target() {
    let offsets = [
        offset_of!(Body, position),
        offset_of!(Body, kind),
        offset_of!(Body, mass),
        offset_of!(Body, next),
        offset_of!(Body, velocity),
        offset_of!(Body, facing),
        size_of::<Body>(),
    ];
    assert_eq!(offsets, [8, 24, 28, 32, 48, 64, 136]);
    assert_eq!((size_of::<Id<Body>>(), size_of::<Option<Id<Body>>>()), (8, 8));
}

#[test]
fn a_struct_that_plainly_needs_no_padding_has_no_hidden_field() {
    #[state]
    struct Plain {
        speed: Fp,
        target: Option<Id<NotState>>,
        ticks: [u16; 2],
        health: i32,
    }
    #[state(no_padding)]
    struct Promised {
        at: Vec2,
        masses: [Mass; 2],
    }
    assert_eq!(Plain { speed: Fp::ZERO, target: None, ticks: [0; 2], health: 0 }, Plain::ZERO);
    assert_eq!(Promised { at: Vec2::ZERO, masses: [Mass(0); 2] }, Promised::ZERO);
}

#[test]
fn forced_alignment_is_padded_and_honoured() {
    #[state]
    #[repr(align(64))]
    struct Line {
        word: u32,
    }
    let mut arena = Arena::new();
    arena.add_value("byte", 1_u8).unwrap();
    let line = arena.add_value("line", Line::ZERO).unwrap();
    assert_eq!((size_of::<Line>(), core::ptr::from_ref(&arena[line]).addr() % 64), (64, 0));
}

#[test]
fn default_takes_each_fields_default_and_zero_does_not() {
    let body = Body::default();
    assert_eq!(
        (body.kind, body.facing, body.parent),
        (Kind::Dynamic, Quat::IDENTITY, Id::DANGLING)
    );
    assert_eq!((Body::ZERO.kind, Body::ZERO.facing.w), (Kind::Fixed, Fp::ZERO));
}

#[test]
fn debug_hides_the_padding() {
    #[state]
    struct Gappy {
        r#type: Kind,
        mass: Mass,
    }
    assert_eq!(format!("{:?}", Gappy::ZERO), "Gappy { type: Fixed, mass: Mass(0) }");
}

#[test]
fn generic_structs_are_state() {
    let mut arena = Arena::new();
    let nodes = arena.add_list::<Node<3>>("nodes").unwrap();
    let node = Node { min: [1, 2, 3], ..Default::default() };
    nodes.push(&mut arena, node).unwrap();
    let tagged = Tagged::<u64, NotState> { owner: None, value: 5 };
    let value = arena.add_value("tagged", tagged).unwrap();
    assert_eq!((&arena[nodes], arena[value]), (&[node][..], tagged));
}

#[test]
fn raw_bytes_are_checked() {
    assert!(Kind::is_valid(&[7]) && !Kind::is_valid(&[1]) && !Kind::is_valid(&[0, 0]));
    assert!(Sign::is_valid(&[255, 255]) && !Sign::is_valid(&[0, 0]));

    let mut valid = [0; size_of::<Body>()];
    valid[offset_of!(Body, parent)] = 1;
    assert!(Body::is_valid(&valid));
    let padding = [(1, 1), (size_of::<Body>() - 1, 1)];
    let fields = [(0, 2), (offset_of!(Body, kind), 3), (offset_of!(Body, parent), 0)];
    for (offset, byte) in padding.into_iter().chain(fields) {
        let mut bytes = valid;
        bytes[offset] = byte;
        assert!(!Body::is_valid(&bytes) && !Body::schema().accepts(&bytes), "byte {offset}");
    }
}

#[test]
fn values_come_back_from_their_bytes() {
    let body = Body { awake: true, history: [7; 35], ..Default::default() };
    let unaligned = [&[0], bytes_of(&body)].concat();
    assert_eq!(from_bytes(&unaligned[1..]), Some(body));
    assert_eq!(from_bytes::<Body>(&unaligned), None);
    assert_eq!((from_bytes(&[]), from_bytes::<[bool; 2]>(&[1, 2])), (Some(()), None));
}

#[test]
fn axes_name_the_elements_of_short_arrays() {
    #[state(axes, fraction_bits = 1)]
    #[derive(Hash)]
    struct Point<const D: usize>([i32; D]);
    #[state(axes)]
    #[derive(Hash)]
    struct Hull {
        convex: bool,
        centre: Point<3>,
        corners: [[i16; 2]; 3],
        history: [u8; 5],
    }
    let mut arena = Arena::new();
    let hull = arena.add_value("hull", Hull::ZERO).unwrap();
    let before = arena.snapshot();
    let changed = &mut arena[hull];
    (changed.centre.0[2], changed.corners[2][1], changed.history[0]) = (3, 4, 5);
    let lines: Vec<_> = before.diff(&arena, 9).iter().map(ToString::to_string).collect();
    assert_eq!(
        lines,
        ["hull.centre.z: 0 != 1.5", "hull.corners[2].y: 0 != 4", "hull.history[0]: 0 != 5"]
    );
}
