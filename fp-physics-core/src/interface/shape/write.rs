//! Changing a shape.

use super::{builder::Shape, read::ShapeRef};
use crate::{
    foundation::Error,
    geometry::{Components, Filter, Material},
    interface::space::Space,
    state::Editor,
};
use core::{borrow::Borrow, fmt};
use fp_math::Fp;

/// A shape of a world, borrowed for changing. A change wakes its body and what rests on it.
///
/// The ranges are those of [`Shape`]'s methods.
pub struct ShapeMut<'a, const D: usize, S: Space<D>> {
    pub(crate) editor: Editor<'a, D, S>,
    pub(crate) index: u32,
}

impl<const D: usize, S: Space<D>> ShapeMut<'_, D, S> {
    /// Borrows it for reading.
    pub fn as_ref(&self) -> ShapeRef<'_, D, S> {
        ShapeRef { store: self.editor.store(), index: self.index }
    }

    /// Gives it another's geometry, options and user data. It keeps its id, and none of its contacts.
    pub fn replace(&mut self, shape: impl Borrow<Shape<D, S>>) -> Result<(), Error> {
        (S::compiled().replace_shape)(&mut self.editor, self.index, shape.borrow())
    }

    fn change_material(&mut self, change: impl FnOnce(&mut Material)) -> Result<(), Error> {
        let store = self.editor.store();
        let mut material = *store.material(store.shape(self.index));
        change(&mut material);
        (S::compiled().set_material)(&mut self.editor, self.index, material)
    }

    /// Sets its density.
    pub fn set_density(&mut self, density: Fp) -> Result<(), Error> {
        self.change_material(|it| it.density = density)
    }

    /// Sets its coefficient of friction.
    pub fn set_friction(&mut self, friction: Fp) -> Result<(), Error> {
        self.change_material(|it| it.set_friction(friction))
    }

    /// Sets the part of an impact's speed that comes back.
    pub fn set_restitution(&mut self, restitution: Fp) -> Result<(), Error> {
        self.change_material(|it| it.restitution = restitution)
    }

    /// Sets its resistance to rolling.
    pub fn set_rolling_resistance(&mut self, resistance: Fp) -> Result<(), Error> {
        self.change_material(|it| it.rolling_resistance = resistance)
    }

    /// Sets how its surface moves, in its body's frame.
    pub fn set_surface_velocity(&mut self, velocity: S::Vector) -> Result<(), Error> {
        self.change_material(|it| it.surface_velocity = velocity.to_padded())
    }

    /// Sets the only side from which it is solid; zero makes it solid from all.
    pub fn set_one_way(&mut self, solid_side: S::Vector) -> Result<(), Error> {
        self.change_material(|it| it.one_way = solid_side.to_padded())
    }

    /// Sets which shapes it collides with.
    pub fn set_filter(&mut self, filter: Filter) -> Result<(), Error> {
        self.change_material(|it| it.filter = filter)
    }

    /// Sets whether it only reports what enters it.
    pub fn set_sensor(&mut self, is_sensor: bool) -> Result<(), Error> {
        self.change_material(|it| it.sensor = is_sensor)
    }

    /// Sets whether its contacts give events.
    pub fn set_contact_events(&mut self, enabled: bool) -> Result<(), Error> {
        self.change_material(|it| it.events = enabled)
    }

    /// Sets whether, as a sensor, it sees a body that crosses it within one tick.
    pub fn set_continuous_sensing(&mut self, enabled: bool) -> Result<(), Error> {
        self.change_material(|it| it.continuous = enabled)
    }

    /// Sets whether its contacts go to the hook.
    pub fn set_contact_hook(&mut self, enabled: bool) -> Result<(), Error> {
        self.change_material(|it| it.hook = enabled)
    }

    /// Sets the game's own number.
    pub fn set_user_data(&mut self, user_data: u64) {
        self.editor.shape_mut(self.index).user_data = user_data;
    }
}

impl<const D: usize, S: Space<D>> fmt::Debug for ShapeMut<'_, D, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_ref().fmt(f)
    }
}
