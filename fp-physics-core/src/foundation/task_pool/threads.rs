//! Threads that spin for the length of a step, each waiting at its own job slot.
//!
//! A step hands out about a hundred loops of some microseconds each. A pool's threads would fall
//! asleep between them, and take longer to wake than the loop takes to run.

use alloc::{boxed::Box, sync::Arc};
use core::{
    cell::Cell,
    marker::PhantomData,
    ptr,
    sync::atomic::{
        AtomicBool, AtomicPtr, AtomicUsize,
        Ordering::{Acquire, Relaxed, Release},
    },
};
use smallvec::SmallVec;
use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::Mutex,
};

/// Does the run with this number.
type Task<'a> = &'a (dyn Fn(usize) + Sync);

const IDLE: *mut () = ptr::null_mut();
const BUSY: *mut () = ptr::dangling_mut();

/// [`IDLE`], [`BUSY`], or a pointer to a [`Task`] that nobody has begun. Each has its cache line.
#[derive(Default)]
#[repr(align(128))]
struct JobSlot(AtomicPtr<()>);

struct JobSlots {
    slots: Box<[JobSlot]>,
    /// It counts the steps that have ended, and tells the workers to stop spinning.
    epoch: AtomicUsize,
    has_panicked: AtomicBool,
}

pub(super) struct WorkerThreads {
    pool: rayon::ThreadPool,
    shared: Arc<JobSlots>,
}

impl WorkerThreads {
    pub(super) fn new(count: usize) -> Option<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().ok()?;
        let slots = (0..count).map(|_| JobSlot::default()).collect();
        let shared = JobSlots { slots, epoch: 0.into(), has_panicked: false.into() };
        Some(Self { pool, shared: shared.into() })
    }

    pub(super) fn count(&self) -> usize {
        self.shared.slots.len()
    }

    /// Wakes them, and does not wait for that.
    pub(super) fn wake(&mut self) -> ActiveThreads {
        let (shared, epoch) = (self.shared.clone(), self.shared.epoch.load(Relaxed));
        self.pool.spawn_broadcast(move |thread| shared.serve(thread.index(), epoch));
        ActiveThreads { shared: self.shared.clone(), is_not_shared: PhantomData }
    }
}

impl JobSlots {
    fn serve(&self, index: usize, epoch: usize) {
        let Some(JobSlot(slot)) = self.slots.get(index) else { return };
        spin_until(|| {
            let posted = slot.load(Relaxed);
            if posted != IDLE && slot.compare_exchange(posted, BUSY, Acquire, Relaxed).is_ok() {
                // SAFETY: only this thread makes this slot busy, so `run` posted the pointer, and
                // it keeps the task alive until the slot is idle again.
                let task = unsafe { *posted.cast::<Task<'_>>() };
                if catch_unwind(AssertUnwindSafe(|| task(index + 1))).is_err() {
                    self.has_panicked.store(true, Relaxed);
                }
                slot.store(IDLE, Release);
            }
            self.epoch.load(Relaxed) != epoch
        });
    }
}

/// The workers spin until this is dropped. There is one at a time, and one thread posts to it.
pub(super) struct ActiveThreads {
    shared: Arc<JobSlots>,
    is_not_shared: PhantomData<Cell<()>>,
}

impl Drop for ActiveThreads {
    fn drop(&mut self) {
        self.shared.epoch.fetch_add(1, Relaxed);
    }
}

impl ActiveThreads {
    /// Divides `items` into at most `most` runs, one for each thread.
    pub(super) fn split<T: Send>(
        &self,
        items: &mut [T],
        most: usize,
        work: &(dyn Fn(usize, &mut [T]) + Sync),
    ) {
        let length = items.len().div_ceil(most.min(self.shared.slots.len() + 1));
        let runs: SmallVec<[Mutex<&mut [T]>; 16]> =
            items.chunks_mut(length).map(Mutex::new).collect();
        self.run(runs.len(), &|run| {
            if let Ok(mut items) = runs[run].lock() {
                work(run * length, &mut items);
            }
        });
    }

    /// Does the first run here, and any that its worker has not begun by then.
    fn run(&self, runs: usize, task: Task<'_>) {
        let (slots, posted) =
            (&self.shared.slots[..runs - 1], ptr::from_ref(&task).cast_mut().cast());
        slots.iter().for_each(|JobSlot(slot)| slot.store(posted, Release));
        let takes_back =
            |slot: &JobSlot| slot.0.compare_exchange(posted, IDLE, Relaxed, Relaxed).is_ok();
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            task(0);
            slots
                .iter()
                .zip(1..)
                .filter(|(slot, _)| takes_back(slot))
                .for_each(|(_, run)| task(run));
        }));
        // Even after a panic, no worker may be left with the task.
        for slot in slots {
            spin_until(|| {
                let state = slot.0.load(Acquire);
                state == IDLE || (state == posted && takes_back(slot))
            });
        }
        outcome.unwrap_or_else(|panic| resume_unwind(panic));
        assert!(!self.shared.has_panicked.load(Relaxed), "a worker thread panicked");
    }
}

/// It gives way now and then, in case there are more threads than cores.
fn spin_until(mut is_done: impl FnMut() -> bool) {
    let mut spins = 0u8;
    while !is_done() {
        spins = spins.wrapping_add(1);
        if spins == 0 { std::thread::yield_now() } else { core::hint::spin_loop() }
    }
}
