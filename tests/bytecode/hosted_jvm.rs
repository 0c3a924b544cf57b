//! The JVM inside the test process, and the calls to `Harness.java` in it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use jni::objects::JString;
use jni::strings::JNIString;
use jni::{InitArgsBuilder, JValue, JavaVM, jni_sig, jni_str};
use opflip::bytecode::program::Program;

use super::fixtures;
use crate::harness::jdk;

/// Class files by internal name.
pub type Classes = BTreeMap<String, Arc<[u8]>>;

/// A process can start only one.
static JVM: LazyLock<JavaVM> = LazyLock::new(|| {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("hosted-jvm");
    let runtime = directory.join("runtime.jar");
    std::fs::create_dir_all(&directory).unwrap();
    std::fs::write(&runtime, opflip::jvm::agent::RUNTIME_JAR).unwrap();
    jdk::compile(
        &fixtures::source("harness"),
        &directory,
        std::slice::from_ref(&runtime),
        8,
    );
    let arguments = InitArgsBuilder::new()
        .option(format!("-Xbootclasspath/a:{}", runtime.display()))
        .option(format!("-Djava.class.path={}", directory.display()))
        // Thousands of short-lived classes are each called a few times.
        .option("-Dsun.reflect.inflationThreshold=1000000")
        .option("-XX:TieredStopAtLevel=1")
        .option("-XX:+UseSerialGC");
    JavaVM::new(arguments.build().unwrap()).expect("the tests need a JDK")
});

/// What one call did.
#[derive(Debug, Clone, PartialEq)]
pub struct Call {
    /// The method, its arguments, and its result or exception.
    pub outcome: String,
    pub ticks: u64,
    pub infected: Vec<usize>,
    pub marks: Vec<usize>,
}

pub struct Run {
    /// Class initialisation comes first.
    pub calls: Vec<Call>,
    /// The classes that reported the end of their initialiser, as Java prints a list.
    pub initialised: String,
}

impl Run {
    pub fn outcomes(&self) -> Vec<&str> {
        self.calls
            .iter()
            .map(|call| call.outcome.as_str())
            .collect()
    }
}

/// Every class of `program` in the form that `form` gives.
pub fn classes(program: &Program, form: impl Fn(&str) -> anyhow::Result<Arc<[u8]>>) -> Classes {
    program
        .classes()
        .map(|class| (class.name.clone(), form(&class.name).unwrap()))
        .collect()
}

pub fn with(classes: &Classes, name: &str, bytes: impl Into<Arc<[u8]>>) -> Classes {
    let mut classes = classes.clone();
    classes.insert(name.into(), bytes.into());
    classes
}

/// The verifier's complaints, which are empty if it accepts all the classes.
pub fn refusals(classes: &Classes, class_path: &[PathBuf]) -> String {
    call(
        "verify",
        std::env::join_paths(class_path).unwrap().to_str().unwrap(),
        classes,
    )
}

/// The complaints about other versions of classes, each in turn among the `original` ones. A
/// complaint that the original gets too, as for lack of a library, does not count.
pub fn refusals_of_versions(
    original: &Classes,
    versions: &[(String, Arc<[u8]>)],
    class_path: &[PathBuf],
) -> String {
    let class_path = std::env::join_paths(class_path).unwrap();
    let request = format!("{} {}", original.len(), class_path.to_str().unwrap());
    let versions = versions.iter().map(|(name, bytes)| (name, bytes));
    call("verifyVersions", &request, original.iter().chain(versions))
}

/// Calls the public static methods of `subject` in a new class loader, with `on` switched on.
pub fn run(classes: &Classes, subject: &str, on: &[usize]) -> Run {
    let on: String = on.iter().map(|mutant| format!(" {mutant}")).collect();
    let mut run = Run {
        calls: Vec::new(),
        initialised: String::new(),
    };
    let numbers = |text: &str| {
        text.split_whitespace()
            .map(|number| number.parse().unwrap())
            .collect()
    };
    for line in call("run", &format!("{subject}{on}"), classes).lines() {
        match line.split('\t').collect::<Vec<_>>()[..] {
            [outcome, ticks, infected, marks] => run.calls.push(Call {
                outcome: outcome.into(),
                ticks: ticks.parse().unwrap(),
                infected: numbers(infected),
                marks: numbers(marks),
            }),
            _ => run.initialised = line.strip_prefix("initialised ").unwrap().into(),
        }
    }
    run
}

fn call<'a>(
    method: &str,
    text: &str,
    classes: impl IntoIterator<Item = (&'a String, &'a Arc<[u8]>)>,
) -> String {
    let mut bundle = Vec::new();
    for (name, bytes) in classes {
        bundle.extend((name.len() as u16).to_be_bytes());
        bundle.extend(name.as_bytes());
        bundle.extend((bytes.len() as u32).to_be_bytes());
        bundle.extend_from_slice(bytes);
    }
    let answer = JVM.attach_current_thread(|env| -> jni::errors::Result<String> {
        let (text, bundle) = (env.new_string(text)?, env.byte_array_from_slice(&bundle)?);
        let answer = env.call_static_method(
            jni_str!("Harness"),
            JNIString::new(method),
            jni_sig!("(Ljava/lang/String;[B)Ljava/lang/String;"),
            &[JValue::Object(&text), JValue::Object(&bundle)],
        )?;
        env.cast_local::<JString>(answer.l()?)?.try_to_string(env)
    });
    answer.unwrap_or_else(|error| panic!("Harness.{method}({text}): {error}"))
}
