//! The JDK methods that first call the agent's runtime.
//!
//! `Guard` hears of files, ports, commands and exits, `Reflection` of fields, `Processes` of child processes and
//! `Agents` of other agents' work. Each of their hooks must be found.
//! `Trace` hears what a test looks at, only with a history, and a JDK has only some of its hooks.

use anyhow::{Result, ensure};

use crate::jvm::instrument::{EntryHook, FilterHook, TRACE, call_on_entry, filter_values};

const GUARD: &str = "java/opflip/Guard";
const REFLECTION: &str = "java/opflip/Reflection";

type Hook = EntryHook<'static>;
type Name = &'static str;

/// Every overload of `method` passes these locals, as objects, to `owner.name`.
pub(super) const fn hook(owner: Name, method: Name, locals: &'static [u16], name: Name) -> Hook {
    const DESCRIPTORS: [&str; 5] = [
        "()V",
        "(Ljava/lang/Object;)V",
        "(Ljava/lang/Object;Ljava/lang/Object;)V",
        "(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)V",
        "(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)V",
    ];
    EntryHook {
        method,
        method_descriptor: None,
        locals_to_pass: locals,
        owner,
        name,
        descriptor: DESCRIPTORS[locals.len()],
    }
}

const fn only(descriptor: Name, hook: Hook) -> Hook {
    EntryHook {
        method_descriptor: Some(descriptor),
        ..hook
    }
}

#[rustfmt::skip]
const PROVIDER: &[Hook] = &[
    hook(GUARD, "implDelete", &[1], "remove"),
    hook(GUARD, "move", &[1, 2, 3], "move"),
    hook(GUARD, "copy", &[2], "remove"),
    hook(GUARD, "newByteChannel", &[1, 2], "openChannel"),
    hook(GUARD, "newFileChannel", &[1, 2], "openChannel"),
    hook(GUARD, "newAsynchronousFileChannel", &[1, 2], "openChannel"),
    hook(GUARD, "createDirectory", &[1], "create"),
    hook(GUARD, "createSymbolicLink", &[1], "create"),
    hook(GUARD, "createLink", &[1, 2], "link"),
    hook(TRACE, "newByteChannel", &[1], "read"),
    hook(TRACE, "newFileChannel", &[1], "read"),
    hook(TRACE, "newAsynchronousFileChannel", &[1], "read"),
    hook(TRACE, "copy", &[1], "read"),
    hook(TRACE, "move", &[1], "read"),
    hook(TRACE, "checkAccess", &[1], "lookUp"),
    hook(TRACE, "getFileAttributeView", &[1], "lookUp"),
    hook(TRACE, "readAttributes", &[1], "lookUp"),
    hook(TRACE, "readAttributesIfExists", &[1], "lookUp"),
    hook(TRACE, "exists", &[1], "lookUp"),
    hook(TRACE, "isDirectory", &[1], "lookUp"),
    hook(TRACE, "isRegularFile", &[1], "lookUp"),
    hook(TRACE, "isReadable", &[1], "lookUp"),
    hook(TRACE, "newDirectoryStream", &[1], "list"),
];

macro_rules! field_accessors {
    ($($kind:literal),*) => {
        &[$(
            hook(REFLECTION, concat!("get", $kind), &[0, 1], "read"),
            hook(REFLECTION, concat!("set", $kind), &[0, 1], "write"),
        )*]
    };
}

const ADDRESS_AND_INT: &str = "(Ljava/net/SocketAddress;I)V";

