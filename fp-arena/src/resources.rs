//! What the caller has loaded, on its way to a game's start.

use crate::{Arena, Error};
use alloc::{collections::BTreeMap, format, string::String, sync::Arc, vec::Vec};
use core::{
    any::{Any, type_name},
    fmt,
    panic::{RefUnwindSafe, UnwindSafe},
};

/// Loaded maps, scenes and tuning by name, for a game to choose from when it starts.
///
/// They are no part of the state. What the game makes of them is: the assets that it adds and the
/// records that it builds, which peers compare. A clone shares the values.
///
/// ```
/// use fp_arena::{Arena, Resources};
///
/// let mut arena = Arena::new();
/// arena.set_resources(Resources::new().with("docks", vec![3_u8, 4]));
/// assert_eq!(*arena.resource::<Vec<u8>>("docks")?, [3, 4]);
/// # Ok::<(), fp_arena::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Resources(BTreeMap<String, Arc<dyn Any + Send + Sync>>);

impl Resources {
    /// None at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a value, in place of any other of this name.
    #[must_use]
    pub fn with<T: Any + Send + Sync>(mut self, name: &str, value: T) -> Self {
        self.0.insert(name.into(), Arc::new(value));
        self
    }

    /// The value of this name and type.
    #[doc(hidden)]
    pub fn get<T: Any>(&self, name: &str) -> Option<&T> {
        self.0.get(name)?.downcast_ref()
    }
}

/// They are equal if they share the same values under the same names.
impl PartialEq for Resources {
    fn eq(&self, other: &Self) -> bool {
        let values = self.0.values().zip(other.0.values());
        self.0.keys().eq(other.0.keys()) && values.into_iter().all(|(a, b)| Arc::ptr_eq(a, b))
    }
}

impl Eq for Resources {}

// The values are only lent, and settings that hold them must be able to cross `catch_unwind`.
impl UnwindSafe for Resources {}
impl RefUnwindSafe for Resources {}

impl fmt::Debug for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

impl Arena {
    /// Replaces what [`resource`](Self::resource) chooses from.
    pub fn set_resources(&mut self, resources: Resources) {
        self.resources = resources;
    }

    /// The resource of this name and type. If it is an [`Asset`](crate::Asset), pass it on to
    /// [`add_asset`](Self::add_asset), which shares it.
    pub fn resource<T: Any + Send + Sync>(&self, name: &str) -> Result<Arc<T>, Error> {
        let Some(value) = self.resources.0.get(name) else {
            let given: Vec<_> = self.resources.0.keys().collect();
            return Err(Error::Invalid(format!("the resource {name:?} is not among {given:?}")));
        };
        let wrong_type = |_| format!("the resource {name:?} is no `{}`", type_name::<T>());
        value.clone().downcast().map_err(wrong_type).map_err(Error::Invalid)
    }
}
