//! A site: `--site`, `/v1/site`, its files, and what it writes into the page.

use guessd::internals::{Cap, Clock, DAY, Key, Record, RedisStore, Store, Table};
use serde_json::{Value, json};

use crate::support::{
    Answer, Client, Process, Redis, SampleSite, Server, Setup, guessd, items, on_every_store, text,
    wait_until,
};

const SETTINGS: &str = r##"name = "Beasts & </script>"
tagline = 'A "new" animal'
url = "https://beasts.example/play/"
language = "fr"
logo = "art/my logo.svg"
preview = "preview.png"
background = "art/my logo.svg"
accent = "#FF0"
theme = "dark"
stylesheet = "css/extra.css"
packs = ["pin", "gone"]
embed = ["https://Blog.example/", "http://localhost:3000"]
pages = [{ id = "about", title = "About", file = "about.md" }, { id = "règles", title = "Rules", file = "text/rules.md" }]
links = [{ title = "Write", url = "mailto:us@beasts.example" }]
"##;
const LOGO: &str = r#"<svg xmlns="http://www.w3.org/2000/svg"><title>private</title><g/></svg>"#;

pub fn only(settings: &str) -> SampleSite {
    SampleSite(Default::default()).with("site.toml", settings)
}

fn whole() -> SampleSite {
    only(SETTINGS)
        .with("art/my logo.svg", LOGO)
        .with("preview.png", "x".repeat(600_000))
        .with("css/extra.css", "@import 'empty.css'; /* url(private.png) */ @font-face { src: URL( '../f.woff2?x#y' ) } a { b: url(data:,x) }")
        .with("css/empty.css", "")
        .with("f.woff2", "a font")
        .with("about.md", "# Us\n\n<script>alert(1)</script>\n\n[Rules](text/rules.md#top) <us@beasts.example> [Play](../)")
        .with("text/rules.md", "![A logo](../art/my%20logo.svg)")
        .with("locales/pt_br.json", r#"{"home.play": "Jogar"}"#)
        .with("private.png", "not named")
        .with("draft.md", "not named")
}

pub fn upload(server: &Client, site: &SampleSite) -> Answer {
    server.as_operator().send("PUT", "/v1/site", site.zip("any name/"))
}

fn serving(site: &SampleSite) -> Server {
    let server = Server::new();
    upload(&server, site).expect(200);
    server
}

fn get_link(server: &Client, link: &Value) -> Answer {
    server.get(&format!("/{}", text(link)))
}

fn data_in(html: &str) -> Value {
    let (_, rest) = html.split_once(r#"<script type="application/json" id="site">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[track_caller]
fn assert_has(whole: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(whole.contains(part), "no {part} in {whole}"));
}

#[test]
fn with_no_site_every_key_has_its_default() {
    let server = Server::new();
    let defaults = json!({"name": null, "tagline": null, "url": null, "language": null, "daily_zone": null,
        "logo": null, "icon": null, "preview": null, "background": null, "accent": null, "theme": "auto",
        "stylesheet": null, "packs": null, "embed": [], "leaderboard": "friends", "signup": "open", "pages": [], "links": [], "locales": {}});
    assert_eq!(server.get("/v1/site").expect(200), defaults);
    let page = server.get("/");
    assert_eq!(data_in(&page.body), defaults);
    assert_has(&page.body, &[r#"<html lang="en">"#, "<title>guessd</title>"]);
    assert!(page.header("content-security-policy").ends_with("; frame-ancestors 'none'"));
    let manifest = server.get("/manifest.webmanifest").expect(200);
    assert_eq!(get_link(&server, &manifest["icons"][0]["src"]).status, 200);

    let contest = Process::new(&["--signup", "operator"]);
    assert_eq!(contest.get("/v1/site").json["leaderboard"], "everyone");
}

#[test]
fn the_html_has_the_site_as_text() {
    let server = serving(&whole());
    let (page, site) = (server.get("/"), server.get("/v1/site").expect(200));
    assert_eq!(data_in(&page.body), site);
    assert_eq!(site["name"], "Beasts & </script>");
    let preview = format!(r#"content="https://beasts.example/play/{}""#, text(&site["preview"]));
    let last = format!("href=\"./{}\">\n  </head>", text(&site["stylesheet"]));
    assert_has(
        &page.body,
        &[
            r#"<html lang="fr" data-theme="dark">"#,
            "<title>Beasts &amp; &lt;/script&gt;</title>",
            r#"<meta name="description" content="A &quot;new&quot; animal">"#,
            r#"<link rel="icon" href="./site/art/my%20logo.svg?v="#,
            r#"<link rel="stylesheet" href="./web/theme.css?v="#,
            &preview,
            &last,
        ],
    );
    assert_eq!(["<title>", "rel=\"icon\""].map(|it| page.body.matches(it).count()), [1, 1]);
    let theme = server.get("/web/theme.css").body;
    assert_has(
        &theme,
        &[", #ffff00);", r#"--background-image: url("../site/art/my%20logo.svg?v="#],
    );
    for path in ["/", "/pages/about"] {
        let framers = "; frame-ancestors https://blog.example http://localhost:3000";
        assert!(server.get(path).header("content-security-policy").ends_with(framers));
    }
}

#[test]
fn a_text_page_has_no_script_and_its_links_lead_to_the_sites_files() {
    let server = serving(&whole());
    let about = server.get("/pages/about").body;
    assert!(!about.contains("<script") && !about.contains("=\"./"), "{about}");
    assert_has(
        &about,
        &[
            r#"<article class="card text"><h1>Us</h1>"#,
            "&lt;script&gt;alert(1)",
            r#"href="r%C3%A8gles#top""#,
            r#"href="mailto:us@beasts.example""#,
            r#"<a href="../">Play"#,
            r#"href="../web/index-"#,
        ],
    );
    assert_has(
        &server.get("/pages/r%C3%A8gles").body,
        &[r#"<p><img src="../site/art/my%20logo.svg?v="#],
    );
    server.get("/pages/other").problem(404, "route_not_found");
}

#[test]
fn only_named_files_are_served_and_only_their_own_link_is_cached_for_good() {
    let server = serving(&whole());
    let site = server.get("/v1/site").expect(200);
    let logo = get_link(&server, &site["logo"]);
    assert_eq!(logo.header("cache-control"), "public, max-age=31536000, immutable");
    assert_eq!(logo.header("content-type"), "image/svg+xml");
    assert!(logo.header("content-security-policy").ends_with("sandbox"));
    assert!(logo.body.contains("<g") && !logo.body.contains("private"), "{}", logo.body);
    assert_eq!(get_link(&server, &site["locales"]["pt-BR"]).json["home.play"], "Jogar");
    for path in ["/site/f.woff2", "/site/f.woff2?v=0", "/site/css/empty.css"] {
        let file = server.get(path);
        assert_eq!((file.status, file.header("cache-control")), (200, "no-cache"), "{path}");
        assert_eq!(server.with("if-none-match", file.header("etag")).get(path).status, 304);
    }
    for path in ["site.toml", "private.png", "css", "css/%2e%2e/site.toml"] {
        server.get(&format!("/site/{path}")).problem(404, "route_not_found");
    }
}

#[test]
fn a_bad_site_gets_its_faults_with_their_lines_and_changes_nothing() {
    let server = serving(&only("name = 'Old'"));
    let faults_of = |site: &SampleSite| -> Vec<String> {
        let refusal = upload(&server, site).problem(422, "invalid_site");
        items(&refusal["faults"]).iter().map(|it| text(it).to_owned()).collect()
    };
    for (line, cause) in [
        ("nmae = 'x'", "Did you mean name"),
        ("url = 'beasts.example'", "is not an address"),
        ("language = 'not a tag'", "language tag"),
        ("daily_zone = 'Mars'", "not a time zone"),
        ("tagline = Fruitdle", "Put text in quotes"),
        ("tagline = “Fruitdle”", "Use straight quotes"),
        (r#"logo = "C:\Users\me\logo.svg""#, "Write a path with /"),
        ("tagline = 1/12/2026", "Write a date as"),
        ("logo = 'gone.png'", "is missing"),
        ("logo = '../up.png'", "not in the site's folder"),
        ("logo = 'site.toml'", "must be a file that ends in"),
        ("accent = 'red; }'", "opaque colour"),
        ("theme = 'blue'", "`theme`"),
        ("packs = ['pin', 'pin']", "twice"),
        ("embed = ['https://a.example;script-src']", "is not an origin"),
        ("embed = ['https://a.example https://b.example']", "is not an origin"),
        ("embed = ['https://a.example/blog']", "is not an origin"),
        ("embed = ['*']", "is not an origin"),
        ("links = [{ title = 'x', url = 'javascript:alert(1)' }]", "is not a link"),
        ("links = [{ title = ' ', url = 'https://a.example' }]", "`title` is missing"),
    ] {
        let faults = faults_of(&only(&format!("name = 'New'\n{line}")));
        assert_eq!(faults.len(), 1, "{faults:?}");
        assert_has(&faults[0], &["site.toml, line 2, ", cause]);
    }
    for (path, content, cause) in [
        ("about.md", "\n[x](JavaScript:alert(1))", "is not an https"),
        ("about.md", "\n[x](java&#9;script:alert(1))", "is not an https"),
        ("about.md", "\n[x](run.js)", "must be a file that ends in"),
        ("about.md", "\n[x](draft.md)", "is not the `file` of any of `pages`"),
        ("css/extra.css", "\na { b: image-set('gone.png' 1x) }", "is missing"),
        ("locales/de.json", "{\n\"a\": {}}", "object of strings"),
    ] {
        assert_has(
            &faults_of(&whole().with(path, content))[0],
            &[&format!("{path}, line 2, "), cause],
        );
    }
    assert_eq!(server.get("/v1/site").json["name"], "Old");
}

#[test]
fn a_message_that_the_page_would_pass_over_gets_a_warning() {
    let server = Server::new();
    for (messages, advice) in [
        (json!({"Type a name": "Name a fruit"}), r#"Did you mean "catalog.typeName"?"#),
        (json!({"catalog.typename": "Name a fruit"}), r#"Did you mean "catalog.typeName"?"#),
        (json!({"catalog.typeName": "Name a {fruit"}), "each { needs its }"),
    ] {
        let site = only("").with("locales/en.json", messages.to_string());
        let warnings = upload(&server, &site).expect(200)["warnings"].take();
        assert_has(text(&warnings[0]), &["locales/en.json", advice]);
    }
}

#[test]
fn check_says_that_an_editor_has_renamed_the_settings() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("site.toml.txt"), "name = 'New'").unwrap();
    let output = guessd(&["check"]).arg(folder.path()).output().unwrap();
    assert!(!output.status.success());
    assert_has(&String::from_utf8_lossy(&output.stderr), &["Rename site.toml.txt"]);
}

#[test]
fn only_the_operator_changes_the_site() {
    let player = serving(&only("name = 'Old'"));
    let client = player.as_new_player("Ann");
    client.send("PUT", "/v1/site", only("").zip("")).problem(403, "forbidden");
    client.send("DELETE", "/v1/site", "").problem(403, "forbidden");
}

#[test]
fn an_upload_lasts_and_its_old_files_go_on_every_store() {
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        let count_parts = || {
            let counts =
                actix_web::rt::System::new().block_on(Store::count_records(&*server.store));
            counts.unwrap().into_iter().find(|it| it.0 == <&str>::from(Table::Files)).map(|it| it.1)
        };
        let warnings = upload(&server, &whole()).expect(200)["warnings"].take();
        assert_eq!(warnings.as_array().unwrap().len(), 1, "{warnings}");
        assert_has(text(&warnings[0]), &["\"gone\"", "not served"]);
        let parts = count_parts();
        upload(&server, &whole().with("f.woff2", "another")).expect(200);
        server.clock.advance(DAY * 2);
        server.keep_packs();
        assert_eq!(count_parts(), parts);

        let replica = server.replica();
        assert_eq!(replica.get("/v1/site").json, server.get("/v1/site").json);
        assert_eq!(replica.get("/site/f.woff2").body, "another");
        assert_eq!(replica.get("/site/preview.png").body.len(), 600_000);
        assert_eq!(replica.as_operator().send("DELETE", "/v1/site", "").status, 204);
        server.keep_packs();
        assert_eq!(server.get("/v1/site").json["name"], Value::Null);
        server.get("/site/f.woff2").problem(404, "route_not_found");
    });
}

#[test]
fn another_replica_hears_of_an_upload() {
    let Some(redis) = Redis::start(&[]) else { return };
    let [one, other] = [(); 2].map(|()| Process::replica(&redis.url(), &[]));
    upload(&one, &only("name = 'New'\ndaily_zone = 'Asia/Tokyo'")).expect(200);
    wait_until(|| other.get("/v1/site").json["daily_zone"] == "Asia/Tokyo");
    wait_until(|| other.get("/v1/site").json["name"] == "New");
}

#[cfg(unix)]
#[test]
fn a_backup_has_the_site_and_its_zones_past() {
    let folder = tempfile::tempdir().unwrap();
    let [file, store] =
        ["backup", "store"].map(|name| folder.path().join(name).display().to_string());
    let key = ("GUESSD_SECRET_KEY", crate::support::SECRET_KEY);
    let server = Process::spawn(Process::command(&[]).envs([key]));
    upload(&server, &only("daily_zone = '+14:00'")).expect(200);
    upload(&server, &whole().edited("site.toml", "theme", "daily_zone = '-12:00'\ntheme"))
        .expect(200);
    crate::backups::download(&server, file.as_ref());
    assert!(
        guessd(&["restore", &file, "--store", &store])
            .envs([key])
            .output()
            .unwrap()
            .status
            .success()
    );
    let restored = Process::spawn(Process::command(&["--store", &store]).envs([key]));
    for path in
        ["/v1/site", "/site/preview.png", "/pages/about", "/v1/packs/pin/dailies/2026-02-01"]
    {
        assert_eq!(restored.get(path).body, server.get(path).body, "{path}");
    }
}

#[cfg(unix)]
#[test]
fn a_folder_is_checked_outranks_an_upload_and_is_reloaded() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    whole().write_to(folder.path());
    let checked = guessd(&["check", path]).output().unwrap();
    assert_eq!(checked.stdout, b"site.toml: no faults; a site that serves 8 files\n");
    let mut server = Process::spawn(Process::command(&[]).env("GUESSD_SITE", path));
    assert_has(&server.log(), &["gone", "not served"]);
    upload(&server, &only("")).problem(409, "site_in_folder");
    server.as_operator().send("DELETE", "/v1/site", "").problem(409, "site_in_folder");

    let outside = tempfile::NamedTempFile::new().unwrap();
    std::os::unix::fs::symlink(outside.path(), folder.path().join("out.png")).unwrap();
    only("logo = 'out.png'").write_to(folder.path());
    server.signal("HUP");
    server.wait_for_log("leads out of the folder");
    assert_eq!(server.get("/site/f.woff2").body, "a font");
    for arguments in [["check", path], ["--site", path]] {
        let refused = Process::command(&arguments).output().unwrap();
        assert!(!refused.status.success());
        assert_has(&String::from_utf8_lossy(&refused.stderr), &["site.toml, line 1"]);
    }

    only("name = 'New'\ndaily_zone = '+03'").write_to(folder.path());
    server.signal("HUP");
    server.wait_for_log("reloaded the site");
    let site = server.get("/v1/site").json;
    assert_eq!([&site["name"], &site["daily_zone"]], ["New", "+03:00"]);
}

#[test]
fn a_share_links_to_its_puzzle_once_the_site_has_a_url() {
    let server = Server::new();
    let challenge = server.post("/v1/challenges", json!({"pack": "pin"})).expect(201);
    let games =
        [server.daily_pin(), server.accept(&challenge), server.start(json!({"pack": "pin"}))];
    let url_of = |game: &Value| {
        server.resign(game);
        server.on_game("GET", game, "/share", "").expect(200)["url"].take()
    };
    assert_eq!(url_of(&games[0]), Value::Null);
    upload(&server, &only("url = 'https://a.example/b/'")).expect(200);
    let expected = [
        format!("https://a.example/b/#/daily/pin/{}/2026-12-25", text(&games[0]["preset"])),
        format!("https://a.example/b/#/challenge/{}", text(&challenge["code"])),
        "https://a.example/b/".to_owned(),
    ];
    assert_eq!(games.each_ref().map(url_of), expected);
}

#[test]
fn a_file_costs_more_than_sending_it_only_where_it_is_compressed() {
    let bytes = " ".repeat(256 * 1024);
    let site = only("background = 'a.png'\nstylesheet = 'a.css'");
    let site = site.with("a.png", &*bytes).with("a.css", &*bytes);
    let fetches = |path: &str, encoding: &str| {
        let mut setup = Setup::default();
        setup.http.rate_limit = 20;
        let server = Server::set_up(setup);
        upload(&server, &site).expect(200);
        let client = server.with("accept-encoding", encoding);
        (0..2000).take_while(|_| client.get(path).status == 200).count()
    };
    let (picture, compressed) = (fetches("/site/a.png", "gzip"), fetches("/site/a.css", "gzip"));
    assert_eq!(picture, fetches("/site/a.css", "identity"));
    assert!(picture > 3 * compressed && compressed > 0, "{picture} and {compressed}");
}

#[test]
fn a_text_page_runs_in_its_languages_direction() {
    for (language, tag) in
        [("ar-EG", r#"<html lang="ar-EG" dir="rtl" data"#), ("arn", r#"<html lang="arn" data"#)]
    {
        let server = serving(&whole().edited("site.toml", "\"fr\"", &format!("'{language}'")));
        assert_has(&server.get("/pages/about").body, &[tag]);
    }
}

#[test]
fn an_upload_or_a_deletion_replaces_a_damaged_site() {
    let assert_replaced = |server: &Server, damage: &dyn Fn()| {
        upload(server, &only("name = 'Old'")).expect(200);
        damage();
        upload(server, &only("name = 'New'")).expect(200);
        assert_eq!(server.replica().get("/v1/site").json["name"], "New");
        damage();
        server.as_operator().send("DELETE", "/v1/site", "").expect(204);
        assert_eq!(server.get("/v1/site").expect(200)["name"], Value::Null);
    };
    let (server, key) = (Server::new(), Key { table: Table::Uploads, id: [1; 16] });
    assert_replaced(&server, &|| {
        actix_web::rt::System::new().block_on(async {
            let now = server.clock.now();
            let old = server.store.get(key, now).await.unwrap().unwrap();
            let new = Record { bytes: old.bytes[..2].into(), expires_at: old.expires_at };
            server.store.swap(key, Some(&old.bytes), Some(new), now, Cap::Applies).await.unwrap();
        })
    });
    let Some(redis) = Redis::start(&[]) else { return };
    let server = Server::on(std::sync::Arc::new(RedisStore::new(&redis.url(), None).unwrap()));
    let append = format!("APPEND guessd:uploads:{} x", "01".repeat(16));
    assert_replaced(&server, &|| redis.ask::<()>(&append));
}
