//! `opflip completions` and `opflip man`, both made from the definitions of the options.

use std::io::{self, Write};

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::cli::exit_code::ExitCode;
use crate::output::console::Console;

const EXIT_STATUS: &str = r#".SH "EXIT STATUS"
.IP 0
Finished, and every gate is met.
.IP 1
A gate is missed.
.IP 2
Bad usage or unreadable input.
.IP 3
The tests cannot run, or fail unmutated.
.IP 4
Some mutants could not be judged; the reports are still written.
.IP 130
Interrupted; the finished verdicts are kept.
.SH FILES
.IP opflip.toml
In the current directory, gives the options that the command line leaves open.
"#;

pub(super) fn completions(program: &Command, shell: Shell, console: &Console) -> Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut for_users(program), "opflip", &mut script);
    print(&script, console)
}

/// One page, with a section for each command.
pub(super) fn man(program: &Command, console: &Console) -> Result<ExitCode> {
    let mut program = for_users(program).disable_help_subcommand(true);
    program.build();
    let mut page = Vec::new();
    let man = Man::new(program.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    for command in program.get_subcommands() {
        write_section(command, &mut page)?;
    }
    page.extend(EXIT_STATUS.as_bytes());
    print(&page, console)
}

fn write_section(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    writeln!(page, ".SH \"OPFLIP {}\"", command.get_name().to_uppercase())?;
    writeln!(page, "{}\n.PP", command.clone().render_usage())?;
    let man = Man::new(command.clone());
    let mut parts = Vec::new();
    man.render_description_section(&mut parts)?;
    man.render_options_section(&mut parts)?;
    let parts = String::from_utf8_lossy(&parts).replace(".SH DESCRIPTION\n", "");
    page.write_all(parts.replace("\n.SH ", "\n.SS ").as_bytes())
}

/// The generators would offer the commands and options that are hidden from the help.
fn for_users(command: &Command) -> Command {
    let arguments = command
        .get_arguments()
        .filter(|argument| !argument.is_hide_set());
    let commands = command
        .get_subcommands()
        .filter(|inner| !inner.is_hide_set());
    let mut shown = Command::new(command.get_name().to_owned());
    if let Some(version) = command.get_version() {
        shown = shown.version(version.to_owned());
    }
    (shown.about(command.get_about().cloned().unwrap_or_default()))
        .args(arguments.cloned())
        .subcommands(commands.map(for_users))
}

fn print(text: &[u8], console: &Console) -> Result<ExitCode> {
    console.print_verbatim(String::from_utf8_lossy(text).lines().map(String::from))?;
    Ok(ExitCode::Success)
}
