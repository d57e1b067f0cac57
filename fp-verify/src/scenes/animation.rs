//! Animators under random orders, and all that a game reads from them.

use crate::run::{Fallible, Step};
use fp_anim::{AnimatorId, AnimatorMut, Animators, Machine};
use fp_arena::{Arena, state};
use fp_math::{Fp, Rng, Vec3, fp};
use fp_physics_core::Simd;

pub(super) const MACHINE: &str = r#"{
  "numbers": ["pace"], "flags": ["tired"], "triggers": ["swing"],
  "states": [{ "name": "walk", "speed_by": "pace" }, { "name": "slash", "speed": 1.3 }],
  "transitions": [
    { "to": "slash", "when": [{ "set": "swing" }, { "clear": "tired" }], "fade": 5 },
    { "from": ["slash"], "to": "slash", "when": [{ "set": "swing" }, { "in_window": "cut" }], "fade": 3 },
    { "to": "walk", "when": [{ "after": 7 }, { "above": ["pace", 2] }], "fade": 2.5 },
    { "to": "walk", "when": ["finished"], "fade": 4 }
  ],
  "skeleton": {
    "bones": [{ "name": "hips" }, { "name": "arm", "parent": "hips", "translation": [0.2, 0.5, 0] }],
    "sockets": [{ "name": "hand", "bone": "arm", "translation": [0.6, 0], "rotation": 0.3, "hitboxes": [
      { "name": "blade", "radius": 0.05, "end": [0, 0.9], "window": "cut" }, { "name": "glove", "radius": 0.1 }] }]
  },
  "clips": [
    { "name": "walk", "frames": 5, "frame_rate": 24, "looping": true,
      "events": [{ "name": "left", "at": 0 }, { "name": "right", "at": 2.5 }],
      "root": { "translation": [[0, [0, 0, 0], "in_out"], [5, [0.1, 0, 1.4]]], "turn": [[0, 0, "in"], [5, 0.4]] },
      "bones": [{ "name": "hips", "translation": [[0, [0, 1], "out"], [2, [0, 1.1]], [5, [0, 1]]] }] },
    { "name": "slash", "frames": 11,
      "events": [{ "name": "done", "at": 11 }], "windows": [{ "name": "cut", "from": 2, "to": 6.5 }],
      "tracks": [{ "name": "damage", "keys": [[0, 3, { "bezier": [20, 11] }], [9, 1e-1]] }],
      "bones": [{ "name": "arm", "rotation": [[0, [0.5, 0.5, -0.5, 0.5]], [6, 2.5, "step"], [9, -1]] }] }
  ]
}"#;

/// Sums of what one animator has given.
#[state]
struct Tally {
    animator: AnimatorId,
    travel: Vec3,
    turn: Fp,
    hitboxes: Vec3,
    damage: Fp,
    events: u64,
}

pub(super) fn start(arena: &mut Arena, _: Simd) -> Fallible<Step> {
    let rng = arena.add_value("rng", Rng::new(9))?;
    let tallies = arena.add_list::<Tally>("tallies")?;
    let animators = Animators::install(arena, 50)?;
    let machine = arena.add_asset("swordsman", Machine::from_json(MACHINE)?)?;
    for _ in 0..8 {
        let animator = animators.add(arena, machine)?;
        tallies.push(arena, Tally { animator, ..Default::default() })?;
    }
    Ok(Box::new(move |arena, _| {
        let mut dice = arena[rng].fork();
        for index in 0..arena[tallies].len() {
            let id = arena[tallies][index].animator;
            order(animators.get_mut(arena, id)?, &mut dice)?;
        }
        animators.step(arena);
        let ((tallies,), view) = arena.lend((tallies,));
        for tally in tallies {
            let animator = animators.get(view, tally.animator)?;
            let motion = animator.root_motion();
            tally.travel += motion.translation;
            tally.turn += motion.turn;
            tally.damage += animator.track_or("damage", Fp::ONE);
            animator.hitboxes().for_each(|hitbox| tally.hitboxes += hitbox.start + hitbox.end);
            tally.events += animator.events().map(|event| event.name.len() as u64).sum::<u64>();
        }
        Ok(())
    }))
}

fn order(mut animator: AnimatorMut<'_>, dice: &mut Rng) -> Result<(), fp_anim::Error> {
    match dice.range(0..20_u32) {
        0..3 => animator.trigger("swing")?,
        3..6 => animator.set_number("pace", dice.range(fp!(-9)..fp!(9)))?,
        6 => animator.set_speed(dice.range(fp!(0)..fp!(3)))?,
        7 => animator.pause_for(dice.range(0..4)),
        other => animator.set_flag("tired", other == 8)?,
    }
    Ok(())
}
