//! The namespaces that give each copy its own folders and its own network.

mod layer;

use std::mem;
use std::os::fd::{AsFd, AsRawFd, OwnedFd, RawFd};
use std::sync::Mutex;

use opflip_namespaces::mounts;
use opflip_namespaces::overlays::{Overlays, upper};
use rustix::fs::OFlags;
use rustix::net::{AddressFamily, SocketType};
use rustix::thread::{
    CapabilitySet, CapabilitySets, LinkNameSpaceType, UnshareFlags, capabilities,
    move_into_link_name_space, set_capabilities,
};

use crate::refusal::{OrCannot, Result, refuse};
use crate::{procfs, sys};
use layer::Layer;

#[derive(Clone, PartialEq)]
pub struct Isolation {
    pub overlays: Overlays,
    pub network: bool,
    /// Whether all other files are read-only.
    pub is_confined: bool,
}

impl Isolation {
    pub fn is_private(&self, path: &[u8]) -> bool {
        let folders = self.overlays.folders.iter();
        let mut rests = folders.filter_map(|folder| path.strip_prefix(&folder[..]));
        rests.any(|rest| matches!(rest, [] | [b'/', ..]))
    }

    pub fn has_folders(&self) -> bool {
        !self.overlays.folders.is_empty()
    }

    fn is_empty(&self) -> bool {
        !self.has_folders() && !self.network && !self.is_confined
    }

    /// An overlay would hide such a mount.
    fn check_no_mount_inside(&self) -> Result<()> {
        let is_inside =
            |point: &&Vec<u8>| self.is_private(point) && !self.overlays.folders.contains(point);
        match mounts::points()?.iter().find(is_inside) {
            Some(point) => refuse(format!(
                "another file system is mounted on {}",
                procfs::shown(point)
            )),
            None => Ok(()),
        }
    }
}

/// What an isolated copy keeps for its own snapshots.
struct Home {
    isolation: Isolation,
    /// The original's. A user namespace grants all, and with those a test could write to a
    /// read-only file. So the JVM's threads keep them only in reserve, for a nested snapshot.
    capabilities: CapabilitySets,
    /// The mount namespace of the first snapshot, which has no overlay.
    plain_mounts: Option<OwnedFd>,
    /// The tmpfs with this copy's upper layers.
    store: Option<OwnedFd>,
}

static HOME: Mutex<Option<Home>> = Mutex::new(None);

/// How a snapshot isolates its copies.
pub struct Plan {
    home: Home,
    is_nested: bool,
    /// One for each folder, if it is nested.
    layers: Vec<Layer>,
    directory: Vec<u8>,
}

impl Plan {
    /// While the original stands still.
    pub fn capture(isolation: &Isolation) -> Result<Self> {
        let inherited = HOME.lock().unwrap().take();
        let is_nested = inherited.is_some();
        let mut home = match inherited {
            Some(home) if home.isolation == *isolation => home,
            Some(_) => return refuse("a copy cannot change its isolation"),
            None => Home {
                isolation: isolation.clone(),
                capabilities: capabilities(None).or_cannot("read capabilities")?,
                plain_mounts: None,
                store: None,
            },
        };
        if is_nested {
            use_capabilities(CapabilitySet::all())?;
        }
        let layers = match home.store.take() {
            Some(store) => (0..isolation.overlays.folders.len())
                .map(|index| Layer::capture(&store, upper(index)))
                .collect::<rustix::io::Result<_>>()
                .or_cannot("read the files that the tests have changed")?,
            None => Vec::new(),
        };
        let directory =
            procfs::read_link("/proc/self/cwd").or_cannot("find the working directory")?;
        Ok(Self {
            home,
            is_nested,
            layers,
            directory,
        })
    }

    pub fn descriptors(&self) -> Option<RawFd> {
        self.home.plain_mounts.as_ref().map(AsRawFd::as_raw_fd)
    }

    /// Moves the snapshot to where its copies start from. The first also tries all that they will do.
    pub fn settle(&mut self) -> Result<()> {
        let isolation = &self.home.isolation;
        let has_folders = isolation.has_folders();
        if has_folders && procfs::is_unlinked(&self.directory) {
            return refuse("the working directory has been deleted");
        }
        if !self.is_nested && !isolation.is_empty() {
            mounts::make_own()?;
            if isolation.is_confined {
                mounts::make_read_only()?;
            }
            if isolation.network {
                own_network()?;
            }
            if has_folders {
                isolation.check_no_mount_inside()?;
                let plain = procfs::open("/proc/self/ns/mnt", OFlags::RDONLY);
                self.home.plain_mounts = Some(plain.or_cannot("keep a mount namespace")?);
                mounts::make_own()?;
                isolation.overlays.mount(|_| Ok(()))?;
            }
        }
        if let Some(plain) = &self.home.plain_mounts {
            move_into_link_name_space(plain.as_fd(), Some(LinkNameSpaceType::Mount))
                .or_cannot("enter a mount namespace")?;
        }
        Ok(())
    }

    /// In a copy: makes its namespaces, and then calls `restore` and `start_threads` in them.
    pub fn enter(
        self,
        restore: impl FnOnce() -> Result<()>,
        start_threads: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let mut home = self.home;
        if home.isolation.is_empty() {
            return restore().and_then(|()| start_threads());
        }
        if home.isolation.network {
            own_network()?;
        }
        if home.isolation.has_folders() {
            sys::unshare(UnshareFlags::NEWNS).or_cannot("make a mount namespace")?;
            let fill = |store: &OwnedFd| self.layers.iter().try_for_each(|it| it.restore(store));
            home.store = Some(home.isolation.overlays.mount(fill)?);
            rustix::process::chdir(&self.directory[..]).or_cannot("enter the working directory")?;
        }
        restore()?;
        use_capabilities(home.capabilities.effective)?;
        start_threads()?;
        set_capabilities(None, home.capabilities).or_cannot("set capabilities")?;
        *HOME.lock().unwrap() = Some(home);
        Ok(())
    }
}

fn use_capabilities(wanted: CapabilitySet) -> Result<()> {
    let mut sets = capabilities(None).or_cannot("read capabilities")?;
    sets.effective = sets.permitted & wanted;
    set_capabilities(None, sets).or_cannot("set capabilities")
}

fn own_network() -> Result<()> {
    sys::unshare(UnshareFlags::NEWNET).or_cannot("make a network namespace")?;
    let socket = rustix::net::socket(AddressFamily::INET, SocketType::DGRAM, None)
        .or_cannot("make a socket")?;
    // SAFETY: all zeros are a valid `ifreq`, which is what this request reads.
    let result = unsafe {
        let mut request: libc::ifreq = mem::zeroed();
        request.ifr_name[..2].copy_from_slice(&[b'l' as _, b'o' as _]);
        request.ifr_ifru.ifru_flags = libc::IFF_UP as _;
        libc::ioctl(socket.as_raw_fd(), libc::SIOCSIFFLAGS, &raw const request)
    };
    sys::checked(result)
        .map(drop)
        .or_cannot("start a loopback interface")
}
