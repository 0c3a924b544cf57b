//! A tree is a process group.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, kill_process_group};

pub type Leader = Child;

pub fn spawn(mut command: Command) -> io::Result<Leader> {
    in_own_group(&mut command).spawn()
}

/// Also keeps the terminal's Ctrl-C from the process, where it would look like a mutant's exit.
pub fn in_own_group(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// Failure means that the tree has ended already.
pub fn kill_tree(leader: u32) {
    if let Some(group) = Pid::from_raw(leader as i32) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}
