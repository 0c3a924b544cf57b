//! Event counters, timers and epoll sets, rebuilt from what `fdinfo` says of them.

use std::os::fd::RawFd;

use rustix::event::epoll::{self, CreateFlags, EventData, EventFlags};
use rustix::event::{EventfdFlags, eventfd};
use rustix::io;
use rustix::time::{
    Itimerspec, TimerfdClockId, TimerfdFlags, TimerfdTimerFlags, Timespec, timerfd_create,
    timerfd_settime,
};

use super::{Open, Slot, unknown};
use crate::procfs::field;
use crate::refusal::{OrCannot, Result};
use crate::sys;

pub struct Event {
    slot: Slot,
    kind: Kind,
}

enum Kind {
    Counter(u64, EventfdFlags),
    Timer(TimerfdClockId, Itimerspec),
    Epoll(Vec<Watch>),
}

struct Watch {
    fd: RawFd,
    events: EventFlags,
    data: u64,
}

impl Event {
    pub fn capture(open: &Open) -> Result<Self> {
        let kind = match &open.name[..] {
            b"anon_inode:[eventfd]" => counter(&open.info).or_cannot("copy an eventfd")?,
            b"anon_inode:[timerfd]" => timer(&open.info).or_cannot("copy a timerfd")?,
            b"anon_inode:[eventpoll]" => {
                let lines = open.info.lines().filter(|line| line.starts_with("tfd:"));
                let watches: Option<_> = lines.map(Watch::parse).collect();
                Kind::Epoll(
                    watches.or_cannot("copy an epoll set that watches a closed descriptor")?,
                )
            }
            _ => return unknown(open),
        };
        Ok(Self {
            slot: open.slot,
            kind,
        })
    }

    pub fn restore(&self) -> io::Result<()> {
        self.slot.fill(match &self.kind {
            Kind::Counter(count, flags) => {
                let counter = eventfd(0, *flags)?;
                sys::write_all(&counter, &count.to_ne_bytes())?;
                counter
            }
            Kind::Timer(clock, setting) => {
                let timer = timerfd_create(*clock, TimerfdFlags::empty())?;
                timerfd_settime(&timer, TimerfdTimerFlags::empty(), setting)?;
                timer
            }
            Kind::Epoll(_) => epoll::create(CreateFlags::empty())?,
        })
    }

    /// Once every descriptor is in place.
    pub fn watch(&self) -> io::Result<()> {
        let Kind::Epoll(watches) = &self.kind else {
            return Ok(());
        };
        watches.iter().try_for_each(|watch| {
            let data = EventData::new_u64(watch.data);
            epoll::add(
                sys::borrow(self.slot.fd),
                sys::borrow(watch.fd),
                data,
                watch.events,
            )
        })
    }
}

fn hexadecimal(digits: &str) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok()
}

fn counter(info: &str) -> Option<Kind> {
    let mut flags = EventfdFlags::empty();
    flags.set(
        EventfdFlags::SEMAPHORE,
        field(info, "eventfd-semaphore:") == Some("1"),
    );
    Some(Kind::Counter(
        hexadecimal(field(info, "eventfd-count:")?)?,
        flags,
    ))
}

fn timer(info: &str) -> Option<Kind> {
    let time = |key| {
        let (seconds, nanoseconds) = field(info, key)?
            .trim_matches(['(', ')'])
            .split_once(", ")?;
        Some(Timespec {
            tv_sec: seconds.parse().ok()?,
            tv_nsec: nanoseconds.parse().ok()?,
        })
    };
    let clock = match field(info, "clockid:")?.parse().ok()? {
        libc::CLOCK_REALTIME => TimerfdClockId::Realtime,
        libc::CLOCK_MONOTONIC => TimerfdClockId::Monotonic,
        libc::CLOCK_BOOTTIME => TimerfdClockId::Boottime,
        _ => return None,
    };
    let setting = Itimerspec {
        it_interval: time("it_interval:")?,
        it_value: match field(info, "ticks:")? {
            "0" => time("it_value:")?,
            // It has fired and nobody has read that yet, so it fires again at once.
            _ => Timespec {
                tv_sec: 0,
                tv_nsec: 1,
            },
        },
    };
    Some(Kind::Timer(clock, setting))
}

impl Watch {
    /// For example `tfd: 5 events: 19 data: 5 pos:0 ino:61af sdev:7`.
    fn parse(line: &str) -> Option<Self> {
        let words: Vec<_> = line
            .split([' ', ':'])
            .filter(|word| !word.is_empty())
            .collect();
        let [_, fd, _, events, _, data, _, _, _, inode, ..] = words[..] else {
            return None;
        };
        let fd = fd.parse().ok()?;
        // An entry outlives its number while a duplicate is open.
        let target = rustix::fs::stat(format!("/proc/self/fd/{fd}")).ok()?;
        (target.st_ino == hexadecimal(inode)?).then_some(Self {
            fd,
            events: EventFlags::from_bits_retain(hexadecimal(events)? as u32),
            data: hexadecimal(data)?,
        })
    }
}
