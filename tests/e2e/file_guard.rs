//! The user's files end as they began, in a sandbox and through the journal.

use std::{env, fs};

use walkdir::WalkDir;

use crate::harness::Project;

/// The second is like a system without namespaces.
const MODES: [&[&str]; 2] = [&[], &["--sandbox=false", "--snapshots=false"]];

fn thesis_outlives_the_mutants(options: &[&str]) {
    let project = Project::build("file-guard");
    let before = files_of(&project);
    project.run(options).assert_expected_verdicts();
    assert_eq!(files_of(&project), before);
}

#[test]
fn guard_stops_deleting_moving_and_overwriting() {
    thesis_outlives_the_mutants(MODES[0]);
}

#[test]
fn guard_is_on_with_isolate_and_without_a_sandbox() {
    thesis_outlives_the_mutants(&["--isolate", "--sandbox=false"]);
}

/// All but opflip's reports, with contents, modes, times and the targets of links.
fn files_of(project: &Project) -> Vec<String> {
    let describe = |entry: walkdir::DirEntry| {
        let (path, file) = (entry.path(), entry.metadata().unwrap());
        let content = (file.is_file()).then(|| (fs::read(path).unwrap(), file.modified().unwrap()));
        let content = content.map(|(bytes, time)| (blake3::hash(&bytes), time));
        format!(
            "{path:?} {:?} {:?} {content:?}",
            file.permissions(),
            fs::read_link(path).ok()
        )
    };
    let all = WalkDir::new(project.folder())
        .min_depth(1)
        .sort_by_file_name()
        .into_iter();
    let all = all.filter_entry(|it| it.file_name() != "opflip-reports");
    all.map(|it| describe(it.unwrap())).collect()
}

