//! A polite HTTP client: it says who it is, pauses, and gives up in good time.

use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

use arith::error::{Error, Result};
use terms::text::counted;
use ureq::http::Response;
use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};
use ureq::{Agent, Proxy, ProxyProtocol};

const USER_AGENT: &str =
    concat!("seqgen/", env!("CARGO_PKG_VERSION"), " (a tool for OEIS contributors)");

/// In the order in which ureq tries them.
const PROXY_VARIABLES: [&str; 6] =
    ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

const TRIES: u32 = 3;

/// A server that asks for a longer wait is not tried again.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

/// A download has the time limit again for each so many bytes: 20 kB a second, by default.
const BYTES_A_PERIOD: usize = 400_000;

pub struct Client<'a> {
    agent: Agent,
    server: String,
    pause: Duration,
    timeout: Duration,
    next_request: Instant,
    /// Hears of each wait that is not the usual pause.
    on_retry: &'a dyn Fn(&str),
}

impl<'a> Client<'a> {
    /// `roots` is a PEM file of the authorities to trust, in place of the usual ones.
    pub fn new(
        server: &str,
        pause: Duration,
        timeout: Duration,
        roots: Option<&Path>,
        on_retry: &'a dyn Fn(&str),
    ) -> Result<Self> {
        if !server.starts_with("https://") && !server.starts_with("http://") {
            return Err(Error::new(format!(
                "the server's address, {server}, does not start with https://"
            )));
        }
        refuse_unusable_proxy(server)?;
        let roots = roots.map_or(Ok(RootCerts::WebPki), read_roots)?;
        #[expect(
            deprecated,
            reason = "it lacks post-quantum ciphers, and builds several times as fast"
        )]
        let provider = rustls::crypto::ring::default_provider().into();
        let tls =
            TlsConfig::builder().root_certs(roots).unversioned_rustls_crypto_provider(provider);
        // The proxy comes from the environment by default.
        let config = Agent::config_builder()
            .user_agent(USER_AGENT)
            .http_status_as_error(false)
            .https_only(server.starts_with("https://"))
            .max_redirects(3)
            .max_idle_connections(0)
            .tls_config(tls.build())
            .timeout_resolve(Some(timeout))
            .timeout_connect(Some(timeout))
            .timeout_per_read(Some(timeout))
            .timeout_per_write(Some(timeout))
            .timeout_recv_response(Some(timeout));
        let server = server.trim_end_matches('/').into();
        Ok(Self {
            agent: config.build().into(),
            server,
            pause,
            timeout,
            next_request: Instant::now(),
            on_retry,
        })
    }

    pub(super) fn address(&self, path: &str) -> String {
        format!("{}{path}", self.server)
    }

    /// `None` if the server has no such page.
    pub(super) fn get(&mut self, path: &str, limit: usize) -> Result<Option<Vec<u8>>> {
        let address = self.address(path);
        let mut tries = 0;
        let result = loop {
            std::thread::sleep(self.next_request.saturating_duration_since(Instant::now()));
            tries += 1;
            let response = match self.agent.get(&address).call() {
                Ok(response) => response,
                Err(cause) => break Err(self.failed(&cause)),
            };
            let wait = asked_wait(&response).unwrap_or_default().max(self.pause * tries);
            match response.status().as_u16() {
                200 => break self.body(response, limit).map(Some),
                404 => break Ok(None),
                status @ (401 | 403) => {
                    break Err(Error::new(format!(
                        "the server refused the request (status {status})"
                    )));
                }
                status @ (429 | 500 | 502..=504) if tries < TRIES && wait <= LONGEST_WAIT => {
                    (self.on_retry)(&format!(
                        "the server is busy (status {status}); trying again in {} s",
                        wait.as_secs_f64()
                    ));
                    self.next_request = Instant::now() + wait;
                }
                status => {
                    break Err(Error::new(format!(
                        "the server answered with status {status}, after {}",
                        counted(tries.into(), "attempt")
                    )));
                }
            }
        };
        self.next_request = Instant::now() + self.pause;
        result.map_err(|error| error.within(address))
    }

    fn body(&self, response: Response<ureq::Body>, limit: usize) -> Result<Vec<u8>> {
        let too_large =
            || Error::limit(format!("the reply is over the limit of {} MB", limit / 1_000_000));
        if response.body().content_length().is_some_and(|length| length > limit as u64) {
            return Err(too_large());
        }
        let (mut reader, start) = (response.into_body().into_reader(), Instant::now());
        let (mut bytes, mut block) = (Vec::new(), vec![0; 1 << 16]);
        loop {
            match reader.read(&mut block).map_err(|cause| self.failed(&cause.into()))? {
                0 => return Ok(bytes),
                size if bytes.len() + size > limit => return Err(too_large()),
                size => bytes.extend_from_slice(&block[..size]),
            }
            if start.elapsed() > self.timeout * (1 + bytes.len() / BYTES_A_PERIOD) as u32 {
                return Err(Error::new(
                    "the reply is too slow for the time limit, which --timeout raises",
                ));
            }
        }
    }

    fn failed(&self, cause: &ureq::Error) -> Error {
        Error::new(match cause {
            ureq::Error::Timeout(_) => {
                format!("no answer within the time limit of {} s", self.timeout.as_secs_f64())
            }
            ureq::Error::Io(cause) if cause.kind() == std::io::ErrorKind::UnexpectedEof => {
                "the reply was cut short".into()
            }
            ureq::Error::Io(cause) => format!("the connection failed: {cause}"),
            cause => format!("the connection failed: {cause}"),
        })
    }
}

/// ureq passes over a proxy that it cannot use, and would connect directly.
fn refuse_unusable_proxy(server: &str) -> Result<()> {
    let setting = |name| Some((name, std::env::var_os(name).filter(|value| !value.is_empty())?));
    let Some((name, value)) = PROXY_VARIABLES.into_iter().find_map(setting) else { return Ok(()) };
    let is_exempt = || {
        let proxy = Proxy::try_from_env();
        proxy.zip(server.parse().ok()).is_some_and(|(proxy, uri)| proxy.is_no_proxy(&uri))
    };
    // The value is not shown, since it may have a password.
    let what = match value.to_str().and_then(|value| Proxy::new(value).ok()) {
        Some(proxy) if matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https) => {
            return Ok(());
        }
        _ if is_exempt() => return Ok(()),
        Some(_) => "names a SOCKS proxy, which seqgen cannot use",
        None => "is not the address of a proxy",
    };
    Err(Error::new(format!("{name} {what}; nothing was sent"))
        .with_help(format!("set {name} to an http:// or https:// proxy, or unset it")))
}

/// By `Retry-After`, in seconds or as a date.
fn asked_wait<T>(response: &Response<T>) -> Option<Duration> {
    let text = response.headers().get("retry-after")?.to_str().ok()?.trim();
    let until = || {
        let date = jiff::fmt::rfc2822::parse(text).ok()?;
        date.timestamp().duration_since(jiff::Timestamp::now()).try_into().ok()
    };
    text.parse().ok().map(Duration::from_secs).or_else(until)
}

fn read_roots(path: &Path) -> Result<RootCerts> {
    let pem = std::fs::read(path).map_err(|cause| {
        Error::io(format_args!("read the certificates in {}", path.display()), &cause)
    })?;
    let certificate = |item| {
        if let Ok(PemItem::Certificate(certificate)) = item { Some(certificate) } else { None }
    };
    Ok(parse_pem(&pem).filter_map(certificate).into())
}
