//! The user's sources: finding and reading them, telling what a person wrote, and showing a mutant
//! as a change to their text.

mod change;
mod fitting;
mod language;
pub mod lexer;
mod locate;
mod origin;
mod provenance;
mod roots;
mod text;

pub use change::{Position, SourceChange};
pub use fitting::{Authorship, with_authorship};
pub use language::Language;
pub use locate::Location;
pub use origin::{Origin, Unavailable};
pub use provenance::Provenance;
pub use roots::{SourceFile, Sources};
pub use text::Text;
