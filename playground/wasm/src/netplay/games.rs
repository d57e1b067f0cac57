//! How each sample game is controlled and drawn.

use crate::{
    canvas::{BOX, CYLINDER, Canvas, MARKED_BALL, Setting},
    palette::{self, GLASS, SEATS},
};
use fp_arena::View;
use fp_math::{Fp, Quat, Vec2, Vec3, fp, vec3};
use fp_samples::{Dodgeball, Fighter, Sample, Shove, dodgeball, fighter, shove};
use serde::Deserialize;
use std::collections::BTreeMap;

/// Where the keys of things start that are not players.
const THINGS: u32 = 100;

/// What is held down on the keyboard.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Keys {
    pub right: i8,
    pub up: i8,
    pub space: bool,
    pub j: bool,
    pub k: bool,
}

/// One entry of a scoreboard: a colour and its text.
pub(super) type Score = (u32, String);
/// How far from its predicted place to draw the thing with a key.
pub(super) type Shift<'a> = &'a dyn Fn(u32) -> Vec3;

pub(super) trait Shown: Sample {
    /// For the player to read.
    const KEYS: &'static str;

    fn input(keys: Keys) -> Self::Input;
    /// The seat or team that has won, by its colour.
    fn winner(outcome: Self::Outcome) -> Option<usize>;
    fn setting(&self) -> Setting;
    /// Where each thing is that a rollback can move, by a key that lasts as long as the thing.
    fn positions(&self, view: View<'_>) -> BTreeMap<u32, Vec3>;
    fn draw(
        &self,
        view: View<'_>,
        confirmed: View<'_>,
        shift: Shift<'_>,
        canvas: &mut Canvas,
    ) -> Vec<Score>;
}

fn lift(point: Vec2) -> Vec3 {
    point.extend(Fp::ZERO)
}

fn team_scores(scores: [impl ToString; 2]) -> Vec<Score> {
    SEATS.into_iter().zip(scores.map(|it| it.to_string())).collect()
}

impl Shown for Shove {
    const KEYS: &'static str =
        "Arrows or WASD move. Space dashes. Push the crates and the ball to the right.";

    fn input(keys: Keys) -> shove::Input {
        shove::Input { x: keys.right, y: keys.up, dash: keys.space }
    }

    /// Its matches here have no end.
    fn winner((): ()) -> Option<usize> {
        None
    }

    fn setting(&self) -> Setting {
        Setting::new(true, 60, [-self.half_size(), self.half_size()].map(lift))
    }

    /// A new piece takes the slot of the one that scored, so the order lasts.
    fn positions(&self, view: View<'_>) -> BTreeMap<u32, Vec3> {
        (0..).zip(self.sprites(view).map(|it| lift(it.position))).collect()
    }

    fn draw(
        &self,
        view: View<'_>,
        confirmed: View<'_>,
        shift: Shift<'_>,
        canvas: &mut Canvas,
    ) -> Vec<Score> {
        let half = self.half_size();
        canvas.block(palette::GROUND, [(-half).extend(fp!(-5)), half.extend(fp!(-4))]);
        for (team, side) in [Fp::ONE, Fp::NEG_ONE].into_iter().enumerate() {
            let middle = Vec3::new((half.x - Fp::HALF) * side, Fp::ZERO, fp!(-3));
            canvas.model(
                BOX,
                SEATS[team] | GLASS,
                middle,
                Quat::IDENTITY,
                Vec3::new(Fp::HALF, half.y, Fp::HALF),
            );
        }
        for (key, sprite) in (0..).zip(self.sprites(view)) {
            let (place, size) = (lift(sprite.position) + shift(key), Vec3::splat(sprite.half_size));
            let turn = Quat::from_rotation_z(sprite.angle);
            match sprite.look {
                shove::Look::Crate => {
                    canvas.model(BOX, palette::CRATE, place, turn, size * fp!(0.96))
                }
                shove::Look::Ball => canvas.model(MARKED_BALL, palette::BALL, place, turn, size),
                shove::Look::Player(seat) => {
                    canvas.ball(SEATS[seat % 2], place, size.x);
                    if seat == 0 {
                        canvas.ball(palette::BALL, place + Vec3::Z, size.x / 3);
                    }
                }
            }
        }
        team_scores(self.score(confirmed))
    }
}

impl Shown for Fighter {
    const KEYS: &'static str =
        "Arrows or WASD move. Space jumps, J attacks, up and J is an uppercut, K shoots.";

    fn input(keys: Keys) -> fighter::Input {
        fighter::Input {
            x: keys.right,
            y: keys.up,
            jump: keys.space,
            attack: keys.j,
            shoot: keys.k,
        }
    }

