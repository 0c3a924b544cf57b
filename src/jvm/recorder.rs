//! Sets up `Recorder.java`, the agent that notes which tests a build runs, and hooks the frameworks for it.

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::agent::RECORDER_JAR;
use super::instrument::{EntryHook, call_on_entry, skip_if};
use super::jdk_hooks::hook;
use super::paths::agent_argument;
use crate::options::RECORDER_FILE;

const HOOKS: &str = "dev/opflip/recorder/FrameworkHooks";
const PLATFORM_RUN: &str = "org/junit/platform/launcher/core/EngineExecutionOrchestrator";
/// Before version 1.7, which Surefire 2.22 brings along.
const OLD_PLATFORM_RUN: &str = "org/junit/platform/launcher/core/DefaultLauncher";
const JUNIT_4_RUN: &str = "org/junit/runners/ParentRunner";

/// The loading of any of these also tells the recorder that the runner has set its properties.
#[rustfmt::skip]
const CLASSES: [(&str, &[EntryHook]); 15] = [
    ("org/junit/platform/launcher/core/LauncherFactory", &[]),
    (PLATFORM_RUN, &[]),
    (OLD_PLATFORM_RUN, &[]),
    (JUNIT_4_RUN, &[]),
    ("org/junit/platform/launcher/core/LauncherDiscoveryRequestBuilder", &[
        hook(HOOKS, "configurationParameter", &[1, 2], "platformParameter"),
    ]),
    ("org/junit/jupiter/engine/descriptor/ClassTemplateTestDescriptor", &[hook(HOOKS, "prune", &[0], "classTemplate")]),
    ("org/junit/runners/model/RunnerBuilder", &[hook(HOOKS, "safeRunnerForClass", &[1], "junit4Class")]),
    ("org/junit/runner/notification/RunNotifier", &[
        hook(HOOKS, "fireTestStarted", &[1], "junit4Test"),
        hook(HOOKS, "fireTestIgnored", &[1], "junit4Test"),
        hook(HOOKS, "fireTestFailure", &[1], "junit4Failure"),
    ]),
    ("junit/framework/TestSuite", &[]),
    ("junit/framework/TestResult", &[hook(HOOKS, "startTest", &[1], "junit3Test")]),
    ("org/testng/TestNG", &[
        hook(HOOKS, "addListener", &[1], "testNgListener"),
        hook(HOOKS, "setTestSuites", &[1], "testNgSuiteFiles"),
        hook(HOOKS, "run", &[0], "testNgRun"),
    ]),
    ("org/scalatest/Suite", &[]),
    ("org/scalatest/events/RunStarting", &[hook(HOOKS, "<init>", &[3], "scalaTestRun")]),
    ("org/scalatest/events/SuiteStarting", &[hook(HOOKS, "<init>", &[4], "scalaTestSuite")]),
    ("org/scalatest/events/TestStarting", &[hook(HOOKS, "<init>", &[3, 5], "scalaTestTest")]),
];

/// Fills `folder`, which the recordings then join. Returns the JVM's argument.
///
/// If it `is_dry`, JUnit and TestNG only find their tests.
pub fn prepare(folder: &Path, is_dry: bool) -> Result<String> {
    let jar = folder.join(RECORDER_FILE);
    let classes = CLASSES.map(|(name, _)| name).join("\n");
    let setup = format!("{}\n{is_dry}\n{classes}\n", env::current_exe()?.display());
    (fs::write(&jar, RECORDER_JAR).and_then(|()| fs::write(folder.join("setup"), setup)))
        .with_context(|| format!("cannot write in {}", folder.display()))?;
    Ok(agent_argument(&jar, "", folder).to_string_lossy().into())
}

/// Replaces a class file with its hooked form.
pub fn hook_file(class: &str, file: &Path) -> Result<()> {
    let (_, hooks) = (CLASSES.iter().find(|(name, _)| *name == class)).context("no such hook")?;
    let hooked = call_on_entry(&fs::read(file)?, hooks)?;
    ensure!(!hooked.matched.contains(&false), "{class} lacks a method");
    let bytes = match class {
        PLATFORM_RUN | OLD_PLATFORM_RUN => {
            skip_if(&hooked.bytes, "execute", 1, (HOOKS, "platformPlan"))?
        }
        JUNIT_4_RUN => skip_if(&hooked.bytes, "run", 0, (HOOKS, "junit4Runner"))?,
        _ => hooked.bytes,
    };
    Ok(fs::write(file, bytes)?)
}
