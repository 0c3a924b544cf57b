//! `opflip list`: the mutants, or what was left out and why. Starts no JVM.

use anyhow::Result;

use crate::catalog::Catalog;
use crate::config::ListArgs;
use crate::console::Console;
use crate::console::rows::{row, source_order};
use crate::exit_code::ExitCode;
use crate::program::Program;
use crate::report::Description;
use crate::silence::{self, Suppression};

pub(super) fn list(args: &ListArgs, console: &Console) -> Result<ExitCode> {
    let sources = args.source_roots()?;
    let program = Program::read(&args.scope.class_roots()?, &[])?;
    let mut catalog = Catalog::build(&program, &args.scope)?;
    silence::apply(&mut catalog, &args.scope, &sources)?;
    catalog.draw(&args.scope.draw);
    let mut rows: Vec<(Description, String)> = if args.filtered {
        let filtered = catalog.filtered.iter();
        filtered
            .map(|f| {
                (
                    (&f.mutant).into(),
                    format!("{}: {}", f.filter.name, f.reason()),
                )
            })
            .collect()
    } else {
        let mutants = catalog.mutants.iter().zip(catalog.originals());
        let noted = mutants.map(|(mutant, original)| {
            let note = match &catalog.mutants[original].id {
                original if *original == mutant.id => mutant.id.clone(),
                original => format!("{}, the same as {original}", mutant.id),
            };
            (mutant.into(), note)
        });
        noted.collect()
    };
    rows.sort_by_cached_key(|(mutant, _)| source_order(mutant));
    console.print(
        rows.iter()
            .map(|(mutant, note)| row(mutant, &mutant.mutator, note, &sources)),
    )?;
    for warning in catalog.suppressions.iter().filter_map(Suppression::warning) {
        console.notice(&warning);
    }
    let (mutants, filtered) = (catalog.mutants.len(), catalog.filtered.len());
    console.notice(&format!("Mutants: {mutants}; left out: {filtered}"));
    Ok(ExitCode::Success)
}
