use std::io::Write;
use std::time::Duration;

use super::server::{Server, reply};
use super::whole_entry;
use crate::common::{Run, Sandbox, bfile};

const OBJECT: &str = r#"{"number": 999901, "data": "3,6,9,12,15", "name": "a(n) = 3*n.", "keyword": "nonn", "offset": "1,1",
    "link": ["A. Author, <a href=\"/A999901/b999901.txt\">Table of n, a(n) for n = 1..20</a>"]}"#;

fn multiples() -> String {
    bfile(1, (1..=20).map(|n| 3 * n))
}

/// It answers so for the entry, and rightly for the b-file.
fn serving(entry: Vec<u8>) -> Server {
    Server::start(false, move |path, _| {
        if path == "/A999901/b999901.txt" { reply(200, multiples()) } else { entry.clone() }
    })
}

fn fetch(sandbox: &Sandbox, server: &Server, arguments: &str) -> Run {
    sandbox.write("roots.pem", &server.certificate);
    let pause = if arguments.contains("--pause") { "" } else { "--pause 0" };
    let mut command = sandbox.command(&format!("fetch {arguments} {pause}"));
    Run::of(command.env("SEQGEN_OEIS_URL", &server.address).env("SSL_CERT_FILE", "roots.pem"), "")
}

fn cached(sandbox: &Sandbox) -> usize {
    sandbox.path("cache").read_dir().unwrap().count()
}

#[test]
fn an_entry_becomes_a_bfile_with_nothing_typed() {
    let server = Server::start(true, |path, _| match path {
        "/A999901?fmt=json" => reply(200, OBJECT),
        _ => reply(200, multiples()),
    });
    let sandbox = Sandbox::new();
    fetch(&sandbox, &server, "A999901 --pause 0.3")
        .expect(0, &["A999901.seq: n = 1..5", "b999901.txt: n = 1..20"]);
    sandbox.run("new A999901").expect(0, &["the name", "all 20 published terms"]);
    sandbox
        .run("bfile A999901 --terms 30")
        .expect(0, &["30 90\n", "20 checked against b999901.txt, 10 new"]);
    let requests = server.requests.lock().unwrap();
    assert!(requests.iter().all(|(head, _)| head.contains("user-agent: seqgen/")));
    assert!(requests[1].1 - requests[0].1 >= Duration::from_millis(300));
}

#[test]
fn a_certificate_that_nobody_vouches_for_is_refused() {
    let (server, sandbox) = (Server::start(true, |_, _| reply(200, OBJECT)), Sandbox::new());
    Run::of(sandbox.command("fetch A999901").env("SEQGEN_OEIS_URL", &server.address), "")
        .expect(2, &["certificate"]);
    assert_eq!(cached(&sandbox), 0);
}

#[test]
fn every_form_of_reply_is_read_alike() {
    let other = OBJECT.replace("999901", "999902");
    let text = format!(
        "# Greetings\n\nShowing 1-1 of 1\n\n{}",
        whole_entry(1, "3,6,9,12,15", "a(n) = 3*n.", &[])
    );
    for body in [
        OBJECT.into(),
        format!("[{OBJECT}]"),
        format!("{{\"results\": [{other}, {OBJECT}]}}"),
        text,
    ] {
        let sandbox = Sandbox::new();
        fetch(&sandbox, &serving(reply(200, body)), "A999901").expect(0, &[]);
        assert_eq!(sandbox.run("terms cache/A999901.seq").expect(0, &[]).out, "3, 6, 9, 12, 15\n");
    }
}

