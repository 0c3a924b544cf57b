//! What a worker says. The agent starts every exchange, and opflip answers those that are questions.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use arcstr::ArcStr;

use super::wire::Decoder;
use crate::jvm::StackFrame;
use crate::jvm::agent::protocol;
pub use crate::jvm::agent::protocol::{Ending, FileAction, Framework, NodeKind, PortUse};
use crate::options::Secrets;

const LONGEST_MESSAGE: usize = 500;
const END_OF_PART: char = '\u{ffff}';

pub enum Message {
    Hello {
        version: i32,
        secret: String,
        /// Its `java.vm.name`.
        vm: String,
    },
    /// Asks for the next request.
    Next,
    /// Asks for a class's current form, giving what its loader or another agent offers, and the CRC-32 of that.
    Form {
        class: String,
        checksum: u32,
        /// Otherwise it is being redefined.
        is_loading: bool,
        offered: Vec<u8>,
    },
    /// The same, giving what an agent that comes after opflip's has made of the form.
    Transformed {
        class: String,
        is_loading: bool,
        before: Vec<u8>,
        after: Vec<u8>,
    },
    /// Asks what to add to the arguments of a program that is about to start, and then to its variables.
    Arguments(NewProcess),
    Variables(NewProcess),
    /// Asks whether the classes that a child JVM finds at this URL are the project's.
    Origin(String),
    /// Asks how to greet a JVM that a test has started.
    Child,
    /// Asks for the patched form of a class of the JDK or of a test framework.
    Hook {
        class: String,
        bytes: Vec<u8>,
    },
    /// Asks for leave to change a file.
    File {
        action: FileAction,
        paths: Vec<String>,
    },
    /// Asks whether a process may start.
    Command {
        directory: PathBuf,
        words: Vec<String>,
    },
    /// Asks for leave to bind or connect to a port.
    Port {
        port: u32,
        usage: PortUse,
    },
    /// Asks whether to take a snapshot here.
    Pause(Pause),
    /// Has taken one, and asks for leave to go on.
    Taken,
    /// Asks which static field a mark stands for.
    Field(u32),
    /// Asks whether objects of this class can be compared by their fields.
    Class(String),
    /// Asks for the mark of an access by reflection.
    Mark {
        class: String,
        field: String,
        is_write: bool,
    },
    RunEvent(RunEvent),
    Trace(crate::jvm::trace::Log),
    Done(Report),
    Heartbeat,
    /// The agent itself failed.
    Fault(String),
}

#[derive(Clone, Debug, Default)]
pub struct Pause {
    /// Ids of the nodes that are running, outermost first. Without a `mutant`, the last is about to start.
    pub path: Vec<String>,
    /// The watched mutant that is about to run.
    pub mutant: Option<usize>,
}

impl Pause {
    /// Ids of the nodes that have started.
    pub fn running(&self) -> &[String] {
        &self.path[..self.path.len().saturating_sub(self.mutant.is_none().into())]
    }
}

/// Whom a test's use of the network concerns, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Network {
    #[default]
    Unused,
    /// Its own sockets, on ports that the system chooses.
    Own,
    FixedPort,
    OtherProcess,
}

/// What a recorded run tells as it goes.
pub enum RunEvent {
    /// The interval belongs to the parent of the node that starts.
    Started(Interval, TestNode),
    Finished(Interval),
    Initialised(ClassStatics),
    Read(PathBuf),
    Changed(PathBuf),
    ChangedPrivately(PathBuf),
    Network(Network),
    /// A program was started.
    Process,
    /// What may run the project's classes in another JVM, and such a JVM that has joined its worker.
    PossibleJvm(String),
    ChildJvm,
    /// The dotted names of all classes that have been loaded.
    Loaded(Vec<String>),
    /// By the node with this path of ids, or else by the running one.
    Used(Option<Vec<String>>, crate::jvm::trace::Footprint),
}

/// A test, or a container of tests.
#[derive(Clone, Debug, Default)]
pub struct TestNode {
    /// The framework's own id, which selects the node again.
    pub id: String,
    pub name: String,
    /// The top-level test class; empty if the engine names none.
    pub class: String,
    pub framework: Framework,
    pub kind: NodeKind,
}

/// The time between two test events.
#[derive(Clone, Debug, Default)]
pub struct Interval {
    pub effort: Effort,
    pub failure: Option<String>,
    /// Whether a thread other than the test's ran. Only unmutated passes say.
    pub uses_threads: bool,
    /// At its end: whether the default locale and time zone are those of start-up.
    pub has_usual_defaults: bool,
    /// A hash of the JVM's settings at its end. Only unmutated passes say.
    pub settings: u64,
    pub hits: Vec<Hit>,
    pub samples: Vec<Sample>,
    /// The marks of the blocks reached.
    pub blocks: Vec<u32>,
    /// In order of first use.
    pub accesses: Vec<Access>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    /// Loop iterations.
    pub ticks: u64,
    /// Ticks, plus a measure of the memory that long loops used.
    pub work: u64,
    pub time: Duration,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub mutant: u32,
    pub count: u32,
    pub difference: Difference,
    pub in_initialiser: bool,
}

