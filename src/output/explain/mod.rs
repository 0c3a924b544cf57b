//! Says in sentences why a mutant got its verdict.

mod sentences;
mod test_names;
mod wording;

pub use sentences::{sentences, standing};
pub use test_names::readable_test;
