//! What every generated scene must keep to. `docs/ranges.md` states the same laws.
//!
//! `SEEDS=0..100000 cargo test --release --test content laws` runs other seeds.

use crate::{
    generate::{Generated, generate},
    run::{Run, float},
};
use std::{env, ops::Range, thread};

/// How long a scene is watched, and how long one with friction may take to come to rest.
const SECONDS: [u32; 2] = [6, 40];

/// The first law that the scene breaks.
fn check(
    &Generated { ref draft, metre, size, half_width, must_rest }: &Generated,
) -> Result<(), String> {
    let mut run = Run::new(draft);
    let (rate, gravity, start) = (run.scene.tick_rate, -float(run.scene.gravity.y), run.energy());
    let masses = || run.dynamic_bodies().map(|it| it.1);
    let (mass, lightest) = (masses().sum::<f64>(), masses().fold(f64::MAX, f64::min));
    let most_energy = 1.05 * start + mass * gravity * 0.01 * metre;

    // A joint lags by what its bodies move in two sub-steps, and gives as a spring under the weight.
    let sub_step = 0.25 / f64::from(rate);
    let mut speed = (2.0 * start / mass).sqrt();
    let sag = 4.0 * gravity * sub_step * sub_step * mass / lightest;

    for tick in 1..=SECONDS[usize::from(must_rest)] * rate {
        run.step();
        let broken = |law: &str, found: f64, most: f64| {
            Err(format!("{law} at tick {tick}: {found:.4} against {most:.4}"))
        };
        if run.energy() > most_energy {
            return broken("energy rose", run.energy(), most_energy);
        }
        for (body, _) in run.dynamic_bodies() {
            let [x, y, z] = body.position;
            // The centre of a body of two shapes may be outside both.
            let out = x.abs().max(z.abs()).max((y - half_width).abs());
            if out > half_width + size {
                return broken("a body left the room", out, half_width);
            }
        }
        speed = run.dynamic_bodies().map(|(it, _)| it.speed() + it.spin).fold(speed, f64::max);
        let widest = if run.is_asleep() {
            0.005 * metre + sag
        } else {
            0.01 * metre + 2.0 * speed * sub_step + 8.0 * sag
        };
        if run.widest_gap() > widest {
            return broken("a joint opened", run.widest_gap(), widest);
        }
        if run.is_asleep() {
            break;
        }
    }
    if must_rest && !run.is_asleep() {
        return Err(format!("it did not come to rest: {:.4} m/s", run.top_speed() / metre));
    }
    run.arena().validate().map_err(|error| error.to_string())
}

fn seeds() -> Range<u64> {
    let Ok(range) = env::var("SEEDS") else { return 0..400 };
    let (first, end) = range.split_once("..").expect("SEEDS is a range, such as 0..100000");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn generated_scenes_keep_the_laws() {
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let share = |first: usize| -> Vec<(u64, String)> {
        let seeds = seeds().skip(first).step_by(threads);
        seeds.filter_map(|seed| Some((seed, check(&generate(seed)).err()?))).collect()
    };
    let mut broken: Vec<_> = thread::scope(|scope| {
        let shares: Vec<_> = (0..threads).map(|first| scope.spawn(move || share(first))).collect();
        shares.into_iter().flat_map(|share| share.join().unwrap()).collect()
    });
    broken.sort();
    broken.iter().for_each(|(seed, law)| println!("seed {seed}: {law}"));
    if let Some(&(seed, _)) = broken.first() {
        panic!(
            "{} scenes broke a law. The file of seed {seed}:\n{}",
            broken.len(),
            generate(seed).draft.file
        );
    }
}

#[test]
fn tmp_show() {
    let seed = env::var("S").unwrap().parse().unwrap();
    let tick: u32 = env::var("T").unwrap().parse().unwrap();
    let g = generate(seed);
    let mut run = Run::new(&g.draft);
    (1..tick).for_each(|_| _ = run.step());
    let before: Vec<_> = run.dynamic_bodies().collect();
    let stats = run.step();
    println!(
        "> seed {seed} m {} size {:.2} rate {} g {} contacts {}",
        g.metre, g.size, run.scene.tick_rate, g.draft.file["gravity"][1], stats.contacts
    );
    let bodies: Vec<_> = g.draft.file["bodies"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["type"] != "static")
        .collect();
    let worst = run
        .dynamic_bodies()
        .zip(&before)
        .map(|(a, b)| {
            a.1 * (a.0.kinetic_energy() - if must(&g, tick) { 0.0 } else { b.0.kinetic_energy() })
        })
        .fold(0.0, f64::max);
    for ((a, b), j) in run.dynamic_bodies().zip(&before).zip(bodies) {
        if a.1 * (a.0.kinetic_energy() - if must(&g, tick) { 0.0 } else { b.0.kinetic_energy() })
            > worst / 3.0
        {
            let joints: Vec<_> = g.draft.file["joints"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|it| it["bodies"].as_array().unwrap().contains(&j["name"]))
                .map(|it| {
                    format!(
                        "{}{}{}",
                        it["type"],
                        if it.get("limits").is_some() { "L" } else { "" },
                        if it.get("swing_limit").is_some() { "S" } else { "" }
                    )
                })
                .collect();
            let r = regex(&j["shapes"].to_string());
            println!(
                "> {} m{:.1} {:.2?} v{:.2?} s{:.2} -> v{:.2?} s{:.2} {} {:.230}",
                j["name"],
                a.1,
                b.0.position,
                b.0.velocity,
                b.0.spin,
                a.0.velocity,
                a.0.spin,
                joints.join(","),
                r
            );
        }
    }
    fn must(_: &Generated, tick: u32) -> bool {
        tick >= 2000
    }
    fn regex(s: &str) -> String {
        let mut n = 9;
        s.chars()
            .filter(|&c| {
                if c == '.' {
                    n = 0
                } else if c.is_ascii_digit() {
                    n += 1;
                } else {
                    n = -99
                }
                n <= 3 && c != '"'
            })
            .collect()
    }
}
