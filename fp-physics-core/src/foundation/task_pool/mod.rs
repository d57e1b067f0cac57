//! Dividing a loop among threads. Each item's result depends on that item alone, so neither the
//! number of threads nor their timing can change a bit.

#[cfg(feature = "rayon")]
#[allow(unsafe_code)]
mod threads;

/// The threads that a world keeps between steps. Without the `rayon` feature there are none.
#[derive(Default)]
pub(crate) struct TaskPool {
    #[cfg(feature = "rayon")]
    threads: Option<threads::WorkerThreads>,
}

/// The threads of one step: the caller's, and those that help it until this is dropped.
#[derive(Default)]
pub(crate) struct Workers {
    #[cfg(feature = "rayon")]
    active: Option<threads::ActiveThreads>,
}

#[cfg(feature = "rayon")]
impl TaskPool {
    /// With fewer awake bodies, waking the threads costs more than they save.
    const MIN_BODIES: u32 = 500;

    /// Chooses the threads for a step. If the system has none to give, the caller does it all.
    pub(crate) fn activate(&mut self, threads: usize, awake_bodies: u32) -> Workers {
        if threads < 2 || awake_bodies < Self::MIN_BODIES {
            return Workers::default();
        }
        if self.threads.as_ref().is_none_or(|it| it.count() != threads - 1) {
            self.threads = threads::WorkerThreads::new(threads - 1);
        }
        Workers { active: self.threads.as_mut().map(threads::WorkerThreads::wake) }
    }
}

#[cfg(not(feature = "rayon"))]
impl TaskPool {
    pub(crate) fn activate(&mut self, _threads: usize, _awake_bodies: u32) -> Workers {
        Workers::default()
    }
}

impl Workers {
    #[inline(always)]
    pub(crate) fn is_single_threaded(&self) -> bool {
        #[cfg(feature = "rayon")]
        return self.active.is_none();
        #[cfg(not(feature = "rayon"))]
        true
    }

    /// Gives `work` each of a few runs of `items`, of at least `least`, and the index of its first.
    /// A thread gets the same part of a list every time, which keeps that part in its cache.
    #[inline]
    #[cfg_attr(not(feature = "rayon"), expect(unused_variables))]
    pub(crate) fn split<T: Send>(
        &self,
        items: &mut [T],
        least: usize,
        work: &(impl Fn(usize, &mut [T]) + Sync),
    ) {
        #[cfg(feature = "rayon")]
        if let Some(active) = self.active.as_ref().filter(|_| items.len() >= 2 * least) {
            return active.split(items, items.len() / least, work);
        }
        work(0, items);
    }
}

#[cfg(all(test, feature = "rayon"))]
mod tests {
    use super::*;
    use alloc::vec;
    use std::{panic, thread};

    #[test]
    fn every_item_is_worked_on_once_for_any_number_of_threads() {
        let mut pool = TaskPool::default();
        for threads in [1, 2, 3, 7, 2] {
            let workers = pool.activate(threads, 1000);
            for length in 0..200 {
                let mut items = vec![0; length];
                workers.split(&mut items, 3, &|first, items| {
                    items.iter_mut().zip(first..).for_each(|(item, index)| *item += index + 1);
                });
                assert!(items.into_iter().eq(1..=length));
            }
        }
    }

    #[test]
    fn a_panic_on_a_helper_reaches_the_caller() {
        let (mut pool, caller) = (TaskPool::default(), thread::current().id());
        let workers = pool.activate(2, 1000);
        let split = || {
            workers.split(&mut [(); 2], 1, &|_, _| {
                assert_eq!(thread::current().id(), caller);
                thread::sleep(core::time::Duration::from_millis(1));
            })
        };
        // The caller does a run itself if the helper is late for it.
        assert!((0..10_000).any(|_| panic::catch_unwind(panic::AssertUnwindSafe(split)).is_err()));
    }
}
