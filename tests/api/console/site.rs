//! The site's draft, and the page that previews it.

use guessd::internals::DAY;
use serde_json::json;

use super::Draft;
use crate::support::{Client, SampleSite, Server, on_every_store, text};

fn preview_url(server: &Client) -> String {
    format!("/{}", text(&server.as_operator().get("/v1/console/status").expect(200)["preview_url"]))
}

#[test]
fn a_draft_of_the_site_is_previewed_on_any_replica_and_is_public_only_once_published() {
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        let (draft, url, replica) =
            (Draft::new(&server, "~site"), preview_url(&server), server.replica());
        draft.save("site.toml", "name = 'Beastdle'\nlogo = 'logo.svg'\npages = [{ id = 'about', title = 'About', file = 'about.md' }]");
        draft.save("logo.svg", "<svg>logo</svg>");
        draft.save("about.md", "Made by fans");

        let page = replica.get(&url);
        assert!(
            page.body.contains("<title>Beastdle")
                && page.header("content-security-policy").ends_with("frame-ancestors 'self'")
        );
        assert_eq!(replica.get(&format!("{url}site/logo.svg")).body, "<svg>logo</svg>");
        assert!(replica.get(&format!("{url}pages/about")).body.contains("Made by fans"));
        server.get(&format!("{url}v1/packs/pin?language=fr")).expect(200);
        assert!(!server.get("/").body.contains("Beastdle"));
        assert_eq!(
            [server.get("/site/logo.svg").status, server.get("/pages/about").status],
            [404, 404]
        );

        draft.publish();
        assert_eq!(server.replica().get("/v1/site").expect(200)["name"], "Beastdle");
        assert_eq!(
            (draft.open()["has_changes"].take(), draft.read("about.md")),
            (json!(false), "Made by fans".into())
        );
    });
}

#[test]
fn a_preview_needs_a_ticket_of_today_or_yesterday() {
    let server = Server::new();
    let url = preview_url(&server);
    server.get("/previews/0123456789abcdef0123456789abcdef/").problem(404, "route_not_found");
    server.clock.advance(DAY);
    assert_eq!(server.get(&url).status, 200);
    server.clock.advance(DAY);
    server.get(&url).problem(404, "route_not_found");
}

#[test]
fn a_faulty_draft_is_not_published_and_the_preview_stays_as_it_was() {
    let server = Server::new();
    let (draft, url) = (Draft::new(&server, "~site"), preview_url(&server));
    draft.save("site.toml", "name = 'Beastdle'");
    server.get(&url);
    draft.save("site.toml", "name = 'Other'\naccent = 'no colour'");
    let review = draft.review();
    assert_eq!(
        (text(&review["faults"][0]["file"]), &review["faults"][0]["line"]),
        ("site.toml", &json!(2))
    );
    draft.post("publications", json!({"version": review["version"]})).problem(422, "invalid_site");
    assert!(server.get(&url).body.contains("<title>Beastdle"));
}

#[test]
fn an_uploaded_site_opens_as_a_draft_with_every_key() {
    let (server, example) =
        (Server::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/examples/beastdle/site/"));
    let read = |path: std::path::PathBuf| {
        (
            path.strip_prefix(example).unwrap().to_str().unwrap().replace('\\', "/"),
            std::fs::read(path).unwrap(),
        )
    };
    let folder =
        SampleSite(crate::support::files(example.as_ref()).into_iter().map(read).collect());
    server.as_operator().send("PUT", "/v1/site", folder.zip("")).expect(200);
    let (draft, mut expected) = (Draft::new(&server, "~site"), server.get("/v1/site").expect(200));
    draft.edit("site.toml", "A new animal", "Another animal");
    draft.publish();
    expected["tagline"] = json!("Another animal every day");
    assert_eq!(server.get("/v1/site").expect(200), expected);
}
