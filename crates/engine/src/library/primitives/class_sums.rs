//! The classes that PARI/GP has a loop for. Each is a helper that sums a function over the members.

use crate::export::{Call, Code, Routine, Translation, Type, at_least, gp};

pub(super) const PARTITIONS: Routine = gp(
    "sumpartitions(n, f) = my(s = 0); forpart(p = n, s += f(Vecrev(p))); s;",
)
.py("def sumpartitions(n, f):
    parts = lambda p: [k for k in sorted(p, reverse=True) for _ in range(p[k])]
    return sum(f(parts(p)) for p in partitions(n)) if n >= 0 else 0");

pub(super) const COMPOSITIONS: Routine = gp("sumcompositions(n, f) = {
  my(s = 0);
  if(n <= 0, return(if(n, 0, f([]))));
  forsubset(n - 1, c, my(v = concat([[0], Vec(c), [n]])); s += f(v[^1] - v[^#v]));
  s;
}")
.py("def sumcompositions(n, f, v=[]):
    return sum(sumcompositions(n - k, f, v + [k]) for k in range(1, n + 1)) if n else f(v)");

pub(super) const PERMUTATIONS: Routine = gp(r#"sumpermutations(v, f) = {
  my(s = 0, u);
  if(type(v) == "t_INT", if(v < 0, return(0)); v = [1..v]);
  u = vecsort(v, lex, 8);
  forperm(vecsort([vecsearch(u, x, lex) | x <- v]), p, s += f(vecextract(u, p)));
  s;
}"#)
.py("def sumpermutations(v, f):
    if not isinstance(v, list):
        if v < 0: return 0
        v = range(1, v + 1)
    u = sorted(v)
    return sum(f([u[i] for i in p]) for p in multiset_permutations([u.index(x) for x in u]))");

pub(super) const SUBSETS: Routine = gp(r#"sumsubsets(v, f) = {
  my(s = 0);
  if(type(v) == "t_INT", if(v < 0, return(0)); v = [1..v]);
  forsubset(#v, c, s += f(vecextract(v, c)));
  s;
}"#)
.py("def sumsubsets(v, f):
    if not isinstance(v, list):
        if v < 0: return 0
        v = range(1, v + 1)
    return sum(f(list(c)) for k in range(len(v) + 1) for c in combinations(v, k))");

pub(super) const WORDS: Routine = gp(r#"sumwords(n, v, f) = {
  my(s = 0);
  if(type(v) == "t_INT", if(v < 0, return(0)); v = [0..v - 1]);
  if(n >= 0, forvec(w = vector(n, i, [1, #v]), s += f(vecextract(v, w))));
  s;
}"#)
.py("def sumwords(n, v, f, w=[]):
    if not isinstance(v, list):
        if v < 0: return 0
        v = list(range(v))
    return sum(sumwords(n - 1, v, f, w + [x]) for x in v) if n > 0 else 0 if n else f(w)");

pub(super) const MATRICES: Routine = gp("summatrices(r, c, v, f) = \
    if(min(r, c) >= 0, sumwords(r*c, v, w -> f(vector(r, i, w[(i - 1)*c + 1..i*c]))));")
.py("def summatrices(r, c, v, f):
    if not isinstance(v, list): v = range(v)
    rows = lambda w: [list(w[i*c:i*c + c]) for i in range(r)]
    return sum(f(rows(w)) for w in variations(v, r*c, True)) if min(r, c) >= 0 else 0")
.needing(&[WORDS]);

pub(super) const CYCLES: Routine = gp("cycles(p) = [Vec(c) | c <- permcycles(Vecsmall(p))];").py("def cycles(p): return [[i + 1 for i in c] for c in Permutation([i - 1 for i in p]).full_cyclic_form]");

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
