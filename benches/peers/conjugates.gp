\\ Partitions of n with the same product of parts as their conjugate, n = 1..N.
\\ usage: N=... gp -q -f -s 4G conjugates.gp
N = eval(getenv("N")); out = fileopen("/dev/stdout", "w");
\\ The parts increase, so the conjugate has p[i] - p[i-1] parts of size #p + 1 - i.
a(n) = my(s = 0); forpart(p = n, my(k = #p); s += vecprod(Vec(p)) == k^p[1]*prod(i = 2, k - 1, (k + 1 - i)^(p[i] - p[i - 1]))); s;
for(n = 1, N, filewrite(out, Str(n, " ", a(n))));
fileclose(out); quit
