//! Dividing a loop among threads. Each item's result depends on that item alone, so neither the
//! number of threads nor their timing can change a bit.

/// The threads of a step. Without the `rayon` feature there is only the caller's.
#[derive(Default)]
pub(crate) struct Crew {
    #[cfg(feature = "rayon")]
    pool: Option<alloc::sync::Arc<rayon::ThreadPool>>,
    /// How many take part in this step.
    threads: usize,
}

#[cfg(feature = "rayon")]
impl Crew {
    /// With fewer awake bodies, waking the threads costs more than they save.
    const MIN_BODIES: u32 = 500;

    /// Chooses the threads for a step. If the system has none to give, the caller does it all.
    pub(crate) fn muster(&mut self, threads: usize, awake_bodies: u32) -> Self {
        if threads < 2 || awake_bodies < Self::MIN_BODIES {
            return Self::default();
        }
        if self.pool.as_ref().is_none_or(|pool| pool.current_num_threads() != threads) {
            self.pool =
                rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok().map(Into::into);
        }
        Self { pool: self.pool.clone(), threads: self.pool.as_ref().map_or(0, |_| threads) }
    }

    /// Runs `work` on one of the threads, from which each [`split`](Self::split) starts quickly.
    pub(crate) fn enter<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        match &self.pool {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}

#[cfg(not(feature = "rayon"))]
impl Crew {
    pub(crate) fn muster(&mut self, _threads: usize, _awake_bodies: u32) -> Self {
        Self::default()
    }

    pub(crate) fn enter<R>(&self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

impl Crew {
    pub(crate) fn is_alone(&self) -> bool {
        self.threads < 2
    }

    /// Gives `work` each of a few runs of `items`, of at least `least`, and the index of its first.
    /// A thread gets the same part of a list every time, which keeps that part in its cache.
    #[inline]
    pub(crate) fn split<T: Send>(
        &self,
        items: &mut [T],
        least: usize,
        work: &(impl Fn(usize, &mut [T]) + Sync),
    ) {
        match self.threads.min(items.len() / least) {
            #[cfg(feature = "rayon")]
            runs @ 2.. => self.enter(|| halve(items, 0, runs, work)),
            _ => work(0, items),
        }
    }
}

#[cfg(feature = "rayon")]
fn halve<T: Send>(
    items: &mut [T],
    first: usize,
    runs: usize,
    work: &(impl Fn(usize, &mut [T]) + Sync),
) {
    if runs == 1 {
        return work(first, items);
    }
    let (low_runs, middle) = (runs / 2, items.len() * (runs / 2) / runs);
    let (low, high) = items.split_at_mut(middle);
    rayon::join(
        || halve(low, first, low_runs, work),
        || halve(high, first + middle, runs - low_runs, work),
    );
}
