//! The snapshot: a process with one thread and every signal blocked, which forks a copy on request.

use std::os::fd::{AsRawFd, OwnedFd};

use rustix::process::{Pid, Signal, getpid, getppid, set_parent_process_death_signal, setpgid};

use crate::isolation::Plan;
use crate::objects::{self, Objects};
use crate::refusal::{OrCannot, Result, refuse};
use crate::take::{Job, Setup};
use crate::threads::Stopped;
use crate::{control, sys};

/// Returns only in a copy, with all its threads running. The original waits until `busy` is closed.
pub fn serve(setup: &Setup, job: Job, original: i32, stopped: Stopped, busy: OwnedFd) {
    let Job { control, isolation } = job;
    control::send_id(&control, getpid().as_raw_pid());
    let opflip = rustix::net::sockopt::socket_peercred(&control).map(|peer| peer.pid);
    let Ok(opflip) = opflip else { sys::exit() };

    let mut own = vec![
        control.as_raw_fd(),
        busy.as_raw_fd(),
        setup.socket_file.as_raw_fd(),
    ];
    let captured = stand_alone(opflip).and_then(|()| {
        let plan = Plan::capture(&isolation)?;
        own.extend(plan.descriptors());
        let objects = Objects::capture(original, setup, &own, &isolation)?;
        objects.let_go(&setup.socket_file)?;
        Ok((plan, objects))
    });
    if captured.is_err() {
        objects::let_go_of_all(&own, &setup.socket_file);
    }
    drop(busy);
    let (plan, objects) = captured
        .and_then(|(mut plan, objects)| plan.settle().map(|()| (plan, objects)))
        .unwrap_or_else(|refusal| {
            control::send_refusal(&control, &refusal);
            sys::exit()
        });
    control::send_success(&control);

    let channel = fork_on_request(control);
    let revived = stand_alone(opflip)
        .and_then(|()| plan.enter(|| objects.restore(&channel), || stopped.revive()));
    if let Err(refusal) = revived {
        control::send_refusal(&channel, &refusal);
        sys::exit();
    }
    // Before any thread can write to the channel, and with no descriptor of ours left.
    drop(channel);
    control::send_success(sys::borrow(setup.channel));
    drop(stopped);
}

/// Returns in each copy, with its new channel.
fn fork_on_request(control: OwnedFd) -> OwnedFd {
    while let Some(channel) = control::next_request(&control) {
        match sys::fork_sibling().or_cannot("fork") {
            Ok(None) => return channel,
            Ok(Some(copy)) => control::send_id(&control, copy),
            Err(refusal) => {
                control::send_id(&control, 0);
                control::send_refusal(&channel, &refusal);
            }
        }
    }
    sys::exit()
}

/// Leaves the process group that it was forked in, and ties this process's life to opflip's.
fn stand_alone(opflip: Pid) -> Result<()> {
    setpgid(None, None).or_cannot("start a process group")?;
    set_parent_process_death_signal(Some(Signal::KILL)).or_cannot("follow opflip's end")?;
    if getppid() != Some(opflip) {
        return refuse("opflip has ended");
    }
    Ok(())
}
