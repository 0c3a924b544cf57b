//! What a run leaves behind. Every report is a rendering of [`Results`].

mod caveats;
mod clusters;
mod directory;
mod files;
mod findings;
mod formats;
mod html;
mod lookup;
mod matrix;
mod merge;
mod portion;
mod read;
mod removable;
mod results;
mod score;

pub use clusters::{ClassCluster, Clusters, Counts, MethodCluster};
pub use directory::{Error, RESULTS, ReportDirectory};
pub use findings::{Findings, SampleFigures};
pub use formats::annotations;
pub use lookup::latest;
pub use matrix::MatrixFindings;
pub use merge::merge;
pub use portion::{Base, ShardMark, join};
pub use read::read;
pub use removable::{Removable, Removal};
pub use results::{Description, MutantResult, Results};
pub use score::{Ratio, Score};
