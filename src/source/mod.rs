//! The user's sources: finding and reading them, and showing a mutant as a change to their text.

mod change;
mod origin;
mod text;

pub use change::{Change, Position};
pub use origin::{Origin, Unavailable};
pub use text::Text;
