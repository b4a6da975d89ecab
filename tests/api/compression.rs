use std::io::Read;

use flate2::read::GzDecoder;
use serde_json::json;
use ureq::http::Response;

use crate::support::{Answer, Client, Server, text};

const ENTRIES: &str = "/v1/packs/champions/entries?limit=1000";
const COMPRESSED: [&str; 9] = [
    "/v1/packs",
    "/v1/packs/champions",
    ENTRIES,
    "/openapi.json",
    "/docs",
    "/docs/errors",
    "/docs/swagger-ui.css",
    "/",
    "/client.js",
];

/// The body as it was sent.
fn get_gzip(server: &Client, path: &str) -> Response<Vec<u8>> {
    let request = ureq::get(format!("http://{}{path}", server.address));
    let request = request.header("accept-encoding", "gzip, deflate, br, zstd");
    let response = request.config().proxy(None).http_status_as_error(false).build().call().unwrap();
    response.map(|mut body| body.read_to_vec().unwrap())
}

fn gunzip(bytes: &[u8]) -> String {
    let mut text = String::new();
    GzDecoder::new(bytes).read_to_string(&mut text).unwrap();
    text
}

/// Every name in every `Vary` header, sorted.
fn vary(answer: &Answer) -> Vec<String> {
    let values = answer.headers.get_all("vary").iter().map(|value| value.to_str().unwrap());
    let mut names: Vec<_> =
        values.flat_map(|value| value.split(',')).map(|name| name.trim().to_lowercase()).collect();
    names.sort();
    names
}

#[test]
fn packs_entries_the_spec_and_the_pages_are_compressed_under_one_weak_tag() {
    let server = Server::new();
    for path in COMPRESSED {
        let (plain, packed) = (server.get(path), get_gzip(&server, path));
        assert_eq!(plain.header("content-encoding"), "", "{path}");
        assert_eq!(packed.headers().get("content-encoding").expect(path), "gzip");
        assert!(gunzip(packed.body()) == plain.body, "{path}");
        assert!(plain.header("etag").starts_with("W/\""), "{path}");
        assert_eq!(packed.headers()["etag"], plain.header("etag"));
    }
    assert!(get_gzip(&server, ENTRIES).body().len() * 4 < server.get(ENTRIES).body.len());
}

#[test]
fn games_are_not_compressed() {
    let server = Server::new();
    let client = server.with("accept-encoding", "gzip");
    let made = client.post("/v1/games", json!({"pack": "champions"}));
    let game = made.json.clone();
    let read = client.get(&format!("/v1/games/{}", text(&game["id"])));
    for answer in [made, client.guess(&game, "Vi"), read] {
        assert!(answer.json.is_object());
        assert_eq!(answer.header("content-encoding"), "");
        assert!(!vary(&answer).contains(&"accept-encoding".to_owned()));
    }
}

#[test]
fn a_refusal_on_a_compressed_route_is_still_a_problem() {
    let refused = get_gzip(&Server::new(), "/v1/packs/nope");
    assert_eq!(refused.status(), 404);
    assert_eq!(refused.headers()["content-type"], "application/problem+json");
    assert!(gunzip(refused.body()).contains("pack_not_found"));
}

#[test]
fn vary_names_each_header_once_on_200_and_304_whatever_the_origins() {
    let expected = [
        "accept-encoding",
        "access-control-request-headers",
        "access-control-request-method",
        "origin",
    ];
    for origins in ["*", "none", "https://example.com"] {
        let mut setup = crate::support::Setup::default();
        setup.http.cors_origins = origins.parse().unwrap();
        let server = Server::set_up(setup);
        let gzip = server.with("accept-encoding", "gzip");
        for client in [server.clone(), gzip.with("origin", "https://example.com"), gzip] {
            for path in [ENTRIES, "/openapi.json", "/"] {
                let (sent, head) = (client.get(path), client.send("HEAD", path, ""));
                let cached = client.with("if-none-match", sent.header("etag")).get(path);
                assert_eq!((cached.status, cached.header("content-encoding")), (304, ""));
                for answer in [sent, head, cached] {
                    assert_eq!(vary(&answer), expected, "{origins} {path} {}", answer.status);
                }
            }
        }
    }
}

#[test]
fn head_has_the_headers_of_get_and_no_body() {
    let server = Server::new();
    let head = format!("HEAD {ENTRIES} HTTP/1.1\r\nHost: x\r\nAccept-Encoding: gzip\r\n");
    let answers = server.raw_answer(&format!("{head}\r\n{head}Connection: close\r\n\r\n"));
    let heads: Vec<_> = answers.split_terminator("\r\n\r\n").collect();
    assert_eq!(heads.len(), 2, "{answers}");
    for head in heads {
        assert!(
            head.starts_with("HTTP/1.1 200") && head.contains("content-encoding: gzip"),
            "{head}"
        );
        assert!(head.contains(server.get(ENTRIES).header("etag")), "{head}");
    }
}

/// nginx speaks HTTP/1.0 to its upstream unless it is told otherwise.
#[test]
fn an_http_1_0_client_gets_no_chunks() {
    let server = Server::new();
    let mut answer = Vec::new();
    let request = format!(
        "GET {ENTRIES} HTTP/1.0\r\nAccept-Encoding: gzip\r\nConnection: keep-alive\r\n\r\n"
    );
    server.raw(&request).read_to_end(&mut answer).unwrap();
    let (head, body) = answer.split_at(memchr::memmem::find(&answer, b"\r\n\r\n").unwrap() + 4);
    let head = String::from_utf8_lossy(head);
    assert!(!head.contains("transfer-encoding"), "{head}");
    assert!(gunzip(body) == server.get(ENTRIES).body);
}

#[test]
fn a_client_that_accepts_nothing_on_offer_gets_the_plain_body() {
    let server = Server::new();
    for accepted in ["identity;q=0", "*;q=0", "br, identity;q=0", "gzip;q=0", "br", "", ";;é"] {
        for path in ["/v1/packs/pin", "/openapi.json", "/"] {
            let request = format!(
                "GET {path} HTTP/1.1\r\nHost: x\r\nAccept-Encoding: {accepted}\r\nConnection: close\r\n\r\n"
            );
            let answer = server.raw_answer(&request);
            assert!(answer.starts_with("HTTP/1.1 200"), "{accepted} {path}: {answer}");
            assert!(answer.ends_with(&server.get(path).body), "{accepted} {path}");
        }
    }
    let only_gzip = server.with("accept-encoding", "gzip, identity;q=0");
    assert_eq!(only_gzip.get("/v1/packs/pin").header("content-encoding"), "gzip");
}

/// Earlier releases sent strong tags: 12 bytes of the body's SHA-256.
#[test]
fn a_strong_tag_of_an_earlier_release_still_gets_304() {
    use sha2::{Digest, Sha256};
    let server = Server::new();
    for path in COMPRESSED {
        let strong = format!("\"{}\"", hex::encode(&Sha256::digest(server.get(path).body)[..12]));
        for client in [server.clone(), server.with("accept-encoding", "gzip")] {
            assert_eq!(client.with("if-none-match", &strong).get(path).status, 304, "{path}");
        }
    }
}
