//! Toy suites over toy state, and a toy JVM that runs them and reports as the agent does.

use std::time::Duration;

use proptest::prelude::Rng;
use proptest::test_runner::TestRng;

use crate::jvm::instrument::Mark;
use crate::jvm::worker::message::{
    Access, Difference, Effort, Ending, Hit, Interval, NodeKind, Report, RunEvent, TestNode,
};
use crate::verdict::profile::Recording;

/// Where a cell of state lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// A static field of the project, whose value the agent sees.
    Field,
    /// A library or a database, of which it sees only that it is used.
    Outside,
    /// A bean that a framework hands to the test, of which it sees nothing.
    Injected,
}

/// The first number is a mutant's site, and the second a cell.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    Compute(usize),
    Assert(usize),
    /// Ends only if the site gives its own value.
    Loop(usize),
    Store(usize, usize),
    Add(usize, usize),
    /// Runs the site each time, but only the first value stays.
    StoreFirst(usize, usize),
    /// Runs the site only while the cell is empty.
    Cache(usize, usize),
    /// The mutant removes this call.
    Clear(usize, usize),
    /// And this one, which adds 1 or takes it away.
    Shift(usize, usize),
    /// Only the mutant does this.
    Spoil(usize, usize),
    /// Holds with or without the mutant, if the same code has stored the value.
    AssertStored(usize, usize),
    /// Of the test itself: a cell and a value.
    Set(usize, i64),
    Expect(usize, i64),
}

#[derive(Clone, Debug)]
pub struct Suite {
    pub places: Vec<Storage>,
    /// By site, how its mutant changes the value.
    pub changes: Vec<i64>,
    /// Classes of tests.
    pub classes: Vec<Vec<Vec<Action>>>,
}

pub type Cells = Vec<i64>;

pub struct Run<'a> {
    pub mutants: &'a [usize],
    /// Takes a class and a test.
    pub is_chosen: &'a dyn Fn(usize, usize) -> bool,
    pub goes_on: bool,
    pub is_profile: bool,
}

pub fn below(random: &mut TestRng, limit: usize) -> usize {
    random.next_u32() as usize % limit
}

impl Suite {
    /// Green without a mutant.
    pub fn new(random: &mut TestRng) -> Self {
        let place = |random: &mut _| {
            [Storage::Field, Storage::Outside, Storage::Injected][below(random, 3)]
        };
        let mut suite = Self {
            places: (0..2 + below(random, 5)).map(|_| place(random)).collect(),
            changes: (0..2 + below(random, 12))
                .map(|_| [1, -1, 2, 0][below(random, 4)])
                .collect(),
            classes: Vec::new(),
        };
        let mut cells = suite.new_cells();
        for _ in 0..1 + below(random, 4) {
            let tests = (0..1 + below(random, 3)).map(|_| {
                let actions = (0..1 + below(random, 3)).map(|_| suite.action(random, &mut cells));
                actions.collect()
            });
            let tests = tests.collect();
            suite.classes.push(tests);
        }
        suite
    }

    fn action(&self, random: &mut TestRng, cells: &mut Cells) -> Action {
        let (site, cell) = (
            below(random, self.changes.len()),
            below(random, cells.len()),
        );
        let stored = (0..self.changes.len()).find(|&it| own_value(it) == cells[cell]);
        let action = match (below(random, 18), stored) {
            (0 | 1, _) => Action::Compute(site),
            (2, _) => Action::Assert(site),
            (3, _) => Action::Loop(site),
            (4, _) => Action::Store(site, cell),
            (5 | 6, _) => Action::Add(site, cell),
            (7, _) => Action::StoreFirst(site, cell),
            (8, _) => Action::Cache(site, cell),
            (9, _) => Action::Clear(site, cell),
            (10, _) => Action::Spoil(site, cell),
            (11, _) => Action::Set(cell, below(random, 2) as i64),
            (16 | 17, _) => Action::Shift(site, cell),
            (12 | 13, Some(site)) => Action::AssertStored(site, cell),
            _ => Action::Expect(cell, cells[cell]),
        };
        assert_eq!(
            self.act(action, &[], cells, &mut Vec::new()),
            Ending::Passed
        );
        action
    }

    pub fn new_cells(&self) -> Cells {
        vec![0; self.places.len()]
    }

    /// By cell.
    pub fn marks(&self) -> Vec<Mark> {
        let mark = |(cell, place): (usize, &Storage)| {
            let (class, field) = ("Toy".into(), format!("cell{cell}"));
            match place {
                Storage::Field => Mark::StaticRead { class, field },
                _ => Mark::Outside { class },
            }
        };
        self.places.iter().enumerate().map(mark).collect()
    }

    pub fn has_extension(&self, class: usize) -> bool {
        let mut cells = self.classes[class].iter().flatten().filter_map(cell_of);
        cells.any(|cell| self.places[cell] == Storage::Injected)
    }

