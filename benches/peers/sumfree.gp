\\ Subsets of 1..n in which no sum of two members is a member, n = 1..N.
\\ usage: N=... gp -q -f -s 4G sumfree.gp
N = eval(getenv("N")); out = fileopen("/dev/stdout", "w");
is(s) = my(m = sum(i = 1, #s, 1 << s[i])); for(i = 1, #s, if(bitand(m, m << s[i]), return(0))); 1;
a(n) = my(c = 0); forsubset(n, s, c += is(s)); c;
for(n = 1, N, filewrite(out, Str(n, " ", a(n))));
fileclose(out); quit
