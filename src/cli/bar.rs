//! The progress bar, on a terminal only.

use std::io::{self, IsTerminal, Write};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use arith::num::Term;
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use terms::sequence::RunState;
use workbench::messages::abridged;

/// A shorter run shows none.
const DELAY: Duration = Duration::from_millis(400);

const STEPS: u64 = 1000;

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Draws the bar of this run, or removes it.
pub fn show(run_state: Option<RunState>, time_left: Option<Duration>) {
    let run_state =
        run_state.filter(|run| run.now - run.started > DELAY && io::stderr().is_terminal());
    let Some(run_state) = run_state else { return without_bar(|| ()) };
    let fraction = fraction(&run_state);
    let template =
        if fraction.is_some() { "[{bar:12}] {wide_msg}" } else { "{spinner} {wide_msg}" };
    let Ok(style) = ProgressStyle::with_template(template) else { return };
    let mut bar = BAR.lock().unwrap_or_else(PoisonError::into_inner);
    let bar = bar.get_or_insert_with(|| ProgressBar::new(STEPS));
    bar.set_style(style.progress_chars("=> "));
    bar.set_message(message(&run_state, time_left));
    bar.set_position((fraction.unwrap_or(0.0) * STEPS as f64) as u64);
}

/// Clears the line for other text. The bar comes back at the next tick.
pub fn without_bar<T>(write: impl FnOnce() -> T) -> T {
    let mut bar = BAR.lock().unwrap_or_else(PoisonError::into_inner);
    bar.take().iter().for_each(ProgressBar::finish_and_clear);
    write()
}

fn message(run_state: &RunState, time_left: Option<Duration>) -> String {
    let (elapsed, fraction) = (run_state.now - run_state.started, fraction(run_state));
    let by_rate = fraction.and_then(|done| {
        Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - done) / done).ok()
    });
    // A term that has taken longer than all the rest should have shows that the rate says nothing.
    let by_rate =
        by_rate.filter(|&left| run_state.span.is_some() || left > run_state.now - run_state.moved);
    let wanted = run_state.wanted.map_or(String::new(), |wanted| {
        format!("/{}", HumanCount(wanted.saturating_add(run_state.copied)))
    });
    let mut parts = vec![
        format!("terms: {}{wanted}", HumanCount(run_state.copied + run_state.done)),
        rate(run_state.done, elapsed),
    ];
    parts.extend(
        by_rate
            .into_iter()
            .chain(time_left)
            .min()
            .map(|left| format!("{:#} left", HumanDuration(left))),
    );
    parts.extend(sought(run_state));
    parts.join(", ")
}

/// "a(196): none up to 1000".
pub fn sought(run_state: &RunState) -> Option<String> {
    let term = run_state.index.map_or("next term".into(), |index| format!("a({index})"));
    run_state
        .none_up_to
        .as_ref()
        .map(|candidate| format!("{term}: none up to {}", abridged(candidate)))
}

/// How much of the run is done, by whichever end is nearer.
fn fraction(run_state: &RunState) -> Option<f64> {
    let size = |term: &Term| term.to_string().parse::<f64>().ok().filter(|size| size.is_finite());
    let by_terms = run_state.wanted.map(|wanted| run_state.done as f64 / wanted as f64);
    let by_value = run_state.span.as_ref().and_then(|[start, bound]| {
        let (start, reached) =
            (size(start)?, run_state.none_up_to.as_ref().or(run_state.latest.as_ref()));
        Some((reached.map_or(Some(start), size)? - start) / (size(bound)? - start))
    });
    by_terms.into_iter().chain(by_value).reduce(f64::max).map(|done| done.clamp(0.0, 1.0))
}

fn rate(terms: u64, elapsed: Duration) -> String {
    let rate = terms as f64 / elapsed.as_secs_f64();
    match rate {
        10.0.. => format!("{}/s", HumanCount(rate as u64)),
        0.1.. => format!("{rate:.1}/s"),
        _ => format!("{:.1}/h", rate * 3600.0),
    }
}

/// Standard output, which the bar makes way for if they share a terminal.
pub struct StandardOutput {
    pub is_terminal: bool,
}

impl StandardOutput {
    pub fn new() -> Self {
        static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
        Self { is_terminal: *IS_TERMINAL }
    }
}

impl Write for StandardOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let write = || io::stdout().write_all(bytes).map(|()| bytes.len());
        if self.is_terminal { without_bar(write) } else { write() }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_from_the_rate() {
        let after = Duration::from_secs;
        let run = RunState {
            started: after(0),
            now: after(100),
            moved: after(100),
            is_running: true,
            copied: 500,
            done: 2000,
            wanted: Some(8000),
            span: None,
            latest: None,
            position: 2500,
            index: Some(2501),
            none_up_to: None,
        };
        assert_eq!(message(&run, None), "terms: 2,500/8,500, 20/s, 5m left");
        let limit = Some(Duration::from_secs(9));
        assert_eq!(message(&run, limit), "terms: 2,500/8,500, 20/s, 9s left");

        let stalled = RunState { wanted: Some(2001), now: after(4000), ..run.clone() };
        assert_eq!(message(&stalled, None), "terms: 2,500/2,501, 0.5/s");

        let value = |text: &str| text.parse::<Term>().unwrap();
        let (span, none_up_to) = (Some([value("0"), value("900")]), Some(value("300")));
        let search = RunState { done: 2, wanted: None, span, none_up_to, ..run };
        assert_eq!(
            message(&RunState { now: after(7200), ..search }, None),
            "terms: 502, 1.0/h, 4h left, a(2501): none up to 300"
        );
    }
}
