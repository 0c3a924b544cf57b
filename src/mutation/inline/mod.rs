//! Kotlin's inline functions. Tests run only the copies that kotlinc makes in each caller, so a
//! mutant of the function's own body must edit all of them.

mod copies;
mod lambdas;
mod library;
mod returns;
mod scopes;
mod source_map;
mod template;

pub use copies::edit_copies;
pub use lambdas::merge_lambda_copies;
pub use library::LibraryCall;
pub use scopes::{Scopes, is_inline_function};
pub use source_map::SourceMap;
pub use template::Template;
