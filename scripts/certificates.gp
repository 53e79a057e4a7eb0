\\ For check_certificates.py. `case`, `equation` and `rule` give 1 if all is well.
\\ The first terms of a part are variables, and `term` writes the others by them.
poly(c) = Polrev(c, 'm);
free(p, from) = #[r | r <- if(poldegree(p, 'm) > 0, nfroots(, p), []), denominator(r) == 1 && r >= from] == 0;
total(all, by) = sum(i = 1, #all, subst(poly(all[i][1]), 'm, 'm + by)*vecprod([term(f[1], f[2] + by) | f <- all[i][2]]));
term(i, s) = {
  my(known, p = parts[i + 1], lead = subst(poly(p[1]), 'm, 'm + s));
  if(mapisdefined(memo, [i, s], &known), return(known));
  known = if(s < p[4], varhigher(Str("u", #memo)),
    fine = fine && from + s >= p[3] && free(lead, from); total(p[2], s)/lead);
  mapput(memo, [i, s], known); known;
}
case(all, d, op, start, last) = {
  parts = all; from = start; fine = 1; memo = Map();
  my(rest = sum(k = 1, #op, poly(op[k])*total(d, k - 1)));
  rest == 0 && fine && free(poly(op[#op]), from) && last >= from + #op - 2;
}
equation(f, op, right) = my(s = -Polrev(right, 'x)); for(k = 1, #op, s += Polrev(op[k], 'x)*f; f = f'); s + O('x^40) == 0;
rule(f, p) = {
  my(c = k -> polcoef(f, k), at = (v, k) -> subst(poly(v), 'm, k));
  prod(k = p[3], 50, at(p[1], k)*c(k) == vecsum([at(t[1], k)*c(k + t[2][1][2]) | t <- p[2]]));
}
default(seriesprecision, 80);
