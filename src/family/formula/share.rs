//! Spreads consecutive positions over threads, and puts the results back in order.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::error::Error;

/// Long enough to hide the start of the threads, and short enough for the results to stay in cache.
const ROUND: Duration = Duration::from_millis(8);

/// A share grows while it takes less than this.
const SHORT_SHARE: Duration = Duration::from_micros(200);

pub(super) struct Share<T> {
    pub items: Vec<T>,
    /// How many positions were dealt with. It may stop short of those asked for.
    pub done: u64,
    /// Why the next could not be.
    pub error: Option<Error>,
    pub is_probable: bool,
}

pub(super) trait Worker: Send {
    type Item: Send;

    fn work(&mut self, first: u64, count: u64) -> Share<Self::Item>;
}

/// One round over at most `count` positions, which ends early once there are `enough` items.
/// Returns the shares that follow each other from `first` on, up to any error.
pub(super) fn share<W: Worker>(
    workers: &mut [W],
    first: u64,
    count: u64,
    enough: u64,
) -> Vec<Share<W::Item>> {
    let (started, taken, found, is_over) =
        (Instant::now(), AtomicU64::new(0), AtomicU64::new(0), AtomicBool::new(false));
    let busy = AtomicU64::new(0);
    let run = |worker: &mut W| {
        let (mut shares, mut stride) = (Vec::new(), 1);
        while !is_over.load(Relaxed) {
            let (mut start, began) = (taken.fetch_add(stride, Relaxed), Instant::now());
            let end = count.min(start + stride);
            busy.fetch_add(1, Relaxed);
            while start < end {
                let share = worker.work(first + start, end - start);
                let has_enough = found.fetch_add(share.items.len() as u64, Relaxed)
                    + share.items.len() as u64
                    >= enough;
                let (done, stops) = (share.done, share.error.is_some() || has_enough);
                shares.push((start, share));
                start += done;
                if stops {
                    is_over.store(true, Relaxed);
                    break;
                }
            }
            // While another thread is in a slow share, waiting for it would waste this one.
            let is_last = busy.fetch_sub(1, Relaxed) == 1;
            if end == count
                || started.elapsed() > ROUND
                    && (is_last || stride > 1 || started.elapsed() > 32 * ROUND)
            {
                is_over.store(true, Relaxed);
            }
            stride = if began.elapsed() < SHORT_SHARE {
                (2 * stride).min(1 << 14)
            } else {
                stride.div_ceil(2)
            };
        }
        shares
    };
    let mut shares = std::thread::scope(|scope| {
        let Some((own, others)) = workers.split_first_mut() else { return Vec::new() };
        // A thread that cannot be started leaves its work to the others.
        let threads = Vec::from_iter(others.iter_mut().filter_map(|worker| {
            std::thread::Builder::new().stack_size(4 << 20).spawn_scoped(scope, || run(worker)).ok()
        }));
        let mut shares = run(own);
        shares.extend(threads.into_iter().flat_map(|thread| {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        }));
        shares
    });
    shares.sort_by_key(|(start, _)| *start);
    let mut next = Some(0);
    let in_order = shares.into_iter().map_while(|(start, share)| {
        next.take_if(|next| *next == start)?;
        next = share.error.is_none().then_some(start + share.done);
        Some(share)
    });
    in_order.collect()
}
