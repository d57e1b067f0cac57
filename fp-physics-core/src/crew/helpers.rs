//! Threads that spin for the length of a step, each waiting at its own desk.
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
struct Desk(AtomicPtr<()>);

struct Office {
    desks: Box<[Desk]>,
    /// It changes as each shift ends.
    shift: AtomicUsize,
    has_panicked: AtomicBool,
}

pub(super) struct Helpers {
    pool: rayon::ThreadPool,
    office: Arc<Office>,
}

impl Helpers {
    pub(super) fn new(count: usize) -> Option<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().ok()?;
        let desks = (0..count).map(|_| Desk::default()).collect();
        let office = Office { desks, shift: 0.into(), has_panicked: false.into() };
        Some(Self { pool, office: office.into() })
    }

    pub(super) fn count(&self) -> usize {
        self.office.desks.len()
    }

    /// Wakes them, and does not wait for that.
    pub(super) fn call(&mut self) -> Shift {
        let (office, shift) = (self.office.clone(), self.office.shift.load(Relaxed));
        self.pool.spawn_broadcast(move |thread| office.attend(thread.index(), shift));
        Shift { office: self.office.clone(), is_not_shared: PhantomData }
    }
}

impl Office {
    fn attend(&self, index: usize, shift: usize) {
        let Some(Desk(desk)) = self.desks.get(index) else { return };
        spin_until(|| {
            let posted = desk.load(Relaxed);
            if posted != IDLE && desk.compare_exchange(posted, BUSY, Acquire, Relaxed).is_ok() {
                // SAFETY: only this thread makes this desk busy, so `run` posted the pointer, and
                // it keeps the task alive until the desk is idle again.
                let task = unsafe { *posted.cast::<Task<'_>>() };
                if catch_unwind(AssertUnwindSafe(|| task(index + 1))).is_err() {
                    self.has_panicked.store(true, Relaxed);
                }
                desk.store(IDLE, Release);
            }
            self.shift.load(Relaxed) != shift
        });
    }
}

/// The helpers spin until this is dropped. There is one at a time, and one thread posts to it.
pub(super) struct Shift {
    office: Arc<Office>,
    is_not_shared: PhantomData<Cell<()>>,
}

impl Drop for Shift {
    fn drop(&mut self) {
        self.office.shift.fetch_add(1, Relaxed);
    }
}

impl Shift {
    /// Divides `items` into at most `most` runs, one for each thread.
    pub(super) fn split<T: Send>(
        &self,
        items: &mut [T],
        most: usize,
        work: &(dyn Fn(usize, &mut [T]) + Sync),
    ) {
        let length = items.len().div_ceil(most.min(self.office.desks.len() + 1));
        let runs: SmallVec<[Mutex<&mut [T]>; 16]> =
            items.chunks_mut(length).map(Mutex::new).collect();
        self.run(runs.len(), &|run| {
            if let Ok(mut items) = runs[run].lock() {
                work(run * length, &mut items);
            }
        });
    }

    /// Does the first run here, and any that its helper has not begun by then.
    fn run(&self, runs: usize, task: Task<'_>) {
        let (desks, posted) =
            (&self.office.desks[..runs - 1], ptr::from_ref(&task).cast_mut().cast());
        desks.iter().for_each(|Desk(desk)| desk.store(posted, Release));
        let takes_back =
            |desk: &Desk| desk.0.compare_exchange(posted, IDLE, Relaxed, Relaxed).is_ok();
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            task(0);
            desks
                .iter()
                .zip(1..)
                .filter(|(desk, _)| takes_back(desk))
                .for_each(|(_, run)| task(run));
        }));
        // Even after a panic, no helper may be left with the task.
        for desk in desks {
            spin_until(|| {
                let state = desk.0.load(Acquire);
                state == IDLE || (state == posted && takes_back(desk))
            });
        }
        outcome.unwrap_or_else(|panic| resume_unwind(panic));
        assert!(!self.office.has_panicked.load(Relaxed), "a helper thread panicked");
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
