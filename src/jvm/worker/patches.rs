//! The classes outside the project that workers load in a changed form.

use anyhow::Result;

use crate::jvm::guard::hooks;
use crate::jvm::instrument::{EntryHook, call_on_entry, memoize, skip_if};
use crate::jvm::trace;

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

const PLATFORM_TASK: &str = "org/junit/platform/engine/support/hierarchical/NodeTestTask";
const JUNIT_4_RUNNER: &str = "org/junit/runners/ParentRunner";
const FIELD: &str = "java/lang/reflect/Field";

pub fn classes(is_traced: bool) -> Vec<&'static str> {
    let traced = trace::hooks::classes().filter(|_| is_traced);
    hooks::classes()
        .chain(traced)
        .chain([JUNIT_ANNOTATIONS, PLATFORM_TASK, JUNIT_4_RUNNER, FIELD])
        .collect()
}

pub fn apply(class: &str, bytes: &[u8], is_traced: bool) -> Result<Vec<u8>> {
    match class {
        JUNIT_ANNOTATIONS => memoize(bytes, PURE_LOOK_UPS),
        PLATFORM_TASK => skip_if(bytes, "execute", 0, "task"),
        JUNIT_4_RUNNER => skip_if(bytes, "runLeaf", 2, "leaf"),
        FIELD => report_accesses(bytes),
        _ if is_traced => trace::hooks::insert(class, hooks::insert(class, bytes)?),
        _ => hooks::insert(class, bytes),
    }
}

/// Makes each getter and setter of `Field` call `Reflection.java` first.
fn report_accesses(bytes: &[u8]) -> Result<Vec<u8>> {
    let types = [
        "", "Boolean", "Byte", "Char", "Short", "Int", "Long", "Float", "Double",
    ];
    let methods = types.map(|it| [(format!("get{it}"), "read"), (format!("set{it}"), "write")]);
    let hooks = methods.iter().flatten().map(|(method, name)| EntryHook {
        method,
        method_descriptor: None,
        locals_to_pass: &[0, 1],
        owner: "dev/opflip/runtime/Reflection",
        name,
        descriptor: "(Ljava/lang/Object;Ljava/lang/Object;)V",
    });
    Ok(call_on_entry(bytes, &Vec::from_iter(hooks))?.bytes)
}