fn project_with_data() -> Project {
    let project = Project::build("random-damage");
    for name in ["a.txt", "conf/app.yml", "conf/inner/b.txt"] {
        project.write(&format!("data/{name}"), name);
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("conf", project.path("data/link")).unwrap();
    project
}

/// More of them: `OPFLIP_SEEDS=50 cargo test file_guard::`
fn seeds() -> impl Iterator<Item = String> {
    let count = env::var("OPFLIP_SEEDS").map_or(1, |it| it.parse().unwrap());
    (1..=count).map(|seed: u32| format!("--jvm-arg=-Dapp.seed={seed}"))
}

fn count(run: &crate::harness::Run, status: &str) -> usize {
    run.mutations()
        .iter()
        .filter(|it| it.status == status)
        .count()
}

#[test]
fn random_damage_by_mutants_and_their_children_leaves_no_trace() {
    let project = project_with_data();
    let before = files_of(&project);
    for (seed, mode) in seeds().flat_map(|seed| MODES.map(|mode| (seed.clone(), mode))) {
        let run = project.run(&[mode, &[&seed]].concat());
        run.assert_exit(0);
        assert_eq!(files_of(&project), before, "{seed} {mode:?}");
        // The two that use a shell are stopped where nothing could undo that.
        let has_sandbox = cfg!(target_os = "linux") && mode.is_empty();
        assert_eq!(count(&run, "RUN_ERROR"), if has_sandbox { 0 } else { 2 });
        assert_eq!(
            count(&run, "KILLED"),
            1,
            "each trial finds the data in place"
        );
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::net::{Ipv4Addr, TcpListener, TcpStream};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    use rustix::process::geteuid;
    use sysinfo::Signal;

    use super::*;
    use crate::harness::Run;
    use crate::harness::processes::{assert_none_left_in, each_in};

    const DAMAGING: [&str; 2] = ["--mutators", "NEGATE_CONDITIONALS"];

    fn command(project: &Project, options: &[&[&str]]) -> Command {
        let mut command = project.command("classes", &options.concat());
        command.env("XDG_DATA_HOME", project.path("../private"));
        command
    }

    /// Returns once a mutant has done its damage. It waits until the connection closes.
    fn start_until_damaged(project: &Project, mode: &[&str], seed: &str) -> (Child, TcpStream) {
        let server = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let port = format!(
            "--jvm-arg=-Dapp.port={}",
            server.local_addr().unwrap().port()
        );
        let mut command = command(project, &[mode, &DAMAGING, &[seed, &port]]);
        let opflip = command.stdout(Stdio::null()).spawn().unwrap();
        let limit = Some(std::time::Duration::from_secs(120));
        rustix::net::sockopt::set_socket_timeout(
            &server,
            rustix::net::sockopt::Timeout::Recv,
            limit,
        )
        .unwrap();
        (opflip, server.accept().unwrap().0)
    }

    /// As the end of a CI job does, with no time for opflip's clean-up process.
    fn kill_all(project: &Project, mut opflip: Child) {
        for signal in [Signal::Stop, Signal::Kill] {
            each_in(project.folder(), |process| process.kill_with(signal));
        }
        opflip.wait().unwrap();
        assert_none_left_in(project.folder());
    }

    #[test]
    fn a_sigkill_costs_nothing_in_a_sandbox_and_an_edit_during_the_run_stays() {
        let project = project_with_data();
        for seed in seeds() {
            let (opflip, _waiting) = start_until_damaged(&project, MODES[0], &seed);
            assert_eq!(project.read("data/conf/app.yml"), "conf/app.yml");
            project.write("data/a.txt", &seed);
            let edited = files_of(&project);
            kill_all(&project, opflip);
            assert_eq!(files_of(&project), edited);
        }
    }

    #[test]
    fn after_a_sigkill_the_clean_up_process_or_the_next_run_replays_the_journal() {
        let project = project_with_data();
        let before = files_of(&project);
        for seed in seeds() {
            let (mut opflip, _waiting) = start_until_damaged(&project, MODES[1], &seed);
            assert_ne!(files_of(&project), before);
            opflip.kill().and_then(|()| opflip.wait()).unwrap();
            assert_none_left_in(project.folder());
            assert_eq!(files_of(&project), before);

            let (opflip, _waiting) = start_until_damaged(&project, MODES[1], &seed);
            kill_all(&project, opflip);
            assert_ne!(files_of(&project), before);
            let next = command(&project, &[&[&seed, "--sample", "1"]]);
            Run::to_the_end(&project, next)
                .assert_exit(0)
                .assert_prints("they are put back");
            assert_eq!(files_of(&project), before);
        }
    }

    #[test]
    fn without_a_sandbox_a_second_run_waits_for_the_first() {
        let project = project_with_data();
        let (before, seed) = (files_of(&project), "--jvm-arg=-Dapp.seed=1");
        let mut first = command(&project, &[MODES[1], &DAMAGING, &[seed]])
            .spawn()
            .unwrap();
        let second = Run::to_the_end(&project, command(&project, &[MODES[1], &DAMAGING, &[seed]]));
        assert!(first.wait().unwrap().success());
        assert_eq!(count(second.assert_exit(0), "SURVIVED"), 2);
        assert_eq!(second.suite_list("flaky_tests"), [""; 0]);
        assert_eq!(files_of(&project), before);
    }

    /// There an overlay cannot rename a real folder by itself.
    #[test]
    fn the_sandbox_needs_no_privilege() {
        const NOBODY: u32 = 65_534;
        let project = project_with_data();
        let mut command = command(&project, &[&["--jvm-arg=-Dapp.seed=1"]]);
        if geteuid().is_root() {
            // Where the binary and the libraries are, only root may look.
            let (given, mut jars) = (command, Vec::new());
            for jar in project.jars() {
                jars.push(project.path("..").join(jar.file_name().unwrap()));
                fs::copy(&jar, jars.last().unwrap()).unwrap();
            }
            project.write(
                "libraries.txt",
                env::join_paths(jars).unwrap().as_encoded_bytes(),
            );
            fs::copy(given.get_program(), project.path("../opflip")).unwrap();
            for entry in WalkDir::new(project.path("..")) {
                std::os::unix::fs::lchown(entry.unwrap().path(), Some(NOBODY), Some(NOBODY))
                    .unwrap();
            }
            command = Command::new(project.path("../opflip"));
            command.args(given.get_args()).current_dir(project.folder());
            command
                .env("HOME", project.path(".."))
                .uid(NOBODY)
                .gid(NOBODY);
        }
        let before = files_of(&project);
        let run = Run::to_the_end(&project, command);
        assert!(
            !run.assert_exit(0).output.contains("no sandbox") && !run.output.contains("slower")
        );
        assert_eq!([count(&run, "RUN_ERROR"), count(&run, "KILLED")], [0, 1]);
        assert_eq!(files_of(&project), before);
    }

    #[test]
    fn where_the_kernel_refuses_the_journal_takes_over_and_a_line_says_why() {
        let project = project_with_data();
        let before = files_of(&project);
        let given = command(&project, &[&["--jvm-arg=-Dapp.seed=1"]]);
        // The limit holds only inside that user namespace.
        let script = "echo 0 >/proc/sys/user/max_mnt_namespaces && exec \"$@\"";
        let mut command = Command::new("unshare");
        command.args(["--map-root-user", "sh", "-c", script, "sh"]);
        command.arg(given.get_program()).args(given.get_args());
        command
            .current_dir(project.folder())
            .env("XDG_DATA_HOME", project.path("../private"));
        let run = Run::to_the_end(&project, command);
        run.assert_exit(0)
            .assert_prints("there is no sandbox: cannot make a mount namespace");
        assert_eq!([count(&run, "RUN_ERROR"), count(&run, "KILLED")], [2, 1]);
        assert_eq!(files_of(&project), before);
    }

    fn project_with_test(name: &str, body: &str) -> Project {
        let project = Project::copy("one-of-each", name);
        write_test(&project, "FilesTest", body);
        project.compile()
    }

    fn write_test(project: &Project, class: &str, body: &str) {
        let test = format!(
            "package app; import java.io.File; import static org.junit.Assert.*;
            public class {class} {{ @org.junit.Test public void works() throws Exception {{ {body} }} }}"
        );
        project.write(&format!("test/app/{class}.java"), test);
    }

    #[test]
    fn tests_that_need_the_real_files_get_them() {
        let rename = r#"assertTrue(File.createTempFile("made", null).renameTo(new File("made")));"#;
        let link = r#"String line = "ln project.toml " + System.getProperty("java.io.tmpdir") + "/$$";
            assertEquals(0, new ProcessBuilder("sh", "-c", line).start().waitFor());"#;
        for (body, reason) in [
            (rename, "cannot hold a test's change"),
            (link, "fails in it"),
        ] {
            let project = project_with_test("real-files", body);
            project
                .run(&[])
                .assert_expected_verdicts()
                .assert_prints(reason);
            assert!(!project.path("made").exists());
        }
    }

    #[test]
    fn neither_a_red_suite_nor_the_jvms_own_log_changes_a_file() {
        let body = r#"new ProcessBuilder("sh", "-c", "echo x >project.toml; rm -r main; mkdir made; touch made/x").start().waitFor();
            new File("project.toml").delete();
            assertNull(System.getProperty("app.red"));"#;
        let project = project_with_test("red", body);
        project.write("gc.log", "the user's");
        let before = files_of(&project);
        project.run(&["--jvm-arg=-Dapp.red"]).assert_exit(3);
        assert_eq!(files_of(&project), before);
        project
            .run(&["--jvm-arg=-Xloggc:gc.log"])
            .assert_expected_verdicts();
        assert_eq!(files_of(&project), before);
    }

    #[test]
    fn what_a_child_changes_in_the_sandbox_is_put_back_once_the_run_has_left_it() {
        let body = r#"String line = "test ! -e left && touch left && rm notes.txt && chmod 700 main";
            assertEquals(0, new ProcessBuilder("sh", "-c", line).start().waitFor());
            assertTrue(File.createTempFile("made", null).renameTo(new File("made")));"#;
        let project = project_with_test("leaves", body);
        project.write("notes.txt", "the user's");
        let before = files_of(&project);
        let run = project.run(&[]);
        run.assert_expected_verdicts().assert_prints("no sandbox");
        assert_eq!(files_of(&project), before);
    }

    #[test]
    fn an_edit_stays_in_a_folder_that_the_tests_only_move_aside_and_back() {
        let body = r#"assertTrue(new File("data").renameTo(new File("aside")));
            assertTrue(new File("aside").renameTo(new File("data")));
            new ProcessBuilder("true").start().waitFor();
            assertTrue(File.createTempFile("made", null).renameTo(new File("made")));
            new ProcessBuilder("sh", "-c", "echo edited >data/a.txt").start().waitFor();"#;
        let project = project_with_test("moves", body);
        project.write("data/a.txt", "old");
        let run = Run::to_the_end(&project, command(&project, &[&["--sample", "1"]]));
        run.assert_exit(0).assert_prints("no sandbox");
        assert_eq!(project.read("data/a.txt"), "edited\n");
    }

    #[test]
    fn with_the_journal_neither_a_hard_link_nor_what_a_child_made_for_a_later_class_stays() {
        let body = r#"java.nio.file.Path first = java.nio.file.Paths.get("first");
            java.nio.file.Files.createLink(java.nio.file.Paths.get("second"), java.nio.file.Files.createFile(first));
            Thread.sleep(900);
            java.nio.file.Files.write(first, new byte[1]);
            new ProcessBuilder("touch", "out.tmp").start().waitFor();"#;
        let project = Project::copy("one-of-each", "links");
        let later = r#"assertTrue(new File("out.tmp").delete());"#;
        write_test(&project, "FilesTest", body);
        write_test(&project, "LaterTest", later);
        let project = project.compile();
        let before = files_of(&project);
        let options = ["--jvm-per-class", "--sample", "1"];
        Run::to_the_end(&project, command(&project, &[MODES[1], &options])).assert_exit(0);
        assert_eq!(files_of(&project), before);
    }

    #[test]
    fn the_journal_tells_a_late_write_from_an_edit_by_someone_else() {
        let body = r#"try (java.io.FileOutputStream log = new java.io.FileOutputStream("app.log", true)) {
                new java.io.RandomAccessFile("notes.txt", "rw").close();
                java.nio.file.Files.write(java.nio.file.Paths.get("more.txt"), new byte[1]);
                new ProcessBuilder("sh", "-c", "echo edited | tee notes.txt >more.txt").start().waitFor();
                log.write(1);
            }
            java.nio.ByteBuffer mapped;
            try (java.io.RandomAccessFile file = new java.io.RandomAccessFile("mapped.txt", "rw")) {
                mapped = file.getChannel().map(java.nio.channels.FileChannel.MapMode.READ_WRITE, 0, 3);
            }
            for (int look = 0; look < 3; look++) {
                Thread.sleep(300);
                if (look == 2) mapped.put(0, (byte) 'n');
            }"#;
        let project = project_with_test("edits", body);
        for name in ["app.log", "notes.txt", "more.txt", "mapped.txt"] {
            project.write(name, "old");
        }
        let run = Run::to_the_end(&project, command(&project, &[MODES[1], &["--sample", "1"]]));
        run.assert_exit(0);
        let now = ["app.log", "notes.txt", "more.txt", "mapped.txt"].map(|it| project.read(it));
        assert_eq!(now, ["old", "edited\n", "old", "old"]);
    }

    #[test]
    fn what_the_unmutated_tests_leave_through_a_child_goes_with_the_sandbox() {
        let body = r#"String line = "test ! -e left && mkdir left ../beside && (setsid sleep 200 &)";
            assertEquals(0, new ProcessBuilder("sh", "-c", line).start().waitFor());"#;
        let project = project_with_test("children", body);
        project.run(&[]).assert_expected_verdicts();
        assert!(!project.path("left").exists() && !project.path("../beside").exists());
        assert_none_left_in(project.folder());
    }
}
