\\ Permutations of n whose total displacement is twice their inversions, n = 1..N.
\\ usage: N=... gp -q -f -s 4G displaced.gp
N = eval(getenv("N")); out = fileopen("/dev/stdout", "w");
a(n) = my(s = 0, e = [1..n]); forperm(n, p, s += normlp(Vec(p) - e, 1) == 2*sum(j = 2, n, my(x = p[j]); sum(i = 1, j - 1, p[i] > x))); s;
for(n = 1, N, filewrite(out, Str(n, " ", a(n))));
fileclose(out); quit
