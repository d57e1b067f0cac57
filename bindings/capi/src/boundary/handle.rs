//! Objects that the caller holds by number. No number is used twice, so a stale handle or one of
//! another kind is always noticed.

use super::{Error, FpStatus, Result};
use core::any::Any;
use std::{
    collections::BTreeMap,
    sync::{Arc, PoisonError, RwLock, RwLockWriteGuard, TryLockError},
};

struct Table {
    last_id: u64,
    /// Each is an [`Entry`].
    objects: BTreeMap<u64, Arc<dyn Any + Send + Sync>>,
}

/// Locked only to find, add or remove an entry. No object is used or dropped meanwhile.
static TABLE: RwLock<Table> = RwLock::new(Table { last_id: 0, objects: BTreeMap::new() });

/// `None` once the object is destroyed, for a thread that found the entry just before.
type Entry<T> = RwLock<Option<T>>;

fn table_mut() -> RwLockWriteGuard<'static, Table> {
    TABLE.write().unwrap_or_else(PoisonError::into_inner)
}

/// Names an object of the table. Using one never waits, so a call from a callback cannot deadlock.
pub(crate) trait Handle: Copy {
    type Object: Send + Sync + 'static;
    /// What errors call it.
    const NAME: &str;

    fn from_id(id: u64) -> Self;
    fn id(self) -> u64;

    fn create(object: Self::Object) -> Self {
        let (entry, mut table) = (Arc::new(Entry::new(Some(object))), table_mut());
        table.last_id += 1;
        let id = table.last_id;
        table.objects.insert(id, entry);
        Self::from_id(id)
    }

    fn read<R>(self, body: impl FnOnce(&Self::Object) -> Result<R>) -> Result<R> {
        let entry = find(self)?;
        let object = entry.try_read().map_err(unavailable::<Self, _>)?;
        body(object.as_ref().ok_or_else(stale::<Self>)?)
    }

    fn write<R>(self, body: impl FnOnce(&mut Self::Object) -> Result<R>) -> Result<R> {
        let entry = find(self)?;
        let mut object = entry.try_write().map_err(unavailable::<Self, _>)?;
        body(object.as_mut().ok_or_else(stale::<Self>)?)
    }

    /// Drops the object, even a broken one, unless it is in use or `check` refuses.
    fn destroy_if(self, check: impl FnOnce(&Self::Object) -> Result) -> Result {
        let entry = find(self)?;
        let mut locked = match entry.try_write() {
            Err(TryLockError::Poisoned(broken)) => broken.into_inner(),
            other => other.map_err(unavailable::<Self, _>)?,
        };
        check(locked.as_ref().ok_or_else(stale::<Self>)?)?;
        table_mut().objects.remove(&self.id());
        drop(locked.take());
        Ok(())
    }

    fn destroy(self) -> Result {
        self.destroy_if(|_| Ok(()))
    }

    /// Takes back an object that the library has lent, once no other thread is using it.
    fn reclaim(self) -> Option<Self::Object> {
        let entry = table_mut().objects.remove(&self.id())?;
        let entry = entry.downcast::<Entry<Self::Object>>().ok()?;
        entry.write().unwrap_or_else(PoisonError::into_inner).take()
    }
}

fn find<H: Handle>(handle: H) -> Result<Arc<Entry<H::Object>>> {
    let table = TABLE.read().unwrap_or_else(PoisonError::into_inner);
    let found = table.objects.get(&handle.id()).cloned();
    drop(table);
    found.and_then(|it| it.downcast().ok()).ok_or_else(stale::<H>)
}

fn stale<H: Handle>() -> Error {
    let causes = "it was destroyed, outlived its callback, or was never one";
    Error::new(FpStatus::Stale, format_args!("the handle names no {}: {causes}", H::NAME))
}

fn unavailable<H: Handle, Guard>(error: TryLockError<Guard>) -> Error {
    let (status, cause) = match error {
        TryLockError::WouldBlock => {
            (FpStatus::Busy, "is in a callback, or in use on another thread")
        }
        TryLockError::Poisoned(_) => {
            (FpStatus::Broken, "failed earlier, and can only be destroyed")
        }
    };
    Error::new(status, format_args!("the {} {cause}", H::NAME))
}

/// Makes a struct with an `id` the [`Handle`] of a type.
macro_rules! handle {
    ($handle:ident, $object:ty, $name:literal) => {
        impl $crate::boundary::Handle for $handle {
            type Object = $object;
            const NAME: &str = $name;

            fn from_id(id: u64) -> Self {
                Self { id }
            }

            fn id(self) -> u64 {
                self.id
            }
        }
    };
}

/// How many handles are alive in the process. It is 0 once everything has been destroyed.
#[unsafe(no_mangle)]
extern "C" fn fp_handle_count() -> u64 {
    TABLE.read().unwrap_or_else(PoisonError::into_inner).objects.len() as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::boundary::guard;

    #[derive(Clone, Copy)]
    struct Counter {
        id: u64,
    }

    handle!(Counter, u32, "counter");

    #[test]
    fn a_panic_becomes_a_status_and_leaves_the_object_only_to_destroy() {
        let counter = Counter::create(0);
        assert_eq!(guard(|| counter.write(|_| panic!("planted"))), FpStatus::Broken);
        assert_eq!(guard(|| counter.read(|_| Ok(()))), FpStatus::Broken);
        assert_eq!(guard(|| counter.destroy()), FpStatus::Ok);
        assert_eq!(guard(|| counter.destroy()), FpStatus::Stale);
    }
}
