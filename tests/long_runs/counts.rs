//! A count by enumeration is stopped, resumed and split as any other run is.

use pretty_assertions::assert_eq;

use crate::common::{Sandbox, bfile};

/// Below n = 7 these are the Catalan numbers, by a theorem of Petersen and Tenner. a(7) would take
/// for ever.
const ENDLESS: &str = "--offset 1 --formula 'a(n) = Sum_{p in permutations(n + 20*[n = 7]), \
    2*inversions(p) = Sum_{i=1..length(p)} abs(p[i] - i)} 1'";
const CATALAN: [i64; 6] = [1, 2, 5, 14, 42, 132];

/// A000170.
const QUEENS: &str = "--offset 1 --formula 'a(n) is the number of p in permutations(n) such that \
    abs(p[i] - p[j]) != j - i for every 1 <= i < j <= length(p).'";
const QUEENS_TERMS: [i64; 9] = [1, 0, 0, 2, 10, 4, 40, 92, 352];

#[test]
fn a_count_stops_within_a_term_and_is_resumed_there() {
    for flags in ["--threads 1", "--threads 3", "--no-fast-paths"] {
        let (sandbox, arguments) = (Sandbox::new(), format!("bfile {ENDLESS} {flags} -o b.txt"));
        let running = sandbox.start_until(&arguments, "b.txt.partial", "6 132\n");
        running.stop("INT").expect(130, &["b.txt.partial has 6 terms"]);
        sandbox
            .run(&format!("{arguments} --resume --time-limit 0.2s"))
            .expect(3, &["--time-limit"]);
        assert_eq!(sandbox.terms_in("b.txt.partial"), bfile(1, CATALAN));
    }
}

#[test]
fn the_shards_of_a_count_are_merged() {
    let sandbox = Sandbox::new();
    let shards = sandbox.shards(&format!("{QUEENS} --terms 9 --threads 3"), 2);
    assert_eq!(sandbox.run(&format!("merge {shards}")).expect(0, &[]).out, bfile(1, QUEENS_TERMS));
}
