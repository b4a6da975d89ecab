//! Which secret each coming date gets. Secrets take turns in rounds: a date draws evenly among those
//! that have not had a turn in this round, by a hash of that date alone. So whatever is known of
//! other dates, and whatever edits the pack has had, each secret that is left is as likely as any.
//!
//! The draw goes through the dates in order. A date that became final with nobody playing it uses
//! up no turn. Its secret is only put off to the end of the round, so that the later dates keep the
//! secrets that the schedule has shown for them.

use std::collections::{BTreeMap, HashMap, HashSet};

use indexmap::IndexSet;
use jiff::civil::{Date, date};
use minicbor::{Decode, Encode};
use smallvec::SmallVec;

use super::encrypted::Encrypted;
use super::fixed_date::FixedDate;
use super::key::ServerKey;
use super::mismatch::Mismatch;
use super::schedule::ScheduledDates;
use super::secrets::Secrets;
use super::spelling::{Finder, Spelling};
use crate::cbor;
use crate::rules::{Item, Pack, Puzzle, Revision};

/// A preset that was never played starts its draw no earlier than this, which bounds the work.
const EARLIEST_START: Date = date(2026, 1, 1);

/// What is stored of one preset's dailies.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Rotation {
    /// The dates that may have been begun or chosen, and that `past` does not count yet. Sorted.
    #[cbor(n(0), with = "cbor")]
    pub dates: Vec<Date>,
    #[n(1)]
    past: Option<Encrypted<RoundSoFar>>,
}

/// The present round, as the dates before `next` have left it.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
struct RoundSoFar {
    #[cbor(n(0), with = "cbor")]
    next: Date,
    #[n(1)]
    used: Vec<Spelling>,
    /// The secrets of the date before `next`.
    #[n(2)]
    latest: Vec<Spelling>,
    /// The secrets of dates that nobody played, which wait for the end of the round. They hold only
    /// for `revision`: if they outlasted an edit, a new entry would jump the queue.
    #[n(3)]
    put_off: Vec<Item>,
    #[n(4)]
    revision: Revision,
    #[n(5)]
    new_rounds: Vec<NewRound>,
    /// Whether the schedule's lines for the dates before `next` have taken their turns. They do so
    /// only once.
    #[cbor(n(6), skip_if = "cbor::is_default")]
    has_counted_schedule: bool,
}

/// A date from `next` on whose draw began a round. It is noted, since the pack may be edited before
/// that date is counted.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
struct NewRound {
    #[cbor(n(0), with = "cbor")]
    date: Date,
    /// The used secrets that were out of the pack or the pool on that date. They stay used in the
    /// new round.
    #[n(1)]
    still_used: Vec<Spelling>,
}

/// Spellings that have been looked up in the pack: the secrets that it can still draw, and the
/// spellings that it has lost.
struct LookedUp {
    found: Vec<Item>,
    lost: Vec<Spelling>,
}

struct FixedSecrets {
    secrets: LookedUp,
    is_chosen: bool,
    /// If the date began a round, the secrets that stay used in that round.
    still_used: Option<LookedUp>,
}

/// One preset's draw, on its way through the dates.
pub struct Draw<'a> {
    key: &'a ServerKey,
    pack: &'a Pack,
    preset: &'a str,
    puzzle: &'a Puzzle,
    next: Date,
    fixed: BTreeMap<Date, FixedSecrets>,
    used: HashSet<Item>,
    put_off: HashSet<Item>,
    latest: Vec<Item>,
    /// Secrets that have had their turn, and are out of the pack or the pool for now.
    lost: Vec<Spelling>,
    new_rounds: Vec<NewRound>,
    has_counted_schedule: bool,
    /// Spelling an entry afresh reads the whole pack, so the stored spellings are used again.
    spellings: HashMap<Item, Spelling>,
}

impl Rotation {
    /// Call it before `date` gets its record.
    pub fn note(&mut self, date: Date) {
        if let Err(at) = self.dates.binary_search(&date) {
            self.dates.insert(at, date);
        }
    }

