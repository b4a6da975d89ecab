//! The paging of lists.

use std::ops::Range;

use futures_util::future::try_join_all;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::problem::invalid;
use crate::refusal::Refusal;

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
    pub fn window(&self) -> Result<Window, Refusal> {
        let limit = self.limit.as_ref().map_or(Some(DEFAULT_LIMIT), |limit| limit.parse().ok());
        let limit = limit.filter(|limit| (1..=MAX_LIMIT).contains(limit)).ok_or_else(|| {
            invalid("limit", format!("`limit` must be a whole number from 1 to {MAX_LIMIT}."))
        })?;
        let offset = (self
            .cursor
            .as_ref()
            .filter(|cursor| !cursor.is_empty())
            .map_or(Ok(0), |cursor| cursor.parse::<u32>()))
        .map_err(|_| invalid("cursor", "`cursor` must be the `next_cursor` of the page before."))?;
        Ok(Window { offset: offset as usize, limit })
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

    /// For what has been found from this window on, in a list with gaps. Each item has its place
    /// there, and so the next page need not look at this one's again.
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

impl<T> List<T> {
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
    /// The page may then be short, though others follow.
    pub fn flatten(self) -> List<T> {
        List { items: self.items.into_iter().flatten().collect(), next_cursor: self.next_cursor }
    }
}
