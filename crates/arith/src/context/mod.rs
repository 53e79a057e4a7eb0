//! What a computation takes from the program around it: the clock, threads, and the signal to stop.
//!
//! The core asks the operating system for none of these. So it runs in a browser too, and stopping
//! one computation leaves the others in the same process alone.

mod join;
pub mod testing;

use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::failure::{Failure, Result};

/// The platform that the work runs on.
pub trait Host: Debug + Send + Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// How many threads can run at once.
    fn cores(&self) -> usize;

    /// Starts the work on a thread of its own, and says whether one could be had.
    fn spawn(&self, work: Box<dyn FnOnce() + Send>) -> bool;
}

/// Why all the work of a context is to stop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interruption {
    TimeLimit = 1,
    CtrlC,
    Terminate,
}

/// A clone is the same context. The default has no host, so no clock and no threads.
#[derive(Clone, Debug, Default)]
pub struct Context(Arc<Scope>);

/// A context, or a part of its work that has a further reason to stop.
#[derive(Debug, Default)]
struct Scope {
    root: Arc<Root>,
    outer: Option<Context>,
    deadline: Option<Duration>,
    steps_left: Option<AtomicU64>,
    /// Whether this scope or an outer one counts steps.
    is_counted: bool,
    is_abandoned: AtomicBool,
    /// How many the user has asked for.
    threads: Option<usize>,
}

#[derive(Debug, Default)]
struct Root {
    host: Option<Box<dyn Host>>,
    /// The number of an `Interruption`, or 0.
    interruption: AtomicU8,
    was_heeded: AtomicBool,
}

impl Context {
    pub fn on(host: impl Host + 'static) -> Self {
        let root = Arc::new(Root { host: Some(Box::new(host)), ..Root::default() });
        Self(Arc::new(Scope { root, ..Scope::default() }))
    }

    /// For a part of the work that can be abandoned without the rest.
    pub fn part(&self) -> Self {
        Self(Arc::new(self.inner()))
    }

    /// For a part of the work that stops after this time. No result may depend on whether it does.
    pub fn within(&self, time: Duration) -> Self {
        let deadline = Some(self.0.root.now().saturating_add(time));
        Self(Arc::new(Scope { deadline, ..self.inner() }))
    }

    /// For a part of the work that stops after so many steps. It sees neither the clock nor threads,
    /// so it stops at the same place on every machine.
    pub fn within_steps(&self, steps: u64) -> Self {
        Self(Arc::new(Scope { steps_left: Some(steps.into()), is_counted: true, ..self.inner() }))
    }

    /// For work that is to use no more threads than this.
    pub fn with_threads(&self, threads: usize) -> Self {
        // Only a part can be over, and a check is quicker without an outer scope.
        let outer = self.0.outer.is_some().then(|| self.clone());
        Self(Arc::new(Scope { threads: Some(threads), outer, ..self.inner() }))
    }

    fn inner(&self) -> Scope {
        let Scope { is_counted, threads, .. } = *self.0;
        let (root, outer) = (self.0.root.clone(), Some(self.clone()));
        Scope { root, outer, is_counted, threads, ..Scope::default() }
    }

    /// Stops the work of this part, for good.
    pub fn abandon(&self) {
        self.0.is_abandoned.store(true, Relaxed);
    }

    /// Stops all the work until `resume`. Only the first cause counts.
    pub fn interrupt(&self, cause: Interruption) {
        let _ = self.0.root.interruption.compare_exchange(0, cause as u8, Relaxed, Relaxed);
    }

    /// Lets new work run after an interruption.
    pub fn resume(&self) {
        self.0.root.interruption.store(0, Relaxed);
        self.0.root.was_heeded.store(false, Relaxed);
    }

    #[inline]
    pub fn interruption(&self) -> Option<Interruption> {
        let number = self.0.root.interruption.load(Relaxed);
        let causes = [Interruption::TimeLimit, Interruption::CtrlC, Interruption::Terminate];
        causes.into_iter().find(|&cause| cause as u8 == number)
    }

    /// The interruption, if it has cut any work short.
    pub fn heeded_interruption(&self) -> Option<Interruption> {
        self.interruption().filter(|_| self.0.root.was_heeded.load(Relaxed))
    }

    /// Counts one step, and fails if the work is to stop.
    #[inline]
    pub fn check(&self) -> Result<()> {
        self.spend(1)
    }

    /// Like `check`, for many steps. A step is about one round of a loop in the interpreter.
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<()> {
        self.check_before(steps, Duration::ZERO)
    }