    /// The draw as it stands at `first_open`, the earliest date that is not final. `fixed` are those
    /// of `dates` that have been begun or chosen. `puzzle` has the preset's own rules.
    pub fn resume<'a>(
        &self,
        key: &'a ServerKey,
        (pack, preset, puzzle): (&'a Pack, &'a str, &'a Puzzle),
        fixed: Vec<FixedDate>,
        scheduled: &ScheduledDates,
        first_open: Date,
    ) -> Result<Draw<'a>, Mismatch> {
        let next = pack.about.first_daily.max(EARLIEST_START).min(first_open);
        let mut draw = Draw {
            key,
            pack,
            preset,
            puzzle,
            next,
            fixed: BTreeMap::new(),
            used: HashSet::new(),
            put_off: HashSet::new(),
            latest: Vec::new(),
            lost: Vec::new(),
            new_rounds: Vec::new(),
            has_counted_schedule: false,
            spellings: HashMap::new(),
        };
        let finder = Finder::new(puzzle);
        if let Some(past) = &self.past {
            let past = past.open(key)?;
            let LookedUp { found, lost } = draw.look_up(&finder, past.used);
            (draw.next, draw.used, draw.lost) = (past.next, found.into_iter().collect(), lost);
            draw.latest = draw.look_up(&finder, past.latest).found;
            draw.put_off
                .extend(past.put_off.into_iter().filter(|_| past.revision == pack.revision));
            draw.new_rounds = past.new_rounds;
            draw.has_counted_schedule = past.has_counted_schedule;
        }
        let uncounted = if draw.has_counted_schedule { draw.next } else { Date::MIN };
        draw.has_counted_schedule |= !scheduled.is_empty();
        // A date's own record comes last, and so outranks its line.
        for FixedDate { date, spellings, is_chosen, has_begun } in
            scheduled.as_choices(uncounted).chain(fixed)
        {
            let (secrets, is_chosen) =
                (draw.look_up(&finder, spellings), is_chosen || scheduled.has(date));
            let new_round = draw.new_rounds.iter().find(|round| round.date == date).cloned();
            let still_used = new_round.map(|round| draw.look_up(&finder, round.still_used));
            // A choice that the pack has lost may turn out to be unplayable, so its date draws too.
            if has_begun || secrets.lost.is_empty() {
                draw.fixed.insert(date, FixedSecrets { secrets, is_chosen, still_used });
            }
        }
        while let Some(due) = draw.fixed.first_entry()
            && *due.key() < draw.next
            && scheduled.has(*due.key())
        {
            let fixed = due.remove();
            draw.take_turns(fixed);
        }
        while draw.next < first_open {
            draw.step(draw.next, false);
        }
        Ok(draw)
    }

    /// The secrets that `date` draws, and the rotation to store in place of this one before `date`
    /// gets its record. `draw` comes straight from `resume`.
    pub fn draw(
        &self,
        mut draw: Draw,
        date: Date,
        today: Date,
    ) -> Result<(Secrets, Self), Mismatch> {
        let is_to_come = |date: &Date| *date >= draw.next || draw.fixed.contains_key(date);
        let dates = self.dates.iter().copied().filter(is_to_come).collect();
        let spell = |&item: &Item| {
            draw.spellings.get(&item).cloned().unwrap_or_else(|| Spelling::new(draw.puzzle, item))
        };
        let mut past = RoundSoFar {
            next: draw.next,
            used: draw.used.iter().map(spell).chain(draw.lost.iter().cloned()).collect(),
            latest: draw.latest.iter().map(spell).collect(),
            put_off: draw.put_off.iter().copied().collect(),
            revision: draw.pack.revision,
            has_counted_schedule: draw.has_counted_schedule,
            new_rounds: draw.new_rounds.iter().filter(|it| is_to_come(&it.date)).cloned().collect(),
        };
        draw.new_rounds.clear();
        let secrets = draw.secrets_of(date, today);
        past.new_rounds.extend(draw.new_rounds.pop().filter(|round| round.date == date));
        let mut rotation = Self { dates, past: Some(Encrypted::new(draw.key, &past)?) };
        rotation.note(date);
        Ok((secrets, rotation))
    }
}

