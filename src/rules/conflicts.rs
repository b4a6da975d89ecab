//! Whether rules hold together, and which one is to blame where they do not.

use super::changes::{RuleChanges, invalid};
use super::kind::Kind;
use super::settings::{
    Feedback, MAX_ADVERSARY_SECRETS, MAX_BOARDS, MAX_HINTED_ATTRIBUTES, Mode, Repeats, Rules,
    UNLIMITED,
};
use crate::refusal::{Code, Facts, Refusal};
use crate::text::{PlainNumber, counted};

impl Rules {
    /// Refuses rules that `changes` has made unplayable.
    pub(super) fn check(&self, changes: &RuleChanges, kind: &dyn Kind) -> Result<(), Refusal> {
        self.check_conflicts(changes)?;
        self.check_secrets_are_left(kind)?;
        self.check_boards(changes, kind)?;
        self.check_adversary(changes, kind)
    }

    /// Refuses rules that have no secret for several games to share.
    pub fn require_secret(&self) -> Result<(), Refusal> {
        let detail =
            "The adversary has no secret to share, so it has no daily, no challenge and no room.";
        if self.adversary {
            Err(invalid("adversary", Facts::AdversaryNotShared, detail))
        } else {
            Ok(())
        }
    }

    pub fn require_fit_for_a_room(&self) -> Result<(), Refusal> {
        self.require_secret()?;
        let detail = "A room plays on one board. Choose another preset, or set `boards` to 1.";
        if self.boards == 1 {
            Ok(())
        } else {
            Err(invalid("boards", Facts::RoomNeedsOneBoard, detail))
        }
    }

    /// Whether these rules, read from a store, are ones that `changed` could have made for `kind`.
    pub fn fit(&self, kind: &dyn Kind) -> bool {
        let applying = |rules: &Self| {
            let Self { length, symbol_count, repeats, attributes, .. } = rules;
            [length.is_some(), symbol_count.is_some(), repeats.is_some(), attributes.is_some()]
        };
        let (symbols, lengths) =
            (kind.symbols().unwrap_or_default(), kind.lengths().unwrap_or_default());
        let attributes = kind.attributes().unwrap_or_default().len();
        let hinted = self.attributes.as_deref().unwrap_or_default();
        applying(self) == applying(&kind.default_rules())
            && (1..=UNLIMITED).contains(&self.max_guesses)
            && kind.feedbacks().contains(&self.feedback)
            && self.length.is_none_or(|length| lengths.contains(&length))
            && self
                .symbol_count
                .is_none_or(|count| (2..=symbols.len()).contains(&usize::from(count)))
            && hinted.len() <= MAX_HINTED_ATTRIBUTES
            && hinted.iter().all(|&at| usize::from(at) < attributes)
            && self.clues.iter().all(|rule| {
                kind.describe_clue(rule.source).is_some_and(|clue| rule.misfit(&clue).is_none())
            })
            && self.pool.iter().all(|filter| usize::from(filter.attribute) < attributes)
            && (self.attributes.is_some() || !self.narrows_secrets())
            && (1..=MAX_BOARDS).contains(&self.boards)
            && (self.length.is_some() || self.boards == 1 && !self.adversary)
            && self.check(&RuleChanges::default(), kind).is_ok()
    }

    /// Refuses rules that leave no secret. It blames the first of `clues`, `distance` and `pool` to
    /// leave none.
    fn check_secrets_are_left(&self, kind: &dyn Kind) -> Result<(), Refusal> {
        let leaves_none = |rules: &Self| rules.narrows_secrets() && kind.secret_count(rules) == 0;
        if !leaves_none(self) {
            return Ok(());
        }
        let any_pool = Self { pool: Vec::new(), ..self.clone() };
        Err(if leaves_none(&Self { distance: false, ..any_pool.clone() }) {
            // Only a pack's maker meets this, since only a preset sets clues.
            let detail = "No entry has all of these clues, so none can be the secret.";
            Refusal::new(Code::InvalidRules, detail).at("/rules/clues")
        } else if leaves_none(&any_pool) {
            let detail = "`distance` needs entries with a location, and this game has none.";
            invalid("distance", Facts::NoLocations, detail)
        } else {
            let detail = "No entry that can be the secret is in this `pool`. Widen it.";
            invalid("pool", Facts::EmptyPool, detail)
        })
    }

