//! A character for tests to walk about.

use super::support::*;

/// From a character's feet to its origin, with the gap that it keeps.
pub(super) const STANDING: f64 = 0.91;

pub(super) struct Walker {
    pub world: World,
    pub body: BodyId,
    pub mover: Mover,
    pub rise: Fp,
}

pub(super) fn capsule() -> Shape {
    Shape::capsule(fp!(0.5), fp!(0.4))
}

impl Walker {
    pub(super) fn new(shape: Shape, level: impl IntoIterator<Item = Shape>) -> Self {
        let mut world = World::default();
        world.add_body(Body::fixed().shapes(level)).unwrap();
        let body = world.add_body(Body::kinematic().at(xy(0, STANDING)).shape(shape)).unwrap();
        Self { world, body, mover: Mover::default(), rise: Fp::ZERO }
    }

    /// Walks along x under gravity, and returns each tick's movement.
    pub(super) fn walk(&mut self, speed: impl Into<f64> + Copy, ticks: u32) -> Vec<Movement> {
        let tick = |_| {
            self.world.step();
            let wanted = xy(speed, float(self.rise) - 10.0 / 60.0);
            let movement = self.world.move_character(self.body, &self.mover, wanted).unwrap();
            self.rise = movement.velocity.y;
            movement
        };
        let movements = (0..ticks).map(tick).collect();
        self.world.arena().validate().unwrap();
        movements
    }

    pub(super) fn feet(&self) -> Vector {
        position(&self.world, self.body) - xy(0, STANDING)
    }
}

pub(super) fn both_shapes() -> [Shape; 2] {
    [capsule(), Shape::cuboid(vector([fp!(0.4), fp!(0.9), fp!(0.4)]))]
}
