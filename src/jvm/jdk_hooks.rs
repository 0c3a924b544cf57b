//! The JDK methods that first call the agent's runtime.
//!
//! `Guard` hears of files, ports, commands and exits, `Reflection` of fields, `Processes` of child processes and
//! `Agents` of other agents' work. Each of their hooks must be found.
//! `Looks` and `Trace` hear what a test looks at, and a JDK has only some of their hooks.

use anyhow::{Result, ensure};

use crate::jvm::instrument::{EntryHook, FilterHook, TRACE, call_on_entry, filter_values};

const GUARD: &str = "java/opflip/Guard";
const LOOKS: &str = "java/opflip/Looks";
const CLASS: &str = "java/lang/Class";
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
    hook(LOOKS, "newByteChannel", &[1, 2], "open"),
    hook(LOOKS, "newFileChannel", &[1, 2], "open"),
    hook(LOOKS, "newAsynchronousFileChannel", &[1, 2], "open"),
    hook(LOOKS, "copy", &[1, 2], "copy"),
    hook(LOOKS, "move", &[1, 2], "move"),
    hook(LOOKS, "implDelete", &[1], "remove"),
    hook(LOOKS, "createDirectory", &[1], "lookUp"),
    hook(LOOKS, "createSymbolicLink", &[1], "lookUp"),
    hook(LOOKS, "createLink", &[2, 1], "copy"),
    hook(LOOKS, "readSymbolicLink", &[1], "follow"),
    hook(LOOKS, "isSameFile", &[1, 2], "followBoth"),
    hook(LOOKS, "getFileStore", &[1], "lookUp"),
    hook(LOOKS, "checkAccess", &[1], "lookUp"),
    hook(LOOKS, "getFileAttributeView", &[1], "describe"),
    hook(LOOKS, "readAttributes", &[1], "describe"),
    hook(LOOKS, "readAttributesIfExists", &[1], "describe"),
    hook(LOOKS, "exists", &[1], "lookUp"),
    hook(LOOKS, "isDirectory", &[1], "lookUp"),
    hook(LOOKS, "isRegularFile", &[1], "lookUp"),
    hook(LOOKS, "isReadable", &[1], "lookUp"),
    hook(LOOKS, "isWritable", &[1], "lookUp"),
    hook(LOOKS, "isExecutable", &[1], "lookUp"),
    hook(LOOKS, "isHidden", &[1], "describe"),
    hook(LOOKS, "newDirectoryStream", &[1], "list"),
];

const ATTRIBUTES: &[Hook] = &[
    hook(LOOKS, "lastModifiedTime", &[], "times"),
    hook(LOOKS, "lastAccessTime", &[], "times"),
    hook(LOOKS, "creationTime", &[], "times"),
    hook(LOOKS, "permissions", &[], "permissions"),
    hook(LOOKS, "owner", &[], "permissions"),
    hook(LOOKS, "group", &[], "permissions"),
    hook(LOOKS, "isHidden", &[], "permissions"),
];

const EXTENDED_ATTRIBUTES: &[Hook] = &[hook(LOOKS, "<init>", &[], "extendedAttributes")];
const PATH: &[Hook] = &[hook(LOOKS, "toRealPath", &[0], "follow")];

/// The JDK keeps the views of the environment that it has handed out, so each use of one counts.
const VIEW: &[Hook] = &[
    hook(LOOKS, "iterator", &[], "environment"),
    hook(LOOKS, "size", &[], "environment"),
    hook(LOOKS, "contains", &[], "environment"),
];

