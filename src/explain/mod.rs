//! Why a mutant got its verdict: the [`Evidence`] that a run keeps, and the sentences made from it.

mod evidence;
mod sentences;
mod test_names;

pub use evidence::{Evidence, Frame, Relation, Values};
pub use sentences::sentences;
pub use test_names::readable_test;
