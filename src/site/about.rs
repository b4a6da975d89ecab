//! What `site.toml` says. Each file is a path from the site's folder.

use std::collections::BTreeMap;

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode, Serialize)]
#[cbor(map)]
pub struct About {
    #[n(0)]
    pub name: Option<String>,
    #[n(1)]
    pub tagline: Option<String>,
    /// With no slash at its end.
    #[n(2)]
    pub url: Option<String>,
    #[n(3)]
    pub language: Option<String>,
    #[n(4)]
    pub daily_zone: Option<String>,
    #[n(5)]
    pub logo: Option<String>,
    #[n(6)]
    pub icon: Option<String>,
    #[n(7)]
    pub preview: Option<String>,
    #[n(8)]
    pub background: Option<String>,
    /// As `#rrggbb`.
    #[n(9)]
    pub accent: Option<String>,
    #[n(10)]
    pub theme: Theme,
    #[n(11)]
    pub stylesheet: Option<String>,
    #[n(12)]
    pub packs: Option<Vec<String>>,
    /// Origins, each fit to stand in a header.
    #[n(13)]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub embed: Vec<String>,
    #[n(14)]
    pub leaderboard: Option<Audience>,
    #[n(15)]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pages: Vec<Page>,
    #[n(16)]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
    /// The file for each language tag.
    #[n(17)]
    #[serde(skip)]
    pub locales: BTreeMap<String, String>,
}

/// The page's colours. `auto` follows the player's device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[cbor(index_only)]
pub enum Theme {
    #[default]
    #[n(0)]
    Auto,
    #[n(1)]
    Light,
    #[n(2)]
    Dark,
}

/// Whose names the page ranks: those in the player's groups, or everyone's.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[cbor(index_only)]
pub enum Audience {
    #[n(0)]
    Friends,
    #[n(1)]
    Everyone,
}

/// A page of text, which is served as HTML at `pages/{id}`.
#[derive(Clone, Debug, PartialEq, Encode, Decode, Serialize, ToSchema)]
#[schema(as = SitePage)]
pub struct Page {
    #[n(0)]
    pub id: String,
    #[n(1)]
    pub title: String,
    /// Its Markdown.
    #[n(2)]
    pub file: String,
}

/// A link to another site.
#[derive(Clone, Debug, PartialEq, Encode, Decode, Serialize, ToSchema)]
#[schema(as = SiteLink)]
pub struct Link {
    #[n(0)]
    pub title: String,
    /// Its scheme is `https`, `http` or `mailto`.
    #[n(1)]
    pub url: String,
}