#[rustfmt::skip]
const HOOKS: &[(&str, &[Hook])] = &[
    ("java/io/File", &[
        hook(GUARD, "delete", &[0], "remove"),
        hook(GUARD, "deleteOnExit", &[0], "remove"),
        hook(GUARD, "renameTo", &[0, 1], "rename"),
        hook(GUARD, "createNewFile", &[0], "create"),
        hook(GUARD, "mkdir", &[0], "create"),
        hook(GUARD, "setReadOnly", &[0], "adjust"),
        hook(GUARD, "setReadable", &[0], "adjust"),
        hook(GUARD, "setWritable", &[0], "adjust"),
        hook(GUARD, "setExecutable", &[0], "adjust"),
        hook(GUARD, "setLastModified", &[0], "adjust"),
        hook(TRACE, "exists", &[0], "lookUp"),
        hook(TRACE, "isFile", &[0], "lookUp"),
        hook(TRACE, "isDirectory", &[0], "lookUp"),
        hook(TRACE, "canRead", &[0], "lookUp"),
        hook(TRACE, "length", &[0], "lookUp"),
        hook(TRACE, "lastModified", &[0], "lookUp"),
        hook(TRACE, "renameTo", &[0], "read"),
        hook(TRACE, "list", &[0], "list"),
        hook(TRACE, "listFiles", &[0], "list"),
    ]),
    ("java/io/FileInputStream", &[hook(GUARD, "open", &[1], "read"), hook(TRACE, "open", &[1], "read")]),
    ("java/io/FileOutputStream", &[hook(GUARD, "open", &[1], "write")]),
    ("java/io/RandomAccessFile", &[
        Hook { descriptor: "(Ljava/lang/Object;I)V", ..hook(GUARD, "open", &[1, 2], "openRandomAccess") },
        hook(TRACE, "open", &[1], "read"),
    ]),
    ("sun/nio/fs/UnixFileSystemProvider", PROVIDER),
    ("sun/nio/fs/WindowsFileSystemProvider", PROVIDER),
    ("sun/nio/fs/UnixFileAttributeViews$Basic", &[hook(GUARD, "setTimes", &[0], "adjustThrough")]),
    ("sun/nio/fs/UnixFileAttributeViews$Posix", &[
        hook(GUARD, "setMode", &[0], "adjustThrough"),
        hook(GUARD, "setOwners", &[0], "adjustThrough"),
    ]),
    ("sun/nio/fs/WindowsFileAttributeViews$Basic", &[hook(GUARD, "setTimes", &[0], "adjustThrough")]),
    ("sun/nio/fs/WindowsFileAttributeViews$Dos", &[hook(GUARD, "setReadOnly", &[0], "adjustThrough")]),
    ("sun/nio/fs/UnixSecureDirectoryStream", &[
        hook(GUARD, "implDelete", &[0, 1], "removeIn"),
        hook(GUARD, "move", &[0, 1, 2, 3], "moveIn"),
        hook(GUARD, "newByteChannel", &[0, 1, 2], "openChannelIn"),
    ]),
    ("java/net/ServerSocket", &[only(ADDRESS_AND_INT, hook(GUARD, "bind", &[0, 1], "bind"))]),
    ("java/net/DatagramSocket", &[hook(GUARD, "bind", &[0, 1], "bind")]),
    ("java/net/Socket", &[only(ADDRESS_AND_INT, hook(GUARD, "connect", &[1], "connect"))]),
    ("sun/nio/ch/ServerSocketChannelImpl", &[hook(GUARD, "bind", &[0, 1], "bind")]),
    ("sun/nio/ch/DatagramChannelImpl", &[hook(GUARD, "bind", &[0, 1], "bind")]),
    ("sun/nio/ch/SocketChannelImpl", &[hook(GUARD, "connect", &[1], "connect")]),
    ("sun/nio/ch/AsynchronousServerSocketChannelImpl", &[hook(GUARD, "bind", &[0, 1], "bind")]),
    // Below `Runtime`, so that a test's security manager sees an exit first.
    ("java/lang/Shutdown", &[hook(GUARD, "exit", &[], "exit"), hook(GUARD, "halt", &[], "exit")]),
    ("java/lang/reflect/Field",
        field_accessors!("", "Boolean", "Byte", "Char", "Short", "Int", "Long", "Float", "Double")),
    // All reflection on members, annotations and enum constants passes through these.
    ("java/lang/Class", &[
        hook(TRACE, "reflectionData", &[0], "reflect"),
        hook(TRACE, "annotationData", &[0], "reflect"),
        hook(TRACE, "getEnumConstantsShared", &[0], "reflect"),
        hook(TRACE, "enumConstantDirectory", &[0], "reflect"),
    ]),
    ("java/lang/ProcessEnvironment", &[
        only("(Ljava/lang/String;)Ljava/lang/String;", hook(TRACE, "getenv", &[0], "variable")),
        hook(TRACE, "get", &[1], "variable"),
        hook(TRACE, "containsKey", &[1], "variable"),
    ]),
    ("java/lang/ProcessEnvironment$StringEnvironment", &[
        hook(TRACE, "get", &[1], "variable"),
        hook(TRACE, "containsKey", &[1], "variable"),
    ]),
    ("java/lang/ProcessImpl", &[hook(GUARD, "start", &[0, 2], "start"), hook(TRACE, "start", &[], "process")]),
];

#[rustfmt::skip]
const FILTERS: &[(&str, FilterHook)] = &[
    ("java/lang/ProcessImpl", FilterHook {
        method: "start", takes_result: false, owner: "java/opflip/Processes", name: "command",
        descriptor: "([Ljava/lang/String;)[Ljava/lang/String;",
    }),
    ("java/lang/ProcessImpl", FilterHook {
        method: "start", takes_result: false, owner: "java/opflip/Processes", name: "environment",
        descriptor: "(Ljava/util/Map;[Ljava/lang/String;)Ljava/util/Map;",
    }),
    ("java/io/File$TempDirectory", FilterHook {
        method: "generateFile", takes_result: true, owner: GUARD, name: "createTemporary",
        descriptor: "(Ljava/io/File;)Ljava/io/File;",
    }),
    ("sun/instrument/InstrumentationImpl", FilterHook {
        method: "transform", takes_result: true, owner: "java/opflip/Agents", name: "transformed",
        descriptor: "([BLjava/lang/String;Ljava/lang/Class;[BZ)[B",
    }),
];

pub fn classes(is_traced: bool) -> impl Iterator<Item = &'static str> {
    let is_needed = move |hooks: &[Hook]| is_traced || hooks.iter().any(|it| it.owner != TRACE);
    let hooked = (HOOKS.iter().filter(move |(_, hooks)| is_needed(hooks))).map(|&(class, _)| class);
    hooked.chain(FILTERS.iter().map(|&(class, _)| class))
}

/// Fails rather than leave a way around the guard.
pub fn insert(class: &str, bytes: &[u8], is_traced: bool) -> Result<Vec<u8>> {
    let of_class = HOOKS.iter().filter(|&&(name, _)| name == class);
    let (traced, needed): (Vec<Hook>, _) =
        (of_class.flat_map(|&(_, hooks)| hooks)).partition(|it| it.owner == TRACE);
    let hooked = call_on_entry(bytes, &needed)?;
    for (hook, matched) in needed.iter().zip(hooked.matched) {
        let method = hook.method;
        ensure!(
            matched,
            "opflip has to watch {class}.{method}, which this JDK lacks"
        );
    }
    let bytes = match is_traced {
        true => call_on_entry(&hooked.bytes, &traced)?.bytes,
        false => hooked.bytes,
    };
    let mut filters = FILTERS.iter().filter(|&&(name, _)| name == class);
    filters.try_fold(bytes, |bytes, (_, hook)| filter_values(&bytes, hook))
}
