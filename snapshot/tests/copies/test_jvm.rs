//! Starts `java/Harness.java` in a folder of its own, and talks to it and its copies.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};

use anyhow::Result;
use rustix::net::sockopt::{Timeout, set_socket_timeout};
use tempfile::TempDir;

use crate::client::{CopyProcess, Isolation, Snapshot, SnapshotSocket};

const NOBODY: u32 = 65534;
const TIMEOUT: Duration = Duration::from_secs(60);

/// The folder with the library and the classes.
static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
    let run = |command: &mut Command| {
        let status = command.current_dir(env!("CARGO_MANIFEST_DIR")).status();
        assert!(status.unwrap().success(), "{command:?}");
    };
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let built = target.join("tmp/harness");
    if env::var_os(ALREADY_BUILT).is_none() {
        run(Command::new(env!("CARGO"))
            .args(["build", "--quiet", "--release", "--locked", "--target-dir"])
            .arg(target));
        run(Command::new("javac")
            .args(["--release", "8", "-Xlint:-options", "-d"])
            .arg(&built)
            .arg("../java-agent/src/main/java/dev/opflip/runtime/Snapshots.java")
            .args(
                ["Harness", "OnFiles", "OnSockets", "OnThreads"]
                    .map(|name| format!("../testdata/snapshot/{name}.java")),
            ));
        fs::copy(
            target.join("release/libopflip_snapshot.so"),
            built.join("snapshot.so"),
        )
        .unwrap();
    }
    built
});

/// For a test that starts this program again.
pub const ALREADY_BUILT: &str = "SNAPSHOT_ALREADY_BUILT";

#[derive(Default)]
pub struct Setup {
    /// Its working directory is private, and so is its network.
    pub is_isolated: bool,
    /// Even if the tests run as root.
    pub is_unprivileged: bool,
    /// Its threads block every signal that the JVM does not need.
    pub is_deaf: bool,
    /// They get the numbers from 100.
    pub inherited: Vec<OwnedFd>,
    pub flags: &'static [&'static str],
}

pub struct TestJvm {
    pub original: Child,
    pub isolation: Isolation,
    pub work: PathBuf,
    listener: SnapshotSocket,
    _folder: TempDir,
}

impl TestJvm {
    pub fn start(setup: Setup) -> (Self, Jvm) {
        let folder = TempDir::new().unwrap();
        let root = folder.path().canonicalize().unwrap();
        let user =
            (setup.is_unprivileged && rustix::process::geteuid().is_root()).then_some(NOBODY);
        // With what would need an escape in a mount's options, and too long for a socket's address.
        let work = root.join("a b,c:d");
        let sockets = root.join("s".repeat(120));
        for folder in [&work, &work.join("tree"), &work.join("layers"), &sockets] {
            fs::create_dir(folder).unwrap();
            chown(folder, user, user).unwrap();
        }
        for file in ["given.txt", "gone.txt", "tree/leaf.txt"] {
            fs::write(work.join(file), "abc").unwrap();
            chown(work.join(file), user, user).unwrap();
        }
        // Another user may have no way into the target folder.
        let classes = root.join("classes");
        assert!(
            Command::new("cp")
                .arg("-r")
                .args([&BUILT, &classes])
                .status()
                .unwrap()
                .success()
        );
        let listener = SnapshotSocket::bind(&sockets).unwrap();
        for path in [&root, listener.path()] {
            fs::set_permissions(path, fs::Permissions::from_mode(0o700)).unwrap();
            chown(path, user, user).unwrap();
        }

        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        set_socket_timeout(&server, Timeout::Recv, Some(TIMEOUT)).unwrap();
        let mut command = java(&setup);
        command
            .arg("-cp")
            .arg(&classes)
            .arg("Harness")
            .args([&classes.join("snapshot.so"), listener.path()])
            .arg(server.local_addr().unwrap().port().to_string())
            .current_dir(&work);
        if let Some(user) = user {
            command.uid(user).gid(user);
            // Another user's JVM could not tell that it has something from us.
            // SAFETY: the function neither allocates nor locks.
            unsafe { command.pre_exec(pass_nothing_on) };
        }
        let isolation = Isolation {
            folders: Vec::from_iter(setup.is_isolated.then(|| work.clone())),
            network: setup.is_isolated,
            layers: work.join("layers"),
            ..Isolation::default()
        };
        let test_jvm = Self {
            original: command.spawn().unwrap(),
            isolation,
            work,
            listener,
            _folder: folder,
        };
        (test_jvm, Jvm::on(server.accept().unwrap().0, None))
    }

