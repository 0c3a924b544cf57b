//! Starts a worker's JVM and waits until it has proved who it is.

use std::fs;
use std::io::BufReader;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::command::Compiler;
use super::installed::{Install, Installed};
use super::message::Message;
use super::process::Process;
use super::{
    MAX_SILENCE, Paused, Rights, Worker, WorkerFolder, WorkerSetup, temporary_folder, wire,
};
use crate::jvm::agent::protocol::VERSION;
use crate::jvm::guard::sandbox::{Namespace, Sandbox};
use crate::jvm::snapshot::{Copy, SnapshotSocket};
use crate::options::Replay;

const START_TIMEOUT: Duration = Duration::from_secs(120);
const COPY_TIMEOUT: Duration = Duration::from_secs(10);
const HELLO_TIMEOUT: Duration = Duration::from_secs(20);
const MAX_HELLO_BYTES: usize = 256;

/// What cannot change once a JVM runs.
#[derive(Clone, Copy)]
pub struct Launch {
    /// The mutated classes are files ahead of the originals, for loaders that read and rewrite them themselves.
    pub on_class_path: bool,
    /// The one that is written into its classes.
    pub mutant: Option<usize>,
    pub compiler: Compiler,
    /// With twice the heap that the user allows, and so not for mutants.
    pub is_roomy: bool,
    /// Snapshots may be taken of it.
    pub is_copied: bool,
    /// Even where the run has a sandbox.
    pub uses_real_files: bool,
}

impl Launch {
    pub fn with(compiler: Compiler) -> Self {
        Self {
            on_class_path: false,
            mutant: None,
            compiler,
            is_roomy: false,
            is_copied: false,
            uses_real_files: false,
        }
    }
}

impl<'a> Worker<'a> {
    pub fn start(
        setup: &'a WorkerSetup<'a>,
        install: &Install<'a>,
        launch: Launch,
    ) -> Result<Self> {
        setup.guard.real_files.check_undamaged()?;
        let folder = (tempfile::Builder::new()
            .prefix("w")
            .tempdir_in(setup.scratch))
        .context("cannot make a folder for a JVM")?;
        let home = Arc::new(WorkerFolder {
            sandbox: setup.guard.sandbox().filter(|_| !launch.uses_real_files),
            namespace: Default::default(),
            control: (launch
                .is_copied
                .then(|| SnapshotSocket::bind(folder.path())))
            .transpose()?,
            folder,
        });
        Self::start_in(setup, install, launch, home.clone()).or_else(|error| {
            let reason = Sandbox::refusal(home.folder.path()).ok_or(error)?;
            setup.guard.give_up_sandbox(reason);
            Self::start(setup, install, launch)
        })
    }

