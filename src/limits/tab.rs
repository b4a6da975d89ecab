//! One request's charges. What is known beforehand is paid then, and may be refused. The rest is
//! charged from the request's bill afterwards, and may leave its address in debt.

use std::cell::{Cell, RefCell};
use std::net::IpAddr;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::OwnedSemaphorePermit;

use super::ledgers::{Ledger, Ledgers, Limit};
use crate::bill::Bill;
use crate::refusal::{Refusal, Result};

/// A challenge lives thirty times as long as a game, but is small and never changes.
const GAMES_FOR_A_CHALLENGE: u32 = 3;
const SECOND: Duration = Duration::from_secs(1);

/// What a caller is about to make, and their address must have an allowance for.
#[derive(Clone, Copy, Debug)]
pub enum New {
    Games(u32),
    Room,
    Challenge,
    Player,
    /// A place in a group.
    Membership,
}

pub struct Tab {
    ledgers: Arc<Ledgers>,
    ledger: Arc<Ledger>,
    address: Option<IpAddr>,
    pub bill: Rc<Bill>,
    requests_paid: Cell<u64>,
    unread_bytes: Cell<usize>,
    turn: RefCell<Option<OwnedSemaphorePermit>>,
}

impl Tab {
    /// `network` is what counts as one address, and `address` is for the log. Gives `None` where
    /// limits are off.
    pub fn open(
        ledgers: &Arc<Ledgers>,
        address: Option<IpAddr>,
        network: Option<IpAddr>,
    ) -> Option<Rc<Self>> {
        ledgers.rate(Limit::Requests)?;
        Some(Rc::new(Self {
            ledgers: ledgers.clone(),
            ledger: ledgers.ledger(network),
            address,
            bill: Rc::default(),
            requests_paid: Cell::new(0),
            unread_bytes: Cell::new(0),
            turn: RefCell::new(None),
        }))
    }

    fn take(&self, limit: Limit, count: u32, more_wait: Duration) -> Result<()> {
        let Some(rate) = self.ledgers.rate(limit) else { return Ok(()) };
        let now = self.ledgers.now();
        let taken = rate.take(&mut self.ledger.used().whole_at[limit as usize], count, now);
        taken.map_err(|wait| self.ledger.refuse(self.address, limit, wait + more_wait))
    }

    /// Makes the request count as at least `price`, or as the whole burst if that is less.
    pub fn pay_requests(&self, price: u32) -> Result<()> {
        let burst = self.ledgers.rate(Limit::Requests).map_or(0, |rate| rate.at_once());
        let (price, paid) = (u64::from(price.min(burst)), self.requests_paid.get());
        if price > paid {
            // A retry pays for its admission again before it reaches this price, so it must wait a
            // little longer.
            let more_wait = if paid > 0 { SECOND } else { Duration::ZERO };
            self.take(Limit::Requests, (price - paid) as u32, more_wait)?;
            self.requests_paid.set(price);
        }
        Ok(())
    }

    pub fn pay_for(&self, new: New) -> Result<()> {
        let (limit, count) = match new {
            New::Games(count) => (Limit::Records, count),
            New::Room => (Limit::Records, 1),
            New::Challenge => (Limit::Records, GAMES_FOR_A_CHALLENGE),
            New::Player | New::Membership => (Limit::Players, 1),
        };
        self.take(limit, count, Duration::ZERO)
    }

    /// Refuses an address that has used twice its allowance of records. Its games in play go on
    /// once it may make no new ones, but must not grow the store without end.
    pub fn require_room_to_grow(&self) -> Result<()> {
        let (used, now) = (self.ledger.used().whole_at, self.ledgers.now());
        let rate = self.ledgers.rate(Limit::Records);
        match rate.and_then(|rate| rate.wait_if_used_twice(used[Limit::Records as usize], now)) {
            Some(wait) => Err(self.ledger.refuse(self.address, Limit::Records, wait)),
            None => Ok(()),
        }
    }

    /// Waits until few enough of the address's requests are at work. Then refuses this request if
    /// the others have left a debt, or too much unread.
    pub async fn wait_for_turn(&self) -> Result<()> {
        if self.turn.borrow().is_some() {
            return Ok(());
        }
        let turn = Arc::clone(&self.ledger.turns).acquire_owned().await;
        self.turn.replace(Some(turn.map_err(Refusal::internal)?));
        if self.ledger.used().unread_bytes > self.ledgers.max_unread_bytes {
            return Err(self.ledger.refuse(self.address, Limit::Unread, SECOND));
        }
        self.take(Limit::Requests, 0, Duration::ZERO)
    }

    pub fn end_turn(&self) {
        self.turn.take();
    }

    /// Charges whatever on the bill is not paid yet. `unread_bytes` is how much of the answer is in
    /// memory now.
    pub fn settle(&self, unread_bytes: usize) {
        let requests = self.bill.requests().saturating_sub(self.requests_paid.get());
        self.requests_paid.update(|paid| paid + requests);
        let owed = [
            (Limit::Requests, requests as f64),
            (Limit::Records, self.bill.take_kilobytes_stored()),
            (Limit::Players, self.bill.take_player_lives()),
        ];
        let mut used = self.ledger.used();
        for (limit, amount) in owed {
            if let Some(rate) = self.ledgers.rate(limit).filter(|_| amount > 0.0) {
                rate.owe(&mut used.whole_at[limit as usize], amount, self.ledgers.now());
            }
        }
        used.unread_bytes += unread_bytes;
        used.unread_bytes -= self.unread_bytes.replace(unread_bytes);
    }
}

/// So that a request pays even if its client hangs up.
impl Drop for Tab {
    fn drop(&mut self) {
        self.settle(0);
    }
}