    /// Like `spend`, before work that takes about this long and cannot be stopped.
    #[inline]
    pub fn check_before(&self, steps: u64, time: Duration) -> Result<()> {
        if self.0.outer.is_some() && self.is_part_over(steps, time) {
            return Err(Failure::Cancelled);
        }
        if self.0.root.interruption.load(Relaxed) != 0 {
            self.0.root.was_heeded.store(true, Relaxed);
            return Err(Failure::Cancelled);
        }
        Ok(())
    }

    fn is_part_over(&self, steps: u64, time: Duration) -> bool {
        let take = |left: &AtomicU64| {
            let before = left.load(Relaxed);
            left.store(before.saturating_sub(steps), Relaxed);
            before <= steps
        };
        std::iter::successors(Some(self), |context| context.0.outer.as_ref()).any(|Self(scope)| {
            scope.is_abandoned.load(Relaxed)
                || scope.steps_left.as_ref().is_some_and(take)
                || scope.deadline.is_some_and(|deadline| scope.root.now() + time >= deadline)
        })
    }

    /// For deciding how work is cut up, and for showing progress. Without a host, time stands still.
    #[inline]
    pub fn now(&self) -> Duration {
        self.host().map_or(Duration::ZERO, Host::now)
    }

    #[inline]
    pub fn since(&self, earlier: Duration) -> Duration {
        self.now().saturating_sub(earlier)
    }

    /// How many threads to use, if the user has asked for this many.
    pub fn threads(&self, asked: Option<usize>) -> usize {
        self.host().map_or(1, |host| asked.or(self.0.threads).unwrap_or_else(|| host.cores()))
    }

    /// See [`Host::spawn`].
    pub fn spawn(&self, work: impl FnOnce() + Send + 'static) -> bool {
        self.host().is_some_and(|host| host.spawn(Box::new(work)))
    }

    #[inline]
    fn host(&self) -> Option<&dyn Host> {
        self.0.root.host.as_deref().filter(|_| !self.0.is_counted)
    }
}

impl Root {
    fn now(&self) -> Duration {
        self.host.as_ref().map_or(Duration::ZERO, |host| host.now())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Its clock moves on by a second each time that it is read.
    #[derive(Debug, Default)]
    struct Ticking(AtomicU64);

    impl Host for Ticking {
        fn now(&self) -> Duration {
            Duration::from_secs(self.0.fetch_add(1, Relaxed))
        }

        fn cores(&self) -> usize {
            8
        }

        fn spawn(&self, _: Box<dyn FnOnce() + Send>) -> bool {
            true
        }
    }

    fn checks_passed(context: &Context) -> usize {
        (0..100).take_while(|_| context.check().is_ok()).count()
    }

    #[test]
    fn an_interruption_stops_only_its_own_context_and_can_be_lifted() {
        let (context, other) = (Context::default(), Context::default());
        let part = context.part();
        context.interrupt(Interruption::CtrlC);
        context.interrupt(Interruption::TimeLimit);
        assert_eq!(context.heeded_interruption(), None);
        assert_eq!([&part, &other].map(checks_passed), [0, 100]);
        assert_eq!(context.heeded_interruption(), Some(Interruption::CtrlC));
        context.resume();
        assert_eq!(checks_passed(&part), 100);
    }

    #[test]
    fn abandoning_a_part_stops_its_own_parts_and_nothing_else() {
        let context = Context::default();
        let part = context.part();
        let inner = part.part();
        part.abandon();
        assert_eq!([&context, &part, &inner].map(checks_passed), [100, 0, 0]);
    }

    #[test]
    fn the_threads_that_were_asked_for_hold_in_every_part() {
        let part = Context::on(testing::Cores(4)).with_threads(2).part();
        let inner = part.with_threads(1);
        assert_eq!([&part, &inner].map(|it| it.threads(None)), [2, 1]);
        part.abandon();
        assert_eq!(checks_passed(&inner), 0);
    }

    #[test]
    fn a_deadline_goes_by_the_clock_of_the_host() {
        let context = Context::on(Ticking::default());
        assert_eq!(checks_passed(&context.within(Duration::from_secs(4))), 3);
    }

    #[test]
    fn counted_work_sees_no_clock_and_no_threads() {
        let context = Context::on(Ticking::default());
        let counted = context.within_steps(10).part();
        assert_eq!((context.threads(None), counted.threads(Some(4))), (8, 1));
        assert_eq!([counted.now(), counted.now()], [Duration::ZERO; 2]);
        assert!(!counted.spawn(|| ()));
        assert_eq!(checks_passed(&counted), 9);
    }
}
