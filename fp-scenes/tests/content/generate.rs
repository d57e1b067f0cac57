//! Seeded scenes inside the ranges of `docs/ranges.md`: loose bodies and a mechanism, thrown about a
//! closed room. Lengths are drawn in metres, and written in the scene's units.

use crate::draft::{Draft, Vector, ball, capsule, with};
use fp_math::Rng;
use serde_json::{Value, json};
use std::f64::consts::{PI, TAU};

pub(crate) struct Dice(Rng);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Rng::new(seed))
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.0.range(0..count as u32) as usize
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub(crate) fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * self.below(1 << 20) as f64 / f64::from(1 << 20)
    }

    pub(crate) fn around(&mut self, most: f64) -> f64 {
        self.between(-most, most)
    }

    /// Each order of magnitude is as likely.
    fn magnitude(&mut self, least: f64, most: f64) -> f64 {
        self.between(least.ln(), most.ln()).exp()
    }

    fn direction(&mut self, draft: &Draft) -> Vector {
        let z = if draft.is_3d() { self.around(1.0) } else { 0.0 };
        let ((sine, cosine), across) = (self.around(PI).sin_cos(), (1.0 - z * z).sqrt());
        [across * cosine, across * sine, z]
    }

    /// The key that turns a body any way.
    pub(crate) fn orientation(&mut self, draft: &Draft) -> Value {
        let (angle, [x, y, z]) = (self.around(PI), self.direction(draft));
        let (sine, cosine) = (angle / 2.0).sin_cos();
        match draft.is_3d() {
            true => json!({ "rotation": [x * sine, y * sine, z * sine, cosine] }),
            false => json!({ "angle": angle }),
        }
    }

    /// The key that spins a body at up to so many radians a second.
    pub(crate) fn spin(&mut self, draft: &Draft, most: f64) -> Value {
        let (rate, axis) = (self.around(most), self.direction(draft));
        json!({ "angular_velocity": if draft.is_3d() { json!(axis.map(|it| it * rate)) } else { json!(rate) } })
    }
}

/// A scene, and what its laws need to know. Lengths are in its units.
pub(crate) struct Generated {
    pub draft: Draft,
    pub metre: f64,
    /// No body reaches further than this from its centre.
    pub size: f64,
    /// The room reaches this far to each side, and from y = 0 or above to twice this.
    pub half_width: f64,
    /// Whether all that can move has friction, and nothing is very bouncy.
    pub must_rest: bool,
}

/// The room is this many cells across, and a cell is three times the bodies' size.
const CELLS: usize = 8;

struct Generator {
    dice: Dice,
    draft: Draft,
    metre: f64,
    size: f64,
    /// The fastest throw.
    speed: f64,
    /// The heaviest body is at most so many times the lightest.
    mass_ratio: f64,
    most_restitution: f64,
}

pub(crate) fn generate(seed: u64) -> Generated {
    let (mut dice, mut draft) = (Dice::new(seed), Draft::new(2 + seed as usize % 2));
    let metre = [1.0, 1.0, 16.0, 100.0][dice.below(4)];
    draft.file["units_per_metre"] = json!(metre);
    draft.file["tick_rate"] = json!([60, 60, 60, 90, 128, 240][dice.below(6)]);
    draft.set_gravity(metre * [10.0, 10.0, 25.0, 56.0][dice.below(4)]);
    let (size, speed) = (metre * dice.magnitude(0.05, 5.0), metre * dice.magnitude(0.5, 400.0));
    let (mass_ratio, most_restitution) =
        (dice.magnitude(1.0, 100.0), [0.0, 0.0, 0.5, 1.0][dice.below(4)]);
    let mut it = Generator { dice, draft, metre, size, speed, mass_ratio, most_restitution };
    it.add_room();
    let swings = it.dice.one_in(2) && it.add_mechanism();
    (0..1 + it.dice.below(6)).for_each(|place| it.add_loose_body(place));
    Generated {
        half_width: it.half_width(),
        draft: it.draft,
        metre,
        size,
        must_rest: !swings && most_restitution < 1.0,
    }
}

impl Generator {
    fn half_width(&self) -> f64 {
        1.5 * self.size * CELLS as f64
    }

