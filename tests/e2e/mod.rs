//! End-to-end tests: the real binary on the small projects in `testdata/projects`, whose README explains them.

mod accept;
mod agreement;
mod bad_input;
mod baseline;
mod child_jvms;
mod compilers;
mod demo;
mod explanations;
mod file_guard;
mod flaky_tests;
mod frameworks;
mod gates;
mod history;
mod ignore_comments;
mod inputs;
mod list;
mod looks;
mod lsp;
mod matrix;
mod neighbours;
mod options;
#[cfg(unix)]
mod random_edits;
mod recheck;
#[cfg(unix)]
mod recorded_command;
mod replay;
mod resume;
mod runaway_mutants;
mod secrets;
mod shards;
mod signals;
mod silencing;
mod since;
#[cfg(target_os = "linux")]
mod snapshots;
mod state;
mod stored_files;
mod terminal;
mod test_structure;
mod time_limits;
#[cfg(unix)]
mod watch;
#[cfg(windows)]
mod windows;
