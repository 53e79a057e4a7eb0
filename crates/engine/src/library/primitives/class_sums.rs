//! The classes that PARI/GP has a loop for. Each is a helper that sums a function over the members.

use crate::export::{Call, Code, Routine, Translation, Type, at_least, gp};

pub(super) const PARTITIONS: Routine =
    gp("sumpartitions(n, f) = my(s = 0); forpart(p = n, s += f(Vecrev(p))); s;");

pub(super) const COMPOSITIONS: Routine = gp("sumcompositions(n, f) = {
  my(s = 0);
  if(n <= 0, return(if(n, 0, f([]))));
  forsubset(n - 1, c, my(v = concat([[0], Vec(c), [n]])); s += f(v[^1] - v[^#v]));
  s;
}");

pub(super) const PERMUTATIONS: Routine = gp(r#"sumpermutations(v, f) = {
  my(s = 0, u);
  if(type(v) == "t_INT", if(v < 0, return(0)); v = [1..v]);
  u = vecsort(v, lex, 8);
  forperm(vecsort([vecsearch(u, x, lex) | x <- v]), p, s += f(vecextract(u, p)));
  s;
}"#);

pub(super) const SUBSETS: Routine = gp(r#"sumsubsets(v, f) = {
  my(s = 0);
  if(type(v) == "t_INT", if(v < 0, return(0)); v = [1..v]);
  forsubset(#v, c, s += f(vecextract(v, c)));
  s;
}"#);

pub(super) const WORDS: Routine = gp(r#"sumwords(n, v, f) = {
  my(s = 0);
  if(type(v) == "t_INT", if(v < 0, return(0)); v = [0..v - 1]);
  if(n >= 0, forvec(w = vector(n, i, [1, #v]), s += f(vecextract(v, w))));
  s;
}"#);

pub(super) const MATRICES: Routine = gp("summatrices(r, c, v, f) = \
    if(min(r, c) >= 0, sumwords(r*c, v, w -> f(vector(r, i, w[(i - 1)*c + 1..i*c]))));")
.needing(&[WORDS]);

pub(super) const CYCLES: Routine = gp("cycles(p) = [Vec(c) | c <- permcycles(Vecsmall(p))];");

/// The call of the helper, without its last argument, and the type of the letters.
pub(super) fn summed(call: &mut Call, helper: Routine) -> Translation {
    let last = call.exact(call.count() - 1)?;
    if !call.is_list(call.count() - 1) {
        return call.of_integers(helper, at_least(0));
    }
    let sizes = (0..call.count() - 1).map(|position| call.number(position).map(Code::whole));
    let (sizes, of) =
        (sizes.collect::<Result<Vec<_>, _>>()?, Type { at_zero: None, ..last.of.clone() });
    Ok(Code::call(helper, sizes.into_iter().chain([last]), of))
}
