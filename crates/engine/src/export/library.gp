\\ f(), or [] if 2^b bits may just be too few for it.
attempt(f, b) = localbitprec(2^b); iferr(f(), E, [], b < 16);

\\ The integer that f() is, though it is computed from real numbers.
nearest(f) = {
  my(old = [], x);
  for(b = 7, oo,
    if((x = attempt(f, b)) === [], next);
    if(precision(x) == oo, return(x));
    if(type(old) != "t_VEC" && exponent(x - old) < -32, return(round(real(x))));
    old = x);
}

\\ f() with enough digits to show its floor. Within 2^-32768 of an integer, it is that integer.
precise(f) = {
  my(old = 0, x, r, e);
  for(b = 7, oo,
    if((x = attempt(f, b)) === [], next);
    if(precision(x) == oo, return(x));
    r = round(real(x), &e);
    e = 2^32*abs(x - old);
    if(abs(x - r) > e, return(if(abs(imag(x)) > e, x, real(x))));
    if(exponent(x - r) < -2^15 - 4*max(exponent(r), 0), return(r));
    old = x);
}

\\ The n-th term of the continued fraction of f(), once two precisions agree on it.
quotient(f, n) = {
  my(old = [], v);
  if(type(f()) != "t_REAL", return(contfrac(f())[n]));
  for(b = 7, oo,
    localbitprec(2^b);
    v = contfrac(f());
    if(min(#v, #old) > n + 2 && v[1..n] == old[1..n], return(v[n]));
    if(b > 15 && v == old, return(v[n]));
    old = v);
}

\\ The coefficient of x^n in f(x), from a series that is long enough.
coefficient(f, n) = {
  my(m = max(n, 0), s);
  for(b = 1, 10,
    s = iferr(f('x + O('x^(m + 2^b))), E, O('x^n));
    if(serprec(s, 'x) > n, return(polcoef(s, n, 'x))));
  polcoef(f('x + O('x^(8*m + 2^10))), n, 'x);
}

\\ Extends the coefficients v to m of them, so that their series A has f(A, x) = 0.
extend(f, v, m) = {
  my(spare = 4);
  while(#v < m,
    my(t = O('x^(#v + spare)), A = Polrev(v) + t, e = f(A, 'x + t));
    my(d = f(A + 'x^#v, 'x + t) - e, j = valuation(d, 'x));
    if(d, v = concat(v, -polcoef(e, j, 'x)/polcoef(d, j, 'x)), spare *= 2));
  v;
}

\\ Whether v is a value of the increasing f, from f(i) on.
among(v, f, i) = while(f(i) < v, i++); f(i) == v;

binom(n, k) = binomial(n, if(k < 0 && type(n) == "t_INT" && n < 0, n - k, k));

\\ The binomial coefficient, also of fractions.
choose(x, k) = {
  if(type(k) == "t_INT", binom(x, k),
    type(x - k) == "t_INT", binomial(x, x - k),
    gamma(x + 1)/gamma(k + 1)/gamma(x - k + 1));
}

fact(x) = if(type(x) == "t_INT", x!, gamma(x + 1));

multifactorial(n, k) = if(n < 0, multifactorial(n + k, k)/(n + k), prod(i = 0, (n - 1)\k, n - i*k));

pochhammer(x, k) = prod(i = 0, k - 1, x + i);

primorial(n) = vecprod(primes([1, n]));

lucas(n) = fibonacci(n - 1) + fibonacci(n + 1);

catalan(n) = binomial(2*n, n)/(n + 1);

bell(n) = sum(k = 0, n, stirling(n, k, 2));

harmonic_number(n) = sum(k = 1, n, 1/k);

stirling1(n, k) = if(k < 0, 0, stirling(n, k, 1));

stirling2(n, k) = if(k < 0, 0, stirling(n, k, 2));

\\ It has the sign of m.
modulo(x, m) = x - m*floor(x/m);

divides(d, n) = type(d) == "t_INT" && type(n) == "t_INT" && if(d, n%d == 0, n == 0);

\\ GP has no 0^0.0.
realpower(x, y) = if(x, x^y, !y);

last(v) = v[#v];

primedivisors(n) = factor(n)[, 1]~;

exponents(n) = factor(n)[, 2]~;

factors(n) = my(f = factor(n), v = []); for(i = 1, #f~, v = concat(v, vector(f[i, 2], j, f[i, 1]))); v;

\\ 0 has one digit.
digitlist(n, b = 10) = if(n, digits(n, b), [0]);

reverse(n, b = 10) = fromdigits(Vecrev(digits(n, b)), b);

concatenate(v) = fromdigits(concat(apply(n -> digitlist(n), v)));

gpf(n) = if(n == 1, 1, vecmax(factor(n)[, 1]));

lpf(n) = if(n == 1, 1, factor(n)[1, 1]);

rad(n) = vecprod(factor(n)[, 1]);

sopf(n) = vecsum(factor(n)[, 1]);

sopfr(n) = my(f = factor(n)); sum(i = 1, #f~, f[i, 1]*f[i, 2]);

jordan(k, n) = sumdiv(n, d, moebius(n/d)*d^k);

primeabove(n) = nextprime(n + 1);

primebelow(n) = precprime(n - 1);

iscomposite(n) = n > 1 && !ispseudoprime(n);

issemiprime(n) = n > 1 && bigomega(n) == 2;

issquaremod(n, m) = issquare(Mod(n, m));

ispowerof(n, b) = n > 0 && n == b^valuation(n, b);

ispalindrome(n, b = 10) = n >= 0 && digits(n, b) == Vecrev(digits(n, b));

isin(x, v) = setsearch(Set(v), x);

\\ theta_2(q)/q^(1/4).
theta2(q) = my(m = serprec(q, 'x)); 2*sum(k = 0, sqrtint(m), q^(k^2 + k), O('x^m));

theta3(q) = my(m = serprec(q, 'x)); 1 + 2*sum(k = 1, sqrtint(m), q^(k^2), O('x^m));

theta4(q) = theta3(-q);

eisenstein(w, q) = {
  my(m = serprec(q, 'x));
  1 - 2*w/bernfrac(w)*sum(k = 1, m, sigma(k, w - 1)*q^k, O('x^m));
}
