//! Programs for the games, by the methods of their families.

use super::expressions::text;
use crate::export::program::Game;

pub fn program(game: &Game) -> String {
    match game {
        Game::Boom { term, prefix, word, max_step } => boom(term, prefix, *word, *max_step),
        Game::TakeEnds { term, length, value } => take_ends(term, &text(length), &text(value)),
    }
}

fn boom(a: &str, prefix: &str, word: u64, max_step: u64) -> String {
    let last = word - 1;
    format!(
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
    )
}

fn take_ends(a: &str, length: &str, value: &str) -> String {
    format!(
        r"\\ Replacing x <= y >= z by x - y + z keeps the lead; in what is left, the larger end is best.
{a}(n) = {{
  my(s = List(), total = 0);
  for(i = 1, {length},
    my(z = {value});
    total += z;
    while(#s > 1 && s[#s] >= max(s[#s - 1], z), z += s[#s - 1] - s[#s]; listpop(s); listpop(s));
    listput(s, z));
  s = vecsort(Vec(s), , 4);
  (total - sum(i = 1, #s, (-1)^i*s[i]))/2;
}}"
    )
}
