use pretty_assertions::assert_eq;
use proptest::prelude::*;
use test_support::seeded;

use super::*;
use crate::format::lint::lint;
use crate::sequence::{Layout, Length, Reader, Sequence, Settings};
use crate::text::decode;

/// Also holds reading in pages against reading whole.
fn read(bytes: impl AsRef<[u8]>) -> Result<TermsFile> {
    read_as(bytes.as_ref(), Expectation::default())
}

fn read_as(bytes: &[u8], expected: Expectation) -> Result<TermsFile> {
    let whole = decode(bytes).and_then(|text| read_terms(&text, expected.clone()));
    let summary = |file: &TermsFile| (shown(&file.terms), file.kind, file.notes.clone());
    for page_bytes in [1, 2, 7, 16] {
        let paged = read_in_pages(
            std::io::Cursor::new(bytes.to_vec()),
            "file",
            page_bytes,
            expected.clone(),
        );
        match (paged, &whole) {
            (Ok(None), _) | (Err(_), Err(_)) => {}
            (paged, _) => assert_eq!(
                paged.ok().flatten().as_ref().map(summary),
                whole.as_ref().ok().map(summary),
                "{:?}",
                String::from_utf8_lossy(bytes)
            ),
        }
    }
    whole
}

/// The offset and the terms, as `1: [4, 9]`.
fn shown(list: &Listed) -> String {
    let terms = Reader::open(list, list.indices(), Settings::default()).unwrap();
    format!("{}: {:?}", list.shape().offset, terms.map(Result::unwrap).collect::<Vec<_>>())
}

fn contents(bytes: impl AsRef<[u8]>) -> String {
    let text = String::from_utf8_lossy(bytes.as_ref()).into_owned();
    shown(&read(bytes).unwrap_or_else(|error| panic!("{text:?}: {error}")).terms)
}

