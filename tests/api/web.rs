//! How the page and the client are served. `tests/web` plays on them in a browser.

use crate::support::{Process, Server};

/// The path of the script that the page starts with.
fn script_of(html: &str) -> String {
    let link = html.split('"').find(|link| link.ends_with(".js")).unwrap();
    link.strip_prefix('.').unwrap().to_owned()
}

#[test]
fn the_page_is_served_under_a_strict_policy_and_revalidated() {
    let server = Server::new();
    let page = server.get("/");
    assert!(
        page.header("content-security-policy")
            .starts_with("default-src 'none'; script-src 'self';")
    );
    assert_eq!(page.header("cache-control"), "no-cache");
    assert_eq!(server.with("if-none-match", page.header("etag")).get("/").status, 304);
    for missing in ["/web/missing.js", "/web", "/web/%2e%2e/index.html", "/index.html"] {
        server.get(missing).problem(404, "route_not_found");
    }
}

#[test]
fn a_file_named_by_its_digest_is_cached_for_good_and_a_missing_one_is_not() {
    let server = Server::new();
    let script = server.get(&script_of(&server.get("/").body));
    assert_eq!(script.header("content-type"), "text/javascript; charset=utf-8");
    assert_eq!(script.header("cache-control"), "public, max-age=31536000, immutable");
    assert_eq!(server.get("/web/page-00000000.js").header("cache-control"), "no-store");
}

#[test]
fn the_client_is_served_to_any_origin_and_revalidated() {
    let server = Process::new(&["--cors-origins", "https://ours.example", "--no-web"]);
    let client = server.with("origin", "https://theirs.example").get("/client.js");
    assert_eq!(client.header("access-control-allow-origin"), "*");
    assert_eq!(client.header("cache-control"), "no-cache");
    assert!(client.body.contains(" as Guessd"));
}

#[test]
fn no_web_turns_the_page_off_and_leaves_the_api() {
    let script = script_of(&Server::new().get("/").body);
    for server in [
        Process::new(&["--no-web"]),
        Process::spawn(Process::command(&[]).env("GUESSD_NO_WEB", "1")),
    ] {
        server.get("/").problem(404, "route_not_found");
        server.get(&script).problem(404, "route_not_found");
        assert_eq!([server.get("/docs").status, server.get("/v1/packs").status], [200, 200]);
    }
}
