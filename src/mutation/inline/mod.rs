//! Kotlin's inline functions, and AspectJ's advice. Tests run only the copies that the compiler makes
//! in each caller, so a mutant of the function's own body must edit all of them.

mod advice;
mod copies;
mod lambdas;
mod library;
mod returns;
mod scopes;
mod source_map;
mod template;

pub use advice::edit_advice_copies;
pub use copies::edit_copies;
pub use lambdas::{LambdaSpot, merge_lambda_copies};
pub use library::LibraryCall;
pub use scopes::{Scopes, is_inline_function};
pub use source_map::SourceMap;
pub use template::Template;
