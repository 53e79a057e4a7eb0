//! Whether anything is lost when a finished run takes the place of a file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use arith::context::Context;
use arith::error::Result;
use arith::num::Term;
use terms::text::LONGEST_LINE;

use super::partial::{Found, open_checkpoint, own_contents};
use crate::catalog::Catalog;

/// What is said of the target, if it has more than the first `count` terms of the partial file,
/// which `ours` reads. `searched` is the bound of this run's search.
pub(super) fn loss(
    run: &Found,
    ours: impl Read,
    count: u64,
    searched: Option<&Term>,
    catalog: &Catalog,
) -> Result<Option<&'static str>> {
    let (Found { target, label, .. }, context) = (run, catalog.settings.context());
    if !target.exists() {
        return Ok(None);
    }
    if open_checkpoint(target).ok().flatten().is_some_and(|old| old.label.share.is_some()) {
        let own = own_contents(target, label, catalog);
        context.check()?;
        if !own.is_ok_and(|own| own.none_up_to.as_ref() <= searched) {
            return Ok(Some("is a shard"));
        }
    }
    let is_covered = File::open(target).and_then(|old| is_among(old, ours, count, context));
    context.check()?;
    // A file that cannot be read may have anything.
    Ok((!is_covered.unwrap_or(false)).then_some("has lines that the new one lacks"))
}

/// Whether the lines of `old` come, in their order, among the first `count` of `new`.
fn is_among(old: impl Read, new: impl Read, mut count: u64, context: &Context) -> io::Result<bool> {
    let (mut old, mut new) = (BufReader::new(old), BufReader::new(new));
    let (mut theirs, mut ours) = (Vec::new(), Vec::new());
    while next_line(&mut old, &mut theirs)? {
        loop {
            if count == 0 || context.check().is_err() || !next_line(&mut new, &mut ours)? {
                return Ok(false);
            }
            count -= 1;
            if theirs == ours || fields(&theirs).eq(fields(&ours)) {
                break;
            }
        }
    }
    Ok(true)
}

/// Reads the next line that is neither blank nor a comment, and returns whether there is one.
fn next_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    loop {
        line.clear();
        if input.take(LONGEST_LINE as u64).read_until(b'\n', line)? == 0 {
            return Ok(false);
        }
        // Where carriage returns alone end the lines, terms may follow a comment.
        if !matches!(line.trim_ascii(), [] | [b'#', ..]) || line.trim_ascii().contains(&b'\r') {
            return Ok(true);
        }
    }
}

fn fields(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|field| !field.is_empty())
}
