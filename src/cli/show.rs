//! `opflip show`: mutants of the last run as changes to the source, with their verdicts explained.

use anyhow::{Context, Result};

use crate::cli::exit_code::ExitCode;
use crate::options::ShowArgs;
use crate::output::console::{Console, Diagnostics, in_source_order};
use crate::output::json::Document;
use crate::output::report;

pub(super) fn show(args: &ShowArgs, console: &Console) -> Result<ExitCode> {
    let (results, directory) = report::latest(&args.run.places())?;
    let mut entries = Vec::new();
    for id in &args.ids {
        entries.extend((results.with_id(id)).with_context(|| directory.display().to_string())?);
    }
    if args.ids.is_empty() {
        entries = in_source_order(results.best_first());
    }
    if entries.is_empty() && results.complete {
        console.notice(&format!(
            "No mutant in {} is undetected",
            directory.display()
        ));
    }
    if args.json {
        console.print_verbatim([Document::of_entries(&results, &entries).text()])?;
    } else {
        let mut diagnostics = Diagnostics::new(&[]);
        let mut lines = Vec::from_iter(entries.iter().flat_map(|entry| match args.ids[..] {
            [] => diagnostics.of_entry(entry),
            _ => diagnostics.in_full(entry),
        }));
        lines.pop();
        console.print_lines(lines)?;
    }
    if !results.complete {
        let judged = results.judged().count();
        console.notice(&format!(
            "This run was interrupted, with {judged} of its mutants judged"
        ));
    }
    say_if_outdated(&directory, console);
    Ok(ExitCode::Success)
}

pub(super) fn say_if_outdated(directory: &std::path::Path, console: &Console) {
    if report::is_outdated(directory) {
        console.notice("These results are of an earlier run: the last one failed, was killed or is still under way");
    }
}
