//! The wasm module of the browser playground. `../src/engine.ts` is the other side.
//!
//! The page writes a request into a buffer, calls [`call`], and reads a reply in JSON and a picture
//! as floats. That takes no binding generator, so the page builds with cargo and npm alone.

#![allow(unsafe_code, reason = "only the `no_mangle` of the exports")]

mod canvas;
mod netplay;
mod palette;
mod request;
mod sandbox;

use request::Playground;
use serde_json::json;
use std::cell::RefCell;

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Default)]
struct Module {
    playground: Playground,
    request: Vec<u8>,
    reply: String,
    /// The address and length of the reply, then of the picture's floats.
    buffers: [usize; 4],
}

thread_local! {
    static MODULE: RefCell<Module> = RefCell::default();
}

/// Where to write a request of `length` bytes: a line of JSON, then the bytes of a file, if any.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    MODULE.with_borrow_mut(|module| {
        module.request.resize(length, 0);
        module.request.as_mut_ptr()
    })
}

/// Answers the request. It points to the addresses and lengths of the reply and the floats, which
/// are valid until the next call.
#[unsafe(no_mangle)]
pub extern "C" fn call() -> *const usize {
    MODULE.with_borrow_mut(|Module { playground, request, reply, buffers }| {
        *reply = match playground.answer(request) {
            Ok(value) => json!({ "value": value }),
            Err(error) => json!({ "error": error.to_string() }),
        }
        .to_string();
        let floats = playground.floats();
        *buffers = [reply.as_ptr().addr(), reply.len(), floats.as_ptr().addr(), floats.len()];
        buffers.as_ptr()
    })
}
