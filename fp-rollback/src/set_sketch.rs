//! Finds the few members in which two large sets differ, from a short summary of each.
//!
//! This is set reconciliation by power sums (PinSketch), modulo a prime. A set's sketch is
//! `s[k] = Σ x^(k+1)` over its members `x`. Shared members cancel in the difference of two sketches,
//! which then obeys a linear recurrence whose characteristic roots are the other members. So `2d`
//! sums find `d` of them.

/// The largest prime below 2^32.
const PRIME: u64 = 4_294_967_291;

/// A hash as a member: from 1 to `PRIME - 1`, since 0 would leave no trace.
fn member(hash: u64) -> u64 {
    hash % (PRIME - 1) + 1
}

/// The first `count` power sums of a set of hashes.
pub(crate) fn sketch(hashes: impl Iterator<Item = u64>, count: usize) -> Vec<u32> {
    let mut sums = vec![0; count];
    for x in hashes.map(member) {
        let mut power = 1;
        for sum in &mut sums {
            power = power * x % PRIME;
            *sum = ((u64::from(*sum) + power) % PRIME) as u32;
        }
    }
    sums
}

/// The members that only one of two sets has, as a polynomial's roots. Highest power first.
pub(crate) struct Difference(Vec<u64>);

impl Difference {
    /// By Berlekamp–Massey without division. If the sets differ by more members than half the
    /// sums, it contains none of them.
    pub(crate) fn new(ours: &[u32], theirs: &[u32]) -> Self {
        let subtract = |a: u64, b: u64| (a % PRIME + PRIME - b % PRIME) % PRIME;
        let sums: Vec<_> =
            ours.iter().zip(theirs).map(|(&a, &b)| subtract(a.into(), b.into())).collect();
        // `former` is the recurrence from before it last grew, shifted once for each sum since.
        let (mut recurrence, mut former, mut former_error) = (vec![1], vec![1], 1);
        for n in 0..sums.len() {
            former.insert(0, 0);
            let terms = recurrence.iter().zip(sums[..=n].iter().rev());
            let error = terms.fold(0, |error, (factor, sum)| (error + factor * sum) % PRIME);
            if error == 0 {
                continue;
            }
            let order = recurrence.len() - 1;
            let new_order = order.max(n + 1 - order);
            let at = |factors: &[u64], index: usize| factors.get(index).copied().unwrap_or(0);
            let corrected = (0..=new_order)
                .map(|it| subtract(at(&recurrence, it) * former_error, at(&former, it) * error))
                .collect();
            let replaced = core::mem::replace(&mut recurrence, corrected);
            if new_order > order {
                (former, former_error) = (replaced, error);
            }
        }
        Self(recurrence)
    }

    pub(crate) fn contains(&self, hash: u64) -> bool {
        self.0.iter().fold(0, |value, factor| (value * member(hash) + factor) % PRIME) == 0
    }
}
