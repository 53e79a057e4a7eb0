//! Every `console` example in the docs, and the wording of messages.
//!
//! `TRYCMD=overwrite cargo test snapshots` rewrites them; read the diff before keeping it.

#[test]
fn commands_print_what_the_documents_show() {
    trycmd::TestCases::new()
        .default_bin_name("seqgen")
        .env("COLUMNS", "100")
        // The cache of whoever runs the tests must not add witnesses.
        .env("SEQGEN_CACHE", "no-cache")
        .case("README.md")
        .case("docs/**/*.md")
        .case("tests/snapshots/*.md");
}
