//! Pipes whose ends are all inside the process, or closed.

use rustix::event::PollFlags;
use rustix::io::{self, Errno, ioctl_fionread};
use rustix::pipe::{
    PipeFlags, SpliceFlags, fcntl_getpipe_size, fcntl_setpipe_size, pipe_with, tee,
};

use super::{Open, Slot};
use crate::refusal::{OrCannot, Result, refuse};
use crate::sys;

pub struct Pipe {
    ends: Vec<Slot>,
    capacity: usize,
    unread: Vec<u8>,
}

pub fn capture(all: &[&Open]) -> Result<Vec<Pipe>> {
    let mut all = all.to_vec();
    all.sort_by_key(|open| open.stat.st_ino);
    all.chunk_by(|one, other| one.is_on(&other.stat))
        .map(Pipe::capture)
        .collect()
}

impl Pipe {
    fn capture(ends: &[&Open]) -> Result<Self> {
        let reader = ends.iter().find(|end| !end.slot.is_writable());
        let has_both = reader.is_some() && ends.iter().any(|end| end.slot.is_writable());
        let is_broken = sys::readiness(ends[0].fd()).intersects(PollFlags::HUP | PollFlags::ERR);
        if !has_both && !is_broken {
            return refuse("a test holds a pipe to another process");
        }
        let capacity = fcntl_getpipe_size(ends[0].fd()).or_cannot("examine a pipe")?;
        let unread = reader.map_or(Ok(Vec::new()), |reader| peek(reader, capacity));
        Ok(Self {
            ends: ends.iter().map(|end| end.slot).collect(),
            capacity,
            unread: unread.or_cannot("read a pipe")?,
        })
    }

    pub fn restore(&self) -> io::Result<()> {
        let (reader, writer) = pipe_with(PipeFlags::NONBLOCK)?;
        fcntl_setpipe_size(&writer, self.capacity)?;
        sys::write_all(&writer, &self.unread)?;
        self.ends
            .iter()
            .try_for_each(|end| end.fill(if end.is_writable() { &writer } else { &reader }))
    }
}

/// What a pipe holds, without taking it out.
fn peek(pipe: &Open, capacity: usize) -> io::Result<Vec<u8>> {
    let length = ioctl_fionread(pipe.fd())? as usize;
    if length == 0 {
        return Ok(Vec::new());
    }
    let (reader, writer) = pipe_with(PipeFlags::NONBLOCK)?;
    fcntl_setpipe_size(&writer, capacity)?;
    if tee(pipe.fd(), &writer, length, SpliceFlags::NONBLOCK)? != length {
        return Err(Errno::IO);
    }
    sys::read_exactly(reader, length)
}