    pub(super) fn start_in(
        setup: &'a WorkerSetup<'a>,
        install: &Install<'a>,
        launch: Launch,
        whole_home: Arc<WorkerFolder>,
    ) -> Result<Self> {
        let WorkerFolder {
            sandbox,
            namespace,
            control,
            folder: home,
        } = &*whole_home;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))
            .context("cannot listen on the loopback interface")?;
        let secret = secret()?;
        let ticket = super::ticket(home.path());
        let overlay = super::overlay(home.path());
        let prepare = || -> std::io::Result<_> {
            fs::create_dir_all(temporary_folder(home.path()))?;
            if let Some(forms) = install.forms().filter(|_| launch.on_class_path) {
                for (class, form) in forms {
                    let file = overlay.join(format!("{class}.class"));
                    fs::create_dir_all(file.parent().unwrap_or(&overlay))?;
                    fs::write(file, form)?;
                }
            }
            fs::write(
                &ticket,
                format!("{}\n{secret}\n", listener.local_addr()?.port()),
            )?;
            // By the file system's clock, which may lag behind ours.
            fs::metadata(&ticket)?.modified()
        };
        let started =
            prepare().with_context(|| format!("cannot write in {}", home.path().display()))?;

        let replay =
            (setup.options.replay.as_ref()).filter(|_| matches!(install, Install::Mutated(_)));
        let is_debugged = replay.is_some_and(|replay| replay.debug.is_some());
        let mut command = setup.command.worker(
            home.path(),
            launch.on_class_path.then_some(&overlay),
            launch,
            &replay.map(Replay::jvm_arguments).unwrap_or_default(),
        )?;
        if let Some(sandbox) = sandbox {
            command = sandbox.around(command, home.path(), namespace.get());
        }
        let java = setup.command.java.display();
        let mut process = Process::spawn(command, setup.reaper, &setup.secrets, replay.is_some())
            .with_context(|| format!("cannot run {java}"))?;
        // Made while the JVM boots.
        let mut greeting =
            setup.greeting(control.as_ref().map_or("".as_ref(), SnapshotSocket::path))?;
        let socket = accept(&listener, &secret, &mut process, is_debugged)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout((!is_debugged).then_some(MAX_SILENCE))?;
        if sandbox.is_some() && namespace.get().is_none() {
            let opened = Namespace::of(process.id()).context("cannot find the JVM's sandbox")?;
            namespace.get_or_init(|| opened);
        }
        let mut worker = Self::connected(
            setup,
            (process, socket),
            install,
            launch,
            whole_home.clone(),
        );
        worker.since = sandbox.is_none().then_some(started);
        worker.is_debugged = is_debugged;
        let ready = (greeting.send(worker.socket.get_ref()).map_err(Into::into))
            .and_then(|()| worker.converse(&mut ()));
        match ready {
            Ok(_) => Ok(worker),
            Err(error) if error.to_string().contains("unmappable characters") => bail!(
                "the JVM's locale cannot spell a path that it needs; set one such as LC_ALL=C.UTF-8: {error:#}"
            ),
            Err(error) => bail!(
                "the JVM did not start: {error:#}; {}",
                worker.process.describe_exit()
            ),
        }
    }

    /// A copy of the JVM that was paused, ready for the request that it is to go on with.
    pub fn copy(setup: &'a WorkerSetup<'a>, paused: &Paused) -> Result<Self> {
        let Copy { socket, process } = paused.snapshot.copy()?;
        let process = Process::of_copy(process, setup.reaper);
        socket.set_read_timeout(Some(COPY_TIMEOUT))?;
        let (launch, home) = (Launch::with(Compiler::Quick), paused.home.clone());
        let mut worker =
            Self::connected(setup, (process, socket), &Install::Switched, launch, home);
        worker.rights = Rights::Copy;
        worker.isolation = paused.isolation.clone();
        worker
            .converse(&mut ())
            .context("a copy of the JVM did not start")?;
        worker
            .socket
            .get_ref()
            .set_read_timeout(Some(MAX_SILENCE))?;
        Ok(worker)
    }

    fn connected(
        setup: &'a WorkerSetup<'a>,
        (process, socket): (Process<'a>, TcpStream),
        install: &Install<'a>,
        launch: Launch,
        home: Arc<WorkerFolder>,
    ) -> Self {
        Self {
            setup,
            process,
            socket: BufReader::with_capacity(1 << 16, socket),
            installed: Installed::new(install.clone()),
            rights: match install {
                Install::Probed => Rights::Learning,
                _ => Rights::Own,
            },
            isolation: Default::default(),
            namespace_of_copy: Default::default(),
            want: None,
            since: None,
            has_unseen_writers: false,
            changes: None,
            temporary_files: Default::default(),
            mutants: Vec::new(),
            lost_mutant: None,
            fit: true,
            used: false,
            is_debugged: false,
            launch,
            home,
        }
    }
}

fn secret() -> Result<String> {
    let random = || getrandom::u64().map_err(|error| anyhow!("no random numbers: {error}"));
    Ok(format!("{:016x}{:016x}", random()?, random()?))
}

/// Any local user can connect, so connections without the secret are dropped.
fn accept(
    listener: &TcpListener,
    secret: &str,
    process: &mut Process,
    is_debugged: bool,
) -> Result<TcpStream> {
    listener.set_nonblocking(true)?;
    let start = Instant::now();
    loop {
        if let Ok((socket, _)) = listener.accept() {
            match hello(&socket) {
                Ok(Message::Hello {
                    version,
                    secret: given,
                    vm,
                }) if given == secret => {
                    ensure!(
                        version == VERSION,
                        "the agent speaks protocol {version}, not {VERSION}"
                    );
                    // Swaps, limits and snapshots are shown to be right only on HotSpot.
                    ensure!(
                        !vm.contains("J9"),
                        "opflip does not support {vm}; give --jvm a JDK with HotSpot, such as Temurin"
                    );
                    return Ok(socket);
                }
                _ => {}
            }
        }
        let is_overdue = !is_debugged && start.elapsed() > START_TIMEOUT;
        if process.wait(Duration::from_millis(1)).is_some() || is_overdue {
            bail!("the JVM did not start: {}", process.describe_exit());
        }
    }
}

fn hello(mut socket: &TcpStream) -> Result<Message> {
    socket.set_nonblocking(false)?;
    socket.set_read_timeout(Some(HELLO_TIMEOUT))?;
    Message::decode(
        &wire::read_frame(&mut socket, MAX_HELLO_BYTES)?,
        &Default::default(),
    )
}
