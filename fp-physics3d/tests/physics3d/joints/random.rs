//! Random joints across the stated ranges. Overflow checks are on in tests.

use super::*;

struct Dice(Rng);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    /// Each order of magnitude is as likely as any other.
    fn size(&mut self, least: f64, most: f64) -> Fp {
        number(between(&mut self.0, least.ln(), most.ln()).exp())
    }

    fn signed(&mut self, most: f64) -> Fp {
        self.size(most * 1e-6, most) * number([-1.0, 0.0, 1.0, 1.0, -1.0][self.below(5)])
    }

    fn vector(&mut self, most: f64) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.signed(most)))
    }

    fn body(&mut self, reach: f64, metre: Fp) -> Body {
        let kind = [BodyKind::Static, BodyKind::Kinematic].get(self.below(8)).copied();
        let locks = [Locks::ROTATION, Locks::ROTATION_Y, Locks::X].get(self.below(12)).copied();
        Body::new(kind.unwrap_or(BodyKind::Dynamic))
            .shape(Shape::cuboid(Vec3::from_array(
                [(); 3].map(|()| self.size(0.005, 500.0) * metre),
            )))
            .at(self.vector(reach))
            .rotation(any_rotation(&mut self.0))
            .velocity(self.vector(400.0) * metre)
            .angular_velocity(self.vector(1000.0))
            .locks(locks.unwrap_or(Locks::NONE))
            .mass(Mass::from_mg(self.size(1.0, 1e9)) * self.size(1.0, 1e9))
    }

    fn joint(&mut self, a: BodyId, b: BodyId, reach: f64) -> Joint {
        let anchor = self.vector(reach);
        let [axis, up] = {
            let rotation = any_rotation(&mut self.0);
            [rotation * Vec3::X, rotation * Vec3::Y]
        };
        let (force, kind) = (self.size(1e-4, 1e14), self.below(8));
        let mut joint = match kind {
            0 => Joint::revolute(a, b, anchor).axis(axis),
            1 => Joint::prismatic(a, b, anchor, axis),
            2 => Joint::distance(a, b, [anchor, self.vector(reach)]),
            3 => Joint::wheel(a, b, anchor, up).axis(axis),
            4 => Joint::spherical(a, b, anchor).rest_rotation(any_rotation(&mut self.0)),
            5 => Joint::spherical(a, b, anchor).axis(axis).swing_limit(self.signed(PI).abs()),
            6 => Joint::weld(a, b, anchor),
            _ => Joint::target(b, anchor, force),
        };
        if self.below(2) == 0 {
            joint = joint.spring(self.size(1e-4, 1000.0), self.signed(100.0).abs());
        }
        if kind < 6 && self.below(2) == 0 {
            let most = if kind < 4 { 2e6 } else { 1.5 };
            let low = self.signed(most).abs();
            joint = joint.limits(low, low + self.signed(most).abs());
        }
        match self.below(4) {
            0 if kind < 6 => joint.motor(self.signed(500.0), force),
            1 if kind < 4 => joint.servo(self.signed(4e6).abs(), self.signed(500.0).abs(), force),
            2 => joint.breaking_force(force).breaking_torque(self.size(1e-4, 1e14)),
            _ => joint,
        }
    }
}

#[test]
fn nothing_overflows_and_the_state_stays_valid() {
    for seed in 0..200 {
        let mut dice = Dice(Rng::new(seed));
        let metre = [fp!(1), fp!(1), fp!(50), fp!(1024)][dice.below(4)];
        let settings = Settings::default()
            .tick_rate([10, 60, 240][dice.below(3)])
            .sub_steps([1, 4, 16][dice.below(3)])
            .units_per_metre(metre);
        let (mut world, reach) = (World::new(settings).unwrap(), float(dice.size(1.0, 1e6)));
        let bodies = [(); 5].map(|()| world.add_body(dice.body(reach, metre)).unwrap());
        for _ in 0..7 {
            let first = dice.below(5);
            let [a, b] = [first, (first + 1 + dice.below(4)) % 5].map(|it| bodies[it]);
            world.add_joint(dice.joint(a, b, reach)).unwrap();
        }
        for reach in [10.0, 1e9, 1e9] {
            world.run(6);
            world.arena().validate().unwrap();
            for joint in world.joints() {
                std::hint::black_box((joint.reaction_torque(), joint.angle(), joint.translation()));
                assert_near(
                    float(joint.motor_force()),
                    0.0,
                    float(joint.max_force()) * 1.01 + 1e-4,
                );
            }
            let far = dice.vector(reach);
            world.body_mut(bodies[dice.below(5)]).unwrap().set_position(far).unwrap();
        }
    }
}
