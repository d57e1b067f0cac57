//! Errors as a code and a message, and the guard that keeps panics inside.

use core::{
    any::Any,
    cell::{Cell, RefCell},
    ffi::c_char,
    fmt::Display,
    panic::AssertUnwindSafe,
};
use fp_arena::Id;
use std::{ffi::CString, panic::catch_unwind};

enumeration! {
    /// How a call went. One that is refused changes nothing.
    enum FpStatus {
        /// It succeeded.
        Ok = 0,
        /// A pointer is null.
        Null = 1,
        /// A handle or an id names nothing: it is destroyed, removed, expired or of another kind.
        Stale = 2,
        /// An argument, a size or the contents of a file break a rule.
        Invalid = 3,
        /// A buffer is too short. The count tells what it needs.
        Capacity = 4,
        /// The object is in use: this is a call from one of its callbacks, or from another thread.
        Busy = 5,
        /// The arena is only for reading, or is past the time at which it may be set up.
        ReadOnly = 6,
        /// The arena is at its limit, or memory has run out.
        Full = 7,
        /// A callback failed.
        Callback = 8,
        /// The same inputs gave two different states.
        Desync = 9,
        /// A socket failed, or the server refused or cannot be reached.
        Network = 10,
        /// A tick or the library failed half-way. The object can only be destroyed.
        Broken = 11,
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Error {
    pub(crate) status: FpStatus,
    message: String,
}

pub(crate) type Result<T = (), E = Error> = core::result::Result<T, E>;

impl Error {
    #[cold]
    pub(crate) fn new(status: FpStatus, cause: impl Display) -> Self {
        Self { status, message: cause.to_string() }
    }

    pub(crate) fn invalid(cause: impl Display) -> Self {
        Self::new(FpStatus::Invalid, cause)
    }

    /// For an id that names nothing. The caller's 0 has become the dangling id by now.
    pub(crate) fn stale(kind: &str, bits: u64) -> Self {
        match Id::<()>::from_bits(bits).filter(|&id| id != Id::DANGLING) {
            Some(id) => Self::new(FpStatus::Stale, format_args!("the {kind} id {id} is stale")),
            None => Self::new(FpStatus::Stale, format_args!("the {kind} id is 0, which is none")),
        }
    }

    fn from_panic(payload: Box<dyn Any + Send>) -> Self {
        payload.downcast().map(|error| *error).unwrap_or_else(|payload| {
            let formatted = payload.downcast_ref::<String>().map(String::as_str);
            let cause = formatted.or(payload.downcast_ref().copied()).unwrap_or("no message");
            Self::new(FpStatus::Broken, format_args!("the library has a fault: {cause}"))
        })
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for Error {}

/// Returns an error of this status, with a formatted cause, unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $status:ident, $($cause:tt)+) => {
        if !$condition {
            let status = $crate::boundary::FpStatus::$status;
            return Err($crate::boundary::Error::new(status, format_args!($($cause)+)));
        }
    };
}

impl From<fp_arena::Error> for Error {
    fn from(error: fp_arena::Error) -> Self {
        use fp_arena::Error::{Full, OutOfMemory};
        let is_full = matches!(error, Full { .. } | OutOfMemory);
        Self::new(if is_full { FpStatus::Full } else { FpStatus::Invalid }, error)
    }
}

impl From<fp_physics2d::Error> for Error {
    fn from(error: fp_physics2d::Error) -> Self {
        use fp_physics2d::Error::{Arena, StaleBody, StaleJoint, StaleShape};
        match error {
            Arena(error) => error.into(),
            StaleBody(id) => Self::stale("body", id.to_bits()),
            StaleShape(id) => Self::stale("shape", id.to_bits()),
            StaleJoint(id) => Self::stale("joint", id.to_bits()),
            _ => Self::invalid(error),
        }
    }
}

impl From<fp_nav::Error> for Error {
    fn from(error: fp_nav::Error) -> Self {
        match error {
            fp_nav::Error::Arena(error) => error.into(),
            fp_nav::Error::NotFound(_) => Self::new(FpStatus::Stale, error),
            _ => Self::invalid(error),
        }
    }
}

impl From<fp_scenes::Error> for Error {
    fn from(error: fp_scenes::Error) -> Self {
        Self::invalid(error)
    }
}

impl From<fp_rollback::Error> for Error {
    fn from(error: fp_rollback::Error) -> Self {
        use fp_rollback::Error::{NotDeterministic, ReplayDiverged, Start};
        let status = match error {
            Start(_) => FpStatus::Callback,
            NotDeterministic(_) | ReplayDiverged { .. } => FpStatus::Desync,
            _ => FpStatus::Invalid,
        };
        Self::new(status, error)
    }
}

impl From<fp_net::Error> for Error {
    fn from(error: fp_net::Error) -> Self {
        let is_invalid = matches!(error, fp_net::Error::Invalid(_));
        Self::new(if is_invalid { FpStatus::Invalid } else { FpStatus::Network }, error)
    }
}

thread_local! {
    static LAST_ERROR: RefCell<Option<CString>> = const { RefCell::new(None) };
    static IS_IN_CALLBACK: Cell<bool> = const { Cell::new(false) };
}

/// Replaces the thread's message. A thread that is ending has none, and may still make calls.
fn replace_last_error(message: Option<CString>) -> Option<CString> {
    LAST_ERROR.try_with(|last| last.replace(message)).ok().flatten()
}

/// Runs the body of an export, and turns its error or panic into a status and a message.
pub(crate) fn guard(body: impl FnOnce() -> Result) -> FpStatus {
    // An object that a panic leaves half-changed is marked by its lock.
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => FpStatus::Ok,
        Ok(Err(error)) => report(error),
        Err(payload) => report(Error::from_panic(payload)),
    }
}

#[cold]
fn report(Error { status, message }: Error) -> FpStatus {
    replace_last_error(CString::new(message.replace('\0', "\\0")).ok());
    status
}

/// Runs the caller's code, which does not unwind.
pub(crate) fn as_callback<R>(callback: impl FnOnce() -> R) -> R {
    let outer = IS_IN_CALLBACK.replace(true);
    let result = callback();
    IS_IN_CALLBACK.set(outer);
    result
}

pub(crate) fn is_in_callback() -> bool {
    IS_IN_CALLBACK.get()
}

/// Runs the callback of this name. If it fails, the error has that of its last refused call.
pub(crate) fn call_back(name: &str, callback: impl FnOnce() -> FpStatus) -> Result {
    replace_last_error(None);
    let FpStatus(code) = as_callback(callback);
    let cause = || replace_last_error(None).map(|it| format!(": {}", it.to_string_lossy()));
    ensure!(
        code == 0,
        Callback,
        "the {name} callback returned {code}{}",
        cause().unwrap_or_default()
    );
    Ok(())
}

/// The cause of this thread's latest failure, in UTF-8. It is never null, and lasts until the
/// thread's next call that returns a status.
#[unsafe(no_mangle)]
extern "C" fn fp_last_error() -> *const c_char {
    let last = LAST_ERROR.try_with(|last| last.borrow().as_ref().map(|it| it.as_ptr()));
    last.ok().flatten().unwrap_or(c"".as_ptr())
}
