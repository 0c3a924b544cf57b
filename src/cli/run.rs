//! `opflip run`: from options to reports and an exit code.

use std::path::Path;
use std::thread;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::inputs::Inputs;
use super::portion::{Portion, RunInputs};
use super::reuse;
use super::test_classes::{TestClasses, holds_tests};
use crate::bytecode::program::Program;
use crate::cli::exit_code::ExitCode;
use crate::mutation::catalog::Catalog;
use crate::options::{Annotate, Reporting, RunOptions, Verbosity};
use crate::output::accepted::AcceptedFile;
use crate::output::console::{Console, Diagnostics, Line, leads, summary};
use crate::output::report::{
    JudgedScope, ReportDirectory, Results, ShardMark, annotations, supersede_on_interrupt,
};
use crate::reuse::inputs::{Data, RunMark, Seen, Surroundings};
use crate::reuse::replay;
use crate::run::{self, Job};
use crate::verdict::outcome::{Outcome, Verdict};

/// How far the judging of a scope got.
pub(super) enum Judged {
    Results(Box<Results>),
    NoTests(NoTests),
    /// The suite fails unmutated, as the message says.
    Red(String),
    /// The reason has been printed.
    Stopped(ExitCode),
}

/// To a build, that need not be a fault.
#[derive(Serialize, Deserialize)]
pub(super) struct NoTests {
    pub reason: String,
    /// Whether there are tests, and something has kept them all from running.
    pub has_unrun_tests: bool,
    pub shard: Option<Box<ShardMark>>,
}

pub(super) fn run(options: &RunOptions, console: &Console) -> Result<ExitCode> {
    let _mark = supersede_on_interrupt(vec![options.reporting.report_dir.clone()]);
    let accepted = AcceptedFile::find(options.reporting.gates.accepted.as_deref())?;
    match judge(options, console)? {
        Judged::Results(mut results) => {
            accepted.mark(&mut results);
            if results.mutants.is_empty() {
                console.notice(&format!("There is {}", nothing_to_judge(&results)));
            }
            let directory = ReportDirectory::open(&options.reporting.report_dir)?;
            finish(&results, &directory, &options.reporting, console)
        }
        Judged::NoTests(NoTests { reason, .. }) | Judged::Red(reason) => {
            console.error(&reason);
            Ok(ExitCode::TestsUnusable)
        }
        Judged::Stopped(code) => Ok(code),
    }
}

pub(super) fn nothing_to_judge(results: &Results) -> String {
    match (&results.since, results.shard()) {
        (_, Some(shard)) => format!("nothing to judge in shard {shard}"),
        (Some(base), _) => format!("no change since {} that bears on a mutant", base.reference),
        _ => "nothing to mutate".into(),
    }
}

pub(super) fn judge(options: &RunOptions, console: &Console) -> Result<Judged> {
    judge_inputs(Inputs::read(options, console)?, options, console)
}

pub(super) fn judge_inputs(
    inputs: Inputs,
    options: &RunOptions,
    console: &Console,
) -> Result<Judged> {
    let Inputs {
        program,
        tests,
        mut catalog,
        sources,
    } = inputs;
    if catalog.is_scope_empty()
        && options.reporting.gates.fail_when_no_mutations
        && options.shard.is_none()
        && options.scope.lines.is_empty()
    {
        console.error(
            &"No mutations found. Check CLASSES and the scope options, \
              or pass --fail-when-no-mutations=false",
        );
        return Ok(Judged::Stopped(ExitCode::GateMissed));
    }
    let mut options = options.clone();
    tests.complete(&mut options.suite);
    let inputs = RunInputs {
        options: &options,
        program: &program,
        tests: &tests,
    };
    let Some(portion) = Portion::cut(&mut catalog, &inputs, console)? else {
        console.notice("Interrupted");
        return Ok(Judged::Stopped(ExitCode::Interrupted));
    };
    // Alongside the tests, which leave a core idle while their first JVM starts.
    let (judged, locations) = thread::scope(|scope| {
        let locating = scope.spawn(|| sources.locate(&program, &catalog.mutants, &options.root));
        let judged = judge_catalog(&options, console, &program, tests, &catalog, &portion);
        // A fault in finding the diffs must not cost the verdicts; its message has been printed.
        (judged, locating.join().unwrap_or_default())
    });
    let mut judged = judged?;
    if let Judged::Results(results) = &mut judged {
        results.locate(&catalog, locations);
        if let Err(error) = replay::keep(&options, &program) {
            console.detail(&format!("`opflip replay` will not work: {error:#}"));
        }
    }
    Ok(judged)
}

