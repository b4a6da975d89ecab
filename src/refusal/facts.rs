//! The facts in a refusal's sentence, so that a frontend can word it in another language.
//!
//! A fact tells nothing about a secret that the sentence does not.

use serde::Serialize;
use serde_json::{Map, Value};

use super::code::Code;
use crate::text::PlainNumber;

/// One row of the table of params, in the docs and the spec.
pub struct Cause {
    pub code: Code,
    name: &'static str,
    /// The keys of its params, besides `reason`.
    pub keys: &'static [&'static str],
    pub meaning: &'static str,
}

impl Cause {
    /// `None` for a cause that is named after its code.
    pub fn reason(&self) -> Option<&'static str> {
        Some(self.name).filter(|&name| name != <&str>::from(self.code))
    }
}

/// Makes the enum `Facts` and the table `CAUSES` from one list, so that they cannot differ.
macro_rules! causes {
    ($($code:ident: $(#[doc = $meaning:literal] $name:ident $({ $($key:ident: $type:ty),+ })?),+;)+) => {
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[serde(tag = "reason", rename_all = "snake_case")]
        pub enum Facts {
            $($(#[doc = $meaning] $name $({ $($key: $type),+ })?,)+)+
        }

        pub const CAUSES: &[Cause] = &[$($(Cause {
            code: Code::$code,
            name: pastey::paste!(stringify!([<$name:snake>])),
            keys: &[$($(stringify!($key)),+)?],
            meaning: $meaning.trim_ascii(),
        },)+)+];

        impl Facts {
            pub(super) fn code(&self) -> Code {
                match self {
                    $($(Self::$name { .. })|+ => Code::$code,)+
                }
            }
        }
    };
}

// Each code, and then its causes. A cause's name is its `reason`, and its comment is in the docs.
causes! {
    Unauthorized:
        /// The token was replaced, its player is gone, or it never was one.
        UnknownCredential,
        /// The JWT is malformed, not valid yet, or has a wrong signature, issuer or audience.
        BadJwt,
        /// The JWT has expired.
        ExpiredJwt;
    Forbidden:
        /// Only a player may do this.
        NeedsPlayer,
        /// Only a JWT or a `Guessd-Player` may do this.
        NeedsAccount,
        /// Only the operator may do this.
        NeedsOperator,
        /// Only the operator makes players on this server.
        SignupClosed,
        /// The game is another player's.
        NotYourGame,
        /// Only its player may read a game in a race, until the round is over.
        RaceInPlay,
        /// The game is a room's, and the player is not in its round.
        NotInRound,
        /// Only the room's host may do this.
        NotHost,
        /// The player has not joined the room, or has left it.
        NotMember,
        /// The player was removed from the room, and cannot come back.
        Removed,
        /// A host who has taken over cannot remove a member who joined earlier.
        JoinedEarlier,
        /// The host plays through the operator, so a member with a token cannot take over.
        HostViaOperator,
        /// A banned player can enter no room.
        Banned,
        /// The player has not joined the group.
        NotInGroup,
        /// The player sent this challenge, and knows its secret.
        OwnChallenge,
        /// The player has had their try at the challenge, and that game has expired.
        ChallengeTried,
        /// The person has tried this daily. It opens to them again once it is final.
        DailyTried;
    PackNotFound:
        /// No pack has this id.
        PackNotFound { pack: String },
        /// The pack has no such revision.
        UnknownRevision { pack: String, revision: String },
        /// The pack was deleted. Only its games in play can be finished.
        PackDeleted { pack: String };
    ClueNotFound:
        /// The game has no such clue.
        ClueNotFound { key: String },
        /// The clue is a text, and has no file.
        TextClue { key: String },
        /// The clue has no such step.
        NoSuchStep { step: u8 };
    RequestTimeout:
        /// The body took longer than `seconds`.
        RequestTimeout { seconds: PlainNumber };
    GameOver:
        /// `status` is how the game ended.
        GameOver { status: String };
    OutOfTurn:
        /// `expected` is the game's next turn.
        OutOfTurn { expected: usize };
    DailyIsFinal:
        /// The date's secret can no longer change.
        DailyIsFinal { date: String };
    DailyNotOver:
        /// Each person has one try at this daily, so it makes no challenge until `final_at`.
        NoChallengeYet { final_at: String },
        /// The answer is secret until the time `final_at`.
        DailyNotOver { date: String, final_at: String };
    ClueLocked:
        /// The clue, or this step of it, opens once the game has `after` turns.
        ClueLocked { after: u8 };
    RoundInPlay:
        /// A game in a race makes no challenge until the round is over.
        SecretHidden,
        /// The solver is closed until the race is over.
        SolverClosed;
    RoundNotStarted:
        /// The host has started no round yet.
        NoRound,
        /// The room has not yet had the round that is to be ended.
        NoSuchRound { number: u32 },
        /// The member joined after this round began, and plays from the next.
        JoinedLate,
        /// The round's `starts_at` is still to come.
        CountingDown;
    RoomFull:
        /// The room has `max` members.
        RoomFull { max: usize };
    BodyTooLarge:
        /// The body has more bytes than the route takes.
        BodyTooLarge { max_bytes: usize };
    AccountInUse:
        /// The account has begun a game or imported stats.
        AccountHasPlayed,
        /// The token's player has another account.
        PlayerHasAccount;
    InvalidRequest:
        /// A player's name has too many characters.
        NameTooLong { max: usize, given: usize },
        /// A player's name has control or text-direction characters.
        NameNotPlain,
        /// A group's label is empty, too long, or not plain text.
        BadGroup { max_bytes: usize },
        /// The player is in `max` groups already.
        TooManyGroups { max: usize },
        /// The pack has no such preset.
        UnknownPreset { pack: String, preset: String, allowed: Vec<String> },
        /// The text is not a date.
        BadDate { given: String },
        /// The text is not a time zone.
        UnknownZone { given: String },
        /// A room's `seconds` is out of range.
        BadRoundTime { min: u16, max: u16 },
        /// The text to split into letters has over `max` characters.
        TextTooLong { max: usize },
        /// There is not one chosen secret for each board.
        WrongSecretCount { expected: usize, given: usize },
        /// The boards `first` and `second` were given the same secret.
        SameSecret { first: usize, second: usize };
    InvalidRules:
        /// A pack of this `kind` has no such rule.
        NotApplicable { rule: String, kind: String },
        /// The rule's number is too small or too large.
        OutOfRange { rule: String, min: u8, max: u8 },
        /// The pack has no such `length`.
        UnknownLength { allowed: Vec<u8> },
        /// The rule has no such value here.
        UnknownChoice { rule: String, given: String, allowed: Vec<String> },
        /// Only a preset sets this rule.
        PresetOnly { rule: String },
        /// A daily takes no rule but `mode`.
        FixedInDaily { rule: String },
        /// `preset` is only for dailies, and so its pack has no custom rules.
        DailyOnly { preset: String },
        /// `unlimited` is true, and `max_guesses` sets a limit.
        LimitWithUnlimited { max_guesses: u8 },
        /// `unlimited` is false, which needs a `max_guesses` of at most `max`.
        LimitNeeded { max: u8 },
        /// The pack has no such attribute.
        UnknownKey { key: String, allowed: Vec<String> },
        /// `attributes` lists a key twice.
        RepeatedKey { key: String },
        /// `attributes` lists too many keys.
        TooManyKeys { max: usize, given: usize },
        /// `pool` has too many bytes, as JSON.
        PoolTooLarge { max_bytes: usize },
        /// In `pool`, the attribute has neither a list nor a range that it can take.
        BadFilter { key: String },
        /// In `pool`, a value does not fit the attribute's type.
        BadFilterValue { key: String, given: String },
        /// No entry that can be the secret is in the `pool`.
        EmptyPool,
        /// `distance` needs entries with a location.
        NoLocations,
        /// The game would have no attributes, no distance and no clues.
        NoHints,
        /// Hard mode needs `slots` feedback.
        HardNeedsSlots { feedback: String },
        /// A secret with no repeats is longer than there are symbols.
        TooFewSymbols { length: u8, symbol_count: u8 },
        /// Several boards cannot be played in hard or strict mode.
        BoardsNeedNormalMode { boards: u8, mode: String },
        /// There are fewer possible secrets than boards.
        TooFewSecrets { boards: u8, secrets: usize },
        /// A room plays on one board.
        RoomNeedsOneBoard,
        /// The adversary plays on one board.
        AdversaryNeedsOneBoard { boards: u8 },
        /// There are more possible secrets than the adversary takes.
        TooManySecrets { secrets: PlainNumber, max: u64 },
        /// The adversary has no daily, no challenge and no room.
        AdversaryNotShared;
    WrongLength:
        /// Both count symbols.
        WrongLength { expected: usize, given: usize };
    UnknownSymbol:
        /// `allowed` has the symbols in play. It is empty where they are letters.
        UnknownSymbol { symbol: String, allowed: Vec<String> };
    RepeatedSymbol:
        /// Every symbol must differ.
        RepeatedSymbol { symbol: String },
        /// A guess may repeat a symbol, but a chosen secret may not.
        RepeatInSecret { symbol: String };
    UnknownWord:
        /// The word is not in the pack's list.
        NotInList { word: String },
        /// The word may be guessed, but not chosen as the secret.
        NeverSecret,
        /// The equation has no `=`.
        NoEqualsSign,
        /// The equation has more than one `=`.
        SeveralEqualsSigns,
        /// Before the `=`, a number is missing at either end or between two operators.
        MisplacedOperator,
        /// Before the `=` there is only a number.
        NoOperator,
        /// `left` is the text before the `=`.
        DivisionByZero { left: String },
        /// `left` comes to `value`, and not to `result`. If `rounded`, `value` is to four decimals.
        FalseEquation { left: String, value: PlainNumber, rounded: bool, result: i64 },
        /// `left` comes to a `value` below zero, which no result may be.
        NegativeResult { left: String, value: PlainNumber, rounded: bool },
        /// What follows the `=` is not one whole number with no sign.
        BadResult { left: String, value: PlainNumber, rounded: bool },
        /// In a chosen secret no number begins with 0, and only the result may be 0.
        LeadingZero;
    UnknownEntry:
        /// The name is blank.
        EmptyName,
        /// Nothing has this name. `suggestions` has any near ones.
        NoMatch { name: String },
        /// The name fits each of `suggestions`.
        Ambiguous { name: String },
        /// The name is not that of one entry, and a deleted pack suggests none.
        NotAWholeName,
        /// The chosen secret has no location, and the rules have `distance`.
        LacksLocation { name: String },
        /// The chosen secret lacks one of the rules' clues.
        LacksClue { name: String },
        /// The chosen secret is outside the rules' `pool`.
        OutsidePool { name: String };
    IgnoresHints:
        /// Hard mode: `symbol` must be at `position`.
        IgnoresHints { symbol: String, position: usize },
        /// Hard mode: the hint of `turn` asks for `symbol`, `count` times.
        MissingSymbol { symbol: String, count: usize, turn: usize },
        /// Strict mode: were `guess` the secret, `earlier_guess` in `turn` would have had another hint.
        DifferentHint { guess: String, turn: usize, earlier_guess: String };
    DailyNotOpen:
        /// The date is after today.
        NotYet { date: String, today: String },
        /// The date is before the pack's first daily.
        BeforeFirst { date: String, first_daily: String },
        /// The pack no longer has the date's secret.
        SecretLost { date: String };
    TooLargeToSolve:
        /// There are more possible secrets than the solver takes.
        TooLargeToSolve { secrets: PlainNumber, max: u64 };
    RateLimited:
        /// The address has sent too many requests. `seconds` is the wait, as in `Retry-After`.
        TooManyRequests { seconds: u32 },
        /// The address has made too many games, challenges and rooms.
        TooManyRecords { seconds: u32 },
        /// The address has made too many players, or joined too many groups.
        TooManyPlayers { seconds: u32 },
        /// The address has left too much of its answers unread.
        TooMuchUnread { seconds: u32 },
        /// The address has too many connections.
        TooManyConnections { seconds: u32 };
    StoreFull:
        /// `records` names what the server has too many of, such as `games`.
        StoreFull { records: &'static str };
}

impl Facts {
    /// As a problem's `params` has them.
    pub fn params(&self) -> Map<String, Value> {
        let Ok(Value::Object(mut params)) = serde_json::to_value(self) else { return Map::new() };
        if params["reason"] == <&str>::from(self.code()) {
            params.shift_remove("reason");
        }
        params
    }
}
