//! Pinned hashes for your own game.

use crate::{
    Error, Game, Prompt, Replay, SeatStatus, Setup, error::check_range, game::Output,
    seat_input::SeatInput, world::World,
};
use core::fmt::{self, Write};
use fp_arena::{Resources, SavedWorld, View};
use fp_math::Rng;
use std::collections::BTreeMap;

/// Ticks between two pinned hashes.
const PIN_INTERVAL: u32 = 60;
/// An hour at 60 ticks a second. A setup's default length would never end.
const MAX_TICKS: u32 = 216_000;

/// Is given each tick, its state, and a way to save that with the game's labels.
type Observer<'a> = &'a mut dyn FnMut(u32, View<'_>, &dyn Fn() -> SavedWorld);
type Run = Box<dyn Fn(&Resources, Observer<'_>) -> Result<(), Error>>;

/// Matches that must give the same hashes on every CPU, and in every build until you renew them.
///
/// It needs no files, threads or clock, so it runs on any device.
#[derive(Default)]
pub struct Golden {
    scenes: Vec<(String, Run)>,
    resources: Resources,
}

/// How one golden scene came out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GoldenReport {
    /// The scene's name.
    pub scene: String,
    /// The first tick that differs from its pin, or else the last.
    pub tick: u32,
    /// The hash there, unless the scene ended earlier.
    pub hash: Option<u64>,
    /// The pinned hash there, if there is one.
    pub expected: Option<u64>,
}

impl GoldenReport {
    /// Whether the scene had every pinned hash, and no other.
    pub fn passed(&self) -> bool {
        self.hash == self.expected
    }
}

impl fmt::Display for GoldenReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scene, tick, hash, expected } = self;
        let [hash, expected] =
            [hash, expected].map(|it| it.map_or("nothing".into(), |it| format!("{it:016x}")));
        write!(f, "{scene} has {hash} at tick {tick}, and {expected} is pinned")
    }
}

/// By scene and tick.
type Hashes = BTreeMap<String, BTreeMap<u32, u64>>;

impl Golden {
    /// No scenes yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what every scene's [`Game::start`] may take.
    #[must_use]
    pub fn with_resources(self, resources: Resources) -> Self {
        Self { resources, ..self }
    }

    /// Adds a match of [bots](Game::bot), of at most 216,000 ticks. They must be deterministic too.
    #[must_use]
    pub fn bots<G: Game>(self, name: &str, setup: Setup<G::Config>) -> Self {
        self.with_scene(name, move |resources, observe| {
            check_range("the ticks of a golden scene", setup.ticks, 1..=MAX_TICKS)?;
            let (mut world, mut output) = (World::<G>::start(setup, resources)?, Output::default());
            let mut row = vec![SeatInput::<G>::idle(SeatStatus::Playing); setup.players];
            // Apart from the game's own stream, which may start from the same seed.
            let mut rng = Rng::new(!setup.seed);
            loop {
                let (game, view, tick) = (&world.game, world.arena.view(), world.tick);
                observe(tick, view, &|| game.saved_world(view));
                if world.ending(&output).is_some() {
                    return Ok(());
                }
                for (seat, seat_input) in row.iter_mut().enumerate() {
                    let prompt = Prompt::new(game, view, seat, tick, seat_input.input);
                    *seat_input = prompt.ask(|prompt| prompt.bot(&mut rng));
                }
                world.step(&row, &mut output);
            }
        })
    }

    /// Adds a match with the setup, inputs and commands of a replay. Its hashes and keyframes are
    /// not used, so it serves after the game has changed.
    #[must_use]
    pub fn recorded<G: Game>(self, name: &str, replay: impl Into<Vec<u8>>) -> Self {
        let replay = replay.into();
        self.with_scene(name, move |resources, observe| {
            let replay = Replay::from_bytes(&replay)?;
            let mut playback = replay.play_with::<G>(resources)?.inputs_only()?;
            loop {
                let (game, view) = (playback.game(), playback.view());
                observe(playback.tick(), view, &|| game.saved_world(view));
                if !playback.step_unchecked()? {
                    return Ok(());
                }
            }
        })
    }

