//! Keeping the system's allocator from slowing the peers, whose snapshots allocate.

/// Stops glibc from handing freed memory back to the kernel, and faulting it in again at each save.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub(crate) fn keep_freed_memory() {
    use std::ffi::c_int;
    const M_TRIM_THRESHOLD: c_int = -1;
    const M_MMAP_THRESHOLD: c_int = -3;
    unsafe extern "C" {
        safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
    }
    mallopt(M_TRIM_THRESHOLD, c_int::MAX);
    // The most that glibc allows.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(crate) fn keep_freed_memory() {}
