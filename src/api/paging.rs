//! The paging of lists.

use std::ops::Range;

use futures_util::future::try_join_all;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::problem::invalid;
use crate::play::{Bookmark, DirectoryPage};
use crate::refusal::Refusal;
use crate::store::Score;

const DEFAULT_LIMIT: usize = 100;
const MAX_LIMIT: usize = 1000;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The most items to return.
    #[param(value_type = Option<u16>, minimum = 1, maximum = 1000, default = 100)]
    limit: Option<String>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

/// The part of a list that a request asks for.
#[derive(Clone, Copy)]
pub struct Window {
    pub offset: usize,
    pub limit: usize,
}

impl Paging {
    pub fn limit(&self) -> Result<usize, Refusal> {
        let limit = self.limit.as_ref().map_or(Some(DEFAULT_LIMIT), |limit| limit.parse().ok());
        limit.filter(|limit| (1..=MAX_LIMIT).contains(limit)).ok_or_else(|| {
            invalid("limit", format!("`limit` must be a whole number from 1 to {MAX_LIMIT}."))
        })
    }

    /// `None` on the first page.
    fn cursor<T>(&self, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>, Refusal> {
        let wrong = || invalid("cursor", "`cursor` must be the `next_cursor` of the page before.");
        self.cursor
            .as_ref()
            .filter(|it| !it.is_empty())
            .map(|it| read(it).ok_or_else(wrong))
            .transpose()
    }

    pub fn window(&self) -> Result<Window, Refusal> {
        let limit = self.limit()?;
        Ok(Window {
            offset: self.cursor(|it| it.parse::<u32>().ok())?.unwrap_or(0) as usize,
            limit,
        })
    }

    /// The cursor of a list that is too long to page through by offset.
    pub fn bookmark(&self) -> Result<Option<Bookmark>, Refusal> {
        self.cursor(|cursor| {
            let (score, id) = cursor.split_once('-')?;
            Some((hex::FromHex::from_hex(id).ok()?, Score::from_number(score.parse().ok()?)))
        })
    }
}

impl Window {
    /// How much of the whole list `page` looks at.
    pub fn reach(self) -> usize {
        self.offset + self.limit + 1
    }

    /// The places that `page_from` looks at.
    pub fn places(self) -> Range<usize> {
        self.offset..self.reach()
    }

    pub fn page<T>(self, list: impl IntoIterator<Item = T>) -> List<T> {
        self.page_from(list.into_iter().skip(self.offset))
    }

    /// For a list with gaps. `found` begins at this window, and gives each item with its place in
    /// the whole list. The cursor is the place of the next item, so the next page begins there.
    pub fn page_of_places<T>(self, found: Vec<(usize, T)>) -> List<T> {
        let next_cursor = found.get(self.limit).map(|(place, _)| place.to_string());
        let items = found.into_iter().take(self.limit).map(|(_, item)| item).collect();
        List { items, next_cursor }
    }

    /// For a list that begins at this window.
    pub fn page_from<T>(self, rest: impl IntoIterator<Item = T>) -> List<T> {
        let mut rest = rest.into_iter();
        let items = rest.by_ref().take(self.limit).collect();
        List { items, next_cursor: rest.next().map(|_| (self.offset + self.limit).to_string()) }
    }
}

/// One page of a list.
#[derive(Serialize, ToSchema)]
pub struct List<T> {
    /// This page's items.
    items: Vec<T>,
    /// Send it as `cursor` for the next page. Null on the last.
    next_cursor: Option<String>,
}

impl<T> From<DirectoryPage<T>> for List<T> {
    fn from(DirectoryPage { items, next }: DirectoryPage<T>) -> Self {
        Self {
            items,
            next_cursor: next
                .map(|(id, score)| format!("{}-{}", score.to_number(), hex::encode(id))),
        }
    }
}

impl<T> List<T> {
    pub fn whole(items: impl IntoIterator<Item = T>) -> Self {
        Self { items: items.into_iter().collect(), next_cursor: None }
    }

    /// Loads all of the page's items at once.
    pub async fn load<U>(
        self,
        load: impl AsyncFn(T) -> Result<U, Refusal>,
    ) -> Result<List<U>, Refusal> {
        let items = try_join_all(self.items.into_iter().map(|item| load(item))).await?;
        Ok(List { items, next_cursor: self.next_cursor })
    }

    /// The same page, as `view` shows each item.
    pub fn view<'a, U>(&'a self, view: impl FnMut(&'a T) -> U) -> List<U> {
        List { items: self.items.iter().map(view).collect(), next_cursor: self.next_cursor.clone() }
    }

    pub fn map<U>(self, view: impl FnMut(T) -> U) -> List<U> {
        List { items: self.items.into_iter().map(view).collect(), next_cursor: self.next_cursor }
    }
}

impl<T> List<Option<T>> {
    /// Drops the missing items. The page may then be short, though more pages follow.
    pub fn flatten(self) -> List<T> {
        List { items: self.items.into_iter().flatten().collect(), next_cursor: self.next_cursor }
    }
}
