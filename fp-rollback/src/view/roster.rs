//! Tells which objects came and went between two frames.

use fp_arena::Id;

/// What happened to an object since the last frame.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change<T> {
    /// It is new.
    Appeared(Id<T>),
    /// It is gone.
    Vanished(Id<T>),
    /// The id names another object than it did: the first was part of an abandoned prediction.
    Replaced(Id<T>),
}

/// The objects of one pool that the last frame drew.
///
/// Ids roll back, so an id alone does not tell whether an object is still the same. Each comes with
/// a key of the game's choice that does, such as its kind and its owner.
#[derive(Debug)]
pub struct Roster<T, K> {
    /// Both by rising id.
    drawn: Vec<(Id<T>, K)>,
    spare: Vec<(Id<T>, K)>,
    changes: Vec<Change<T>>,
}

impl<T, K> Default for Roster<T, K> {
    fn default() -> Self {
        Self { drawn: Vec::new(), spare: Vec::new(), changes: Vec::new() }
    }
}

impl<T, K: PartialEq> Roster<T, K> {
    /// Takes this frame's objects, in any order. Those that vanished are listed first.
    pub fn update(&mut self, objects: impl IntoIterator<Item = (Id<T>, K)>) -> &[Change<T>] {
        fn find<T, K>(objects: &[(Id<T>, K)], id: Id<T>) -> Option<&K> {
            let place = objects.binary_search_by_key(&id.to_bits(), |(id, _)| id.to_bits());
            Some(&objects[place.ok()?].1)
        }
        let (old, new) = (&mut self.drawn, &mut self.spare);
        new.clear();
        new.extend(objects);
        new.sort_unstable_by_key(|(id, _)| id.to_bits());

        self.changes.clear();
        let gone = old.iter().filter(|(id, _)| find(new, *id).is_none());
        self.changes.extend(gone.map(|(id, _)| Change::Vanished(*id)));
        self.changes.extend(new.iter().filter_map(|(id, key)| match find(old, *id) {
            None => Some(Change::Appeared(*id)),
            Some(old_key) => (old_key != key).then_some(Change::Replaced(*id)),
        }));
        core::mem::swap(old, new);
        &self.changes
    }
}
