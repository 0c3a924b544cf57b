//! The classes outside the project that workers load in a changed form.

use anyhow::Result;

use crate::guard::hooks;
use crate::instrument::memoize;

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

pub fn classes() -> Vec<&'static str> {
    hooks::classes().chain([JUNIT_ANNOTATIONS]).collect()
}

pub fn apply(class: &str, bytes: &[u8]) -> Result<Vec<u8>> {
    match class {
        JUNIT_ANNOTATIONS => memoize(bytes, PURE_LOOK_UPS),
        _ => hooks::insert(class, bytes),
    }
}