    /// Blames a rule that `changes` gave, since the rules held together before.
    fn check_conflicts(&self, changes: &RuleChanges) -> Result<(), Refusal> {
        if self.mode == Mode::Hard && self.feedback != Feedback::Slots {
            let detail = format!(
                "Hard mode needs `slots` feedback, and this game gives `{}`. Mode `strict` works with any.",
                self.feedback
            );
            let blamed = if changes.mode.is_some() { "mode" } else { "feedback" };
            let facts = Facts::HardNeedsSlots { feedback: self.feedback.to_string() };
            return Err(invalid(blamed, facts, detail));
        }
        if let (Some(length), Some(count)) = (self.length, self.symbol_count)
            && length > count
            && self.repeats != Some(Repeats::Any)
        {
            let blamed = match (changes.length, changes.symbol_count) {
                (Some(_), _) => "length",
                (_, Some(_)) => "symbol_count",
                _ => "repeats",
            };
            let detail = format!(
                "{length} different symbols cannot be drawn from {count}. Keep `length` within `symbol_count`, or set `repeats` to `any`."
            );
            return Err(invalid(
                blamed,
                Facts::TooFewSymbols { length, symbol_count: count },
                detail,
            ));
        }
        if !self.gives_hints() && self.clues.is_empty() {
            let detail = "With no clues and no `distance`, `attributes` needs at least 1 key.";
            let blames_distance = changes.attributes.is_none() && changes.distance.is_some();
            let blamed = if blames_distance { "distance" } else { "attributes" };
            return Err(invalid(blamed, Facts::NoHints, detail));
        }
        Ok(())
    }

    fn check_boards(&self, changes: &RuleChanges, kind: &dyn Kind) -> Result<(), Refusal> {
        let Self { boards, mode, .. } = *self;
        if boards == 1 {
            return Ok(());
        }
        if mode != Mode::Normal {
            let detail = format!(
                "No guess could heed the hints of {boards} boards at once, so `mode` must be normal, and not {mode}."
            );
            let blamed = if changes.mode.is_some() { "mode" } else { "boards" };
            let facts = Facts::BoardsNeedNormalMode { boards, mode: mode.to_string() };
            return Err(invalid(blamed, facts, detail));
        }
        let secrets = kind.secret_count(self);
        if secrets < boards.into() {
            let facts = Facts::TooFewSecrets { boards, secrets: secrets as usize };
            let secrets = counted(secrets as usize, "secret");
            let detail =
                format!("{boards} boards need a secret each, and these rules have {secrets}.");
            return Err(invalid("boards", facts, detail));
        }
        Ok(())
    }

    fn check_adversary(&self, changes: &RuleChanges, kind: &dyn Kind) -> Result<(), Refusal> {
        if !self.adversary {
            return Ok(());
        }
        if self.boards > 1 {
            let blamed = if changes.adversary == Some(true) { "adversary" } else { "boards" };
            let detail = format!("The adversary plays one board, and not {}.", self.boards);
            return Err(invalid(
                blamed,
                Facts::AdversaryNeedsOneBoard { boards: self.boards },
                detail,
            ));
        }
        let secrets = kind.secret_count(self);
        if secrets > MAX_ADVERSARY_SECRETS {
            let detail = format!(
                "These rules have {secrets} secrets, and the adversary takes up to {MAX_ADVERSARY_SECRETS}. Use a shorter row, or fewer symbols."
            );
            let (secrets, max) = (PlainNumber(secrets as f64), MAX_ADVERSARY_SECRETS as u64);
            return Err(invalid("adversary", Facts::TooManySecrets { secrets, max }, detail));
        }
        Ok(())
    }
}