fn assert_refused(cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let Err(error) = read(text) else { panic!("{text:?} was read as {}", contents(text)) };
        assert!(error.to_string().contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn untidy_bfiles_and_sheets_read_like_the_clean_file() {
    for text in [
        "0 4\n1 -9\n2 1600\n",
        "0 4\n1 -9\n2 1600",
        "   0\t  4\r\n   1   -9 # minus\r\n\r\n2 1600 \r\n# end\r\n\u{1a}",
        "0 4\r1 -9\r2 1600\r",
        "0 4\r\r\n1 -9\r\r\n2 1600\r\r\n",
        "\u{feff}0\u{a0}4\n1\u{202f}\u{2212}9\n2 1600\u{200b}\n",
        "0 +4\n1 -09\n2 1600\n",
        "```text\n0 4\n1 -9\n2 1600\n```\n",
        "Some squares up to 1600\n0 4\n1 -9\n2 1600\n",
        "2 1600\n1 -9\n0 4\n",
        "0,4\n1,-9\n2,1600\n",
        "0,4,\n1,-9,\n2,1600,\n,,\n",
        "n,a(n)\n0,4\n1,-9\n2,1600\n",
        "n;a(n)\n0;4\n1;-9\n2;1\u{a0}600\n",
        "n\ta(n)\n0\t4\n1\t-9\n2\t1600\n",
        "n  A999901\n0  4\n1 -9\n2 1600\n",
        "\"n\",\"a(n)\"\n\"0\",\"4\"\n\"1\",\"-9\"\n\"2\",\"1,600\"\n",
        "sep=;\nMy terms;\nExported;2024\n;\nN ; A(n)\n0; 4\n1; -9\n2; 1600\n",
        "A,B\n0,4\n1,-9\n2,1600\n",
        "\u{1b}[0m0 4\n\u{1b}[1;34m1 -9\u{1b}[m\n2 1600\n",
        "a(n),n\n4,0\n-9,1\n1600,2\n",
        "a(n),n\n1600,2\n-9,1\n4,0\n",
        "n, a(n)\n0, \"4\"\n1, -9\n2, \"1,600\"\n",
        "row,remark,n,a(n)\n7,\"1, \"\"2\"\"\",0,4\n8,3\" disk,1,-9\n9,,2,1600\n",
        "row,n,a(n),remark\n7,0,4,\"one, two\"\n8,1,-9,\n9,2,1600,last\n",
        ",n,a(n)\n,0,4\n,1,-9\n,2,1600\n",
    ] {
        assert_eq!(contents(text), "0: [4, -9, 1600]", "{text:?}");
    }
}

#[test]
fn only_the_column_of_indices_can_count_down() {
    assert_eq!(contents("a(n),n\n9,0\n8,1\n7,2\n"), "0: [9, 8, 7]");
}

#[test]
fn lint_and_the_reader_take_the_same_indices() {
    for length in 1..=4 {
        for code in 0..4u32.pow(length) {
            let line = |place| format!("{} 7\n", code / 4u32.pow(place) % 4);
            let text = String::from_iter((0..length).map(line));
            let report =
                lint(&mut text.as_bytes(), &mut std::io::sink(), None, Budget::default()).unwrap();
            let first = report.faults.first();
            let fault = first.map(|it| format!("line {}: {}", it.lines.start(), it.message));
            assert_eq!(read(&text).err().map(|error| error.to_string()), fault, "{text:?}");
        }
    }
}

/// `read` holds the pages against the whole.
#[test]
fn a_byte_order_mark_counts_only_at_the_start() {
    assert_eq!(contents(b"# \xff\n\xef\xbb\xbf\n4 1\n5 2\n6 3\n7 4\n8 5\n"), "4: [1, 2, 3, 4, 5]");
    assert_eq!(contents(b"# x\n\xff\xfe# y\n1 1\n2 5\n3 8\n4 9\n5 6\n"), "1: [1, 5, 8, 9, 6]");
}

#[test]
fn every_usual_encoding_is_read() {
    let units = |mark: &str| format!("{mark}1 4\r\n2 \u{2212}9\r\n").encode_utf16().collect();
    for units in [units(""), units("\u{feff}")] as [Vec<u16>; 2] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(
                contents(units.iter().flat_map(|&u| order(u)).collect::<Vec<_>>()),
                "1: [4, -9]"
            );
        }
    }
    assert_eq!(contents(b"# M\xf6bius\n1\xa04\n2 \x969\n"), "1: [4, -9]");
}

#[test]
fn plain_lists_start_at_1_and_say_so() {
    for text in [
        "1, 4, 9, 16, ...",
        "1, 4, 9, 16, …\n",
        "1, 4, 9, 16.",
        "[1, 4, 9, 16]",
        "[1, 4,\n 9, 16]~",
        "[\n1 4\n9 16\n]",
        "{1, 4, 9, 16}",
        "(1, 4, 9, 16)",
        "['1', '4', '9', '16']",
        "1 4 9 16",
        "1;4;9;16",
        "1\n4\n9\n16\n",
        "1, 4,\n9, 16\n",
        "a(n)\n1\n4\n9\n16\n",
    ] {
        assert_eq!(contents(text), "1: [1, 4, 9, 16]", "{text:?}");
        assert!(read(text).unwrap().notes.iter().any(|note| note.contains("plain list")));
    }
    assert_eq!(contents("1\n2\n3\n"), "1: [1, 2, 3]");
    assert_eq!(contents("1\n1 1\n1 2 1\n"), "1: [1, 1, 1, 1, 2, 1]");
    assert_eq!(contents("101,103,\n107,109"), "1: [101, 103, 107, 109]");
}