/// How far a mutant would have got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difference {
    None,
    /// It would have given another value, but nothing would have seen it.
    Discarded,
    Infected,
}

/// The values of one hit, as in `Sample.java`.
#[derive(Clone, Debug)]
pub struct Sample {
    pub mutant: u32,
    pub difference: Difference,
    pub relations: u8,
    pub gap: f64,
    pub values: [Option<ArcStr>; 4],
}

/// A read or a write of a static field, or a use of state outside the project.
#[derive(Clone, Copy, Debug, Default)]
pub struct Access {
    pub mark: u32,
    /// Of the field at the end of the interval; `None` if it cannot be compared.
    pub fingerprint: Option<u64>,
    /// Whether it holds other values or objects than when this JVM last reported it.
    pub is_renewed: bool,
}

impl Access {
    /// Whether code could change what the field reaches.
    pub fn is_mutable(&self) -> bool {
        self.fingerprint.is_none_or(|it| it & 1 == 1)
    }
}

/// Fingerprints of a class's static fields, by field name.
#[derive(Clone, Debug)]
pub struct ClassStatics {
    pub class: String,
    pub fields: Vec<(String, Option<u64>)>,
}

#[derive(Debug)]
pub struct NewProcess {
    pub command: Vec<String>,
    /// At which the worker waits for its children.
    pub port: u32,
    /// The ids of the nodes that are running.
    pub path: Vec<String>,
}

/// On all threads, and in child JVMs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Computing {
    pub iterations: u64,
    pub cpu: Duration,
}

/// How a request ended.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub ending: Ending,
    /// Ids of the nodes that were running when it went wrong, outermost first.
    pub ended_in: Vec<String>,
    /// The exception, or the guarded path.
    pub detail: String,
    pub failed_at: Option<StackFrame>,
    pub tests: u32,
    /// Of the node in which it went wrong.
    pub computing: Computing,
    /// False if a thread is stuck or still computing.
    pub settled: bool,
    pub threads: u32,
    pub swap_time: Duration,
}

impl Report {
    /// The report of two requests as if they were one.
    pub fn followed_by(self, next: Self) -> Self {
        Self {
            tests: self.tests + next.tests,
            swap_time: self.swap_time + next.swap_time,
            ..next
        }
    }
}

impl Message {
    /// Ids and paths stay as they are, since they are used again. All other text loses its secrets here.
    pub fn decode(frame: &[u8], secrets: &Secrets) -> Result<Self> {
        let input = &mut Decoder(frame);
        Ok(match input.byte()? {
            protocol::HELLO => Self::Hello {
                version: input.signed()?,
                secret: input.string()?,
                vm: input.string()?,
            },
            protocol::NEXT => Self::Next,
            protocol::FORM => Self::Form {
                class: input.string()?,
                checksum: input.int()?,
                is_loading: input.bool()?,
                offered: input.bytes()?.to_vec(),
            },
            protocol::TRANSFORMED => Self::Transformed {
                class: input.string()?,
                is_loading: input.bool()?,
                before: input.bytes()?.to_vec(),
                after: input.bytes()?.to_vec(),
            },
            protocol::ARGUMENTS => Self::Arguments(new_process(input)?),
            protocol::VARIABLES => Self::Variables(new_process(input)?),
            protocol::ORIGIN => Self::Origin(input.string()?),
            protocol::CHILD => Self::Child,
            protocol::HOOK => Self::Hook {
                class: input.string()?,
                bytes: input.bytes()?.to_vec(),
            },
            protocol::STARTED => Self::RunEvent(RunEvent::Started(
                interval(input, secrets)?,
                node(input, secrets)?,
            )),
            protocol::FINISHED => Self::RunEvent(RunEvent::Finished(interval(input, secrets)?)),
            protocol::INITIALISED => Self::RunEvent(RunEvent::Initialised(statics(input)?)),
            protocol::FILE => Self::File {
                action: input.one_of(FileAction::ALL)?,
                paths: input.list(Decoder::string)?,
            },
            protocol::COMMAND => Self::Command {
                directory: input.string()?.into(),
                words: input.list(Decoder::string)?,
            },
            protocol::PORT => Self::Port {
                port: input.int()?,
                usage: input.one_of(PortUse::ALL)?,
            },
            protocol::DONE => Self::Done(report(input, secrets)?),
            protocol::HEARTBEAT => Self::Heartbeat,
            protocol::FAULT => Self::Fault(secrets.hide(&input.string()?)),
            protocol::READ => Self::RunEvent(RunEvent::Read(input.string()?.into())),
            protocol::FIELD => Self::Field(input.int()?),
            protocol::PAUSE => Self::Pause(Pause {
                path: input.list(Decoder::string)?,
                mutant: usize::try_from(input.signed()?).ok(),
            }),
            protocol::MARK => Self::Mark {
                class: input.string()?,
                field: input.string()?,
                is_write: input.bool()?,
            },
            protocol::TAKEN => Self::Taken,
            protocol::CLASS => Self::Class(input.string()?),
            protocol::LOADED => Self::RunEvent(RunEvent::Loaded(input.list(Decoder::string)?)),
            protocol::TRACE => Self::Trace(crate::jvm::trace::Log {
                path: input.list(Decoder::string)?,
                entries: input.list(Decoder::signed)?,
                names: input.list(Decoder::string)?,
                is_last: input.bool()?,
            }),
            tag => bail!("unknown message {tag}"),
        })
    }
}

