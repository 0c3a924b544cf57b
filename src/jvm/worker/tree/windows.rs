//! A tree is a job object. Windows kills it when its last handle closes, and so when opflip dies.

use std::any::Any;
use std::collections::BTreeMap;
use std::io;
use std::os::windows::process::CommandExt;
use std::process::{ChildStderr, ChildStdout, Command, ExitStatus};
use std::sync::Mutex;

use process_wrap::std::{
    ChildWrapper, CommandWrap, CreationFlags, JobObject, JobObjectChild, JobObjectHandle,
    KillOnDrop,
};

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// By the ids of their leaders, from which Windows cannot find them.
static JOBS: Mutex<BTreeMap<u32, JobObjectHandle>> = Mutex::new(BTreeMap::new());

/// What opflip uses of a `std::process::Child`.
pub struct Leader {
    job: Box<JobObjectChild>,
    pub stdout: Option<ChildStdout>,
    pub stderr: Option<ChildStderr>,
}

pub fn spawn(command: Command) -> io::Result<Leader> {
    let child: Box<dyn Any> = CommandWrap::from(command)
        .wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP))
        .wrap(KillOnDrop)
        .wrap(JobObject)
        .spawn()?;
    let mut job: Box<JobObjectChild> = child.downcast().expect("it is the last wrapper");
    (JOBS.lock().unwrap()).insert(job.id(), job.job_handle().clone());
    let (stdout, stderr) = (job.stdout().take(), job.stderr().take());
    Ok(Leader {
        job,
        stdout,
        stderr,
    })
}

impl Leader {
    pub fn id(&self) -> u32 {
        self.job.id()
    }

    /// For the leader alone.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.job.inner_mut().try_wait()
    }

    /// For the whole tree, since a file cannot be replaced while any process has it open.
    pub fn wait(&mut self) -> io::Result<ExitStatus> {
        self.job.wait()
    }
}

impl Drop for Leader {
    fn drop(&mut self) {
        JOBS.lock().unwrap().remove(&self.id());
    }
}

/// Keeps the console's Ctrl-C from the process, where it would look like a mutant's exit.
pub fn in_own_group(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

/// Failure means that the tree has ended already.
pub fn kill_tree(leader: u32) {
    if let Some(job) = JOBS.lock().unwrap().get(&leader) {
        let _ = job.terminate(1);
    }
}