#[test]
fn labelled_terms_are_read_and_lint_objects() {
    for text in [
        "a(0) = 3\na(1) = -8\na(2) = 5\na(3) = 1\na(4) = 2\n",
        "My terms\na(0)=3,\na(1)=-8,\na(2)=5,\na(3)=1,\na(4)=2.\n",
        "a(0) = 3, a(1) = -8; a(2) = 5,\na(3) = 1, a(4) = 2, ...",
        "0: 3\n1: -8\n2: 5\n3: 1\n4: 2\n",
        "n a(n)\n0:3\n1:-8\n2:5\n3:1\n4:2\n",
        "0 -> 3\n1 -> -8\n2 -> 5\n3 -> 1\n4 -> 2\n",
        "n = 0: 3\nn = 1: -8\nn=2: 5\nn=3: 1\nn=4: 2\n",
        "f[0] := 3;\nf[1] := -8;\nf_2 = 5\nf_{3} = 1\nf(4) = 2 # last\n",
    ] {
        assert_eq!(contents(text), "0: [3, -8, 5, 1, 2]", "{text:?}");
        let report =
            lint(&mut text.as_bytes(), &mut std::io::sink(), None, Budget::default()).unwrap();
        assert!(report.faults.iter().any(|fault| fault.message.contains("a label")), "{text:?}");
    }
    assert_refused(&[
        ("a(1) = 3\na(3) = 8\n", "line 2: expected index 2, found 3"),
        ("a(1) = 3\nb(2) = 8\n", "line 2: `b(2) = 8` is not a term"),
        ("a(1)=3x\na(2)=8\n", "line 1: `3x` is not an integer"),
        ("a(1) = 3\na(2) = 1,234\n", "line 2: "),
        ("a(1) = 3\na(2) >= 8\n", "line 2: "),
        ("a(1) = 3\na(2) =\n", "line 2: a term is missing"),
        ("1: 1\n2: 1 1\n", "line 2: "),
    ]);
}

#[test]
fn rows_in_brackets_are_flattened() {
    for text in [
        "[1]\n[1, 1]\n[1, 2, 1]\n",
        "[1],\n[1, 1],\n[1, 2, 1],\n...\n",
        "[[1], [1, 1], [1, 2, 1]]",
        "{{1}, {1, 1},\n {1, 2,\n 1}, ...}",
        "[\n  [1],\n  [1 1],\n  [1 2 1]\n];\n",
        "[(1,), (1, 1), (1, 2, 1)]",
    ] {
        assert_eq!(contents(text), "1: [1, 1, 1, 1, 2, 1]", "{text:?}");
        assert!(matches!(read(text).unwrap().terms.shape().layout, Layout::Triangle));
    }
    let irregular = read("[[], [2], [3], [2, 2]]").unwrap().terms;
    assert_eq!((&*shown(&irregular), irregular.shape().has_rows()), ("1: [2, 3, 2, 2]", false));
    assert_refused(&[
        ("[[1], [1, 1]", "cut short"),
        ("[1]\n[1, 1", "cut short"),
        ("[[1], 2, [1, 1]]", "beside its rows"),
        ("[1, [2, 3]]", "within a row"),
        ("[[[1]]]", "within a row"),
        ("[[1], ..., [1, 1]]", "after the last row"),
        ("[[1]]\n[[2]]", "after the last row"),
        ("[[1], [1, 1}]", "closes nothing"),
        ("[[1], [1,, 1]]", "a term is missing"),
        ("[1, 2, 3]\n[2, 4, 6]\n", "a square array"),
    ]);
}

#[test]
fn reading_may_stop_at_a_gap_but_not_at_a_repeat() {
    let expected = Expectation { stops_at_gap: true, ..Expectation::default() };
    let read = |text: &str| read_as(text.as_bytes(), expected.clone());
    let file = read("1 4\n2 9\n3 16\n4 25\n5 36\n90 8281\n91 8464\n").unwrap();
    assert_eq!(shown(&file.terms), "1: [4, 9, 16, 25, 36]");
    assert_eq!(file.gap.unwrap().message(), "line 6: expected index 6, found 90");
    assert!(read("1 4\n2 9\n2 10\n").is_err() && read("9 1\n8 1\n7 1\n20 1\n").is_err());
}

#[test]
fn an_entry_may_be_in_a_fence() {
    let json = r#"[{"number": 999901, "data": "3,8", "offset": "0,1"}]"#;
    for (open, close) in [("```json", "```\n"), ("\n~~~", "~~~"), ("```", "")] {
        assert_eq!(contents(format!("{open}\r\n{json}\r\n{close}")), "0: [3, 8]");
    }
}