    /// Thin walls and a lid, over ground of any kind.
    fn add_room(&mut self) {
        let (half, cell) = (self.half_width(), 3.0 * self.size);
        let thickness = self.dice.magnitude(0.005 * self.metre, self.size);
        let kind = self.dice.below(4);
        for (axis, side) in (0..self.draft.dimensions).flat_map(|axis| [(axis, -1.0), (axis, 1.0)])
        {
            let (mut place, mut extents) = ([0.0, half, 0.0], [1.5 * half; 3]);
            (place[axis], extents[axis]) = (place[axis] + side * (half + thickness), thickness);
            if (axis, side) != (1, -1.0) || kind == 0 {
                self.draft.add_static(place, self.draft.cuboid(extents));
            }
        }

        // The ground runs on under the walls.
        let (columns, rows) = (CELLS + 3, if self.draft.is_3d() { CELLS + 3 } else { 1 });
        let relief = [0.0, 0.1, 0.5][self.dice.below(3)] * cell;
        let heights: Vec<_> = (0..columns * rows).map(|_| self.dice.between(0.0, relief)).collect();
        let at = |index: usize| {
            [index % columns, index / columns].map(|it| it as f64 * cell - half - cell)
        };
        let points: Vec<_> =
            heights.iter().enumerate().map(|(index, &y)| [at(index)[0], y, at(index)[1]]).collect();
        match (kind, self.draft.is_3d()) {
            (0, _) => {}
            (1, _) => {
                for [x, _, z] in points {
                    self.draft.add_static([x, -cell / 2.0, z], self.draft.cube(cell / 2.0));
                }
            }
            (_, false) => {
                let points: Vec<_> = points.iter().map(|it| [it[0], it[1]]).collect();
                self.draft.add_static([0.0; 3], self.draft.surface(&points, 0.0));
            }
            (2, true) => {
                let field = json!({ "type": "height_field", "columns": columns, "cell": cell, "heights": heights });
                self.draft.add_static([-half - cell, 0.0, -half - cell], field);
            }
            (_, true) => {
                let corners = (0..columns * (rows - 1)).filter(|it| it % columns < columns - 1);
                let triangles: Vec<_> = corners
                    .flat_map(|it| {
                        [[it, it + columns, it + 1], [it + 1, it + columns, it + columns + 1]]
                    })
                    .collect();
                self.draft.add_static(
                    [0.0; 3],
                    json!({ "type": "mesh", "vertices": points, "triangles": triangles }),
                );
            }
        }
    }

    /// Any convex shape within `reach` of its origin, and at least 1 cm thick.
    fn shape(&mut self, reach: f64) -> Value {
        let (least, most) = ((0.005 * self.metre).max(reach / 60.0), reach / 1.8);
        let [x, y, z] = [(); 3]
            .map(|()| if self.dice.one_in(2) { most } else { self.dice.magnitude(least, most) });
        let shape = match self.dice.below(7) {
            0 => ball(x),
            1 => capsule(most, y.min(most / 2.0)),
            2 if self.draft.is_3d() => json!({ "type": "cylinder", "half_height": y, "radius": x }),
            3 => {
                // An octahedron gives it an inside.
                let poles = [[x, 0.0, 0.0], [0.0, y, 0.0], [0.0, 0.0, z]]
                    .into_iter()
                    .take(self.draft.dimensions);
                let mut points: Vec<_> = poles.flat_map(|it| [it, it.map(|it| -it)]).collect();
                points.extend((0..6).map(|_| [x, y, z].map(|it| self.dice.around(it))));
                json!({ "type": "convex", "points": points.into_iter().map(|it| self.draft.vector(it)).collect::<Vec<_>>() })
            }
            4 => with(
                self.draft.cuboid([x, y, z].map(|it| it * 0.75)),
                json!({ "rounded": x.min(y).min(z) / 4.0 }),
            ),
            _ => self.draft.cuboid([x, y, z]),
        };
        let (friction, restitution) = (
            self.dice.between(0.3, 1.0),
            self.dice.between(0.0, 1.5).min(1.0) * self.most_restitution,
        );
        with(
            shape,
            json!({ "friction": friction, "restitution": restitution, "rolling_resistance": 0.3 }),
        )
    }

    fn throw(&mut self, body: usize, velocity: Vector) {
        let mass = self.dice.magnitude(1.0, self.mass_ratio + 1e-9);
        self.draft.set(body, json!({ "mass": mass, "velocity": self.draft.vector(velocity) }));
    }

    fn velocity(&mut self, most: f64) -> Vector {
        let speed = self.dice.between(0.0, most);
        self.dice.direction(&self.draft).map(|it| it * speed)
    }

    /// In a row above the ground, clear of each other.
    fn add_loose_body(&mut self, place: usize) {
        let size = self.size;
        let position = [
            (place as f64 - 2.5) * 3.0 * size,
            self.dice.between(3.0, 6.0) * size,
            self.dice.around(size),
        ];
        let shape = self.shape(size);
        let body = self.draft.add(position, shape);
        if self.dice.one_in(6) {
            let part = |it: &mut Self, x: f64| {
                with(
                    it.shape(0.6 * size),
                    json!({ "offset": it.draft.vector([x * size, 0.0, 0.0]) }),
                )
            };
            let shapes = [part(self, -0.2), part(self, 0.2)];
            self.draft.set(body, json!({ "shapes": shapes }));
        }
        let velocity = self.velocity(self.speed);
        self.throw(body, velocity);
        self.draft.set(body, self.dice.orientation(&self.draft));
        self.draft.set(body, self.dice.spin(&self.draft, (self.speed / size).min(60.0)));
        self.draft.set(body, json!({ "bullet": self.dice.one_in(5) }));
    }

