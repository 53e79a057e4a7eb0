//! Files that released versions wrote. They are never made again: each later version has to open them.

use std::path::Path;

use pretty_assertions::assert_eq;

use super::PROTH_TERMS;
use crate::common::{Sandbox, bfile};

fn version_1() -> Sandbox {
    let (sandbox, samples) =
        (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/v1"));
    for folder in ["", "sequences", "cache"] {
        for path in samples.join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if let Ok(bytes) = std::fs::read(&path) {
                sandbox.write(path.strip_prefix(&samples).unwrap().to_str().unwrap(), bytes);
            }
        }
    }
    sandbox
}

/// Each has `known` terms, which are published or follow from its rule at a glance.
#[test]
fn definitions_open() {
    let sandbox = version_1();
    for name in ["proth", "scaled", "boom", "orbit", "row", "lucas-numbers", "diagonals"] {
        sandbox.run(&format!("diff {name}")).expect(0, &["`known`", "no difference"]);
    }
}

#[test]
fn partial_files_are_resumed() {
    let sandbox = version_1();
    sandbox
        .run("bfile proth --terms 17 -o search.txt --resume")
        .expect(0, &["11 copied", "probable primes"]);
    assert_eq!(sandbox.read("search.txt"), bfile(1, PROTH_TERMS));
    sandbox.run("bfile scaled --terms 4 -o referring.txt --resume").expect(0, &["4 copied"]);
    assert_eq!(sandbox.read("referring.txt"), bfile(1, [1, 6, 44, 77]));
}

#[test]
fn shards_are_resumed_and_merged() {
    let sandbox = version_1();
    sandbox
        .run("bfile proth --max-value 420 --shard 2/2 -o search-2.shard --resume")
        .expect(0, &["going on from"]);
    let merged = sandbox.run("merge search-1.shard search-2.shard").expect(0, &["probable primes"]);
    assert_eq!(merged.out, bfile(1, PROTH_TERMS));
    let merged = sandbox.run("merge indices-1.shard indices-2.shard").expect(0, &[]);
    assert_eq!(merged.out, format!("# Residues\n{}", bfile(0, (0..700).map(|n| n % 7))));
}

#[test]
fn the_cache_is_read() {
    let sandbox = version_1();
    sandbox.run("diff A999901").expect(0, &["cache/b999901.txt", "no difference"]);
    sandbox.write("terms.txt", "11, 3, 97, 5, 1201, 8");
    sandbox.run("lookup terms.txt").expect(0, &["A999904  Only in the index."]);
}

#[test]
fn a_partial_file_with_terms_of_another_reading_is_not_continued() {
    let sandbox = version_1();
    let stored = sandbox.read("referring.txt.partial").replace("\n2 6\n", "\n2 7\n");
    sandbox.write("referring.txt.partial", &stored);
    sandbox
        .run("bfile scaled --terms 5 -o referring.txt --resume --no-check")
        .expect(1, &["the stored a(2) is not what the definition gives"]);
    assert_eq!(sandbox.read("referring.txt.partial"), stored);
}