#[test]
fn a_file_that_could_be_either_says_how_it_was_read() {
    assert_eq!(read("3 7").unwrap().notes, ["read as a b-file of 1 term, from n = 3"]);
    assert_eq!(contents("3, 7"), "1: [3, 7]");
    let given_offset = Expectation { offset: Some(0), ..Expectation::default() };
    assert_eq!(read_terms("3 7", given_offset).unwrap().kind, Kind::List);
}

#[test]
fn a_damaged_line_is_named_and_never_read_as_a_term() {
    assert_refused(&[
        ("1 4\n2 9\n4 25\n", "line 3: expected index 3, found 4"),
        ("1 4\n1 4\n2 9\n", "line 2: expected index 2, found 1"),
        ("2 9\n1 4\n3 16\n", "line 3: expected index 0, found 3"),
        ("2 9\n1 4\n# end\n", "line 2: the only two indices count down"),
        ("n,a(n)\n1,\"12\"34\n", "line 2: `\"12\"34` is not an integer"),
        ("n,a(n)\n1,4\n2,\"12", "line 3: `\"12` is not an integer"),
        ("1 5\n2 3.1e+12\n3\n4 7 8\n", "line 2: `3.1e+12` is not an integer"),
        ("1 5\n2\n", "line 2: expected an index and a term, found 1 field"),
        ("1 5\n2 7 8\n", "line 2: expected an index and a term, found 3 fields"),
        ("1 5 6\n2 7\n3 8\n5 9\n", "line 1: expected an index and a term"),
        ("1\n2 7\n", "line 1: expected an index and a term"),
        ("1 1 1\n2 4 8\n3 9 27\n", "line 1: expected an index and a term"),
        ("1 4x\n2 9\n3 16\n", "line 1: `4x` is not an integer"),
        ("l 4\n2 9\n3 16\n", "line 1: `l` is not an integer"),
        ("1 ?\n2 9\n", "line 1: `?` is not an integer"),
        ("1 4\n2 9\nthe end\n", "line 3: `the` is not an integer"),
        ("1 4\n2 9\0\0\0", "line 2: a NUL byte"),
        ("n,a(n)\n1,4\n2,1.23E+15\n", "may have lost digits"),
        ("n,a(n)\n1,\n2,9\n", "line 2: the term is missing"),
        ("n,a(n)\n,4\n2,9\n", "line 2: the index is missing"),
        ("n,a(n)\n1,#NUM!\n", "line 2: `#NUM!` is not an integer"),
        ("n,a(n)\n#DIV/0!,4\n2,9\n", "line 2: `#DIV/0!` is not an integer"),
        ("n;a(n)\n1;1,234\n", "line 2: `1,234` is not an integer"),
        ("n,a,b\n1,2,3\n", "line 1: cannot tell which columns"),
        ("n,term,value\n1,2,3\n", "line 1: cannot tell which columns"),
        ("1,000\n2,000\n3,000\n", "line 1: a comma here seems to separate thousands"),
        (
            "\"1,000\"\n\"2,000\"\n",
            "line 1: the term is missing (if this is a term, remove the thousands",
        ),
        ("n,x,y\n1,2,3\n", "line 1: cannot tell which columns"),
        ("9223372036854775807 1\n9223372036854775808 1\n", "line 2: the index"),
    ]);
}

