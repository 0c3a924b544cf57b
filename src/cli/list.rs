//! `opflip list`: the mutants, or what was left out and why. Starts no JVM.

use std::path::PathBuf;

use anyhow::Result;

use crate::bytecode::program::Program;
use crate::cli::exit_code::ExitCode;
use crate::mutation::catalog::{Catalog, Suppression};
use crate::mutation::silence;
use crate::mutation::source::{Location, Sources};
use crate::options::ListArgs;
use crate::output::console::rows::{listing, source_order};
use crate::output::console::{Console, Diagnostics, Line};
use crate::output::json::{Document, LeftOut};
use crate::output::report::Description;

pub(super) fn list(args: &ListArgs, console: &Console) -> Result<ExitCode> {
    let sources = args.source_roots()?;
    let program = Program::read(&args.scope.class_roots()?, &[])?;
    let scope = args.scope.to_scope();
    let files = Sources::read(
        &sources,
        args.scope.silence.input_encoding,
        &program,
        &scope,
    )?;
    let mut catalog = Catalog::build(&program, &scope, &files)?;
    silence::apply(&mut catalog, &scope, &files);
    catalog.keep_lines(&scope.lines, &files)?;
    args.scope.draw.apply_to(&mut catalog);
    let mut tally = format!(
        "Mutants: {}; left out: {}",
        catalog.mutants.len(),
        catalog.filtered.len()
    );
    if args.json {
        let wanted = if args.filtered {
            &[]
        } else {
            &catalog.mutants[..]
        };
        let locations = files.locate(&program, wanted, &std::env::current_dir()?);
        console.print_verbatim([json(&catalog, &locations, args.filtered)])?;
    } else if args.diffs {
        let locations = files.locate(&program, &catalog.mutants, &std::env::current_dir()?);
        let changes = locations
            .iter()
            .filter(|location| location.change.is_some());
        tally += &format!("; with a diff: {}", changes.count());
        console.print_lines(diffs(&catalog, &locations))?;
    } else {
        console.print_verbatim(rows(&catalog, args.filtered, &sources))?;
    }
    for warning in catalog.suppressions.iter().filter_map(Suppression::warning) {
        console.notice(&warning);
    }
    console.notice(&tally);
    // The process ends here, and freeing a large program's mutants one by one takes a second.
    std::mem::forget((catalog, program));
    Ok(ExitCode::Success)
}

fn json(catalog: &Catalog, locations: &[Location], of_filtered: bool) -> String {
    let mut document = Document::new(None);
    for (mutant, Location { source, change }) in catalog.mutants.iter().zip(locations) {
        document.add(
            Ok(&mutant.id),
            mutant.into(),
            (source.as_deref(), change.as_deref()),
        );
    }
    for filtered in catalog.filtered.iter().filter(|_| of_filtered) {
        let left_out = LeftOut {
            filter: filtered.filter.name,
            reason: filtered.reason(),
        };
        document.add(Err(left_out), (&filtered.mutant).into(), (None, None));
    }
    document.text()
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
                source.as_deref(),
                change.as_deref(),
                &mutant.mutator,
                id,
            )
        })
}

fn rows(catalog: &Catalog, of_filtered: bool, sources: &[PathBuf]) -> Vec<String> {
    let Catalog {
        mutants, filtered, ..
    } = catalog;
    if of_filtered {
        let note = |place: usize| {
            let left_out = &filtered[place];
            format!("{}: {}", left_out.filter.name, left_out.reason())
        };
        let mutants = Vec::from_iter(filtered.iter().map(|left_out| &left_out.mutant));
        return listing(&mutants, note, sources);
    }
    let originals = catalog.originals();
    let note = |place: usize| match originals[place] {
        original if original == place => mutants[place].id.clone(),
        original => format!(
            "{}, the same as {}",
            mutants[place].id, mutants[original].id
        ),
    };
    listing(&Vec::from_iter(mutants), note, sources)
}
