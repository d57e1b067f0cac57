//! `Fp` against `fixed`, `cordic`, `fixed_analytics` and `libm`, as a table of ratios.
//!
//! Every contender gets the same inputs, and the calls are independent, so this is throughput.

use std::hint::black_box;

use fixed::types::I48F16;
use fixed_analytics as analytics;
use fp_math::{Fp, Rng, fp};

/// Enough inputs that a branch predictor cannot learn them, few enough to stay in cache.
const INPUTS: usize = 16_384;
const ROUNDS: u32 = 100;

/// A peer's name, our greatest allowed time as a multiple of its own, and a pass over the inputs.
struct Contender {
    name: &'static str,
    target: Option<f64>,
    pass: Box<dyn FnMut()>,
}

struct Race {
    name: &'static str,
    inputs: Vec<(Fp, Fp)>,
    contenders: Vec<Contender>,
}

impl Race {
    fn new<R>(name: &'static str, range: (Fp, Fp), ours: impl Fn(Fp, Fp) -> R + 'static) -> Self {
        let mut rng = Rng::new(1);
        let mut draw = || loop {
            match rng.range(range.0..range.1) {
                Fp::ZERO => {}
                value => break value,
            }
        };
        let inputs = (0..INPUTS).map(|_| (draw(), draw())).collect();
        Self { name, inputs, contenders: Vec::new() }.with("fp-math", None, |x| x, ours)
    }

    fn with<T: Copy + 'static, R>(
        mut self,
        name: &'static str,
        target: Option<f64>,
        convert: fn(Fp) -> T,
        function: impl Fn(T, T) -> R + 'static,
    ) -> Self {
        let inputs: Vec<_> = self.inputs.iter().map(|&(a, b)| (convert(a), convert(b))).collect();
        let pass = Box::new(move || {
            for &(a, b) in black_box(&inputs) {
                black_box(function(a, b));
            }
        });
        self.contenders.push(Contender { name, target, pass });
        self
    }

    fn fixed<R>(self, function: impl Fn(I48F16, I48F16) -> R + 'static) -> Self {
        self.with("fixed", Some(1.5), I48F16::from, function)
    }

    fn cordic<R>(self, function: impl Fn(I48F16, I48F16) -> R + 'static) -> Self {
        self.with("cordic", Some(1.0), I48F16::from, function)
    }

    fn analytics<R>(self, function: impl Fn(I48F16, I48F16) -> R + 'static) -> Self {
        self.with("fixed_analytics", Some(1.0), I48F16::from, function)
    }

    fn libm<R>(self, target: Option<f64>, function: impl Fn(f32, f32) -> R + 'static) -> Self {
        self.with("libm f32", target, Fp::to_f32, function)
    }

    fn run(mut self) {
        let mut passes: Vec<&mut dyn FnMut()> =
            self.contenders.iter_mut().map(|contender| &mut *contender.pass as _).collect();
        let times = benches::best_in_turns(ROUNDS, &mut passes);
        let nanoseconds = |index: usize| times[index].as_secs_f64() * 1e9 / INPUTS as f64;
        for (index, peer) in self.contenders.iter().enumerate().skip(1) {
            let (ours, theirs) = (nanoseconds(0), nanoseconds(index));
            let verdict = match peer.target {
                Some(target) if ours <= theirs * target => format!("{target:.1} met"),
                Some(target) => format!("{target:.1} MISSED"),
                None => String::new(),
            };
            let (name, peer, ratio) = (self.name, peer.name, ours / theirs);
            println!("{name:8} {ours:7.2}  {peer:16} {theirs:7.2} {ratio:6.2}  {verdict}");
        }
    }
}

fn races() -> Vec<Race> {
    let (any, positive) = ((fp!(-1000), fp!(1000)), (fp!(0), fp!(1000)));
    let (angle, unit) = ((-Fp::TAU, Fp::TAU), (fp!(-1), fp!(1)));
    vec![
        Race::new("mul", any, |a, b| a * b).fixed(I48F16::saturating_mul),
        Race::new("div", any, |a, b| a / b).fixed(I48F16::saturating_div),
        Race::new("sqrt", positive, |x, _| x.sqrt())
            .cordic(|x, _| cordic::sqrt(x))
            .analytics(|x, _| analytics::sqrt(x))
            .libm(None, |x, _| libm::sqrtf(x)),
        Race::new("sin", angle, |x, _| x.sin())
            .cordic(|x, _| cordic::sin(x))
            .analytics(|x, _| analytics::sin(x))
            .libm(Some(1.0), |x, _| libm::sinf(x)),
        Race::new("cos", angle, |x, _| x.cos())
            .cordic(|x, _| cordic::cos(x))
            .analytics(|x, _| analytics::cos(x)),
        Race::new("sin_cos", angle, |x, _| x.sin_cos())
            .cordic(|x, _| cordic::sin_cos(x))
            .analytics(|x, _| analytics::sin_cos(x)),
        // `cordic` divides by zero near a pole.
        Race::new("tan", (fp!(-1.5), fp!(1.5)), |x, _| x.tan())
            .cordic(|x, _| cordic::tan(x))
            .analytics(|x, _| analytics::tan(x)),
        Race::new("asin", unit, |x, _| x.asin())
            .cordic(|x, _| cordic::asin(x))
            .analytics(|x, _| analytics::asin(x)),
        Race::new("acos", unit, |x, _| x.acos())
            .cordic(|x, _| cordic::acos(x))
            .analytics(|x, _| analytics::acos(x)),
        Race::new("atan", (fp!(-10), fp!(10)), |x, _| x.atan())
            .cordic(|x, _| cordic::atan(x))
            .analytics(|x, _| analytics::atan(x)),
        Race::new("atan2", any, Fp::atan2)
            .cordic(cordic::atan2)
            .analytics(analytics::atan2)
            .libm(Some(1.0), libm::atan2f),
        Race::new("exp", (fp!(-10), fp!(10)), |x, _| x.exp())
            .cordic(|x, _| cordic::exp(x))
            .analytics(|x, _| analytics::exp(x))
            .libm(None, |x, _| libm::expf(x)),
        Race::new("ln", positive, |x, _| x.ln())
            .analytics(|x, _| analytics::ln(x))
            .libm(None, |x, _| libm::logf(x)),
        Race::new("log2", positive, |x, _| x.log2()).analytics(|x, _| analytics::log2(x)),
        Race::new("powf", (fp!(0), fp!(8)), Fp::powf)
            .analytics(analytics::pow)
            .libm(None, libm::powf),
    ]
}

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    println!("function      ns  peer                  ns  ratio  target");
    races()
        .into_iter()
        .filter(|race| filter.as_ref().is_none_or(|name| name == race.name))
        .for_each(Race::run);
}
