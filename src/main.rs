//! The `opflip` binary.

use clap::Parser;
use opflip::commands::Command;

fn main() -> std::process::ExitCode {
    Command::parse().execute().into()
}
