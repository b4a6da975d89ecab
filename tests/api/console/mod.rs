//! The routes that the console is built on.

mod calendar;
mod directory;
mod downloads;
mod drafts;
mod imports;
mod newer_tables;
mod sessions;
mod site;
mod status;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::support::{Answer, Client, SampleSite, items, text};

/// A draft, as the operator.
pub struct Draft {
    client: Client,
    root: String,
}

fn encoded(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

/// The text at `key` in each of `list`.
fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    items(list).iter().map(|item| text(&item[key])).collect()
}

impl Draft {
    pub fn new(server: &Client, name: &str) -> Self {
        Self { client: server.as_operator(), root: format!("/v1/drafts/{name}") }
    }

    /// The draft `beasts`, with these files.
    pub fn of(server: &Client, site: &SampleSite) -> Self {
        let draft = Self::new(server, "beasts");
        site.0.iter().for_each(|(path, bytes)| draft.save(path, bytes));
        draft
    }

    fn open(&self) -> Value {
        self.client.send("PUT", &self.root, "").expect(200)
    }

    fn version_of(&self, path: &str) -> Option<String> {
        let open = self.open();
        items(&open["files"])
            .iter()
            .find(|it| it["path"] == path)
            .map(|it| text(&it["version"]).to_owned())
    }

    fn on_file(
        &self,
        method: &str,
        path: &str,
        replaces: Option<&str>,
        bytes: impl AsRef<[u8]>,
    ) -> Answer {
        let replaces = replaces.map(|it| format!("&replaces={it}")).unwrap_or_default();
        self.client.send(
            method,
            &format!("{}/file?path={}{replaces}", self.root, encoded(path)),
            bytes,
        )
    }

    pub fn save(&self, path: &str, bytes: impl AsRef<[u8]>) {
        self.on_file("PUT", path, self.version_of(path).as_deref(), bytes).expect(200);
    }

    pub fn read(&self, path: &str) -> String {
        self.open();
        let file = self.on_file("GET", path, None, "");
        assert_eq!(file.status, 200, "{}", file.body);
        file.body
    }

    pub fn edit(&self, path: &str, from: &str, to: &str) {
        let old = self.read(path);
        assert!(old.contains(from), "{old}");
        self.save(path, old.replace(from, to));
    }

    fn post(&self, what: &str, body: Value) -> Answer {
        self.client.post(&format!("{}/{what}", self.root), body)
    }

    fn review(&self) -> Value {
        self.post("reviews", json!({})).expect(200)
    }

    pub fn publish(&self) {
        self.post("publications", json!({"version": self.review()["version"]})).expect(204);
    }

    fn discard(&self) {
        let path = format!("{}/changes?version={}", self.root, text(&self.open()["version"]));
        self.client.send("DELETE", &path, "").expect(204);
    }
}
