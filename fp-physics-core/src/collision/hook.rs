//! The game's say in each contact before it is solved.

use crate::{foundation::Direction, state::Pair};
use fp_arena::View;
use fp_math::Fp;

/// What a hook decided.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ContactOverrides {
    pub is_disabled: bool,
    pub friction: Option<Fp>,
    pub restitution: Option<Fp>,
    pub surface_velocity: Option<[Fp; 3]>,
}

/// Takes the state, a pair and its normal.
pub(crate) type HookFn<'a, const D: usize> =
    &'a mut dyn FnMut(View<'_>, &Pair, Direction<D>) -> ContactOverrides;

/// A step's contact hook, if it has one.
pub(crate) struct Hook<'a, const D: usize>(pub Option<HookFn<'a, D>>);

impl<const D: usize> Hook<'_, D> {
    pub(crate) fn ask(
        &mut self,
        view: View<'_>,
        pair: &Pair,
        normal: Direction<D>,
    ) -> ContactOverrides {
        self.0.as_mut().map_or_else(ContactOverrides::default, |hook| hook(view, pair, normal))
    }
}
