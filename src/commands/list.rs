//! `opflip list`: the mutants, or what was left out and why. Starts no JVM.

use anyhow::Result;
use rayon::prelude::*;

use crate::catalog::Catalog;
use crate::config::ListArgs;
use crate::console::Console;
use crate::console::rows::{row, source_order};
use crate::exit_code::ExitCode;
use crate::mutant::Mutant;
use crate::program::Program;
use crate::report::Description;
use crate::silence::{self, Suppression};
use crate::source::Sources;

pub(super) fn list(args: &ListArgs, console: &Console) -> Result<ExitCode> {
    let sources = args.source_roots()?;
    let program = Program::read(&args.scope.class_roots()?, &[])?;
    let mut catalog = Catalog::build(&program, &args.scope)?;
    let files = Sources::read(&sources, args.scope.silence.input_encoding, &catalog)?;
    silence::apply(&mut catalog, &args.scope, &files);
    catalog.draw(&args.scope.draw);
    let line = |mutant: &Mutant, note: &str| {
        let mutant = Description::from(mutant);
        (
            source_order(&mutant),
            row(&mutant, &mutant.mutator, note, &sources),
        )
    };
    let mut rows: Vec<_> = if args.filtered {
        let filtered = catalog.filtered.par_iter();
        let noted =
            filtered.map(|f| line(&f.mutant, &format!("{}: {}", f.filter.name, f.reason())));
        noted.collect()
    } else {
        let mutants = catalog.mutants.par_iter().zip(catalog.originals());
        let noted = mutants.map(|(mutant, original)| match &catalog.mutants[original].id {
            original if *original == mutant.id => line(mutant, &mutant.id),
            original => line(mutant, &format!("{}, the same as {original}", mutant.id)),
        });
        noted.collect()
    };
    rows.par_sort_by(|(a, _), (b, _)| a.cmp(b));
    console.print(rows.into_iter().map(|(_, row)| row))?;
    for warning in catalog.suppressions.iter().filter_map(Suppression::warning) {
        console.notice(&warning);
    }
    let (mutants, filtered) = (catalog.mutants.len(), catalog.filtered.len());
    console.notice(&format!("Mutants: {mutants}; left out: {filtered}"));
    // The process ends here, and freeing a large program's mutants one by one takes a second.
    std::mem::forget(catalog);
    Ok(ExitCode::Success)
}
