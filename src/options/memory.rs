//! How much memory a run may use.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The machine's, or less if a cgroup limits this process: its own, or one above it.
pub(super) fn usable_bytes() -> u64 {
    let Ok(mut system) = System::new() else {
        return u64::MAX;
    };
    system.refresh_memory();
    let own = sysinfo::get_current_pid().ok().and_then(|pid| {
        let only = ProcessesToUpdate::Some(&[pid]);
        system.refresh_processes_specifics(only, false, ProcessRefreshKind::nothing());
        system.process(pid)?.cgroup_limits()
    });
    // A cgroup without the memory controller shows no limit, but its container's still holds.
    let limits = own.or_else(|| system.cgroup_limits());
    limits.map_or(system.total_memory(), |limits| limits.total_memory)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::process::Command;
    use std::{env, fs};

    use super::*;

    /// Mounts that only this process sees put it in the made-up cgroup `job/task`.
    const IN_CGROUP: &str = "mount --bind tree /sys/fs/cgroup && mount --bind cgroup /proc/$$/cgroup \
                             && mount --bind mountinfo /proc/$$/mountinfo && exec \"$@\"";

    struct Version {
        membership: &'static str,
        folder: &'static str,
        mount: &'static str,
        limit: &'static str,
        usage: &'static str,
        unlimited: &'static str,
    }

    const V1: Version = Version {
        membership: "4:memory:/job/task\n0::/\n",
        folder: "/memory",
        mount: "cgroup cgroup rw,memory",
        limit: "memory.limit_in_bytes",
        usage: "memory.usage_in_bytes",
        unlimited: "9223372036854771712",
    };

    const V2: Version = Version {
        membership: "0::/job/task\n",
        folder: "",
        mount: "cgroup2 cgroup2 rw",
        limit: "memory.max",
        usage: "memory.current",
        unlimited: "max",
    };

    impl Version {
        /// The limits are those of the root, `job` and `job/task`, as far as they have the controller.
        fn usable_under(&self, limits: &[&str]) -> u64 {
            let temporary = tempfile::tempdir().unwrap();
            let write =
                |path: &str, text: &str| fs::write(temporary.path().join(path), text).unwrap();
            let Self { folder, mount, .. } = self;
            fs::create_dir_all(temporary.path().join(format!("tree{folder}/job/task"))).unwrap();
            write("cgroup", self.membership);
            write(
                "mountinfo",
                &format!("2 1 0:9 / /sys/fs/cgroup{folder} rw - {mount}\n"),
            );
            for (group, limit) in ["", "/job", "/job/task"].iter().zip(limits) {
                let file = |name| format!("tree{folder}{group}/{name}");
                write(&file(self.limit), limit);
                write(&file(self.usage), "1");
                write(&file("memory.stat"), "anon 1\ntotal_rss 1\n");
            }
            let child = Command::new("unshare")
                .args(["--map-root-user", "--mount", "sh", "-c", IN_CGROUP, "-"])
                .arg(env::current_exe().unwrap())
                .args([
                    "--ignored",
                    "--nocapture",
                    "memory::tests::print_usable_bytes",
                ])
                .current_dir(&temporary)
                .output()
                .unwrap();
            let printed = String::from_utf8_lossy(&child.stderr);
            printed.trim().parse().expect(&printed)
        }
    }

    #[test]
    #[ignore = "a part of the other tests"]
    fn print_usable_bytes() {
        eprintln!("{}", usable_bytes());
    }

    #[test]
    fn the_lowest_limit_at_or_above_the_own_cgroup_counts() {
        let mut unshare = Command::new("unshare");
        let tried = unshare
            .args(["--map-root-user", "--mount", "true"])
            .status();
        if !tried.is_ok_and(|status| status.success()) {
            return eprintln!("Skipped: this machine allows no user namespace");
        }
        let mut machine = System::new().unwrap();
        machine.refresh_memory();
        for version in [V1, V2] {
            let none = version.unlimited;
            for (limits, expected) in [
                (&[none, none, "4096"][..], 4096),
                (&[none, "4096", none], 4096),
                (&[none, "4096", "8192"], 4096),
                (&["4096", none, none], 4096),
                (&["4096"], 4096),
                (&[none, none, none], machine.total_memory()),
            ] {
                let usable = version.usable_under(limits);
                assert_eq!(usable, expected, "{}: {limits:?}", version.limit);
            }
        }
    }
}
