//! Programs for the games, by the methods of their families.

use arith::error::Result;

use super::Printer;
use crate::export::program::Game;

impl Printer {
    pub fn game(&mut self, game: &Game) -> Result<String> {
        Ok(match game {
            Game::Boom { term, prefix, word, max_step } => boom(term, prefix, *word, *max_step),
            Game::TakeEnds { term, length, value } => {
                take_ends(term, &self.moved(length, 1)?, &self.text(value)?)
            }
        })
    }
}

fn boom(a: &str, prefix: &str, word: u64, max_step: u64) -> String {
    format!(
        "def {prefix}loser(r):
    # The seat, from 0, that is out first. In the game after that, seat s takes place r[s].
    p = len(r) + 1
    @cache
    def out(c, s):
        # If c numbers have been said, and it is the turn of seat s.
        ends = [out(d, (s + 1) % p) for d in range(c + 1, min(c + {max_step} + 1, {word}))]
        return min([s] + ends, key=lambda t: p if t == s else r[(s - t - 1) % p])
    return out(0, 0)
{a}_places, {a}_known = [1], [1]
def {a}(n):
    while len({a}_known) < n:
        p, out = len({a}_places) + 1, {prefix}loser({a}_places)
        {a}_places[:] = {a}_places[p - 1 - out:] + [p] + {a}_places[:p - 1 - out]
        {a}_known.append(({a}_known[-1] + out) % p + 1)
    return {a}_known[n - 1]"
    )
}

fn take_ends(a: &str, stop: &str, value: &str) -> String {
    format!(
        "def {a}(n):
    # Replacing x <= y >= z by x - y + z keeps the lead; in what is left, the larger end is best.
    s, total = [], 0
    for i in range(1, {stop}):
        z = {value}
        total += z
        while len(s) > 1 and s[-1] >= max(s[-2], z): z -= s.pop() - s.pop()
        s.append(z)
    s.sort(reverse=True)
    return (total + sum(s[::2]) - sum(s[1::2]))//2"
    )
}
