//! Layer 4: the broad phase, the narrow phase, continuous collision detection (CCD) and their events.

mod broad_phase;
mod contact_list;
mod continuous;
mod crowding;
mod displacements;
mod events;
mod hook;
mod manifold;
mod narrow_phase;
mod path;
mod reduction;
mod reuse;
mod speculative;
mod surface;
mod time_of_impact;

pub(crate) use broad_phase::{BroadPhase, update_pairs};
pub(crate) use contact_list::sort_contacts;
pub(crate) use continuous::solve_continuous;
pub(crate) use displacements::{Displacement, Displacements};
pub(crate) use events::{PendingEvents, report_events};
pub(crate) use hook::{ContactOverrides, Hook};
pub(crate) use manifold::manifold_of;
pub(crate) use narrow_phase::{NarrowPhase, update_contacts};
pub(crate) use path::{Path, Paths};
pub(crate) use reuse::{CollisionResults, CollisionReuse, FinalContacts, KeptContact, Progress};
pub(crate) use speculative::{Meeting, Speculation, sense_crossings, speculate};
