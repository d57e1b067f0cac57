//! How joyride is controlled and drawn.

use super::games::{Keys, Score, Shift, Shown};
use crate::{
    canvas::{BOX, CYLINDER, Canvas, Setting},
    palette::{self, GLASS, SEATS},
};
use fp_arena::View;
use fp_math::{Fp, Quat, Vec3, fp};
use fp_samples::joyride::{BlockKind, Input, Joyride};
use std::collections::BTreeMap;

const TYRE: u32 = 0x1b_20_2b;

impl Shown for Joyride {
    const KEYS: &'static str = "Arrows or WASD walk and drive. Space gets in and out. J is a shock wave, or the handbrake. Reach the beacon.";

    fn input(keys: Keys) -> Input {
        Input { x: keys.right, z: -keys.up.signum(), door: keys.space, act: keys.j }
    }

    fn winner(seat: u8) -> Option<usize> {
        Some(seat.into())
    }

    fn setting(&self) -> Setting {
        Setting::new(false, 60, [-Self::HALF_SIZE, Self::HALF_SIZE])
    }

    fn positions(&self, view: View<'_>) -> BTreeMap<u32, Vec3> {
        self.physics()
            .world(view)
            .bodies()
            .filter(|it| it.is_enabled())
            .map(|it| (it.id().index(), it.position()))
            .collect()
    }

    fn draw(
        &self,
        view: View<'_>,
        confirmed: View<'_>,
        shift: Shift<'_>,
        canvas: &mut Canvas,
    ) -> Vec<Score> {
        let (world, axle) = (self.physics().world(view), Quat::from_rotation_x(Fp::PI / 2));
        for block in self.blocks(view) {
            let colour = match block.kind {
                BlockKind::Ground => palette::GROUND,
                BlockKind::Crate => palette::CRATE,
                BlockKind::Car => {
                    block.driver.map_or(palette::BALL, |seat| SEATS[seat % SEATS.len()])
                }
                _ => palette::WALL,
            };
            let shift = shift(block.body.index());
            canvas.model(BOX, colour, block.position + shift, block.rotation, block.half_extents);
            if block.kind == BlockKind::Car {
                // A cabin toward the back shows which way it faces.
                let place =
                    block.position + block.rotation * Vec3::new(-Fp::HALF, Fp::HALF, Fp::ZERO);
                canvas.model(
                    BOX,
                    colour,
                    place + shift,
                    block.rotation,
                    Vec3::new(fp!(0.9), fp!(0.3), fp!(0.7)),
                );
            }
            for wheel in world.wheels(block.body).into_iter().flatten() {
                let size = Vec3::new(wheel.radius, fp!(0.15), wheel.radius);
                canvas.model(
                    CYLINDER,
                    TYRE,
                    wheel.pose.position() + shift,
                    wheel.pose.rotation() * axle,
                    size,
                );
            }
        }
        let pillar = Vec3::new(Self::BEACON_RADIUS, fp!(3), Self::BEACON_RADIUS);
        canvas.model(
            CYLINDER,
            palette::SENSOR,
            self.beacon(view) + Vec3::Y * pillar.y,
            Quat::IDENTITY,
            pillar,
        );
        for (figure, colour) in self.figures(view).zip(SEATS).filter(|it| !it.0.is_driving) {
            let feet = figure.position + shift(figure.body.index());
            canvas.capsule(
                colour,
                [Self::RADIUS, Self::HEIGHT - Self::RADIUS].map(|it| feet + Vec3::Y * it),
                Self::RADIUS,
            );
            if let Some(radius) = figure.wave {
                canvas.ball(palette::DANGER | GLASS, feet, radius);
            }
        }
        SEATS.into_iter().zip(self.figures(confirmed).map(|it| it.score.to_string())).collect()
    }
}