    /// A chain, a loop, a tree or a net, thrown at up to 40 m/s or hung from the lid. Returns whether
    /// it may swing for ever.
    fn add_mechanism(&mut self) -> bool {
        let (count, pitch) = (3 + self.dice.below(7), 2.1 * self.size);
        let (is_hung, has_friction, form) =
            (self.dice.one_in(3), self.dice.one_in(2), self.dice.below(4));
        let place = |link: usize| match form {
            0 => [(link as f64 - 4.0) * pitch, 0.0],
            1 => {
                let ((sine, cosine), radius) = (
                    (TAU * link as f64 / count as f64).sin_cos(),
                    pitch / 2.0 / (PI / count as f64).sin(),
                );
                [radius * cosine, radius * sine]
            }
            _ => [(link % 3) as f64 * pitch, (link / 3) as f64 * pitch],
        };
        let mut pairs = Vec::new();
        for link in 1..count {
            let (left, below) = (
                (form < 2 || link % 3 > 0).then(|| link - 1),
                link.checked_sub(3).filter(|_| form >= 2),
            );
            pairs.extend(
                left.into_iter()
                    .chain(below)
                    .take(if form == 3 { 2 } else { 1 })
                    .map(|other| [other, link]),
            );
        }
        pairs.extend((form == 1).then_some([count - 1, 0]));

        let places: Vec<_> =
            (0..count).map(place).map(|[x, y]| [x, y + 14.0 * self.size, 0.0]).collect();
        let velocity = self.velocity(if is_hung { 0.0 } else { self.speed.min(40.0 * self.metre) });
        let mut links = Vec::new();
        for &place in &places {
            let shape = self.shape(self.size);
            links.push(self.draft.add(place, shape));
            self.throw(links[links.len() - 1], velocity);
        }
        if is_hung {
            self.draft.set(links[0], json!({ "type": "static" }));
        }
        for [a, b] in pairs {
            let joint = self.joint([places[a], places[b]], has_friction);
            self.draft.join([links[a], links[b]], joint);
        }
        is_hung || !has_friction
    }

    /// Of any kind. A motor at a speed of zero is friction, and gives no energy.
    fn joint(&mut self, [a, b]: [Vector; 2], has_friction: bool) -> Value {
        let along = |part: f64| [0, 1, 2].map(|axis| a[axis] + (b[axis] - a[axis]) * part);
        let (middle, axis) = (along(0.5), self.dice.direction(&self.draft));
        let axle = [-axis[1], axis[0], 0.0];
        let (anchor, axis) = (self.draft.vector(middle), self.draft.vector(axis));
        let anchors = [0.2, 0.8].map(|part| self.draft.vector(along(part)));
        let spring = json!({ "hertz": self.dice.between(1.0, 15.0), "damping_ratio": self.dice.between(0.2, 1.0) });
        let (weight, travel) = (10.0 * self.metre * self.mass_ratio, self.size / 2.0);
        let kind = self.dice.below(if has_friction { 5 } else { 9 });
        let mut joint = match kind {
            0 | 1 => self.draft.pin(middle),
            2 if self.draft.is_3d() => {
                json!({ "type": "revolute", "anchor": anchor, "axis": axis })
            }
            2 => self.draft.pin(middle),
            3 => {
                json!({ "type": "prismatic", "anchor": anchor, "axis": axis, "limits": [-travel, travel] })
            }
            4 => json!({ "type": "weld", "anchor": anchor }),
            5 => json!({ "type": "distance", "anchors": anchors }),
            6 => json!({ "type": "distance", "anchors": anchors, "spring": spring }),
            7 => json!({ "type": "rope", "anchors": anchors }),
            _ => {
                json!({ "type": "wheel", "anchor": anchor, "axis": axis, "limits": [-travel, travel], "spring": spring })
            }
        };
        if kind == 8 && self.draft.is_3d() {
            joint["axle"] = json!(axle);
        }
        if kind < 3 && self.dice.one_in(2) {
            joint["limits"] = json!([-self.dice.between(0.1, 1.5), self.dice.between(0.1, 1.5)]);
        }
        if joint["type"] == "spherical" && joint.get("limits").is_some() {
            joint["swing_limit"] = json!(self.dice.between(0.2, 1.5));
        }
        if kind < 4 && has_friction {
            let most = weight * if kind < 3 { self.size } else { 1.0 };
            joint["motor"] =
                json!({ "speed": 0, "max_force": most * self.dice.between(0.02, 0.2) });
        }
        joint
    }
}
