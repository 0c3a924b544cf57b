//! Which tests reach which of PIT's blocks, in a form that stays small for large suites.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// By block number, the tests that reach it. Blocks that none reaches are absent.
pub type Blocks = BTreeMap<u32, NumberRanges>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlockCoverage {
    /// Tests, and containers whose set-up reaches code, spelled as in `mutations.xml`.
    pub tests: Vec<String>,
    /// By dotted class, then by name and descriptor of the method.
    pub classes: BTreeMap<String, BTreeMap<String, Blocks>>,
}

impl BlockCoverage {
    pub fn enters(&self, class: &str, method: &str, descriptor: &str) -> bool {
        let methods = self.classes.get(class);
        methods.is_some_and(|methods| methods.contains_key(&format!("{method}{descriptor}")))
    }

    /// Takes in what another run reached.
    pub fn add(&mut self, other: Self) {
        if self.tests.is_empty() {
            *self = other;
            return;
        }
        let mut known: HashMap<_, _> = self.tests.iter().cloned().zip(0..).collect();
        let place_of = |name: String| {
            *known.entry(name).or_insert_with_key(|name| {
                self.tests.push(name.clone());
                self.tests.len() as u32 - 1
            })
        };
        let moved: Vec<_> = other.tests.into_iter().map(place_of).collect();
        for (class, methods) in other.classes {
            let own_methods = self.classes.entry(class).or_default();
            for (method, blocks) in methods {
                let own_blocks = own_methods.entry(method).or_default();
                for (number, places) in blocks {
                    let own = own_blocks.entry(number).or_default();
                    *own = own.iter().chain(places.of(&moved).copied()).collect();
                }
            }
        }
    }
}

/// Places in a list, written as `0-17,20`. Neighbouring tests mostly reach the same code.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct NumberRanges(Vec<RangeInclusive<u32>>);

impl NumberRanges {
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.0.iter().cloned().flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, place: u32) -> bool {
        let next = self.0.partition_point(|range| *range.end() < place);
        self.0.get(next).is_some_and(|range| range.contains(&place))
    }

    /// The items at these places. Those past the end of the list are passed over.
    pub fn of<'a, T>(&self, list: &'a [T]) -> impl Iterator<Item = &'a T> {
        let items = |range: &RangeInclusive<u32>| {
            let through_end = list.iter().take(*range.end() as usize + 1);
            through_end.skip(*range.start() as usize)
        };
        self.0.iter().flat_map(items)
    }
}

impl FromIterator<u32> for NumberRanges {
    fn from_iter<I: IntoIterator<Item = u32>>(places: I) -> Self {
        let mut places = Vec::from_iter(places);
        places.sort_unstable();
        let runs = places.chunk_by(|one, next| next - one <= 1);
        Self(runs.map(|run| run[0]..=run[run.len() - 1]).collect())
    }
}

impl fmt::Display for NumberRanges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for range in &self.0 {
            write!(f, "{separator}{}", range.start())?;
            if range.end() > range.start() {
                write!(f, "-{}", range.end())?;
            }
            separator = ",";
        }
        Ok(())
    }
}

impl From<NumberRanges> for String {
    fn from(places: NumberRanges) -> Self {
        places.to_string()
    }
}

impl TryFrom<String> for NumberRanges {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let range = |item: &str| {
            let (first, last) = item.split_once('-').unwrap_or((item, item));
            Ok(first.parse()?..=last.parse()?)
        };
        let ranges: Result<_, _> = text.split_terminator(',').map(range).collect();
        ranges.map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn coverage(tests: &str, blocks: &str) -> BlockCoverage {
        let text = format!(r#"{{"tests": {tests}, "classes": {{"a.B": {{"f()V": {blocks}}}}}}}"#);
        serde_json::from_str(&text).unwrap()
    }

    #[test]
    fn neighbouring_places_are_written_as_a_range() {
        let places = NumberRanges::from_iter([7, 2, 0, 1, 2, 9, 10]);
        assert_eq!(places.to_string(), "0-2,7,9-10");
        assert_eq!(NumberRanges::try_from(places.to_string()), Ok(places));
    }

    #[test]
    fn a_range_past_the_list_costs_no_more_than_the_list() {
        let places = NumberRanges::try_from("1-4000000000".to_owned()).unwrap();
        assert!(places.of(&["a", "b"]).eq(&["b"]));
    }

    #[test]
    fn a_test_of_two_runs_is_listed_once() {
        let mut sum = coverage(r#"["x", "y"]"#, r#"{"0": "0-1", "1": "0"}"#);
        sum.add(coverage(r#"["z", "y"]"#, r#"{"1": "0", "2": "1"}"#));
        let blocks = r#"{"0": "0-1", "1": "0,2", "2": "1"}"#;
        assert_eq!(sum, coverage(r#"["x", "y", "z"]"#, blocks));
    }
}
