//! Fits glibc's allocator to a cap on address space, such as `ulimit -v` or a scheduler sets.
//!
//! glibc reserves 64 MB of addresses for the arena of each thread, even one that only waits for a
//! signal. Left at that, a run that needs 129 MB fails under a cap of 200 MB.

/// The arenas then take at most an eighth of the cap.
const CAP_FOR_EACH: libc::rlim_t = 512 << 20;

/// No more than glibc allows itself on 8 cores.
const MOST: libc::c_int = 64;

/// To be called before any thread is started.
#[allow(unsafe_code)]
pub fn fit_to_cap() {
    let mut cap = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: it writes one `rlimit`, and gets a reference to one.
    unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut cap) };
    if let Ok(arenas @ ..=MOST) = (1 + cap.rlim_cur / CAP_FOR_EACH).try_into()
        && cap.rlim_cur != libc::RLIM_INFINITY
    {
        // SAFETY: it takes no pointer, and only sets a number that later allocations read.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, arenas) };
    }
}
