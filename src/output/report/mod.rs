//! What a run leaves behind. Every report is a rendering of [`Results`].

mod caveats;
mod clusters;
mod directory;
mod files;
mod findings;
mod formats;
mod html;
mod interrupted;
mod lookup;
mod matrix;
mod merge;
mod portion;
mod read;
mod removable;
mod results;
mod scope;
mod score;
mod update;

pub use clusters::{Clusters, Counts};
pub use directory::{RESULTS, ReportDirectory};
pub use findings::{Findings, SampleFigures};
pub use formats::{annotations, backticks, wording};
pub use interrupted::supersede_on_interrupt;
pub use lookup::{is_outdated, latest, latest_finished};
pub use matrix::MatrixFindings;
pub use merge::merge;
pub use portion::{Base, ShardMark, join};
pub use read::read;
pub use removable::Removable;
pub use results::Results;
pub use scope::JudgedScope;
pub use score::{Ratio, Score};

pub use super::mutant_result::{Description, MutantResult};
