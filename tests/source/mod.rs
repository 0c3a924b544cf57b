//! Mutants as changes to their source, on the Java in `testdata/source`.

mod behaviour;
mod files;
mod generated;
mod ids;
mod project;
mod spelling;
mod stale;
