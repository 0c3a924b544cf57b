use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

use super::*;
use crate::jvm::guard::{FileAction, resolve};

/// A project with a few files, and a journal on it.
struct Fixture {
    root: PathBuf,
    journal: Journal,
    folder: TempDir,
}

const SECRET: &str = "Zq81xKw7Pd02";

const NAMES: [&str; 10] = [
    "a.txt",
    "conf",
    "conf/app.yml",
    "conf/inner",
    "conf/inner/a.txt",
    "new",
    "new/app.yml",
    "new/inner",
    "link",
    "link/app.yml",
];

#[derive(Clone, Debug)]
enum Step {
    Write(&'static str),
    Delete(&'static str),
    MakeFolder(&'static str),
    Move(&'static str, &'static str),
    Link(&'static str, &'static str),
    Protect(&'static str),
    Look,
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let name = || proptest::sample::select(&NAMES[..]);
    let step = prop_oneof![
        name().prop_map(Step::Write),
        name().prop_map(Step::Delete),
        name().prop_map(Step::MakeFolder),
        (name(), name()).prop_map(|(from, to)| Step::Move(from, to)),
        (name(), name()).prop_map(|(link, target)| Step::Link(link, target)),
        name().prop_map(Step::Protect),
        Just(Step::Look),
    ];
    proptest::collection::vec(step, 1..25)
}

impl Fixture {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = resolve(folder.path(), true).join("project");
        fs::create_dir_all(root.join("conf/inner")).unwrap();
        for name in ["a.txt", "conf/app.yml", "conf/inner/a.txt"] {
            fs::write(root.join(name), name).unwrap();
        }
        #[cfg(unix)]
        std::os::unix::fs::symlink("conf", root.join("link")).unwrap();
        let secrets = Secrets::among_options([format!("-Dapp.token={SECRET}")]);
        let journal = Journal::open(&folder.path().join("undo"), secrets.into())
            .unwrap()
            .unwrap();
        Self {
            root,
            journal,
            folder,
        }
    }

    fn noted(&mut self, action: FileAction, name: &str) -> PathBuf {
        let follows = matches!(action, FileAction::Write | FileAction::Adjust);
        let path = resolve(&self.root.join(name), follows);
        self.journal.note(&path, |_| true).unwrap();
        path
    }

    /// Many steps fail, as a test's may.
    fn take(&mut self, step: &Step) -> io::Result<()> {
        match *step {
            Step::Write(name) => fs::write(self.noted(FileAction::Write, name), "changed"),
            Step::Delete(name) => {
                let path = self.noted(FileAction::Replace, name);
                fs::remove_file(&path).or_else(|_| fs::remove_dir(&path))
            }
            Step::MakeFolder(name) => fs::create_dir(self.noted(FileAction::Create, name)),
            Step::Move(from, to) => {
                let [from, to] = [from, to].map(|it| resolve(&self.root.join(it), false));
                self.journal.note_move([&from, &to], |_| true)?;
                fs::rename(from, to)
            }
            Step::Link(name, target) => state::link(
                &self.root.join(target),
                &self.noted(FileAction::Create, name),
                true,
            ),
            Step::Protect(name) => {
                let path = self.noted(FileAction::Adjust, name);
                let mut permissions = fs::metadata(&path)?.permissions();
                permissions.set_readonly(true);
                fs::set_permissions(path, permissions)
            }
            Step::Look => self.journal.look(),
        }
    }

    fn files(&self) -> Vec<String> {
        let describe = |entry: walkdir::DirEntry| {
            let (path, file) = (entry.path(), entry.metadata().unwrap());
            let content = file
                .is_file()
                .then(|| (fs::read(path).unwrap(), file.modified().unwrap()));
            format!(
                "{path:?} {:?} {:?} {content:?}",
                file.permissions(),
                fs::read_link(path).ok()
            )
        };
        let all = WalkDir::new(&self.root).sort_by_file_name().into_iter();
        all.map(|it| describe(it.unwrap())).collect()
    }

    /// As the next run would find it.
    fn after_a_kill(self) -> Self {
        let Self {
            root,
            journal,
            folder,
        } = self;
        drop(journal);
        // A child that another test is starting may share the lock for a moment.
        let open = || Journal::open(&folder.path().join("undo"), Arc::default()).unwrap();
        let journal = std::iter::repeat_with(open).flatten().next().unwrap();
        Self {
            root,
            journal,
            folder,
        }
    }

    /// The tests write the file and are done with it; then the user saves it.
    fn edit_after_tests(&mut self, name: &'static str) {
        for step in [Step::Write(name), Step::Look, Step::Look] {
            self.take(&step).unwrap();
        }
        fs::write(self.root.join(name), "the user's").unwrap();
    }

    /// The tests write the file, the run is killed, and the user saves the file much later.
    fn edit_after_a_kill(mut self, name: &'static str) -> Self {
        self.take(&Step::Write(name)).unwrap();
        let long_ago = SystemTime::now() - 2 * LAST_WRITES;
        self.journal.log.set_modified(long_ago).unwrap();
        fs::write(self.root.join(name), "a later one").unwrap();
        self.after_a_kill()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.root.join(name)).unwrap()
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_steps_are_undone_also_by_the_next_run(steps in steps(), is_killed: bool) {
        let mut it = Fixture::new();
        let before = it.files();
        steps.iter().for_each(|step| drop(it.take(step)));
        let lines = match is_killed {
            true => {
                it = it.after_a_kill();
                it.journal.recover().unwrap()
            }
            false => it.journal.undo().map(Undone::into_lines).unwrap(),
        };
        prop_assert_eq!(lines, [""; 0]);
        prop_assert_eq!(it.files(), before);
    }
}

#[test]
fn an_edit_after_the_tests_are_done_with_a_file_stays_and_the_original_is_kept() {
    for is_used_again in [false, true] {
        let mut it = Fixture::new();
        it.edit_after_tests("a.txt");
        if is_used_again {
            it.take(&Step::Write("a.txt")).unwrap();
        }
        let undone = it.journal.undo().unwrap();
        assert_eq!(it.read("a.txt"), "the user's");
        let (_, kept) = undone.left_alone[0]
            .split_once("what it held is in ")
            .unwrap();
        assert_eq!(fs::read_to_string(kept).unwrap(), "a.txt");
    }
}

#[test]
fn a_file_that_the_tests_made_is_the_users_after_an_edit() {
    let mut it = Fixture::new();
    it.edit_after_tests("new");
    assert!(!it.journal.has_made(&it.root.join("new")));
    it.journal.undo().unwrap();
    assert_eq!(it.read("new"), "the user's");
}

#[test]
fn a_replay_that_is_killed_too_loses_neither_an_edit_nor_an_original() {
    let mut it = Fixture::new();
    it.take(&Step::Delete("conf/app.yml")).unwrap();
    it.journal.log.write_all(b"{\"path\":\n").unwrap();
    let mut it = it.edit_after_a_kill("a.txt");
    it.journal.read_log().unwrap();
    let mut it = it.after_a_kill();
    it.journal.recover().unwrap();
    assert_eq!(it.read("a.txt"), "a later one");
    assert_eq!(it.read("conf/app.yml"), "conf/app.yml");
}

#[test]
fn a_replay_tells_no_secret_of_the_run_that_was_killed() {
    let it = Fixture::new();
    fs::write(it.root.join(SECRET), "").unwrap();
    let lines = it.edit_after_a_kill(SECRET).journal.recover().unwrap();
    assert!(lines.len() == 1 && !lines[0].contains(SECRET), "{lines:?}");
}

#[test]
fn a_stream_that_writes_late_is_still_the_tests() {
    let mut it = Fixture::new();
    let mut log = File::options()
        .append(true)
        .open(it.noted(FileAction::Write, "a.txt"))
        .unwrap();
    it.journal.count_streams(&it.root.join("a.txt"), 1);
    [Step::Look, Step::Look]
        .iter()
        .for_each(|step| it.take(step).unwrap());
    log.write_all(b"late").unwrap();
    drop(log);
    it.journal.undo().unwrap();
    assert_eq!(it.read("a.txt"), "a.txt");
}

#[test]
fn an_edit_between_two_jvms_or_after_a_kill_stays() {
    let mut it = Fixture::new();
    it.take(&Step::Write("a.txt")).unwrap();
    it.journal.undo().unwrap();
    fs::write(it.root.join("a.txt"), "the user's").unwrap();
    it.take(&Step::Write("a.txt")).unwrap();
    it.journal.undo().unwrap();
    assert_eq!(it.read("a.txt"), "the user's");

    let mut it = it.edit_after_a_kill("a.txt");
    assert_eq!(it.journal.recover().unwrap().len(), 1);
    assert_eq!(it.read("a.txt"), "a later one");
}

#[test]
fn one_run_at_a_time_has_the_journal() {
    let it = Fixture::new();
    // As in the middle of an undo.
    let copies = it.journal.folder.join("copies");
    fs::remove_dir(&copies).unwrap();
    let second = Journal::open(&it.journal.folder, Arc::default()).unwrap();
    assert!(second.is_none() && !copies.exists());
}
