//! Programs for the games, by the methods of their families.

use arith::error::Result;

use super::code::{Code, definition};
use super::{Names, position, unsupported};
use crate::family::{Boom, TakeEnds};

/// A matrix of this size fits on the usual stack of GP.
const LARGEST_WORD: u64 = 300;

pub fn boom(boom: &Boom, Names { term: a, prefix, .. }: &Names) -> Result<Vec<String>> {
    let (word, max_step) = boom.word_and_max_step();
    if max_step == 1 {
        let josephus = format!("for(p = 2, n, s = (s + {word})%p)");
        return Ok(vec![definition(a, "n", &["my(s = 0)", &josephus, "s + 1"])]);
    }
    if word > LARGEST_WORD {
        return Err(unsupported("a game with choices and a `word` of over 300"));
    }
    let last = word - 1;
    let program = format!(
        r"\\ The seat, from 0, that is out first. In the game after that, seat s takes place r[s + 1].
{prefix}loser(r) = {{
  my(p = #r + 1, place = (s, out) -> if(s == out, p, r[(s - out - 1)%p + 1]), L = matrix({word}, {word}));
  \\ L[c + 1, t + 1] is out if turn t starts when c numbers have been said.
  forstep(c = {last}, 0, -1, for(t = 0, c,
    my(s = t%p, best = s);
    for(d = c + 1, min(c + {max_step}, {last}),
      my(out = L[d + 1, t + 2]);
      if(place(s, out) < place(s, best), best = out));
    L[c + 1, t + 1] = best));
  L[1, 1];
}}
{a}_places = [1]; {a}_known = List([1]);
{a}(n) = {{
  while(#{a}_known < n,
    my(r = {a}_places, p = #r + 1, out = {prefix}loser(r));
    {a}_places = concat([r[p - out..p - 1], [p], r[1..p - 1 - out]]);
    listput({a}_known, ({a}_known[p - 1] + out)%p + 1));
  {a}_known[n];
}}"
    );
    Ok(vec![program])
}

pub fn take_ends(game: &TakeEnds, row: &Names, Names { term: a, .. }: &Names) -> Vec<String> {
    let (count, term) = (position(game.offset), &row.term);
    let index = Code::name("i").plus(i128::from(game.row.shape().offset) - 1);
    let program = format!(
        r"\\ Replacing x <= y >= z by x - y + z keeps the lead; in what is left, the larger end is best.
{a}(n) = {{
  my(s = List(), total = 0);
  for(i = 1, {count},
    my(z = {term}({index}));
    total += z;
    while(#s > 1 && s[#s] >= max(s[#s - 1], z), z += s[#s - 1] - s[#s]; listpop(s); listpop(s));
    listput(s, z));
  s = vecsort(Vec(s), , 4);
  (total - sum(i = 1, #s, (-1)^i*s[i]))/2;
}}"
    );
    vec![program]
}
