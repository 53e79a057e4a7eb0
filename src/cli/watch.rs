//! Watches over a command from other threads: for signals and the time limit, to show its progress,
//! and to write out its terms.
//!
//! The work stays on the main thread, and is asked to stop. Some steps cannot, such as one huge
//! prime test; then the watcher saves the output and ends the process itself.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use arith::context::{Context, Interruption};
use arith::num::ToIndex;
use signal_hook::consts::{SIGINT, SIGTERM};
use terms::sequence::Progress;
use workbench::host::system_context;
use workbench::jobs::Output;

use super::{Status, bar, console};

/// How often the signals are looked at.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// How often the output is flushed and the bar is drawn.
const TICK: Duration = Duration::from_millis(50);

/// How long the main thread has to stop by itself.
const GRACE: Duration = Duration::from_millis(200);

/// After this, not even a blocked pipe holds the process.
const LAST_GRACE: Duration = Duration::from_millis(1500);

const STACK_BYTES: usize = 256 << 10;

/// The command line has one piece of work, and owns the process.
pub static CONTEXT: LazyLock<Context> = LazyLock::new(system_context);
pub static PROGRESS: LazyLock<Arc<Progress>> =
    LazyLock::new(|| Arc::new(Progress::new(CONTEXT.clone())));
static DEADLINE: OnceLock<Duration> = OnceLock::new();
static OUTPUT: Mutex<Option<Arc<Mutex<dyn Output>>>> = Mutex::new(None);

/// By the clock of the context.
pub fn deadline() -> Option<Duration> {
    DEADLINE.get().copied()
}

/// Sets the output that is flushed now and then, and saved if the work cannot be stopped.
pub fn look_after(output: Option<Arc<Mutex<dyn Output>>>) {
    *locked(&OUTPUT) = output;
}

pub fn start(time_limit: Option<Duration>) {
    time_limit.map(|limit| DEADLINE.set(CONTEXT.now().saturating_add(limit)));
    let signal = Arc::new(AtomicUsize::new(0));
    let seen = signal.clone();
    // With no thread to act on them, the signals are better left to end the process.
    if spawn(move || guard(&seen)) {
        for number in not_ignored([SIGINT, SIGTERM]) {
            let _ = signal_hook::flag::register_usize(number, signal.clone(), number.index());
        }
    }
    // A limit on the size of files then fails a write, as a full disk does.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// The parent may have set a signal to be ignored, as a shell does for a job in the background.
/// Only Linux tells that without `unsafe`.
fn not_ignored(signals: [i32; 2]) -> impl Iterator<Item = i32> {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    signals.into_iter().filter(move |signal| (mask.unwrap_or(0) >> (signal - 1)) & 1 == 0)
}

fn time_left() -> Option<Duration> {
    deadline().map(|deadline| deadline.saturating_sub(CONTEXT.now()))
}

/// Says what stopped the command, and where.
pub fn tell_stop(cause: Interruption) -> Status {
    let name = match cause {
        Interruption::TimeLimit => "--time-limit",
        Interruption::CtrlC => "Ctrl-C",
        Interruption::Terminate => "SIGTERM",
    };
    let place = PROGRESS.run_state().and_then(|run_state| match bar::sought(&run_state) {
        Some(search) => Some(format!("; {search}")),
        None => run_state.index.map(|index| format!(" at a({index})")),
    });
    console::tell(format_args!("stopped by {name}{}", place.unwrap_or_default()));
    cause.into()
}

/// Never blocks, so it can always end the process.
fn guard(signal: &AtomicUsize) {
    let (started, mut has_ticker) = (Instant::now(), false);
    let cause = loop {
        thread::sleep(POLL_INTERVAL);
        match signal.load(Relaxed) as i32 {
            SIGINT => break Interruption::CtrlC,
            SIGTERM => break Interruption::Terminate,
            _ if time_left() == Some(Duration::ZERO) => break Interruption::TimeLimit,
            _ => has_ticker = has_ticker || started.elapsed() > TICK && spawn(tick),
        }
    };
    CONTEXT.interrupt(cause);
    let _ = has_ticker || spawn(tick);
    thread::sleep(LAST_GRACE);
    // Standard error may be blocked too.
    spawn(move || {
        tell_stop(cause);
        console::warning("the output was blocked, so its last line may be cut short");
    });
    thread::sleep(TICK);
    std::process::exit(Status::from(cause) as i32);
}

fn tick() {
    let mut stopping_since = None;
    loop {
        let (output, run_state) = (locked(&OUTPUT), PROGRESS.run_state());
        let is_computing = output.is_some() || run_state.as_ref().is_some_and(|run| run.is_running);
        if let Some(cause) = CONTEXT.interruption()
            && stopping_since.get_or_insert_with(Instant::now).elapsed() >= GRACE
            && (is_computing || CONTEXT.heeded_interruption().is_none())
        {
            // The locks stay taken, so the main thread writes nothing more.
            let mut output = output.as_deref().map(locked);
            let saved = output.as_mut().and_then(|output| output.abandon_run(run_state.as_ref()));
            let status = tell_stop(cause);
            saved.iter().for_each(console::note_saved);
            std::process::exit(status as i32);
        }
        output.iter().for_each(|output| locked(output).flush(run_state.as_ref()));
        drop(output);
        bar::show(run_state.filter(|run| run.is_running && stopping_since.is_none()), time_left());
        thread::sleep(TICK);
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> bool {
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work).is_ok()
}

fn locked<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
