//! Random joints across the stated ranges. Overflow checks are on in tests.

use super::*;
use fp_math::Rng;

struct Dice(Rng);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        (self.0.next_u64() % count as u64) as usize
    }

    /// Each order of magnitude is as likely as any other.
    fn size(&mut self, least: f64, most: f64) -> f64 {
        least * (most / least).powf(self.below(1001) as f64 / 1000.0)
    }

    fn signed(&mut self, most: f64) -> Fp {
        fixed(self.size(most * 1e-6, most) * [-1.0, 0.0, 1.0, 1.0, -1.0][self.below(5)])
    }

    fn vector(&mut self, most: f64) -> Vec2 {
        Vec2::new(self.signed(most), self.signed(most))
    }

    fn body(&mut self, reach: f64, metre: Fp) -> Body {
        let kind = [BodyKind::Static, BodyKind::Kinematic].get(self.below(8)).copied();
        let mass = Mass::from_mg(fixed(self.size(1.0, 1e9))) * fixed(self.size(1.0, 1e9));
        Body::new(kind.unwrap_or(BodyKind::Dynamic))
            .shape(Shape::cuboid(xy(self.size(0.005, 500.0), self.size(0.005, 500.0)) * metre))
            .at(self.vector(reach))
            .velocity(self.vector(400.0) * metre)
            .angular_velocity(self.signed(1000.0))
            .locks([Locks::ROTATION, Locks::X].get(self.below(8)).copied().unwrap_or(Locks::NONE))
            .mass(mass)
    }

    fn joint(&mut self, a: BodyId, b: BodyId, reach: f64) -> Joint {
        let (anchor, axis) = (self.vector(reach), self.vector(1.0) + vec2!(0, 2));
        let (force, kind) = (fixed(self.size(1e-4, 1e14)), self.below(6));
        let mut joint = match kind {
            0 => Joint::revolute(a, b, anchor),
            1 => Joint::prismatic(a, b, anchor, axis),
            2 => Joint::distance(a, b, [anchor, self.vector(reach)]),
            3 => Joint::wheel(a, b, anchor, axis),
            4 => Joint::weld(a, b, anchor),
            _ => Joint::target(b, anchor, force),
        };
        if self.below(2) == 0 {
            joint = joint.spring(fixed(self.size(1e-4, 1000.0)), self.signed(100.0).abs());
        }
        if kind < 4 && self.below(2) == 0 {
            let low = self.signed(2e6).abs();
            joint = joint.limits(low, low + self.signed(2e6).abs());
        }
        match self.below(4) {
            0 if kind < 4 => joint.motor(self.signed(500.0), force),
            1 if kind < 4 => joint.servo(self.signed(4e6).abs(), self.signed(500.0).abs(), force),
            2 => joint.breaking_force(force).breaking_torque(fixed(self.size(1e-4, 1e14))),
            _ => joint,
        }
    }
}

#[test]
fn nothing_overflows_and_the_state_stays_valid() {
    for seed in 0..300 {
        let mut dice = Dice(Rng::new(seed));
        let settings = Settings::default()
            .tick_rate([10, 60, 240][dice.below(3)])
            .sub_steps([1, 4, 16][dice.below(3)])
            .units_per_metre([fp!(1), fp!(1), fp!(50), fp!(1024)][dice.below(4)]);
        let (mut world, reach) = (World::new(settings).unwrap(), dice.size(1.0, 1.4e6));
        let metre = world.units_per_metre();
        let bodies = [(); 5].map(|()| world.add_body(dice.body(reach, metre)).unwrap());
        for _ in 0..7 {
            let first = dice.below(5);
            let [a, b] = [first, (first + 1 + dice.below(4)) % 5].map(|it| bodies[it]);
            world.add_joint(dice.joint(a, b, reach)).unwrap();
        }
        for round in 0..3 {
            run(&mut world, 8);
            for joint in world.joints() {
                std::hint::black_box((joint.reaction_force(), joint.angle(), joint.translation()));
                let most = float(joint.max_force());
                assert_near(joint.motor_force(), 0.0, most * 1.01 + 1e-4);
            }
            let far = dice.vector([10.0, 1e9, 1e9][round]);
            world.body_mut(bodies[dice.below(5)]).unwrap().set_position(far).unwrap();
        }
    }
}