    fn winner(outcome: fighter::Outcome) -> Option<usize> {
        outcome.stocks.iter().position(|&stocks| stocks > 0)
    }

    fn setting(&self) -> Setting {
        Setting::new(true, 60, [vec3!(-10, -3, 0), vec3!(10, 9, 0)])
    }

    fn positions(&self, view: View<'_>) -> BTreeMap<u32, Vec3> {
        let shots = self.shots(view).map(|(number, it)| (THINGS + number, lift(it.ends[0])));
        self.figures(view).map(|it| (it.seat as u32, lift(it.position))).chain(shots).collect()
    }

    fn draw(
        &self,
        view: View<'_>,
        _: View<'_>,
        shift: Shift<'_>,
        canvas: &mut Canvas,
    ) -> Vec<Score> {
        for [low, high] in self.platforms(view).into_iter().map(<[_; 2]>::from) {
            let colour = if high.y > Fp::ONE { palette::WALL } else { palette::GROUND };
            canvas.block(colour, [low.extend(fp!(-2)), high.extend(fp!(-1))]);
        }
        for (number, shot) in self.shots(view) {
            canvas.ball(palette::DANGER, lift(shot.ends[0]) + shift(THINGS + number), shot.radius);
        }
        let draw = |figure: fighter::Figure<'_>| {
            let place = |point| {
                lift(point) + shift(figure.seat as u32) + Vec3::Z * Fp::from_int(figure.seat as i32)
            };
            let colour = SEATS[figure.seat] | if figure.is_invincible { GLASS } else { 0 };
            canvas.capsule(colour, figure.body.ends.map(place), figure.body.radius);
            for limb in figure.limbs {
                canvas.ball(palette::BALL, place(limb) + Vec3::Z * Fp::HALF, fp!(0.15));
            }
            for hitbox in &figure.hitboxes {
                canvas.capsule(palette::DANGER | GLASS, hitbox.ends.map(place), hitbox.radius);
            }
            (
                SEATS[figure.seat],
                format!("{}% {}", figure.damage.to_int(), "●".repeat(figure.stocks.into())),
            )
        };
        self.figures(view).map(draw).collect()
    }
}

impl Shown for Dodgeball {
    const KEYS: &'static str =
        "Arrows or WASD move. Walk to the ball to pick it up. Space throws or catches.";

    fn input(keys: Keys) -> dodgeball::Input {
        dodgeball::Input { x: keys.right, z: -keys.up.signum(), act: keys.space }
    }

    fn winner([first, second]: [u8; 2]) -> Option<usize> {
        (first != second).then_some(usize::from(second > first))
    }

    fn setting(&self) -> Setting {
        Setting::new(false, 60, [vec3!(-10.5, 0, -6.5), vec3!(10.5, 1, 6.5)])
    }

    fn positions(&self, view: View<'_>) -> BTreeMap<u32, Vec3> {
        let athletes = self.figures(view, view).map(|it| (it.number as u32, it.position));
        athletes.chain([(THINGS, self.ball(view).0)]).collect()
    }

    fn draw(
        &self,
        view: View<'_>,
        confirmed: View<'_>,
        shift: Shift<'_>,
        canvas: &mut Canvas,
    ) -> Vec<Score> {
        for [low, mut high] in self.boxes(view).into_iter().map(<[_; 2]>::from) {
            let colour = if high.y < Fp::ONE { palette::GROUND } else { palette::WALL };
            // The outer walls are cut down, to be seen over.
            high.y = if high.y > fp!(3) { Fp::HALF } else { high.y };
            canvas.block(colour, [low, high]);
        }
        canvas.block(palette::BALL, [vec3!(-0.05, 0, -6), vec3!(0.05, 0.03, 6)]);
        let (ball, is_thrown) = self.ball(view);
        canvas.ball(
            if is_thrown { palette::DANGER } else { palette::BALL },
            ball + shift(THINGS),
            Self::BALL_RADIUS,
        );

        for figure in self.figures(view, confirmed) {
            let (feet, colour) =
                (figure.position + shift(figure.number as u32), SEATS[figure.number % 2]);
            let (base, up) =
                (feet + Vec3::Y * Self::RADIUS, if figure.is_out { Vec3::Z } else { Vec3::Y });
            canvas.capsule(
                colour,
                [base, base + up * (Self::HEIGHT - Self::RADIUS * 2)],
                Self::RADIUS,
            );
            if figure.is_catching {
                canvas.ball(palette::SENSOR, feet + Vec3::Y, fp!(0.9));
            }
            if figure.number == 0 {
                canvas.model(
                    CYLINDER,
                    palette::BALL | GLASS,
                    feet,
                    Quat::IDENTITY,
                    vec3!(0.7, 0.04, 0.7),
                );
            }
        }
        team_scores(self.score(confirmed))
    }
}
