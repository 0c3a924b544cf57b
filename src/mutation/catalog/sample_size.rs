//! How many mutants a sample holds.

use std::str::FromStr;

#[derive(Clone, Copy, Debug)]
pub enum SampleSize {
    Count(usize),
    Percent(f64),
}

impl SampleSize {
    /// A share is rounded up, so that it is never empty.
    pub fn of(self, population: usize) -> usize {
        match self {
            Self::Count(count) => count,
            Self::Percent(percent) => (population as f64 * percent / 100.0).ceil() as usize,
        }
    }
}

impl FromStr for SampleSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let size = match text.strip_suffix('%') {
            Some(share) => {
                (share.parse().ok().filter(|&p| p > 0.0 && p <= 100.0)).map(Self::Percent)
            }
            None => text.parse().ok().filter(|&n| n > 0).map(Self::Count),
        };
        size.ok_or("must be a whole number above 0, or a share above 0% and up to 100%")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_a_count_or_a_share_and_never_nothing() {
        let of_200 = |text: &str| text.parse().ok().map(|size: SampleSize| size.of(200));
        assert_eq!(["7", "10%", "0.01%"].map(of_200), [7, 20, 1].map(Some));
        assert_eq!(
            ["0", "0%", "101%", "NaN%", "1.5", "-1", ""].map(of_200),
            [None; 7]
        );
    }
}