#[test]
fn no_match_differs_from_a_failure_and_neither_is_cached() {
    let cases = [
        (reply(200, "null"), 1, "no match"),
        (reply(200, r#"{"results": null}"#), 1, "no match"),
        (reply(404, "<html>"), 1, "no match"),
        (reply(200, "<i>bad query</i>"), 2, "bad query"),
        (
            reply(403, "<html>Forbidden</html>"),
            2,
            "refused the request (status 403)\nhelp: nothing of A999901 was cached. Local files",
        ),
        (reply(200, OBJECT.replace("999901", "999902")), 2, "sent the entry A999902, not A999901"),
        (reply(200, &OBJECT[..40]), 2, "damaged"),
        (
            b"HTTP/1.1 200 X\r\nContent-Length: 99999999999\r\n\r\n".to_vec(),
            2,
            "over the limit of 10 MB",
        ),
    ];
    for (answer, status, phrase) in cases {
        let sandbox = Sandbox::new();
        let run = fetch(&sandbox, &serving(answer), "A999901").expect(status, &[phrase]);
        assert_eq!((run.err.contains("no match"), cached(&sandbox)), (status == 1, 0));
    }
}

#[test]
fn a_busy_server_is_tried_again_a_few_times() {
    let once = Server::start(false, |_, earlier| match earlier {
        0 => b"HTTP/1.1 503 X\r\nRetry-After: 1\r\nContent-Length: 0\r\n\r\n".to_vec(),
        1 => reply(200, OBJECT),
        _ => reply(200, multiples()),
    });
    fetch(&Sandbox::new(), &once, "A999901").expect(0, &["trying again in 1 s"]);
    let requests = once.requests.lock().unwrap();
    assert!(requests[1].1 - requests[0].1 >= Duration::from_secs(1));

    let always = serving(reply(503, ""));
    fetch(&Sandbox::new(), &always, "A999901 A999902").expect(2, &["status 503"]);
    assert_eq!(always.requests.lock().unwrap().len(), 3);
}

#[test]
fn a_bad_bfile_leaves_the_cached_copies_alone() {
    let whole = reply(200, multiples());
    let cases = [
        (whole[..whole.len() - 9].to_vec(), "cut short"),
        (b"HTTP/1.1 200 X\r\nConnection: close\r\n\r\n1 3\n2 6\n3 9\n4 1".to_vec(), "cut short"),
        (Vec::new(), "no answer within the time limit"),
        (reply(200, "<html>Sorry</html>"), "HTML"),
        (
            reply(200, "# A999902 (b-file synthesized from sequence entry)\n1 3\n"),
            "terms of A999902",
        ),
    ];
    for (answer, phrase) in cases {
        let sandbox =
            Sandbox::with(&[("cache/b999901.txt", "1 3\n"), ("cache/A999901.seq", "old")]);
        let server =
            Server::start(
                false,
                move |_, earlier| if earlier == 0 { reply(200, OBJECT) } else { answer.clone() },
            );
        fetch(&sandbox, &server, "A999901 --timeout 2").expect(2, &[phrase]);
        let files = (
            sandbox.read("cache/b999901.txt"),
            sandbox.read("cache/A999901.seq"),
            cached(&sandbox),
        );
        assert_eq!(files, ("1 3\n".into(), "old".into(), 2));
    }
}

#[test]
fn the_proxy_of_the_environment_is_used() {
    let (proxy, server, sandbox) =
        (serving(reply(200, OBJECT)), serving(reply(403, "")), Sandbox::new());
    let mut command = sandbox.command("fetch A999901 --pause 0");
    command.env("SEQGEN_OEIS_URL", &server.address).env("HTTP_PROXY", &proxy.address);
    Run::of(&mut command, "").expect(0, &[]);
    assert!(server.requests.lock().unwrap().is_empty());
    Run::of(command.env("NO_PROXY", "127.0.0.1"), "").expect(2, &["refused"]);
}

#[test]
fn the_index_is_fetched_whole_or_not_at_all() {
    let packed = |text: &str| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    };
    let (terms, names) = (
        packed("# header\nA999901 ,7,1,900,13,5000,2,\n"),
        packed("# header\nA999901 A jumble.\n"),
    );
    for (cut, status) in [(3, 2), (0, 0)] {
        let (sandbox, terms, names) = (Sandbox::new(), terms.clone(), names.clone());
        let server = Server::start(false, move |path, _| {
            reply(200, if path == "/names.gz" { &names[..names.len() - cut] } else { &terms })
        });
        fetch(&sandbox, &server, "--index").expect(status, &[]);
        let phrase = if status == 0 { "A999901  A jumble." } else { "no match" };
        sandbox.pipe("7,1,900,13,5000,2", "lookup -").expect(status / 2, &[phrase]);
    }
}

#[test]
fn a_batch_goes_on_past_dead_and_recycled_entries() {
    let server = Server::start(false, |path, _| match path {
        "/A999899?fmt=json" => {
            reply(200, OBJECT.replace("999901", "999899").replace("nonn", "dead"))
        }
        "/A999900?fmt=json" => {
            reply(200, r#"{"number": 999900, "data": "", "keyword": "recycled"}"#)
        }
        "/A999901?fmt=json" => reply(200, OBJECT),
        _ => reply(200, multiples()),
    });
    let phrases =
        ["A999899.seq: the entry is dead", "A999900.seq: the number is recycled", "1..20"];
    fetch(&Sandbox::new(), &server, "A999899 A999900 A999901").expect(0, &phrases);
}

#[test]
fn a_bad_line_keeps_only_the_bfile_out_of_the_cache() {
    for line in ["7 ?\n", "", "7 21\n7 21\n"] {
        let (sandbox, text) = (Sandbox::new(), multiples().replacen("7 21\n", line, 1));
        let server = Server::start(false, move |path, _| {
            reply(200, if path.ends_with(".txt") { &text } else { OBJECT })
        });
        fetch(&sandbox, &server, "A999901").expect(0, &["its b-file is not cached", ": line "]);
        assert!(sandbox.path("cache/A999901.seq").exists() && cached(&sandbox) == 1);
    }
}

#[test]
fn a_proxy_that_cannot_be_used_is_not_bypassed() {
    let (proxy, server) = (serving(reply(403, "")), serving(reply(200, OBJECT)));
    for (name, scheme) in [("ALL_PROXY", "socks5"), ("https_proxy", "socks4"), ("ALL_PROXY", "x")] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command("fetch A999901 --pause 0");
        command.env("SEQGEN_OEIS_URL", &server.address);
        command.env(name, proxy.address.replace("http", scheme));
        Run::of(&mut command, "").expect(2, &[name, "nothing was sent"]);
    }
    assert!(server.requests.lock().unwrap().is_empty());
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("fetch A999901 --pause 0");
    command.env("SEQGEN_OEIS_URL", &server.address).env("NO_PROXY", "127.0.0.1");
    Run::of(command.env("ALL_PROXY", proxy.address.replace("http", "socks5")), "").expect(0, &[]);
}

/// A999901 cites A999902 in its name and A999904 in a formula; the name of each cites the next.
fn citing() -> Server {
    Server::start(false, |path, _| {
        let (name, formula) = match path.strip_suffix("?fmt=json").unwrap_or_default() {
            "/A999901" => ("a(n) = A999902(n) + A000004.", "a(n) = 1A999904(n) = A000027(n)."),
            "/A999902" => ("a(n) = A999903(n).", "a(n) = A999909(n)."),
            "/A999903" => ("a(n) = n.", ""),
            "/A999904" => ("a(n) = A999905(n) = A999901(n).", ""),
            "/A999905" => ("a(n) = n.", ""),
            _ => return reply(404, ""),
        };
        let (number, data, offset) = (path[2..8].parse::<u32>().unwrap(), "1,2,3", "1,2");
        let entry = serde_json::json!({
            "number": number, "data": data, "name": name, "formula": [formula], "keyword": "nonn", "offset": offset,
        });
        reply(200, entry.to_string())
    })
}

fn entries_asked(server: &Server) -> Vec<String> {
    let heads = std::mem::take(&mut *server.requests.lock().unwrap());
    heads
        .iter()
        .filter(|(head, _)| head.contains("?fmt"))
        .map(|(head, _)| head[5..12].into())
        .collect()
}

#[test]
fn cited_entries_are_fetched_once_each_up_to_a_limit() {
    let (server, sandbox) = (citing(), Sandbox::new());
    fetch(&sandbox, &server, "A999901 --cited --max-cited 2")
        .expect(0, &["leaves out A000004, A999904"]);
    assert_eq!(entries_asked(&server), ["A999901", "A999902", "A999903"]);
    sandbox.run("terms A999902 --terms 5").expect(0, &["1, 2, 3, 4, 5\n"]);
    fetch(&sandbox, &server, "A999901 --cited").expect(0, &["A000004 is cited, but"]);
    assert_eq!(entries_asked(&server), ["A999901", "A000004", "A999904", "A999905"]);
}