fn judge_catalog(
    options: &RunOptions,
    console: &Console,
    program: &Program,
    tests: TestClasses,
    catalog: &Catalog,
    portion: &Portion,
) -> Result<Judged> {
    let around = Surroundings::of(options, program)?;
    let results = |outcome, seen: &[Seen]| {
        let data = Data::of(seen, &around);
        let mark = RunMark::new(options, program, &around, &data);
        let scope = JudgedScope::of(
            &options.scope,
            options.draw.order == 1,
            &catalog.unmet_ranges,
        );
        let results = portion.results(catalog, outcome, scope, (mark, data));
        Ok(Judged::Results(Box::new(results)))
    };
    let no_tests = |reason| {
        let mut classes = program.test_classes();
        Ok(Judged::NoTests(NoTests {
            reason,
            has_unrun_tests: classes
                .any(|it| holds_tests(program, &it.name, &mut Default::default())),
            shard: portion.mark.clone().map(Box::new),
        }))
    };
    if catalog.mutants.is_empty() {
        return results(Outcome::default(), &[]);
    }

    for line in tests.hint().iter().chain(&tests.missing_engines) {
        console.notice(line);
    }
    if tests.selected.is_empty() && options.suite.suite_xml_files.is_empty() {
        let reason = match options.suite.selection.recorded {
            Some(_) => {
                "no test class is selected; check the build's filters and engines, --target-tests and --excluded-test-classes"
            }
            None => {
                "no test class is selected; check --tests, --target-tests and --excluded-test-classes"
            }
        };
        return no_tests(reason.into());
    }
    ReportDirectory::open(&options.reporting.report_dir)?;
    let mutants = catalog.distinct();
    let job = Job {
        options,
        program,
        mutants: &mutants,
        test_classes: &tests.selected,
        past: Default::default(),
        is_forecast: false,
    };
    let ended = reuse::run(&job, &around, console)?;
    // Or the results would pile on top of what the engine has freed.
    mimalloc::collect(true);
    match ended {
        Ok((outcome, seen)) => results(
            Outcome {
                verdicts: catalog.share_verdicts(outcome.verdicts, Verdict::for_duplicate),
                ..outcome
            },
            &seen,
        ),
        Err(error @ run::Error::NoTests(..)) => no_tests(error.to_string()),
        Err(error @ run::Error::RedSuite { .. }) => Ok(Judged::Red(error.to_string())),
        Err(error) => {
            console.error(&error);
            Ok(Judged::Stopped(match error {
                run::Error::Input(..) => ExitCode::Usage,
                _ => ExitCode::TestsUnusable,
            }))
        }
    }
}

pub(super) fn interrupted(results: &Path, console: &Console) -> ExitCode {
    let place = results.display();
    console.notice(&format!(
        "Interrupted; the finished verdicts are in {place}, and --resume goes on from them"
    ));
    ExitCode::Interrupted
}

pub(super) fn finish(
    results: &Results,
    directory: &ReportDirectory,
    reporting: &Reporting,
    console: &Console,
) -> Result<ExitCode> {
    // Each is tried before the other's failure counts: a long run's verdicts should land somewhere.
    let saved = directory.save(results, &reporting.formats);
    let mut diagnostics = Diagnostics::new(&reporting.sources);
    let mut lines = match reporting.verbosity {
        Verbosity::Quiet => Vec::new(),
        Verbosity::Normal => diagnostics.first_survivors(results),
        Verbosity::Verbose => diagnostics.all_survivors(results),
    };
    if reporting.verbosity > Verbosity::Quiet {
        lines.extend(
            leads::lines(results, &reporting.sources)
                .into_iter()
                .map(Line::from),
        );
    }
    lines.extend(
        summary::lines(results, &reporting.sources)
            .into_iter()
            .map(Line::from),
    );
    let printed = console.print_lines(lines);
    let place = saved?;
    printed?;

    if !results.complete {
        return Ok(interrupted(&place, console));
    }
    apply_gates(results, &place, reporting, console)
}

/// `place` is where the report is.
pub(super) fn apply_gates(
    results: &Results,
    place: &Path,
    reporting: &Reporting,
    console: &Console,
) -> Result<ExitCode> {
    let missed = match results.shard() {
        Some(_) => Vec::new(),
        None => results.missed_gates(&reporting.gates),
    };
    let fails = results.score.unjudged > 0 || !missed.is_empty();
    let annotates = reporting.annotate == Annotate::Always
        || reporting.annotate == Annotate::OnFailure && fails;
    // The merge would repeat those of a shard.
    if annotates && results.shard().is_none() {
        console.print_verbatim(annotations::lines(results))?;
    }
    console.notice(&format!("Report: {}", place.display()));
    for message in &missed {
        console.error(message);
    }
    Ok(if results.score.unjudged > 0 {
        ExitCode::Unjudged
    } else if missed.is_empty() {
        ExitCode::Success
    } else {
        ExitCode::GateMissed
    })
}