const LIBRARY: &[Hook] = &[hook(GUARD, "<init>", &[1], "load")];
const ASYNCHRONOUS_SOCKET: &[Hook] = &[hook(LOOKS, "implConnect", &[], "connection")];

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
        hook(GUARD, "canWrite", &[0], "probe"),
        hook(GUARD, "setReadOnly", &[0], "adjust"),
        hook(GUARD, "setReadable", &[0], "adjust"),
        hook(GUARD, "setWritable", &[0], "adjust"),
        hook(GUARD, "setExecutable", &[0], "adjust"),
        hook(GUARD, "setLastModified", &[0], "adjust"),
        hook(LOOKS, "exists", &[0], "lookUp"),
        hook(LOOKS, "isFile", &[0], "lookUp"),
        hook(LOOKS, "isDirectory", &[0], "lookUp"),
        hook(LOOKS, "canRead", &[0], "lookUp"),
        hook(LOOKS, "canWrite", &[0], "lookUp"),
        hook(LOOKS, "canExecute", &[0], "lookUp"),
        hook(LOOKS, "length", &[0], "lookUp"),
        hook(LOOKS, "createNewFile", &[0], "lookUp"),
        hook(LOOKS, "mkdir", &[0], "lookUp"),
        hook(LOOKS, "getTotalSpace", &[0], "lookUp"),
        hook(LOOKS, "getFreeSpace", &[0], "lookUp"),
        hook(LOOKS, "getUsableSpace", &[0], "lookUp"),
        hook(LOOKS, "setReadOnly", &[0], "lookUp"),
        hook(LOOKS, "setReadable", &[0], "lookUp"),
        hook(LOOKS, "setWritable", &[0], "lookUp"),
        hook(LOOKS, "setExecutable", &[0], "lookUp"),
        hook(LOOKS, "setLastModified", &[0], "lookUp"),
        hook(LOOKS, "delete", &[0], "remove"),
        hook(LOOKS, "getCanonicalPath", &[0], "follow"),
        hook(LOOKS, "lastModified", &[0], "time"),
        hook(LOOKS, "renameTo", &[0, 1], "move"),
        hook(LOOKS, "list", &[0], "list"),
        hook(LOOKS, "listFiles", &[0], "list"),
    ]),
    ("java/io/FileInputStream", &[hook(GUARD, "open", &[1], "read"), hook(LOOKS, "open", &[1], "read")]),
    ("java/io/FileOutputStream", &[
        hook(GUARD, "open", &[0, 1], "write"), hook(GUARD, "close", &[0], "close"),
        Hook { descriptor: "(Ljava/lang/Object;Z)V", ..hook(LOOKS, "open", &[1, 2], "write") },
    ]),
    ("java/io/RandomAccessFile", &[
        Hook { descriptor: "(Ljava/lang/Object;Ljava/lang/Object;I)V", ..hook(GUARD, "open", &[0, 1, 2], "openRandomAccess") },
        hook(GUARD, "close", &[0], "close"),
        hook(LOOKS, "open", &[1], "read"),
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
    ("java/nio/file/Files", &[hook(GUARD, "isWritable", &[0], "probe")]),
    ("sun/nio/ch/FileChannelImpl", &[hook(GUARD, "implCloseChannel", &[0], "close"), hook(GUARD, "map", &[0, 1], "map")]),
    ("sun/nio/fs/UnixSecureDirectoryStream", &[
        hook(GUARD, "implDelete", &[0, 1], "removeIn"),
        hook(GUARD, "move", &[0, 1, 2, 3], "moveIn"),
        hook(GUARD, "newByteChannel", &[0, 1, 2], "openChannelIn"),
        hook(LOOKS, "newByteChannel", &[0, 1, 2], "openIn"),
        hook(LOOKS, "newDirectoryStream", &[0, 1], "listIn"),
        hook(LOOKS, "getFileAttributeViewImpl", &[0, 1], "describeIn"),
    ]),
    ("sun/nio/fs/UnixFileAttributes", ATTRIBUTES),
    ("sun/nio/fs/WindowsFileAttributes", ATTRIBUTES),
    ("sun/nio/fs/UnixFileAttributeViews$Unix", &[hook(LOOKS, "readAttributes", &[], "permissions")]),
    ("sun/nio/fs/AbstractUserDefinedFileAttributeView", EXTENDED_ATTRIBUTES),
    ("sun/nio/fs/AbstractAclFileAttributeView", EXTENDED_ATTRIBUTES),
    ("sun/nio/fs/UnixPath", PATH),
    ("sun/nio/fs/WindowsPath", PATH),
    ("java/net/ServerSocket", &[only(ADDRESS_AND_INT, hook(GUARD, "bind", &[0, 1], "bind"))]),
    ("java/net/DatagramSocket", &[hook(GUARD, "bind", &[0, 1], "bind"), hook(LOOKS, "receive", &[], "connection")]),
    ("java/net/Socket", &[
        only(ADDRESS_AND_INT, hook(GUARD, "connect", &[1], "connect")),
        only(ADDRESS_AND_INT, hook(LOOKS, "connect", &[1], "connect")),
    ]),
    ("sun/nio/ch/ServerSocketChannelImpl", &[hook(GUARD, "bind", &[0, 1], "bind")]),
    ("sun/nio/ch/DatagramChannelImpl", &[
        hook(GUARD, "bind", &[0, 1], "bind"),
        hook(LOOKS, "receive", &[], "connection"),
        hook(LOOKS, "read", &[], "connection"),
    ]),
    ("sun/nio/ch/SocketChannelImpl", &[hook(GUARD, "connect", &[1], "connect"), hook(LOOKS, "connect", &[1], "connect")]),
    ("sun/nio/ch/UnixAsynchronousSocketChannelImpl", ASYNCHRONOUS_SOCKET),
    ("sun/nio/ch/WindowsAsynchronousSocketChannelImpl", ASYNCHRONOUS_SOCKET),
    ("java/lang/ClassLoader$NativeLibrary", LIBRARY),
    ("jdk/internal/loader/NativeLibraries$NativeLibraryImpl", LIBRARY),
    ("sun/nio/ch/AsynchronousServerSocketChannelImpl", &[hook(GUARD, "bind", &[0, 1], "bind")]),
    // Below `Runtime`, so that a test's security manager sees an exit first.
    ("java/lang/Shutdown", &[hook(GUARD, "exit", &[], "exit"), hook(GUARD, "halt", &[], "exit")]),
    ("java/lang/reflect/Field",
        field_accessors!("", "Boolean", "Byte", "Char", "Short", "Int", "Long", "Float", "Double")),
    // All reflection on members, annotations and enum constants passes through these.
    (CLASS, &[
        hook(TRACE, "reflectionData", &[0], "reflect"),
        hook(TRACE, "annotationData", &[0], "reflect"),
        hook(TRACE, "getEnumConstantsShared", &[0], "reflect"),
        hook(TRACE, "enumConstantDirectory", &[0], "reflect"),
    ]),
    ("java/lang/ProcessEnvironment", &[
        only("(Ljava/lang/String;)Ljava/lang/String;", hook(LOOKS, "getenv", &[0], "variable")),
        hook(LOOKS, "get", &[1], "variable"),
        hook(LOOKS, "containsKey", &[1], "variable"),
        // On Windows it is the map itself.
        hook(LOOKS, "entrySet", &[], "environment"),
        hook(LOOKS, "keySet", &[], "environment"),
        hook(LOOKS, "values", &[], "environment"),
    ]),
    ("java/lang/ProcessEnvironment$StringEntrySet", VIEW),
    ("java/lang/ProcessEnvironment$StringValues", VIEW),
    ("java/lang/ProcessEnvironment$StringKeySet", &[VIEW[0], VIEW[1], hook(LOOKS, "contains", &[1], "variable")]),
    ("java/lang/ProcessEnvironment$StringEnvironment", &[
        hook(LOOKS, "size", &[], "environment"),
        hook(LOOKS, "containsValue", &[], "environment"),
        hook(LOOKS, "get", &[1], "variable"),
        hook(LOOKS, "containsKey", &[1], "variable"),
    ]),
    ("java/lang/ProcessImpl", &[hook(GUARD, "start", &[0, 2, 3], "start"), hook(LOOKS, "start", &[], "process")]),
];

#[rustfmt::skip]
const BYTE_CHANNEL: FilterHook = FilterHook {
    method: "newByteChannel", takes_result: true, owner: GUARD, name: "opened",
    descriptor: "(Ljava/nio/channels/SeekableByteChannel;Ljava/nio/file/Path;Ljava/util/Set;)Ljava/nio/channels/SeekableByteChannel;",
};

const FILE_CHANNEL: FilterHook = FilterHook {
    method: "newFileChannel",
    descriptor: "(Ljava/nio/channels/FileChannel;Ljava/nio/file/Path;Ljava/util/Set;)Ljava/nio/channels/FileChannel;",
    ..BYTE_CHANNEL
};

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
    ("sun/nio/fs/UnixFileSystemProvider", BYTE_CHANNEL),
    ("sun/nio/fs/UnixFileSystemProvider", FILE_CHANNEL),
    ("sun/nio/fs/WindowsFileSystemProvider", BYTE_CHANNEL),
    ("sun/nio/fs/WindowsFileSystemProvider", FILE_CHANNEL),
    ("java/io/File$TempDirectory", FilterHook {
        method: "generateFile", takes_result: true, owner: GUARD, name: "createTemporary",
        descriptor: "(Ljava/io/File;)Ljava/io/File;",
    }),
    ("sun/instrument/InstrumentationImpl", FilterHook {
        method: "transform", takes_result: true, owner: "java/opflip/Agents", name: "transformed",
        descriptor: "([BLjava/lang/String;Ljava/lang/Class;[BZ)[B",
    }),
];

