//! Handles to what the library has only borrowed, which expire when their callback returns.

use super::{
    FpArena, Parts,
    arena::{ArenaObject, Source},
};
use crate::boundary::Handle;
use core::ptr::NonNull;
use fp_arena::{Arena, View};
use std::sync::Arc;

/// A `&mut T` in the table of handles.
pub(crate) struct Loan<T>(NonNull<T>);

// SAFETY: it stands for a `&mut T`.
unsafe impl<T: Send> Send for Loan<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Loan<T> {}

impl<T> Loan<T> {
    /// Gives `callback` a handle to the object that `wrap` makes. That must be all that `wrap` does
    /// with the loan. Afterwards `reclaim` may take what else the object holds.
    pub(crate) fn scope<H: Handle, R>(
        target: &mut T,
        wrap: impl FnOnce(Self) -> H::Object,
        callback: impl FnOnce(H) -> R,
        reclaim: impl FnOnce(&H::Object),
    ) -> R {
        /// Ends the loan, even if `callback` unwinds.
        struct End<H: Handle>(H);

        impl<H: Handle> Drop for End<H> {
            fn drop(&mut self) {
                self.0.reclaim();
            }
        }

        let end = End(H::create(wrap(Self(target.into()))));
        let result = callback(end.0);
        if let Some(object) = end.0.reclaim() {
            reclaim(&object);
        }
        result
    }

    pub(crate) fn get(&self) -> &T {
        // SAFETY: `scope` holds the borrow until it has locked the object and dropped it.
        unsafe { self.0.as_ref() }
    }

    pub(crate) fn get_mut(&mut self) -> &mut T {
        // SAFETY: as in `get`, and the loan is borrowed exclusively.
        unsafe { self.0.as_mut() }
    }
}

/// Which callback an arena is lent to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    Start,
    Tick,
}

impl FpArena {
    /// Lends an arena to a callback. `parts` gains what the callback installs.
    pub(crate) fn lend<R>(
        arena: &mut Arena,
        parts: &mut Arc<Parts>,
        stage: Stage,
        callback: impl FnOnce(Self) -> R,
    ) -> R {
        let shared = parts.clone();
        let wrap = |loan| ArenaObject::new(Source::Lent(loan, stage), shared);
        Loan::scope(arena, wrap, callback, |object| *parts = object.parts.clone())
    }

    /// Lends a state to a callback, for reading.
    pub(crate) fn lend_view<R>(
        view: View<'_>,
        parts: &Arc<Parts>,
        callback: impl FnOnce(Self) -> R,
    ) -> R {
        // SAFETY: the view is reached only through the loan, which ends here, and only with the
        // lifetime of a borrow of the loan.
        let mut view = unsafe { core::mem::transmute::<View<'_>, View<'static>>(view) };
        let wrap = |loan| ArenaObject::new(Source::LentView(loan), parts.clone());
        Loan::scope(&mut view, wrap, callback, |_| {})
    }
}
