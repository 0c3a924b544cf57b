//! The terminal. Nothing else prints: results go to standard output, the rest to standard error.

mod diagnostics;
mod diff;
mod findings;
pub mod leads;
mod line;
mod progress;
pub mod rows;
pub mod summary;
mod text;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

pub use diagnostics::{Diagnostics, in_source_order, label};
pub use line::Line;
pub use progress::Progress;

use crate::options::{Verbosity, in_mavens_spelling};

#[derive(Debug, thiserror::Error)]
#[error("cannot write to standard output: {0}")]
pub struct Error(io::Error);

pub struct Console {
    verbosity: Verbosity,
    for_maven: bool,
    heading: Option<String>,
}

impl Console {
    pub fn new(verbosity: Verbosity) -> Self {
        Self {
            verbosity,
            for_maven: false,
            heading: None,
        }
    }

    /// Errors then name options as Maven's users type them.
    pub fn for_maven(self) -> Self {
        Self {
            for_maven: true,
            ..self
        }
    }

    /// Tells one run from the next. It is shown only if tests do run.
    pub fn with_heading(self, heading: String) -> Self {
        Self {
            heading: Some(heading),
            ..self
        }
    }

    /// Prints results. A reader that has left early, as `head` does, is no error.
    pub fn print(&self, lines: impl IntoIterator<Item = String>) -> Result<(), Error> {
        self.print_verbatim(lines.into_iter().map(|line| text::one_line(&line)))
    }

    /// Prints lines as they are, so they must be safe already.
    pub fn print_verbatim(&self, lines: impl IntoIterator<Item = String>) -> Result<(), Error> {
        let mut out = BufWriter::new(io::stdout().lock());
        let written = lines
            .into_iter()
            .try_for_each(|line| writeln!(out, "{line}"))
            .and_then(|()| out.flush());
        match written {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error(error)),
            _ => Ok(()),
        }
    }

    pub fn print_lines(&self, lines: impl IntoIterator<Item = Line>) -> Result<(), Error> {
        self.print_verbatim(lines.into_iter().map(|line| line.shown()))
    }

    pub fn error(&self, error: &dyn Display) {
        let mut message = format!("error: {error}");
        if self.for_maven {
            message = in_mavens_spelling(&message);
        }
        self.say(Verbosity::Quiet, &text::paragraph(&message));
    }

    pub fn notice(&self, line: &str) {
        self.say(Verbosity::Normal, &text::one_line(line));
    }

    pub fn detail(&self, text: &str) {
        self.say(Verbosity::Verbose, &text::paragraph(text));
    }

    pub fn progress(&self, mutants: usize) -> Progress<'_> {
        Progress::new(self, mutants)
    }

    fn say(&self, least: Verbosity, safe_text: &str) {
        if self.verbosity >= least {
            // With standard error gone there is nowhere left to complain.
            let _ = writeln!(io::stderr(), "{safe_text}");
        }
    }
}
