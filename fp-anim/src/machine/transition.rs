//! Transitions and their conditions.

use alloc::{string::String, vec::Vec};
use fp_math::Fp;
use serde::{Deserialize, Serialize};

/// A way into a state, taken at the start of a step when all of its conditions hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Transition {
    #[serde(default)]
    pub(super) from: Vec<String>,
    pub(super) to: String,
    #[serde(default)]
    pub(super) when: Vec<Condition>,
    #[serde(default)]
    pub(super) fade: Fp,
}

impl Transition {
    /// A transition into `state` from every other state, with no conditions and no fade.
    pub fn to(state: &str) -> Self {
        Self { from: Vec::new(), to: state.into(), when: Vec::new(), fade: Fp::ZERO }
    }

    /// Narrows it to the states named by calls of this method. Naming the target restarts it.
    pub fn from(mut self, state: &str) -> Self {
        self.from.push(state.into());
        self
    }

    /// Adds a condition.
    pub fn when(mut self, condition: Condition) -> Self {
        self.when.push(condition);
        self
    }

    /// Cross-fades over this many frames of the new clip.
    pub fn fade(self, frames: Fp) -> Self {
        Self { fade: frames, ..self }
    }
}

/// A test of the parameters, or of the state that is being left.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Condition {
    /// The flag or trigger is set.
    Set(String),
    /// The flag or trigger is clear.
    Clear(String),
    /// The number is greater than the value.
    Above(String, Fp),
    /// The number is less than the value.
    Below(String, Fp),
    /// The clip has reached its end; if it loops, in the last step that moved it.
    Finished,
    /// The clip has reached this frame of its current lap.
    After(Fp),
    /// This window is open.
    InWindow(String),
}

impl Condition {
    /// [`Condition::Set`].
    pub fn set(flag: &str) -> Self {
        Self::Set(flag.into())
    }

    /// [`Condition::Clear`].
    pub fn clear(flag: &str) -> Self {
        Self::Clear(flag.into())
    }

    /// [`Condition::Above`].
    pub fn above(number: &str, value: Fp) -> Self {
        Self::Above(number.into(), value)
    }

    /// [`Condition::Below`].
    pub fn below(number: &str, value: Fp) -> Self {
        Self::Below(number.into(), value)
    }

    /// [`Condition::InWindow`].
    pub fn in_window(window: &str) -> Self {
        Self::InWindow(window.into())
    }
}