    fn with_scene(
        mut self,
        name: &str,
        run: impl Fn(&Resources, Observer<'_>) -> Result<(), Error> + 'static,
    ) -> Self {
        self.scenes.push((name.into(), Box::new(run)));
        self
    }

    fn hashes(&self) -> Result<Hashes, Error> {
        let mut hashes = Hashes::new();
        for (name, run) in &self.scenes {
            let is_word =
                !name.is_empty() && !name.contains(|it: char| it.is_whitespace() || it == '#');
            if !is_word || hashes.contains_key(name) {
                return Err(Error::Invalid(format!(
                    "the scene {name:?} needs a name of its own, in one word"
                )));
            }
            let (pinned, mut last) = (hashes.entry(name.clone()).or_default(), (0, 0));
            run(&self.resources, &mut |tick, view, _| {
                last = (tick, view.hash());
                pinned.extend(tick.is_multiple_of(PIN_INTERVAL).then_some(last));
            })
            .map_err(|cause| {
                Error::Invalid(format!("the scene {name:?} could not run: {cause}"))
            })?;
            pinned.extend([last]);
        }
        if hashes.is_empty() {
            Err(Error::Invalid("there is no golden scene".into()))
        } else {
            Ok(hashes)
        }
    }

    /// The text of a pin file: a line for every 60th tick of each scene, and for its last.
    pub fn pins(&self) -> Result<String, Error> {
        let mut file = String::from("# Scene, tick, hash. Renew with: verify --renew\n");
        for (scene, hashes) in self.hashes()? {
            file.push('\n');
            file.extend(
                hashes.iter().map(|(tick, hash)| format!("{scene:<16} {tick:<6} {hash:016x}\n")),
            );
        }
        Ok(file)
    }

    /// Runs each scene and compares it with a pin file. A pinned scene that is gone fails too.
    pub fn check(&self, pins: &str) -> Result<Vec<GoldenReport>, Error> {
        let (pinned, mut found) = (parse(pins)?, self.hashes()?);
        pinned.keys().for_each(|scene| _ = found.entry(scene.clone()).or_default());
        let reports = found.into_iter().map(|(scene, found)| {
            let pinned = pinned.get(&scene).cloned().unwrap_or_default();
            let ticks = || found.keys().chain(pinned.keys()).copied();
            let differing = ticks().filter(|tick| found.get(tick) != pinned.get(tick)).min();
            let tick = differing.or(ticks().max()).unwrap_or(0);
            let (hash, expected) = (found.get(&tick).copied(), pinned.get(&tick).copied());
            GoldenReport { scene, tick, hash, expected }
        });
        Ok(reports.collect())
    }

    /// The body of a test. [`golden_test!`](crate::golden_test) writes one that runs on other CPUs too.
    ///
    /// # Panics
    ///
    /// If a scene cannot run or differs from its pins.
    pub fn assert(&self, pins: &str) {
        let reports = self.check(pins).unwrap_or_else(|cause| panic!("{cause}"));
        let failures = reports.iter().filter(|it| !it.passed());
        let failures: Vec<_> = failures.map(ToString::to_string).collect();
        assert!(failures.is_empty(), "{failures:#?}\nIf the change is meant, renew the pins");
    }

    /// For `SCENE TICK`, that state as a saved world in hexadecimal. Otherwise every tick's hash.
    #[doc(hidden)]
    pub fn answer(&self, request: &str) -> Result<String, Error> {
        let (wanted, mut text) = (request.split_once(' '), String::from("\n"));
        for (name, run) in
            self.scenes.iter().filter(|it| wanted.is_none_or(|(name, _)| name == it.0))
        {
            run(&self.resources, &mut |tick, view, save| match wanted {
                None => _ = writeln!(text, "fp-hash {name} {tick} {:016x}", view.hash()),
                Some((_, wanted)) if wanted.parse() == Ok(tick) => {
                    text += "fp-world ";
                    save()
                        .to_bytes()
                        .iter()
                        .flatten()
                        .for_each(|byte| _ = write!(text, "{byte:02x}"));
                    text.push('\n');
                }
                Some(_) => {}
            })?;
        }
        Ok(text)
    }
}

/// Defines the test of a [`Golden`](crate::testing::Golden) and its pins, for `tests/golden.rs`.
///
/// `verify --targets` builds it for other CPUs and asks it for every tick's hash: through the
/// variable `FP_GOLDEN`, or on bare wasm, which has no environment and no output, through exports.
#[macro_export]
macro_rules! golden_test {
    ($golden:expr, $pins:expr $(,)?) => {
        fn fp_golden_reply(request: &str) -> ::std::string::String {
            let answer = $crate::testing::Golden::answer(&$golden, request);
            answer.unwrap_or_else(|cause| ::std::format!("\nfp-error {cause}\n"))
        }

        #[test]
        fn the_golden_scenes_have_their_pinned_hashes() {
            match ::std::env::var("FP_GOLDEN") {
                Ok(request) => ::std::print!("{}", fp_golden_reply(&request)),
                Err(_) => $crate::testing::Golden::assert(&$golden, $pins),
            }
        }

        #[cfg(all(target_family = "wasm", target_os = "unknown"))]
        const _: () = {
            static REQUEST: ::std::sync::Mutex<Vec<u8>> = ::std::sync::Mutex::new(Vec::new());

            #[unsafe(no_mangle)]
            extern "C" fn fp_golden_request(byte: u8) {
                REQUEST.lock().unwrap().push(byte);
            }

            /// Text that ends with a zero.
            #[unsafe(no_mangle)]
            extern "C" fn fp_golden_answer() -> *const u8 {
                let request = String::from_utf8_lossy(&REQUEST.lock().unwrap()).into_owned();
                (fp_golden_reply(&request) + "\0").leak().as_ptr()
            }
        };
    };
}

fn parse(file: &str) -> Result<Hashes, Error> {
    let mut hashes = Hashes::new();
    for (number, line) in (1..).zip(file.trim_start_matches('\u{feff}').lines()) {
        let words: Vec<_> = line.split('#').take(1).flat_map(str::split_whitespace).collect();
        let pin = match words[..] {
            [] => continue,
            [_, tick, hash] => tick.parse().ok().zip(u64::from_str_radix(hash, 16).ok()),
            _ => None,
        };
        let scene = hashes.entry(words[0].into()).or_default();
        if pin.is_none_or(|(tick, hash)| scene.insert(tick, hash).is_some()) {
            let cause = format!("line {number} of the pins is not a scene, a new tick and a hash");
            return Err(Error::Invalid(cause));
        }
    }
    Ok(hashes)
}

impl fmt::Debug for Golden {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.scenes.iter().map(|scene| &scene.0)).finish()
    }
}