impl Draw<'_> {
    /// What `date` draws, if the dates from `today` up to it are played. Ask in the order of the dates.
    /// A date that is fixed gives those of its own secrets that the pack still has.
    pub fn secrets_of(&mut self, date: Date, today: Date) -> Secrets {
        while self.next < date {
            self.step(self.next, self.next >= today);
        }
        self.step(date, true)
    }

    fn look_up(&mut self, finder: &Finder, spellings: Vec<Spelling>) -> LookedUp {
        let (mut found, mut lost) = (Vec::new(), Vec::new());
        for spelling in spellings {
            let Some(item) = finder.find(&spelling) else {
                lost.push(spelling);
                continue;
            };
            found.push(item);
            if self.puzzle.show(item).text == spelling.text {
                self.spellings.insert(item, spelling);
            }
        }
        LookedUp { found, lost }
    }

    fn step(&mut self, date: Date, is_played: bool) -> Secrets {
        self.next = self.next.max(date.tomorrow().unwrap_or(date));
        let is_fixed = self.fixed.contains_key(&date);
        while let Some(due) = self.fixed.first_entry().filter(|first| *first.key() <= date) {
            let fixed = due.remove();
            self.take_turns(fixed);
        }
        if is_fixed || date < self.pack.about.first_daily {
            return Secrets(self.latest[..].into());
        }
        let (reserved, mut drawn) = (self.reserved_after(date), SmallVec::new());
        while drawn.len() < usize::from(self.puzzle.rules().boards) {
            let mut avoided = self.avoided(date, &drawn, &reserved);
            while self.candidates(&avoided) == 0 {
                if !self.put_off.is_empty() {
                    self.put_off.clear();
                } else if !is_played {
                    // Only a date that is played may begin a round.
                    self.latest.clear();
                    return Secrets(drawn);
                } else if !self.used.is_empty() {
                    self.begin_round();
                    self.new_rounds.push(NewRound { date, still_used: self.lost.clone() });
                } else {
                    // The pack has too few secrets to avoid all of these, so the least important
                    // goes. The loop ends, since the pack has a secret for each board.
                    avoided.pop();
                }
            }
            let item = self.draw_one(date, drawn.len() as u8, &avoided);
            if is_played { &mut self.used } else { &mut self.put_off }.insert(item);
            drawn.push(item);
        }
        self.latest = if is_played { drawn.to_vec() } else { Vec::new() };
        Secrets(drawn)
    }

    fn take_turns(
        &mut self,
        FixedSecrets { secrets: LookedUp { found, lost }, is_chosen, still_used }: FixedSecrets,
    ) {
        let mut turns = found.clone();
        if let Some(still_used) = still_used {
            // The date's other boards took the last turns of the round before.
            turns.retain(|item| self.used.contains(item));
            self.begin_round();
            self.used.extend(still_used.found);
            self.lost = still_used.lost;
        }
        for item in turns {
            // A secret is drawn again only in a new round, but may be chosen again at any time.
            if self.left() == 0 || !is_chosen && self.used.contains(&item) {
                self.begin_round();
            }
            self.put_off.remove(&item);
            self.used.insert(item);
        }
        self.lost.extend(lost);
        self.latest = found;
    }

    /// How many secrets have not had a turn in this round.
    fn left(&self) -> u128 {
        self.puzzle.secret_count() - self.used.len() as u128
    }

    fn begin_round(&mut self) {
        self.used.clear();
        self.put_off.clear();
    }

    /// The secrets whose turn in this round is fixed for a later date, the soonest first.
    fn reserved_after(&self, date: Date) -> IndexSet<Item> {
        let mut days_left = self.left().div_ceil(self.puzzle.rules().boards.into());
        if days_left == 0 {
            days_left = self.puzzle.secret_count().div_ceil(self.puzzle.rules().boards.into());
        }
        let mut reserved = IndexSet::new();
        for (&later, FixedSecrets { secrets: LookedUp { found, .. }, .. }) in &self.fixed {
            if (later.duration_since(date).as_hours() / 24) as u128 >= days_left {
                break;
            }
            let is_a_repeat =
                |item| reserved.contains(item) || self.left() > 0 && self.used.contains(item);
            // A date that uses up no turn makes the round one day longer.
            days_left += u128::from(found.iter().all(is_a_repeat));
            reserved.extend(found);
        }
        reserved
    }

    /// What `date` should not draw, the most important first. `drawn` are its earlier boards' secrets.
    fn avoided(&self, date: Date, drawn: &[Item], reserved: &IndexSet<Item>) -> Vec<Item> {
        let tomorrow = date.tomorrow().ok().and_then(|tomorrow| self.fixed.get(&tomorrow));
        let neighbours = self.latest.iter().chain(tomorrow.iter().flat_map(|it| &it.secrets.found));
        let neighbours = neighbours.filter(|_| self.puzzle.rules().boards == 1);
        drawn.iter().chain(neighbours).chain(reserved).copied().collect()
    }

    /// There must be a candidate.
    fn draw_one(&self, date: Date, board: u8, avoided: &[Item]) -> Item {
        let (pack, preset, day) = (&self.pack.about.id, self.preset, date.to_string());
        let candidate = |attempt: u64| {
            let (board, attempt) = ([board], attempt.to_be_bytes());
            let fields: [&[u8]; 6] =
                [b"turn", pack.as_bytes(), preset.as_bytes(), day.as_bytes(), &board, &attempt];
            let bytes = self.key.daily.derive(&fields);
            // No puzzle has so many secrets that the remainder of 128 bits would favour any.
            let number = u128::from_be_bytes(std::array::from_fn(|at| bytes[at]));
            self.puzzle.nth_secret(number % self.puzzle.secret_count())
        };
        let is_free = |item: &Item| self.is_waiting(item) && !avoided.contains(item);
        (0..).map(candidate).find(is_free).unwrap_or_else(|| candidate(0))
    }

    fn is_waiting(&self, item: &Item) -> bool {
        !self.used.contains(item) && !self.put_off.contains(item)
    }

    /// How many secrets could be drawn, if `avoided` are not.
    fn candidates(&self, avoided: &[Item]) -> u128 {
        let avoided: HashSet<&Item> = avoided.iter().filter(|it| self.is_waiting(it)).collect();
        self.left() - (self.put_off.len() + avoided.len()) as u128
    }
}

#[cfg(test)]
mod tests;
