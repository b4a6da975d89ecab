//! The left side of an equation, worked out exactly, a symbol at a time.
//!
//! A side has at most six symbols, so no number here comes near the limit of an `i64`.

/// Not reduced. Its denominator is never negative, and is 0 after a division by zero.
#[derive(Clone, Copy)]
pub struct Fraction {
    numerator: i64,
    denominator: i64,
}

impl Fraction {
    const fn of(whole: i64) -> Self {
        Self { numerator: whole, denominator: 1 }
    }

    pub fn is_negative(self) -> bool {
        self.numerator < 0
    }

    /// `None` unless it is a whole number.
    pub fn whole(self) -> Option<i64> {
        let Self { numerator, denominator } = self;
        (numerator.checked_rem(denominator)? == 0).then(|| numerator / denominator)
    }

    /// Four decimals tell any value of six symbols from the whole number next to it.
    pub fn to_four_decimals(self) -> f64 {
        ((self.numerator * 10_000) as f64 / self.denominator as f64).round_ties_even() / 10_000.0
    }

    /// Whether `to_four_decimals` rounds it.
    pub fn has_more_decimals(self) -> bool {
        Self { numerator: self.numerator * 10_000, ..self }.whole().is_none()
    }
}

/// Numbers joined by operators, as far as they have been read.
#[derive(Clone, Copy)]
pub struct Sum {
    /// The sum of the terms before the last `+` or `-`.
    total: Fraction,
    /// The last term, with its sign and without `number`.
    product: Fraction,
    /// The number that is being read.
    number: i64,
    is_divisor: bool,
}

impl Sum {
    pub const EMPTY: Self =
        Self { total: Fraction::of(0), product: Fraction::of(1), number: 0, is_divisor: false };

    /// `symbol` is a digit, or one of `+-*/` after a digit.
    pub fn then(self, symbol: u8) -> Self {
        match symbol {
            b'+' => Self { total: self.unchecked_value(), ..Self::EMPTY },
            b'-' => Self { product: Fraction::of(-1), ..self.then(b'+') },
            b'*' | b'/' => {
                Self { product: self.last_term(), number: 0, is_divisor: symbol == b'/', ..self }
            }
            digit => Self { number: 10 * self.number + i64::from(digit - b'0'), ..self },
        }
    }

    /// `None` where it divides by zero.
    pub fn value(self) -> Option<Fraction> {
        Some(self.unchecked_value()).filter(|value| value.denominator != 0)
    }

    fn last_term(self) -> Fraction {
        let Fraction { numerator, denominator } = self.product;
        match self.is_divisor {
            true => Fraction { numerator, denominator: denominator * self.number },
            false => Fraction { numerator: numerator * self.number, denominator },
        }
    }

    fn unchecked_value(self) -> Fraction {
        let (total, term) = (self.total, self.last_term());
        Fraction {
            numerator: total.numerator * term.denominator + term.numerator * total.denominator,
            denominator: total.denominator * term.denominator,
        }
    }
}
