use crate::common::{Sandbox, run};

#[test]
fn pascals_triangle_modulo_2_is_sierpinskis() {
    let picture = run("plot pascal --mod 2 --rows 16").expect(0, &[]).out;
    let rows = picture
        .lines()
        .filter_map(|line| line.split_once(['│', '┤']))
        .map(|(_, row)| row.to_owned());
    // Lucas's theorem.
    let row = |n: u32| String::from_iter((0..=n).map(|k| if n & k == k { '1' } else { '.' }));
    assert_eq!(Vec::from_iter(rows), Vec::from_iter((0..16).map(row)));
}

#[test]
fn the_logarithmic_scale_takes_huge_and_negative_terms() {
    let plot = "plot --formula (-10)^(101*n) --offset 0 --terms 40";
    run(&format!("{plot} --linear")).expect(2, &["--log"]);
    run(plot).expect(0, &["logarithmic", " 10^2000 ┤", "-10^2000 ┤"]);
}

#[test]
fn flat_and_far_terms_have_a_picture() {
    let sandbox = Sandbox::new();
    for terms in [
        "--formula 0",
        "--formula 10^40+n",
        "--formula n --from 2^63-9",
        "--formula 5 --terms 1",
        "pascal --rows 1",
        "A027750 --mod 5",
    ] {
        for flags in ["", "--style pin -o p.svg", "-o p.png"] {
            sandbox.run(&format!("plot {terms} {flags}")).expect(0, &[]);
        }
        assert!(!sandbox.read("p.svg").contains("NaN"), "{terms}");
    }
    assert!(std::fs::read(sandbox.path("p.png")).unwrap().starts_with(b"\x89PNG"));
    sandbox.run("plot fibonacci -o p.jpg").expect(2, &[".svg or .png"]);
    sandbox.run("plot fibonacci --style heat").expect(2, &["is a list"]);
}

#[test]
fn a_million_points_make_a_small_file_and_a_name_stays_text() {
    let noise = "name = '</text><script>&'\nformula = 'a(n) = n^3 mod 1000003'";
    let sandbox = Sandbox::with(&[("noise.toml", noise)]);
    sandbox.run("plot noise.toml --terms 1e6 -o p.svg").expect(0, &[]);
    let svg = sandbox.read("p.svg");
    assert!(svg.len() < 1_000_000 && svg.matches("<rect").count() > 100);
    assert!(svg.contains("&lt;/text&gt;&lt;script&gt;&amp;") && !svg.contains("<script"));
}
