//! Why a mutant got its verdict: the [`Evidence`] that a run keeps, and the sentences made from it.

mod evidence;
mod gather;
mod sentences;
mod test_names;
mod wording;

pub use evidence::{Evidence, Frame, Relation, Values};
pub use gather::add_evidence;
pub use sentences::sentences;
pub use test_names::readable_test;
