//! What every generated scene must keep to. `docs/ranges.md` states the same laws.
//!
//! `SEEDS=0..100000 cargo test --release --test content laws` runs other seeds.

use crate::{
    generate::{Generated, generate},
    run::{Run, float},
};
use std::{env, thread};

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

    // A joint lags by what its bodies move in two sub-steps, and gives as a spring under the weight,
    // which a mechanism's levers may multiply.
    let sub_step = 0.25 / f64::from(rate);
    let mut speed = (2.0 * start / mass).sqrt();
    let sag = 32.0 * gravity * sub_step * sub_step * mass / lightest;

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
        let widest =
            0.01 * metre + sag + if run.is_asleep() { 0.0 } else { 2.0 * speed * sub_step };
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

/// A few hundred, and then scenes that each show a fault of some kind if it comes back.
const DEFAULT_SEEDS: &str = "0..400,455,519,705,765,794,980,1007,1042,1095,1137,1380,1563,1651,2095,2104,2117,2174,3157,3228,3619,5124,6013,6168,6410,6485,7297,7338,7434,7987,8172,8785,8921,10034,10194,10769,11509,11692,12051,12464,12932,14231,14338,14651,17907,18400,19274,19731,20911,22006,22118,23246,25225,27463,27872,28034,28793,29260,29466,31936,32258,32858,37687,39019,41966,43871,48611,57596,60185,60047,66725,68375,71965,73804,77045,77798,77907,79035,98796";

fn seeds() -> Vec<u64> {
    let number = |text: &str| text.parse::<u64>().expect("SEEDS is a list, such as 7,100..200");
    let range = |text: &str| match text.split_once("..") {
        Some((first, end)) => number(first)..number(end),
        None => number(text)..number(text) + 1,
    };
    env::var("SEEDS").as_deref().unwrap_or(DEFAULT_SEEDS).split(',').flat_map(range).collect()
}

#[test]
fn generated_scenes_keep_the_laws() {
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let share = |first: usize| -> Vec<(u64, String)> {
        let seeds = seeds().into_iter().skip(first).step_by(threads);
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