/// Reflection only counts in a run that follows the code.
pub fn classes(follows_code: bool) -> impl Iterator<Item = &'static str> {
    let hooked = HOOKS.iter().map(|&(class, _)| class);
    let hooked = hooked.filter(move |&class| follows_code || class != CLASS);
    hooked.chain(FILTERS.iter().map(|&(class, _)| class))
}

/// Fails rather than leave a way around the guard.
pub fn insert(class: &str, bytes: &[u8]) -> Result<Vec<u8>> {
    let of_class = HOOKS.iter().filter(|&&(name, _)| name == class);
    let (traced, needed): (Vec<Hook>, _) =
        (of_class.flat_map(|&(_, hooks)| hooks)).partition(|it| [LOOKS, TRACE].contains(&it.owner));
    let hooked = call_on_entry(bytes, &needed)?;
    for (hook, matched) in needed.iter().zip(hooked.matched) {
        let method = hook.method;
        ensure!(
            matched,
            "opflip has to watch {class}.{method}, which this JDK lacks"
        );
    }
    let bytes = call_on_entry(&hooked.bytes, &traced)?.bytes;
    let mut filters = FILTERS.iter().filter(|&&(name, _)| name == class);
    filters.try_fold(bytes, |bytes, (_, hook)| filter_values(&bytes, hook))
}
