//! The classes outside the project that workers load in a changed form.

use anyhow::Result;

use crate::jvm::instrument::{always_false, memoize, skip_if};
use crate::jvm::jdk_hooks;

/// For each request, the Platform searches every method of a test class for each lifecycle
/// annotation, which takes longer than most tests.
const JUNIT_ANNOTATIONS: &str = "org/junit/platform/commons/util/AnnotationUtils";

#[rustfmt::skip]
const PURE_LOOK_UPS: &[(&str, &str)] = &[
    ("findAnnotation", "(Ljava/lang/reflect/AnnotatedElement;Ljava/lang/Class;)Ljava/util/Optional;"),
    ("findRepeatableAnnotations", "(Ljava/lang/reflect/AnnotatedElement;Ljava/lang/Class;)Ljava/util/List;"),
    ("findAnnotatedMethods", "(Ljava/lang/Class;Ljava/lang/Class;\
        Lorg/junit/platform/commons/util/ReflectionUtils$HierarchyTraversalMode;)Ljava/util/List;"),
];

const SKIPS: &str = "java/opflip/Skips";
const PLATFORM_TASK: &str = "org/junit/platform/engine/support/hierarchical/NodeTestTask";
const JUNIT_4_RUNNER: &str = "org/junit/runners/ParentRunner";

/// Probes and limits need one test at a time, and a `@Suite`'s own parameters overrule the worker's.
const PARALLEL_ENGINES: [&str; 3] = [
    "org/junit/jupiter/engine/config/DefaultJupiterConfiguration",
    "io/cucumber/junit/platform/engine/CucumberEngineOptions",
    "io/cucumber/junit/platform/engine/CucumberConfiguration",
];

pub fn classes(follows_code: bool) -> Vec<&'static str> {
    jdk_hooks::classes(follows_code)
        .chain([JUNIT_ANNOTATIONS, PLATFORM_TASK, JUNIT_4_RUNNER])
        .chain(PARALLEL_ENGINES)
        .collect()
}

pub fn apply(class: &str, bytes: &[u8]) -> Result<Vec<u8>> {
    match class {
        JUNIT_ANNOTATIONS => memoize(bytes, PURE_LOOK_UPS),
        PLATFORM_TASK => skip_if(bytes, "execute", 0, (SKIPS, "task")),
        JUNIT_4_RUNNER => skip_if(bytes, "runLeaf", 2, (SKIPS, "leaf")),
        _ if PARALLEL_ENGINES.contains(&class) => always_false(bytes, "isParallelExecutionEnabled"),
        _ => jdk_hooks::insert(class, bytes),
    }
}
