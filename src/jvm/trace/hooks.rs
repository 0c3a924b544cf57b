//! The JDK methods that tell `Trace.java` what a test looks at. A JDK has only some of them.

use anyhow::Result;

use crate::jvm::instrument::{EntryHook, TRACE, call_on_entry};

/// Every overload of `method` passes this local to `Trace.name`.
const fn hook(
    method: &'static str,
    local: &'static [u16],
    name: &'static str,
) -> EntryHook<'static> {
    EntryHook {
        method,
        method_descriptor: None,
        locals_to_pass: local,
        owner: TRACE,
        name,
        descriptor: match local {
            [] => "()V",
            _ => "(Ljava/lang/Object;)V",
        },
    }
}

const PROVIDER: &[EntryHook] = &[
    hook("newByteChannel", &[1], "read"),
    hook("newFileChannel", &[1], "read"),
    hook("newAsynchronousFileChannel", &[1], "read"),
    hook("copy", &[1], "read"),
    hook("move", &[1], "read"),
    hook("checkAccess", &[1], "lookUp"),
    hook("getFileAttributeView", &[1], "lookUp"),
    hook("readAttributes", &[1], "lookUp"),
    hook("readAttributesIfExists", &[1], "lookUp"),
    hook("exists", &[1], "lookUp"),
    hook("isDirectory", &[1], "lookUp"),
    hook("isRegularFile", &[1], "lookUp"),
    hook("isReadable", &[1], "lookUp"),
    hook("newDirectoryStream", &[1], "list"),
];

const GETENV: EntryHook = EntryHook {
    method_descriptor: Some("(Ljava/lang/String;)Ljava/lang/String;"),
    ..hook("getenv", &[0], "variable")
};

#[rustfmt::skip]
const HOOKS: &[(&str, &[EntryHook])] = &[
    ("java/io/File", &[
        hook("exists", &[0], "lookUp"),
        hook("isFile", &[0], "lookUp"),
        hook("isDirectory", &[0], "lookUp"),
        hook("canRead", &[0], "lookUp"),
        hook("length", &[0], "lookUp"),
        hook("lastModified", &[0], "lookUp"),
        hook("renameTo", &[0], "read"),
        hook("list", &[0], "list"),
        hook("listFiles", &[0], "list"),
    ]),
    ("java/io/FileInputStream", &[hook("open", &[1], "read")]),
    ("java/io/RandomAccessFile", &[hook("open", &[1], "read")]),
    ("sun/nio/fs/UnixFileSystemProvider", PROVIDER),
    ("sun/nio/fs/WindowsFileSystemProvider", PROVIDER),
    // All reflection on members, annotations and enum constants passes through these.
    ("java/lang/Class", &[
        hook("reflectionData", &[0], "reflect"),
        hook("annotationData", &[0], "reflect"),
        hook("getEnumConstantsShared", &[0], "reflect"),
        hook("enumConstantDirectory", &[0], "reflect"),
    ]),
    ("java/lang/ProcessEnvironment", &[
        GETENV,
        hook("get", &[1], "variable"),
        hook("containsKey", &[1], "variable"),
    ]),
    ("java/lang/ProcessEnvironment$StringEnvironment", &[
        hook("get", &[1], "variable"),
        hook("containsKey", &[1], "variable"),
    ]),
    ("java/lang/ProcessImpl", &[hook("start", &[], "process")]),
];

pub fn classes() -> impl Iterator<Item = &'static str> {
    HOOKS.iter().map(|&(class, _)| class)
}

pub fn insert(class: &str, bytes: Vec<u8>) -> Result<Vec<u8>> {
    match HOOKS.iter().find(|&&(name, _)| name == class) {
        Some((_, hooks)) => Ok(call_on_entry(&bytes, hooks)?.bytes),
        None => Ok(bytes),
    }
}