/// An exception, as `Failures.java` describes it. Each part is cut only once it holds no secret.
fn failure(input: &mut Decoder, secrets: &Secrets) -> Result<String> {
    let shortened = |part: &str| {
        let mut part = secrets.hide(part);
        if let Some((end, _)) = part.char_indices().nth(LONGEST_MESSAGE) {
            part.replace_range(end.., "...");
        }
        part
    };
    Ok(input.string()?.split(END_OF_PART).map(shortened).collect())
}

fn node(input: &mut Decoder, secrets: &Secrets) -> Result<TestNode> {
    Ok(TestNode {
        id: input.string()?,
        name: secrets.hide_in_test_name(input.string()?),
        class: input.string()?,
        framework: input.one_of(Framework::ALL)?,
        kind: input.one_of(NodeKind::ALL)?,
    })
}

fn interval(input: &mut Decoder, secrets: &Secrets) -> Result<Interval> {
    let mut interval = Interval {
        effort: Effort {
            ticks: input.long()?,
            work: input.long()?,
            time: Duration::from_nanos(input.long()?),
        },
        failure: Some(failure(input, secrets)?).filter(|text| !text.is_empty()),
        uses_threads: input.bool()?,
        has_usual_defaults: input.bool()?,
        settings: input.long()?,
        ..Interval::default()
    };
    for _ in 0..input.int()? {
        let (number, count, flags) = (input.int()?, input.int()?, input.signed()?);
        if flags & protocol::IS_BLOCK != 0 {
            interval.blocks.push(number);
        } else if flags & protocol::IS_FIELD != 0 {
            let fingerprint = fingerprint(input)?;
            interval.accesses.push(Access {
                mark: number,
                fingerprint: fingerprint.map(|it| it & !protocol::IS_RENEWED),
                is_renewed: fingerprint.is_some_and(|it| it & protocol::IS_RENEWED != 0),
            });
        } else {
            interval.hits.push(Hit {
                mutant: number,
                count,
                difference: difference(flags),
                in_initialiser: flags & protocol::IN_INITIALISER != 0,
            });
        }
    }
    interval.samples = input.list(|input| sample(input, secrets))?;
    Ok(interval)
}

fn difference(flags: i32) -> Difference {
    use protocol::{IS_DISCARDED, IS_INFECTED};
    match flags & (IS_INFECTED | IS_DISCARDED) {
        0 => Difference::None,
        IS_DISCARDED => Difference::Discarded,
        _ => Difference::Infected,
    }
}

fn sample(input: &mut Decoder, secrets: &Secrets) -> Result<Sample> {
    let value = |input: &mut Decoder| {
        let mut text = input.string()?;
        // Only numbers come from the tests.
        if text.ends_with(char::is_numeric) {
            text = secrets.hide(&text);
        }
        anyhow::Ok((!text.is_empty()).then(|| text.into()))
    };
    Ok(Sample {
        mutant: input.int()?,
        difference: difference(input.signed()?),
        relations: input.byte()?,
        gap: f64::from_bits(input.long()?),
        values: [value(input)?, value(input)?, value(input)?, value(input)?],
    })
}

fn frame(input: &mut Decoder) -> Result<StackFrame> {
    Ok(StackFrame {
        class: input.string()?,
        source_file: input.string()?,
        line: input.int()?,
    })
}

fn fingerprint(input: &mut Decoder) -> Result<Option<u64>> {
    Ok(Some(input.long()?).filter(|&fingerprint| fingerprint != protocol::UNKNOWN_STATE))
}

fn statics(input: &mut Decoder) -> Result<ClassStatics> {
    Ok(ClassStatics {
        class: input.string()?,
        fields: input.list(|input| Ok((input.string()?, fingerprint(input)?)))?,
    })
}

fn new_process(input: &mut Decoder) -> Result<NewProcess> {
    Ok(NewProcess {
        command: input.list(Decoder::string)?,
        port: input.int()?,
        path: input.list(Decoder::string)?,
    })
}

fn report(input: &mut Decoder, secrets: &Secrets) -> Result<Report> {
    let mut report = Report {
        ending: input.one_of(Ending::ALL)?,
        ended_in: input.list(Decoder::string)?,
        failed_at: input.bool()?.then(|| frame(input)).transpose()?,
        detail: failure(input, secrets)?,
        tests: input.int()?,
        computing: Computing {
            iterations: input.long()?,
            cpu: Duration::from_nanos(input.long()?),
        },
        settled: input.bool()?,
        ..Report::default()
    };
    // The report of a stuck run, or of a copy, stops here.
    if !input.0.is_empty() {
        report.threads = input.int()?;
        report.swap_time = Duration::from_nanos(input.long()?);
    }
    Ok(report)
}
