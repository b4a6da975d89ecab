//! How the page is served. `tests/web` plays on it in a browser.

use crate::support::{Process, Server};

#[test]
fn the_page_is_served_under_a_strict_policy_and_revalidated() {
    let server = Server::new();
    let page = server.get("/");
    assert!(page.body.contains(r#"src="web/main.js""#));
    assert!(
        page.header("content-security-policy")
            .starts_with("default-src 'none'; script-src 'self';")
    );
    assert_eq!(server.with("if-none-match", page.header("etag")).get("/").status, 304);
    assert_eq!(
        server.get("/web/boards/rows.js").header("content-type"),
        "text/javascript; charset=utf-8"
    );
    for missing in ["/web/missing.js", "/web/boards", "/web/%2e%2e/lib.rs"] {
        server.get(missing).problem(404, "route_not_found");
    }
}

#[test]
fn no_web_turns_the_page_off_and_leaves_the_api() {
    for server in [
        Process::new(&["--no-web"]),
        Process::spawn(Process::command(&[]).env("GUESSD_NO_WEB", "1")),
    ] {
        server.get("/").problem(404, "route_not_found");
        server.get("/web/main.js").problem(404, "route_not_found");
        assert_eq!([server.get("/docs").status, server.get("/v1/packs").status], [200, 200]);
    }
}
