//! Floats and random inputs for the unit tests.

use crate::{
    geometry::Baked,
    number::{Direction, Length, Placement, SoftFloat, Vector},
    orientation::Quaternion,
};
use fp_math::Rng;
use fp_physics_core::{
    foundation,
    geometry::{Form, Geometry, ShapeDefinition},
};
use glam::{DQuat, DVec3};

/// The same value in floats.
pub(crate) trait Float {
    type Output;
    fn float(self) -> Self::Output;
}

macro_rules! floats {
    ($($name:ty => $output:ty: |$it:ident| $value:expr;)+) => {$(
        impl Float for $name {
            type Output = $output;
            fn float(self) -> $output {
                let $it = self;
                $value
            }
        }
    )+};
}

floats! {
    Length => f64: |it| it.0 as f64 / 2f64.powi(32);
    SoftFloat => f64: |it| f64::from(it.to_parts().0) * 2f64.powi(it.to_parts().1);
    Vector => DVec3: |it| DVec3::from(it.0.map(Float::float));
    Direction => DVec3: |it| DVec3::from(it.0.map(|it| it.to_soft_float().float()));
    Quaternion => DQuat: |it| DQuat::from_array(it.0.map(|it| it.to_soft_float().float()));
}

pub(crate) fn length(value: f64) -> Length {
    Length((value * 2f64.powi(32)).round() as i64)
}

pub(crate) fn point(x: f64, y: f64, z: f64) -> Vector {
    foundation::Vector([x, y, z].map(length))
}

pub(crate) fn real(value: f64) -> SoftFloat {
    SoftFloat::from_wide((value * 2f64.powi(80)) as i128, 80)
}

pub(crate) struct Random(Rng);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Rng::new(seed))
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    pub(crate) fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.0.next_u32()) / 2f64.powi(32)
    }

    pub(crate) fn vector(&mut self, reach: f64) -> Vector {
        Vector::from_fn(|_| length(self.between(-reach, reach)))
    }

    pub(crate) fn rotation(&mut self) -> Quaternion {
        let components = [(); 4].map(|()| self.0.next_u64() as i64);
        Quaternion(foundation::Direction::toward(components).unwrap().0)
    }
}

pub(crate) fn baked(form: Form<3>, radius: Length, placement: Placement) -> Baked {
    Baked::bake(&ShapeDefinition { form, radius, mirrored: false, placement }).unwrap()
}
