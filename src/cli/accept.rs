//! `opflip accept`: writes undetected mutants of the last run to the file that the gates pass over.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::stored_suite;
use crate::cli::exit_code::ExitCode;
use crate::options::{ACCEPTED_FILE, AcceptArgs};
use crate::output::accepted::AcceptedFile;
use crate::output::console::Console;
use crate::output::report::{self, MutantResult, ReportDirectory, Results};
use crate::reuse::replay;

pub(super) fn accept(args: &AcceptArgs, console: &Console) -> Result<ExitCode> {
    let (mut results, directory) = report::latest_finished(&args.run.places())?;
    super::show::say_if_outdated(&directory, console);
    let is_elsewhere = directory.starts_with("..");
    let directory = std::path::absolute(directory)?;
    // That is where the next run looks for the file.
    let recipes = replay::recipes(&directory).unwrap_or_default();
    if let (Some(recipe), None) = (recipes.first(), &args.accepted) {
        super::build::enter(&stored_suite::root(&recipe.invocation)?)?;
    }
    let of_run = results
        .acceptance
        .as_ref()
        .map(|it| PathBuf::from(&it.file));
    let path = match (args.accepted.clone(), of_run) {
        (Some(path), _) => path,
        (_, Some(path)) if path.exists() => path,
        // Another file in its place would take the marks out of the reports.
        (_, Some(path))
            if path != Path::new(ACCEPTED_FILE) || is_elsewhere && recipes.is_empty() =>
        {
            bail!(
                "the run read {}, which is not here; go to where it started, or pass --accepted",
                path.display()
            )
        }
        _ => AcceptedFile::usual_place(),
    };
    let mut file = AcceptedFile::or_new(&path)?;
    let reason = args.reason.as_deref().unwrap_or_default();
    let reason = (reason, !reason.is_empty() && !args.ids.is_empty());
    let (added, dropped) = file.update(&results, &wanted(&results, &args.ids)?, reason);
    file.save()
        .with_context(|| format!("cannot write {}", path.display()))?;
    file.mark(&mut results);
    ReportDirectory::open(&directory)?.update(&results)?;
    let left = results.score.undetected() - results.score.accepted;
    console.print([format!(
        "{}: {added} added, {} dropped. Undetected and not accepted: {left}",
        path.display(),
        dropped.len()
    )])?;
    let lines = dropped.iter().flat_map(|it| it.lines());
    console.print(lines.map(|it| format!("- {it}")))?;
    Ok(ExitCode::Success)
}

fn wanted<'a>(results: &'a Results, ids: &[String]) -> Result<Vec<&'a MutantResult>> {
    if ids.is_empty() {
        return Ok(results.best_first());
    }
    let mut wanted = Vec::new();
    for id in ids {
        let mut entries = results.with_id(id)?;
        entries.retain(|it| it.is_undetected());
        ensure!(
            !entries.is_empty(),
            "{id} is not undetected, so there is nothing to accept"
        );
        // The one that is counted stands for those that are the same program.
        for entry in entries {
            let counted = results.with_id(entry.duplicate_of.as_ref().unwrap_or(&entry.id))?;
            wanted.extend(
                counted
                    .into_iter()
                    .filter(|it| it.mutant.module == entry.mutant.module),
            );
        }
    }
    Ok(wanted)
}