    /// Notes each site that runs in `sites`.
    fn act(
        &self,
        action: Action,
        mutants: &[usize],
        cells: &mut Cells,
        sites: &mut Vec<usize>,
    ) -> Ending {
        let mut value = |site: usize| {
            sites.push(site);
            own_value(site) + self.changes[site] * i64::from(mutants.contains(&site))
        };
        let holds = |condition| {
            if condition {
                Ending::Passed
            } else {
                Ending::Failed
            }
        };
        match action {
            Action::Assert(site) => return holds(value(site) == own_value(site)),
            Action::AssertStored(site, cell) => return holds(value(site) == cells[cell]),
            Action::Expect(cell, expected) => return holds(cells[cell] == expected),
            Action::Loop(site) if value(site) != own_value(site) => return Ending::Hung,
            Action::Compute(site) => drop(value(site)),
            Action::Store(site, cell) => cells[cell] = value(site),
            Action::Add(site, cell) => cells[cell] += value(site),
            Action::StoreFirst(site, cell) => {
                cells[cell] = [cells[cell], value(site)][usize::from(cells[cell] == 0)]
            }
            Action::Cache(site, cell) if cells[cell] == 0 => cells[cell] = value(site),
            Action::Clear(site, cell) if value(site) == own_value(site) => cells[cell] = 0,
            Action::Shift(site, cell) if value(site) == own_value(site) => {
                cells[cell] += self.changes[site].signum()
            }
            Action::Spoil(site, cell) if value(site) != own_value(site) => {
                cells[cell] += self.changes[site]
            }
            Action::Set(cell, value) => cells[cell] = value,
            Action::Loop(_) | Action::Cache(..) | Action::Clear(..) => {}
            Action::Shift(..) | Action::Spoil(..) => {}
        }
        Ending::Passed
    }

    pub fn run(&self, run: &Run, cells: &mut Cells, random: &mut TestRng) -> Recording {
        let (mut recording, mut report) = (Recording::default(), Report::default());
        let mut interval = || Interval {
            effort: Effort {
                time: Duration::from_micros(1 << below(random, 20)),
                ..Effort::default()
            },
            has_usual_defaults: true,
            ..Interval::default()
        };
        for (class, tests) in self.classes.iter().enumerate() {
            let mut chosen = (0..tests.len())
                .filter(|&it| (run.is_chosen)(class, it))
                .peekable();
            if chosen.peek().is_none() || report.ending != Ending::Passed {
                continue;
            }
            recording.add(RunEvent::Started(interval(), node(class, None)));
            while let Some(test) = chosen.next().filter(|_| report.ending == Ending::Passed) {
                recording.add(RunEvent::Started(interval(), node(class, Some(test))));
                let mut own = interval();
                let (ending, detail) = self.run_test(&tests[test], run, cells, &mut own);
                report.tests += 1;
                if ending != Ending::Passed && run.goes_on {
                    own.failure = Some(detail);
                } else if ending != Ending::Passed {
                    let path = [None, Some(test)].map(|it| node(class, it).id);
                    (report.ending, report.detail, report.ended_in) = (ending, detail, path.into());
                }
                recording.add(RunEvent::Finished(own));
            }
            recording.add(RunEvent::Finished(interval()));
        }
        recording.add(RunEvent::Finished(interval()));
        recording.report = report;
        recording
    }

    fn run_test(
        &self,
        test: &[Action],
        run: &Run,
        cells: &mut Cells,
        interval: &mut Interval,
    ) -> (Ending, String) {
        let (mut sites, mut used, mut result) =
            (Vec::new(), Vec::new(), (Ending::Passed, String::new()));
        let before = cells.clone();
        for (step, &action) in test.iter().enumerate() {
            let ending = self.act(action, run.mutants, cells, &mut sites);
            let is_on = |site| run.mutants.contains(&site) && self.changes[site] != 0;
            let is_unused = match action {
                Action::Spoil(site, _) => !is_on(site),
                Action::Clear(site, _) | Action::Shift(site, _) => is_on(site),
                _ => false,
            };
            used.extend(cell_of(&action).filter(|_| !is_unused));
            if ending != Ending::Passed {
                result = (
                    ending,
                    format!(
                        "step {step} found {:?}",
                        cell_of(&action).map(|it| cells[it])
                    ),
                );
                break;
            }
        }
        let hits = sites
            .into_iter()
            .filter(|it| run.is_profile || run.mutants.contains(it));
        interval.hits.extend(hits.map(|site| Hit {
            mutant: site as u32,
            count: 1,
            difference: [Difference::Infected, Difference::None]
                [usize::from(self.changes[site] == 0)],
            in_initialiser: false,
        }));
        used.retain(|&cell| self.places[cell] != Storage::Injected);
        interval
            .accesses
            .extend(used.into_iter().map(|cell| Access {
                mark: cell as u32,
                fingerprint:
                    (self.places[cell] == Storage::Field).then_some((cells[cell] as u64) << 1 | 1),
                is_renewed: cells[cell] != before[cell],
            }));
        result
    }
}

fn own_value(site: usize) -> i64 {
    10 * (site as i64 + 1)
}

fn cell_of(action: &Action) -> Option<usize> {
    use Action::*;
    match *action {
        Compute(_) | Assert(_) | Loop(_) => None,
        Store(_, cell) | Add(_, cell) | StoreFirst(_, cell) | Cache(_, cell) | Clear(_, cell) => {
            Some(cell)
        }
        Shift(_, cell) => Some(cell),
        Spoil(_, cell) | AssertStored(_, cell) | Set(cell, _) | Expect(cell, _) => Some(cell),
    }
}

pub fn node(class: usize, test: Option<usize>) -> TestNode {
    let id = test.map_or(class.to_string(), |test| format!("{class}.{test}"));
    TestNode {
        name: id.clone(),
        id,
        class: class.to_string(),
        kind: test.map_or(NodeKind::Divisible, |_| NodeKind::Test),
        ..TestNode::default()
    }
}
