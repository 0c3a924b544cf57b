//! What is known of a value: how it was computed, and the range in which it lies.

use std::hash::{Hash, Hasher};

pub(super) use crate::bytecode::classfile::relation::{EQUAL, GREATER, LESS};

/// An integer of any width, or a reference, with null as 0. Floats have a name and no range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Value {
    /// A digest of the computation. Values with the same name are the same bits, or one object.
    pub name: u64,
    pub low: i64,
    pub high: i64,
    nonzero: bool,
}

/// Where a name comes from, so that different sources never share one.
#[derive(Clone, Copy)]
pub(super) enum NameSource {
    Integer = 1,
    Literal,
    Operator,
    Effect,
    Receiver,
    Parameter,
    Join,
    Forgotten,
    BelowStack,
}

pub(super) fn digest(seed: u64, parts: &[u64]) -> u64 {
    crate::mutation::splitmix::hash(seed, parts.iter().copied())
}

/// Holds within one run only.
pub fn digest_of(item: impl Hash) -> u64 {
    let mut hasher = std::hash::DefaultHasher::new();
    item.hash(&mut hasher);
    hasher.finish()
}

impl Value {
    /// The second slot of a long or a double, and a local that holds nothing.
    pub const NOTHING: Self = Self::named(0);

    pub const fn named(name: u64) -> Self {
        Self {
            name,
            low: i64::MIN,
            high: i64::MAX,
            nonzero: false,
        }
    }

    pub fn from(source: NameSource, parts: &[u64]) -> Self {
        Self::named(digest(source as u64, parts))
    }

    pub fn integer(number: i64) -> Self {
        Self {
            low: number,
            high: number,
            ..Self::from(NameSource::Integer, &[number as u64])
        }
    }

    pub fn this() -> Self {
        Self::from(NameSource::Receiver, &[]).without(0)
    }

    pub fn constant(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn may_be(self, number: i64) -> bool {
        (self.low..=self.high).contains(&number) && !(self.nonzero && number == 0)
    }

    /// The same value, known also to lie in this range.
    pub fn within(self, low: i64, high: i64) -> Self {
        let (mut low, mut high) = (self.low.max(low), self.high.min(high));
        if self.nonzero {
            low += i64::from(low == 0);
            high -= i64::from(high == 0);
        }
        match low.cmp(&high) {
            std::cmp::Ordering::Less => Self { low, high, ..self },
            std::cmp::Ordering::Equal => Self::integer(low),
            std::cmp::Ordering::Greater => self,
        }
    }

    /// The same value, known also to differ from `number`.
    pub fn without(mut self, number: i64) -> Self {
        self.nonzero |= number == 0;
        let low = self.low.saturating_add((self.low == number).into());
        let high = self.high.saturating_sub((self.high == number).into());
        self.within(low, high)
    }

    pub fn as_int(self) -> Self {
        self.of_type("I")
    }

    /// The same value, known to have the type with this field descriptor.
    pub fn of_type(self, descriptor: &str) -> Self {
        match range_of_type(descriptor) {
            Some((low, high)) => self.within(low, high),
            None => self,
        }
    }

    /// A value that is one of the two, under the given name unless they have the same.
    pub fn or(self, other: Self, name: impl FnOnce() -> Self) -> Self {
        Self {
            name: if self.name == other.name {
                self.name
            } else {
                name().name
            },
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            nonzero: !self.may_be(0) && !other.may_be(0),
        }
    }

    /// The outcomes that a comparison with `other` can have.
    pub fn compared_with(self, other: Self) -> u8 {
        if self.name == other.name {
            return EQUAL;
        }
        let can_meet = match (self.constant(), other.constant()) {
            (_, Some(number)) => self.may_be(number),
            (Some(number), _) => other.may_be(number),
            _ => self.low <= other.high && other.low <= self.high,
        };
        let if_so = |possible, outcome| if possible { outcome } else { 0 };
        if_so(self.low < other.high, LESS)
            | if_so(can_meet, EQUAL)
            | if_so(self.high > other.low, GREATER)
    }

    /// What more is known once the comparison with `other` has had one of these outcomes.
    pub fn given(self, outcomes: u8, other: Self) -> Self {
        let gap = i64::from(outcomes & EQUAL == 0);
        let mut known = self;
        if outcomes & GREATER == 0 {
            known = known.within(i64::MIN, other.high.saturating_sub(gap));
        }
        if outcomes & LESS == 0 {
            known = known.within(other.low.saturating_add(gap), i64::MAX);
        }
        match other.constant() {
            Some(number) if gap == 1 => known.without(number),
            _ => known,
        }
    }
}

pub(super) fn range_of_type(descriptor: &str) -> Option<(i64, i64)> {
    Some(match descriptor {
        "Z" => (0, 1),
        "B" => (i8::MIN.into(), i8::MAX.into()),
        "C" => (0, u16::MAX.into()),
        "S" => (i16::MIN.into(), i16::MAX.into()),
        "I" => (i32::MIN.into(), i32::MAX.into()),
        _ => return None,
    })
}

/// The same outcomes, seen from the other operand.
pub(super) fn mirrored(outcomes: u8) -> u8 {
    (outcomes & LESS) << 2 | outcomes & EQUAL | (outcomes & GREATER) >> 2
}
