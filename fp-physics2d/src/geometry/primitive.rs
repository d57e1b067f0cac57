//! A polygon as its user sees it.

use super::Polygon;
use crate::Primitive;
use fp_math::{Rot2, Vec2};
use fp_physics_core::{
    foundation::{Length, Vector},
    geometry::{Components, Convex},
};

impl Polygon<'_> {
    pub(crate) fn primitive(self) -> Primitive {
        let (head, radius) = (self.head, self.head.radius.to_fp());
        let point = |index: usize| Vec2::from_vector(self.corners[index].point + self.offset);
        match self.corners {
            [_] => Primitive::Ball { centre: point(0), radius },
            // A chain keeps its links backwards.
            _ if self.neighbours.is_some() => {
                Primitive::Segment { ends: [point(1), point(0)], is_one_sided: true }
            }
            [_, end, again, _] if end.point == again.point => match head.radius {
                Length::ZERO => {
                    Primitive::Segment { ends: [point(0), point(1)], is_one_sided: false }
                }
                _ => Primitive::Capsule { ends: [point(0), point(1)], radius },
            },
            [_, right, _, _] if head.half[0] >= Length::ZERO => Primitive::Cuboid {
                centre: Vec2::from_vector(head.core),
                rotation: Rot2::from_direction(Vec2::from_direction(right.normal)),
                half_extents: Vec2::new(head.half[1].to_fp(), head.half[0].to_fp()),
                rounding: radius,
            },
            corners => Primitive::Convex {
                points: (0..corners.len()).map(point).collect(),
                rounding: radius,
            },
        }
    }

    /// A fan from its middle to its outline.
    pub(super) fn fill(self, triangle: &mut dyn FnMut([Vector<2>; 3])) {
        let middle = self.head.core;
        self.outline(&mut |start, end| {
            // A line and a ball's spoke enclose nothing. A line's middle is rounded, so test its size.
            if self.core().1 > Length::ZERO && (start - middle).cross_wide(end - middle)[0] > 0 {
                triangle([middle, start, end]);
            }
        });
    }
}
