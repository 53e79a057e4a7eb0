\\ Permutations of n with no two entries on a diagonal, n = 1..N.
\\ usage: N=... gp -q -f -s 4G queens.gp
N = eval(getenv("N")); out = fileopen("/dev/stdout", "w");
a(n) = my(s = 0, e = [1..n]); forperm(n, p, my(v = Vec(p)); s += #Set(v + e) == n && #Set(v - e) == n); s;
for(n = 1, N, filewrite(out, Str(n, " ", a(n))));
fileclose(out); quit
