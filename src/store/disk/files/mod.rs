//! fjall's files, read beside fjall and never changed.
//!
//! Left to itself, fjall takes any part of a journal that it cannot read for the end, and cuts off
//! all that follows. It deletes a keyspace that seems unfinished, and checks a table only as far as
//! it reads. So these files are checked before it opens them. The layouts are those of its format 3.

pub mod journal;
pub mod listing;
pub mod tables;