    pub fn take(&self, jvm: &mut Jvm) -> Result<Snapshot> {
        self.take_by("take", jvm)
    }

    pub fn take_by(&self, order: &str, jvm: &mut Jvm) -> Result<Snapshot> {
        jvm.tell(order);
        let snapshot = self.listener.accept(&self.isolation);
        assert_eq!(jvm.hear(), "false");
        snapshot
    }

    /// A copy, whose snapshot has ended.
    pub fn copy(&self, jvm: &mut Jvm) -> Jvm {
        Jvm::copy_of(&self.take(jvm).unwrap())
    }
}

impl Drop for TestJvm {
    fn drop(&mut self) {
        let _ = self.original.kill();
        let _ = self.original.wait();
    }
}

fn java(setup: &Setup) -> Command {
    let home = env::var_os("SNAPSHOT_JAVA_HOME");
    let mut command =
        Command::new(home.map_or("java".into(), |home| Path::new(&home).join("bin/java")));
    let flags = env::var("SNAPSHOT_JVM_FLAGS").unwrap_or("-XX:+UseSerialGC -Xmn8m".into());
    command
        .args(["-XX:-UsePerfData", "-XX:+IgnoreUnrecognizedVMOptions"])
        .args([
            "--add-opens=java.base/java.io=ALL-UNNAMED",
            "--enable-native-access=ALL-UNNAMED",
        ])
        .args(flags.split_whitespace())
        .args(setup.flags)
        .stdin(Stdio::null())
        .process_group(0);
    let inherited: Vec<_> = setup.inherited.iter().map(AsRawFd::as_raw_fd).collect();
    let blocked = if setup.is_deaf { u64::MAX } else { 0 };
    let inherit = move || {
        // SAFETY: the kernel reads the given 8 bytes.
        unsafe {
            libc::syscall(
                libc::SYS_rt_sigprocmask,
                libc::SIG_SETMASK,
                &raw const blocked,
                0usize,
                8usize,
            )
        };
        for (number, &fd) in (100..).zip(&inherited) {
            // SAFETY: `setup` keeps the descriptor open, and nothing in the child uses the new number.
            unsafe { libc::dup2(fd, number) };
        }
        Ok(())
    };
    // SAFETY: the closure neither allocates nor locks.
    unsafe { command.pre_exec(inherit) };
    command
}

fn pass_nothing_on() -> std::io::Result<()> {
    // SAFETY: only sets a flag on the child's descriptors.
    unsafe {
        libc::syscall(
            libc::SYS_close_range,
            3,
            u32::MAX,
            libc::CLOSE_RANGE_CLOEXEC,
        )
    };
    Ok(())
}

/// The original or a copy.
pub struct Jvm {
    channel: BufReader<TcpStream>,
    pub process: Option<CopyProcess>,
}

impl Jvm {
    fn on(socket: TcpStream, process: Option<CopyProcess>) -> Self {
        socket.set_read_timeout(Some(TIMEOUT)).unwrap();
        Self {
            channel: BufReader::new(socket),
            process,
        }
    }

    pub fn copy_of(snapshot: &Snapshot) -> Self {
        let copy = snapshot.copy().unwrap();
        let mut jvm = Self::on(copy.socket, Some(copy.process));
        assert_eq!(jvm.hear(), "true");
        jvm
    }

    pub fn tell(&mut self, line: &str) {
        self.channel
            .get_mut()
            .write_all(format!("{line}\n").as_bytes())
            .unwrap();
    }

    /// Empty if the JVM has ended.
    pub fn hear(&mut self) -> String {
        let mut line = String::new();
        self.channel.read_line(&mut line).expect("the JVM answers");
        line.trim_end().into()
    }

    /// Calls a method such as `OnFiles offset`.
    pub fn prepare(&mut self, method: &str) {
        self.order(&format!("prepare {method}"));
    }

    pub fn order(&mut self, line: &str) {
        self.tell(line);
        assert_eq!(self.hear(), "ready");
    }

    pub fn probe(&mut self) -> String {
        self.tell("probe");
        self.hear()
    }
}

/// The ids of this program's child processes, ended or not.
pub fn children() -> Vec<u32> {
    let own = std::process::id().to_string();
    let ids = fs::read_dir("/proc")
        .unwrap()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    ids.filter(|&id| stat(id).is_some_and(|fields| fields[1] == own))
        .collect()
}

/// A process's state, parent, group and so on.
pub fn stat(id: u32) -> Option<Vec<String>> {
    let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
    Some(
        stat.rsplit_once(") ")?
            .1
            .split(' ')
            .map(String::from)
            .collect(),
    )
}
