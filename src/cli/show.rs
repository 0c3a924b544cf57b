//! `opflip show`: mutants of the last run as changes to the source, with their verdicts explained.

use anyhow::{Context, Result};

use crate::cli::exit_code::ExitCode;
use crate::options::ShowArgs;
use crate::output::console::{Console, Diagnostics};
use crate::output::report;

pub(super) fn show(args: &ShowArgs, console: &Console) -> Result<ExitCode> {
    let (results, directory) = report::latest(&args.run.places())?;
    let mut diagnostics = Diagnostics::new(&[]);
    let mut lines = Vec::new();
    for id in &args.ids {
        let entries = (results.with_id(id)).with_context(|| directory.display().to_string())?;
        lines.extend(entries.iter().flat_map(|entry| diagnostics.in_full(entry)));
    }
    if args.ids.is_empty() {
        lines = diagnostics.all_survivors(&results);
        if lines.is_empty() && results.complete {
            console.notice(&format!(
                "No mutant in {} is undetected",
                directory.display()
            ));
        }
    }
    lines.pop();
    console.print_lines(lines)?;
    if !results.complete {
        let judged = results.judged().count();
        console.notice(&format!(
            "This run was interrupted, with {judged} of its mutants judged"
        ));
    }
    if report::is_outdated(&directory) {
        console.notice("These results are of an earlier run: the last one failed, was killed or is still under way");
    }
    Ok(ExitCode::Success)
}
