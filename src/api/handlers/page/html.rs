//! Writes a site into the page's HTML, since chats and search engines run no script.

use html_escape::{encode_double_quoted_attribute as attribute, encode_text as text};

use super::{built, looks};
use crate::pack::url_step;
use crate::site::{Page, Site, Theme};

/// Languages that are written from right to left.
const RIGHT_TO_LEFT: [&str; 10] = ["ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"];

/// The page to play on. `json` is what `GET /v1/site` gives.
pub fn front_page(site: &Site, json: &str) -> String {
    let (built_head, body) = built::head_and_body();
    // JSON has a `<` only in a string, where the escape means the same and can end no element.
    let json = json.replace('<', "\\u003c");
    let data = format!(r#"<script type="application/json" id="site">{json}</script>"#);
    let head = Head { site, root: "./", title: looks::name(site).to_owned(), path: String::new() };
    head.document(built_head.map(str::to_owned).chain([data]), body)
}

pub fn text_page(site: &Site, page: &Page, article: &str) -> String {
    let (name, root) = (looks::name(site), "../");
    let is_for_script = |tag: &&str| tag.starts_with("<script") || tag.contains("modulepreload");
    let built_head = built::head_and_body().0.filter(|tag| !is_for_script(tag));
    let logo = site.about.logo.as_ref().map(|path| site.link(path)).or_else(|| looks::icon(site));
    let logo = logo.map(|link| format!(r#"<img src="{root}{}" alt="">"#, attribute(&link)));
    let body = format!(
        r#"
  <body>
    <div id="page"><header><a class="brand" href="{root}">{}{}</a></header><main><article class="card text">{article}</article></main></div>
  </body>
</html>
"#,
        logo.unwrap_or_default(),
        text(name)
    );
    let (title, path) =
        (format!("{} · {name}", page.title), format!("pages/{}", url_step(&page.id)));
    let built_head = built_head.map(|tag| tag.replace("=\"./", "=\"../"));
    Head { site, root, title, path }.document(built_head, &body)
}

struct Head<'a> {
    site: &'a Site,
    /// The way from the document to the server's root, which a proxy may have put under a prefix.
    root: &'a str,
    title: String,
    /// The way from the server's root to the document.
    path: String,
}

impl Head<'_> {
    fn document(&self, built_head: impl Iterator<Item = String>, body: &str) -> String {
        let about = &self.site.about;
        let language = attribute(about.language.as_deref().unwrap_or("en"));
        let is_right_to_left =
            language.split('-').next().is_some_and(|it| RIGHT_TO_LEFT.contains(&it));
        let direction = if is_right_to_left { r#" dir="rtl""# } else { "" };
        let theme = match about.theme {
            Theme::Auto => "",
            Theme::Light => r#" data-theme="light""#,
            Theme::Dark => r#" data-theme="dark""#,
        };
        let title = format!("<title>{}</title>", text(&self.title));
        let tags: Vec<_> =
            built_head.chain([title]).chain(self.metas()).chain(self.links()).collect();
        let tags = tags.join("\n    ");
        format!(
            "<!doctype html>\n<html lang=\"{language}\"{direction}{theme}>\n  <head>\n    {tags}\n  </head>{body}"
        )
    }

    fn metas(&self) -> impl Iterator<Item = String> {
        let about = &self.site.about;
        let absolute = |path: &str| about.url.as_ref().map(|url| format!("{url}/{path}"));
        let preview = about.preview.as_ref().and_then(|path| absolute(&self.site.link(path)));
        let card = if preview.is_some() { "summary_large_image" } else { "summary" };
        let if_named = |content: &str| about.name.is_some().then(|| content.to_owned());
        let metas = [
            ("name", "description", about.tagline.clone()),
            ("name", "theme-color", about.accent.clone()),
            ("property", "og:type", if_named("website")),
            ("property", "og:site_name", about.name.clone()),
            ("property", "og:title", if_named(&self.title)),
            ("property", "og:description", about.tagline.clone()),
            ("property", "og:url", absolute(&self.path)),
            ("property", "og:image", preview.clone()),
            ("name", "twitter:card", if_named(card)),
            ("name", "twitter:title", if_named(&self.title)),
            ("name", "twitter:description", about.tagline.clone()),
            ("name", "twitter:image", preview),
        ];
        metas.into_iter().filter_map(|(key, name, content)| {
            Some(format!(r#"<meta {key}="{name}" content="{}">"#, attribute(&content?)))
        })
    }

    /// The maker's stylesheet is last, so that its rules win.
    fn links(&self) -> impl Iterator<Item = String> {
        let (site, about) = (self.site, &self.site.about);
        let has_own_icon = about.icon.is_some() || about.logo.is_some();
        let theme =
            looks::theme(site).map(|it| format!("{}?v={}", looks::THEME_PATH, it.version()));
        let links = [
            ("icon", looks::icon(site)),
            ("apple-touch-icon", looks::icon(site).filter(|_| has_own_icon)),
            ("manifest", Some(looks::MANIFEST_PATH.to_owned())),
            ("stylesheet", theme),
            ("stylesheet", about.stylesheet.as_ref().map(|path| site.link(path))),
        ];
        links.into_iter().filter_map(|(relation, link)| {
            Some(format!(r#"<link rel="{relation}" href="{}{}">"#, self.root, attribute(&link?)))
        })
    }
}
