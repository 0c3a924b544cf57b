//! `opflip list`: the mutants, or what was left out and why. Starts no JVM.

use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;

use crate::catalog::Catalog;
use crate::config::ListArgs;
use crate::console::rows::{row, source_order};
use crate::console::{Console, Diagnostics, Line};
use crate::exit_code::ExitCode;
use crate::mutant::Mutant;
use crate::program::Program;
use crate::report::Description;
use crate::silence::{self, Suppression};
use crate::source::{Location, Sources};

pub(super) fn list(args: &ListArgs, console: &Console) -> Result<ExitCode> {
    let sources = args.source_roots()?;
    let program = Program::read(&args.scope.class_roots()?, &[])?;
    let mut catalog = Catalog::build(&program, &args.scope)?;
    let files = Sources::read(&sources, args.scope.silence.input_encoding, &catalog)?;
    silence::apply(&mut catalog, &args.scope, &files);
    catalog.draw(&args.scope.draw);
    let mut tally = format!(
        "Mutants: {}; left out: {}",
        catalog.mutants.len(),
        catalog.filtered.len()
    );
    if args.diffs {
        let locations = files.locate(&program, &catalog.mutants, &std::env::current_dir()?);
        let changes = locations
            .iter()
            .filter(|location| location.change.is_some());
        tally += &format!("; with a diff: {}", changes.count());
        console.print_lines(diffs(&catalog, &locations))?;
    } else {
        console.print(rows(&catalog, args.filtered, &sources))?;
    }
    for warning in catalog.suppressions.iter().filter_map(Suppression::warning) {
        console.notice(&warning);
    }
    console.notice(&tally);
    // The process ends here, and freeing a large program's mutants one by one takes a second.
    std::mem::forget(catalog);
    Ok(ExitCode::Success)
}

fn diffs(catalog: &Catalog, locations: &[Location]) -> impl Iterator<Item = Line> {
    let mut all: Vec<_> = (catalog.mutants.iter().zip(locations))
        .map(|(mutant, location)| (Description::from(mutant), &mutant.id, location))
        .collect();
    all.sort_by_cached_key(|(mutant, ..)| source_order(mutant));
    let mut diagnostics = Diagnostics::new(&[]);
    all.into_iter()
        .flat_map(move |(mutant, id, Location { source, change })| {
            diagnostics.of_mutant(
                &mutant,
                source.as_ref(),
                change.as_ref(),
                &mutant.mutator,
                id,
            )
        })
}

fn rows(catalog: &Catalog, of_filtered: bool, sources: &[PathBuf]) -> impl Iterator<Item = String> {
    let line = |mutant: &Mutant, note: &str| {
        let mutant = Description::from(mutant);
        (
            source_order(&mutant),
            row(&mutant, &mutant.mutator, note, sources),
        )
    };
    let mut rows: Vec<_> = if of_filtered {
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
    rows.into_iter().map(|(_, row)| row)
}
