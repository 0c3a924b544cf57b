//! The JDK methods that call `Guard.java` before they use a file or a port, or end the JVM.

use anyhow::{Result, ensure};

use crate::jvm::instrument::{EntryHook, call_on_entry};

const OBJECT: &str = "(Ljava/lang/Object;)V";
const TWO_OBJECTS: &str = "(Ljava/lang/Object;Ljava/lang/Object;)V";
const THREE_OBJECTS: &str = "(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)V";
const FOUR_OBJECTS: &str =
    "(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)V";

/// Every overload of `method` passes these locals to `Guard.name`.
const fn hook(
    method: &'static str,
    locals: &'static [u16],
    name: &'static str,
    descriptor: &'static str,
) -> EntryHook<'static> {
    EntryHook {
        method,
        method_descriptor: None,
        locals_to_pass: locals,
        owner: "dev/opflip/runtime/Guard",
        name,
        descriptor,
    }
}

const fn only(descriptor: &'static str, hook: EntryHook<'static>) -> EntryHook<'static> {
    EntryHook {
        method_descriptor: Some(descriptor),
        ..hook
    }
}

const PROVIDER: &[EntryHook] = &[
    hook("implDelete", &[1], "remove", OBJECT),
    hook("move", &[1, 2], "move", TWO_OBJECTS),
    hook("copy", &[2], "remove", OBJECT),
    hook("newByteChannel", &[1, 2], "openChannel", TWO_OBJECTS),
    hook("newFileChannel", &[1, 2], "openChannel", TWO_OBJECTS),
    hook(
        "newAsynchronousFileChannel",
        &[1, 2],
        "openChannel",
        TWO_OBJECTS,
    ),
    hook("createDirectory", &[1], "create", OBJECT),
    hook("createSymbolicLink", &[1], "create", OBJECT),
    hook("createLink", &[1], "create", OBJECT),
];

const BIND_WITH_BACKLOG: &str = "(Ljava/net/SocketAddress;I)V";

#[rustfmt::skip]
const HOOKS: &[(&str, &[EntryHook])] = &[
    ("java/io/File", &[
        hook("delete", &[0], "remove", OBJECT),
        hook("deleteOnExit", &[0], "remove", OBJECT),
        hook("renameTo", &[0, 1], "move", TWO_OBJECTS),
        hook("createNewFile", &[0], "create", OBJECT),
        hook("mkdir", &[0], "create", OBJECT),
    ]),
    ("java/io/FileInputStream", &[hook("open", &[1], "read", OBJECT)]),
    ("java/io/FileOutputStream", &[hook("open", &[1], "write", OBJECT)]),
    ("java/io/RandomAccessFile", &[hook("open", &[1, 2], "openRandomAccess", "(Ljava/lang/Object;I)V")]),
    ("sun/nio/fs/UnixFileSystemProvider", PROVIDER),
    ("sun/nio/fs/WindowsFileSystemProvider", PROVIDER),
    ("sun/nio/fs/UnixSecureDirectoryStream", &[
        hook("implDelete", &[0, 1], "removeIn", TWO_OBJECTS),
        hook("move", &[0, 1, 2, 3], "moveIn", FOUR_OBJECTS),
        hook("newByteChannel", &[0, 1, 2], "openChannelIn", THREE_OBJECTS),
    ]),
    ("java/net/ServerSocket", &[only(BIND_WITH_BACKLOG, hook("bind", &[0, 1], "bind", TWO_OBJECTS))]),
    ("java/net/DatagramSocket", &[hook("bind", &[0, 1], "bind", TWO_OBJECTS)]),
    ("java/net/Socket", &[only(BIND_WITH_BACKLOG, hook("connect", &[1], "connect", OBJECT))]),
    ("sun/nio/ch/ServerSocketChannelImpl", &[hook("bind", &[0, 1], "bind", TWO_OBJECTS)]),
    ("sun/nio/ch/DatagramChannelImpl", &[hook("bind", &[0, 1], "bind", TWO_OBJECTS)]),
    ("sun/nio/ch/SocketChannelImpl", &[hook("connect", &[1], "connect", OBJECT)]),
    ("sun/nio/ch/AsynchronousServerSocketChannelImpl", &[hook("bind", &[0, 1], "bind", TWO_OBJECTS)]),
    // Below `Runtime`, so that a test's security manager sees an exit first.
    ("java/lang/Shutdown", &[hook("exit", &[], "exit", "()V"), hook("halt", &[], "exit", "()V")]),
];

pub fn classes() -> impl Iterator<Item = &'static str> {
    HOOKS.iter().map(|&(class, _)| class)
}

/// Fails rather than leave a way around the guard.
pub fn insert(class: &str, bytes: &[u8]) -> Result<Vec<u8>> {
    let hooks = HOOKS
        .iter()
        .find(|&&(name, _)| name == class)
        .map_or(&[][..], |&(_, hooks)| hooks);
    let hooked = call_on_entry(bytes, hooks)?;
    for (hook, matched) in hooks.iter().zip(hooked.matched) {
        ensure!(
            matched,
            "the file guard needs {class}.{}, which this JDK lacks",
            hook.method
        );
    }
    Ok(hooked.bytes)
}
