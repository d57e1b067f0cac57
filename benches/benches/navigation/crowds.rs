//! Agents that cross a field of pillars in all directions, planning included.

use crate::{Fallible, detour, float, milliseconds, rounds};
use benches::best_in_turns;
use fp_arena::Arena;
use fp_math::{Fp, Rng, Vec2, fp};
use fp_nav::{Agent, CrowdSettings, Grid, Mark, NavMesh, Navigation};
use std::sync::Arc;

pub(crate) const TICKS: u32 = 360;

pub(crate) struct Field {
    pub(crate) mesh: Arc<NavMesh>,
    /// Starts and goals, 20 m apart: too far to arrive in the time.
    pub(crate) trips: Vec<[Vec2; 2]>,
}

impl Field {
    /// There is an agent for each 10 m², whatever their number.
    pub(crate) fn new(agents: usize) -> Fallible<Self> {
        let (side, mut rng) = ((agents as u32 * 10).isqrt(), Rng::new(2));
        let cell = |x, y| {
            (!(4..6).contains(&(x % 10)) || !(4..6).contains(&(y % 10))).then_some(Mark::new())
        };
        let mesh = Grid::from_fn(side, side, cell)?.bake(fp!(0))?;
        let mut trips: Vec<[Vec2; 2]> = Vec::new();
        while trips.len() < agents {
            let from: Vec2 = mesh.query().random_point(&mut rng).ok_or("the field is empty")?;
            let to = from + Vec2::from_angle(rng.next_fp() * Fp::TAU) * fp!(20);
            if mesh.query().contains(to)
                && trips.iter().all(|it| it[0].distance_squared(from) > Fp::ONE)
            {
                trips.push([from, to]);
            }
        }
        Ok(Self { mesh: mesh.into(), trips })
    }

    fn populate(&self) -> Fallible<(Arena, Navigation)> {
        let mut arena = Arena::new();
        let nav =
            Navigation::install(&mut arena, "nav", self.mesh.clone(), CrowdSettings::new(60))?;
        for &[from, to] in &self.trips {
            let id = nav.add_agent(&mut arena, from, Agent::new())?;
            nav.set_goal(&mut arena, id, to)?;
        }
        Ok((arena, nav))
    }
}

/// Returns the mean distance from the goals at the end.
#[inline(never)]
fn ours(field: &Field, (arena, nav): &(Arena, Navigation)) -> f32 {
    let mut arena = arena.clone();
    (0..TICKS).for_each(|_| nav.step(&mut arena).expect("the arena has room"));
    let left =
        nav.agents(&arena).zip(&field.trips).map(|(it, trip)| it.1.position.xz().distance(trip[1]));
    float(left.sum()) / field.trips.len() as f32
}

pub(crate) fn run() -> Fallible {
    let (small, large) = (Field::new(1000)?, Field::new(10_000)?);
    let (few, many, mut peer) =
        (small.populate()?, large.populate()?, detour::convert(&small.mesh)?);
    let (mut other_peer, mut left) = (detour::convert(&small.mesh)?, [0.0; 4]);
    let [a, b, c, d] = &mut left;
    let times = best_in_turns(
        rounds(),
        &mut [
            &mut || *a = ours(&small, &few),
            &mut || *b = ours(&large, &many),
            &mut || *c = detour::run(&mut peer, &small.trips, true),
            &mut || *d = detour::run(&mut other_peer, &small.trips, false),
        ],
    );
    println!("\n| Crowd | ms a tick | Against the first | Metres left of 20 |\n|---|---|---|---|");
    let names =
        ["fp-nav, 1,000", "fp-nav, 10,000", "Detour, 1,000", "Detour without avoidance, 1,000"];
    for ((name, time), left) in names.iter().zip(&times).zip(left) {
        let (tick, ratio) = (milliseconds(*time / TICKS), time.div_duration_f64(times[0]));
        println!("| {name} | {tick:.3} | {ratio:.2} | {left:.1} |");
    }
    let bytes = [&few, &many].map(|it| it.0.state_bytes().len());
    println!("\nState: {} bytes for 1,000 agents, {} for 10,000", bytes[0], bytes[1]);
    Ok(())
}
