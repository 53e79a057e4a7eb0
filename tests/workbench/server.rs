//! A stand-in for the OEIS, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rustls::pki_types::PrivateKeyDer;

pub struct Server {
    pub address: String,
    /// The head of each request, and when it came.
    pub requests: Arc<Mutex<Vec<(String, Instant)>>>,
    /// In PEM, if it speaks TLS.
    pub certificate: String,
}

pub fn reply(status: u16, body: impl AsRef<[u8]>) -> Vec<u8> {
    let head = format!("HTTP/1.1 {status} X\r\nContent-Length: {}\r\n\r\n", body.as_ref().len());
    [head.as_bytes(), body.as_ref()].concat()
}

impl Server {
    /// `answer` gets the path and the number of earlier requests. To an empty answer, it is silent.
    pub fn start(
        is_secure: bool,
        answer: impl Fn(&str, usize) -> Vec<u8> + Send + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!(
            "http{}://{}",
            if is_secure { "s" } else { "" },
            listener.local_addr().unwrap()
        );
        let identity = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
        let key = PrivateKeyDer::Pkcs8(identity.signing_key.serialize_der().into());
        #[expect(deprecated, reason = "it is the provider that the client has")]
        let config = rustls::ServerConfig::builder_with_provider(
            rustls::crypto::ring::default_provider().into(),
        );
        let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let config =
            Arc::new(config.with_single_cert(vec![identity.cert.der().clone()], key).unwrap());
        let requests = Arc::<Mutex<Vec<_>>>::default();
        let log = requests.clone();
        let serve = move |stream: &mut dyn Stream| {
            while let Some(head) = read_head(stream) {
                let path = head.split(' ').nth(1).unwrap().to_owned();
                let is_tunnel = head.starts_with("CONNECT");
                let earlier = log.lock().unwrap().len();
                log.lock().unwrap().push((head, Instant::now()));
                let bytes = if is_tunnel {
                    b"HTTP/1.1 200 X\r\n\r\n".to_vec()
                } else {
                    answer(&path, earlier)
                };
                if bytes.is_empty() {
                    std::thread::sleep(Duration::from_secs(60));
                }
                if stream.write_all(&bytes).and_then(|()| stream.flush()).is_err() || !is_tunnel {
                    break;
                }
            }
        };
        std::thread::spawn(move || {
            for mut socket in listener.incoming().flatten() {
                let mut tls = rustls::ServerConnection::new(config.clone()).unwrap();
                if is_secure {
                    serve(&mut rustls::Stream::new(&mut tls, &mut socket))
                } else {
                    serve(&mut socket)
                }
            }
        });
        Self { address, requests, certificate: identity.cert.pem() }
    }
}

trait Stream: Read + Write {}

impl<T: Read + Write> Stream for T {}

fn read_head(stream: &mut dyn Stream) -> Option<String> {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    Some(Vec::from_iter(lines.take_while(|line| !line.is_empty())).join("\n"))
        .filter(|head| !head.is_empty())
}