#[test]
fn a_list_never_loses_or_gains_a_term() {
    assert_refused(&[
        ("1, 4,, 16", "line 1: a term is missing"),
        ("\"\"\n4\n9\n", "line 1: a term is missing"),
        ("1, 4, ..., 100", "line 1: terms are left out"),
        ("[1, 10, 1,000]", "separate thousands"),
        ("1, 4,\n, 16", "line 2: a term is missing"),
        (", 4, 9", "line 1: a term is missing"),
        ("1\n#SPILL!\n9\n", "line 2: `#SPILL!` is not an integer"),
        ("[1, 4, 9, 1", "cut short"),
        ("{{1, 4}, {2, 9}}", "may be indices with terms"),
        ("NaN\n4\n9\n", "line 1: `NaN` is not an integer"),
        ("1\n#N/A\n9\n", "line 2: `#N/A` is not an integer"),
        ("the terms are 1, 4,\n9, 16, 25\n", "line 1: "),
        ("1\n12\n1,234\n", "line 3: `1,234` may be one term or several"),
        ("1\n12\n1 234\n", "line 3: `1 234` may be one term or several"),
        ("1, 12, 1,234, 12,345", "`1,234` may be one term or several"),
        ("1\n4\n9.\n", "line 3: `9.` is not an integer"),
    ]);
}

#[test]
fn a_file_without_terms_says_what_it_is() {
    assert_refused(&[
        ("", "no terms"),
        ("# nothing\n\n", "no terms"),
        ("n,a(n)\n", "no terms"),
        ("[]", "no terms"),
        ("%I A999901\n%S A999901\n%K A999901 allocated\n", "no terms"),
        ("version https://git-lfs.github.com/spec/v1\nsize 10172\n", "git lfs checkout"),
        ("\n<!DOCTYPE html>\n<p>404</p>\n", "HTML page"),
        ("{\"results\": null}", "found no entry"),
        ("PK\x03\x04", "workbook"),
    ]);
}

#[test]
fn a_term_of_5000_digits_is_read_whole() {
    let term = "9081726354".repeat(500);
    assert_eq!(contents(format!("1 {term}\n2 -{term}\n")), format!("1: [{term}, -{term}]"));
}

#[test]
fn a_synthesized_bfile_is_told_apart() {
    let file = read("# A999901 (b-file synthesized from sequence entry)\n1 3\n2 11\n").unwrap();
    assert_eq!((file.kind, file.id), (Kind::Synthesized, Id::parse("A999901")));
}

#[test]
fn entries_give_terms_offset_and_shape() {
    let entry = "%I A999901\n%S A999901 1,-1,\n%T A999901 2,\n%U A999901 3\n%N A999901 Dummy.\n\
                 %K A999901 sign,tabl,fini,full\n%O A999901 -2,3\n";
    assert_eq!(contents(entry), "-2: [1, -1, 2, 3]");
    assert_eq!(contents(entry.replace(" A999901", "")), "-2: [1, -1, 2, 3]");
    let file = read(entry).unwrap();
    assert_eq!(
        (file.id, file.entry.as_ref().and_then(|entry| entry.name())),
        (Id::parse("A999901"), Some("Dummy."))
    );
    assert!(matches!(file.terms.shape().layout, Layout::Triangle));
    assert_eq!(file.terms.length(), Length::Complete(4));
    assert_eq!(contents("%S 1,2\n%V 1,-2\n%O 0,2\n"), "0: [1, -2]");
    assert_refused(&[
        (&entry.repeat(2), "line 9: a second entry"),
        ("%S 1,2,\n%U 5,6\n%O 1\n", "line 2: `%U` is out of place"),
        ("%S 1,2,\n3,4\n%O 1\n", "line 2: these terms have no tag"),
        ("%S 1,2,\n%O 1\n", "line 1: the terms end in a comma"),
        ("%S 1,2,3", "no %O line"),
    ]);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_text_causes_a_panic_or_makes_up_a_term(
        pieces in prop::collection::vec(prop::sample::select(vec![
            "1", "2", "3", "100", "-", " ", " ", "\n", "\n", ",", ";", "\t", "\"", "#", "n", "a(n)",
            "[", "]", "=", ":", "a(1)", "...", "…", "é", "%S ", "%O ", "9223372036854775807",
        ]), 0..14),
    ) {
        if let Ok(file) = read(pieces.concat()) {
            let numbers = pieces.iter().filter(|piece| piece.parse::<i64>().is_ok()).count();
            prop_assert!(file.terms.count() <= numbers as u64);
        }
    }
}
