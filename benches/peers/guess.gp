\\ The peer of benches/guesses.py. Like seqgen, each fit has to leave 3 terms to spare.
SPARE = 3;

\\ 1 if the Pade approximant of the first m terms gives all of v, -1 if it fails later, 0 if there is none.
rational(v, m) =
{
  my(f = bestapprPade(Ser(v[1..m - SPARE], x, m - SPARE)), right);
  if (type(f) == "t_VEC", return(0));
  right = valuation(f - Polrev(v), x);
  if (right >= #v, 1, right >= m, -1, 0);
}

\\ The same for the recurrence with polynomial coefficients that has the fewest unknowns.
holonomic(v, m) =
{
  for (unknowns = 2, m,
    fordiv(unknowns, width,
      my(order = width - 1, rows, kernel);
      if (order == 0 || order + unknowns - 1 + SPARE > m, next);
      rows = ((count) -> matrix(count - order, unknowns, i, j, i^((j - 1) \ width) * v[i + (j - 1) % width]));
      kernel = matker(rows(m));
      if (#kernel, return(if (rows(#v) * kernel[, 1] == 0, 1, -1)))));
  0;
}

judge(v, m) =
{
  my(result = rational(v, m));
  if (result == 0, result = holonomic(v, m));
  print(["false", "none", "found"][result + 2]);
}
