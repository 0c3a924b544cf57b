//! The user's sources: finding and reading them, and showing a mutant as a change to their text.

mod change;
mod java;
pub mod lexer;
mod locate;
mod origin;
mod roots;
mod text;

pub use change::{Position, SourceChange};
pub use locate::Location;
pub use origin::{Origin, Unavailable};
pub use roots::{SourceFile, Sources};
pub use text::Text;
