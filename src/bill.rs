//! What the request in hand has cost so far. Whatever does the work adds its cost here, and the
//! rate limiter charges the sum to the request's address. Outside a request, adding does nothing.
//!
//! Work is counted in bytes: a unit is about the time that it takes to decode or write one.

use std::cell::Cell;
use std::rc::Rc;

const KB: usize = 1024;
/// About a tenth of a millisecond.
const WORK_OF_A_REQUEST: u64 = 32 * KB as u64;
const WORK_OF_A_STORE_CALL: usize = 2 * KB;
/// Bytes that are only passed on are this many times cheaper than those that are decoded or written.
const PASSING_ON_IS_CHEAPER_BY: usize = 8;

tokio::task_local! {
    static BILL: Rc<Bill>;
}

#[derive(Default)]
pub struct Bill {
    work: Cell<u64>,
    kilobytes_stored: Cell<f64>,
    player_lives: Cell<f64>,
    held_bytes: Cell<usize>,
}

impl Bill {
    /// All that `request` does goes on this bill.
    pub fn run<T>(self: &Rc<Self>, request: impl Future<Output = T>) -> impl Future<Output = T> {
        BILL.scope(Rc::clone(self), request)
    }

    pub fn run_now<T>(self: &Rc<Self>, step: impl FnOnce() -> T) -> T {
        BILL.sync_scope(Rc::clone(self), step)
    }

    /// How many requests the work on this bill is worth, rounded down.
    pub fn requests(&self) -> u64 {
        self.work.get() / WORK_OF_A_REQUEST
    }

    /// By how much the store has grown since the last call. Shrinking it earns nothing back.
    pub fn take_kilobytes_stored(&self) -> f64 {
        self.kilobytes_stored.take().max(0.0)
    }

    /// How many whole lifetimes players have gained since the last call.
    pub fn take_player_lives(&self) -> f64 {
        self.player_lives.take()
    }

    pub fn held_bytes(&self) -> usize {
        self.held_bytes.get()
    }
}

fn add(change: impl FnOnce(&Bill)) {
    _ = BILL.try_with(|bill| change(bill));
}

pub fn work(bytes: usize) {
    add(|bill| bill.work.update(|work| work.saturating_add(bytes as u64)));
}

pub fn store_call() {
    work(WORK_OF_A_STORE_CALL);
}

pub fn passed_on(bytes: usize) {
    work(bytes / PASSING_ON_IS_CHEAPER_BY);
}

/// The store has grown by `bytes`, which is negative where a record has shrunk.
pub fn stored(bytes: isize) {
    add(|bill| bill.kilobytes_stored.update(|sum| sum + bytes as f64 / KB as f64));
}

/// A game or a room now expires later, by this share of its lifetime. A whole lifetime more costs
/// about what a new one does, so that keeping old ones alive is no way to hoard them.
pub fn renewed(bytes: usize, share_of_a_life: f64) {
    stored((bytes.max(KB) as f64 * share_of_a_life) as isize);
}

/// A player now expires later, by this share of their lifetime.
pub fn renewed_player(share_of_a_life: f64) {
    add(|bill| bill.player_lives.update(|sum| sum + share_of_a_life));
}

/// The answer now keeps this much in memory, until its client has read it.
pub fn holding(bytes: usize) {
    add(|bill| bill.held_bytes.set(bytes));
}
