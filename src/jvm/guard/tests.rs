use std::thread::sleep;
use std::time::Duration;

use tempfile::TempDir;

use super::*;

struct Fixture {
    project: PathBuf,
    guard: FileGuard,
    _folders: [TempDir; 2],
}

/// A project that holds `old.txt` and `conf/app.yml` from before the run.
fn fixture() -> Fixture {
    let project = tempfile::tempdir().unwrap();
    fs::write(project.path().join("old.txt"), "old").unwrap();
    fs::create_dir(project.path().join("conf")).unwrap();
    fs::write(project.path().join("conf/app.yml"), "precious").unwrap();
    let scratch = tempfile::tempdir().unwrap();
    let guard = FileGuard::new(&scratch.path().canonicalize().unwrap()).unwrap();
    // File times are coarse.
    sleep(Duration::from_millis(30));
    Fixture {
        project: project.path().canonicalize().unwrap(),
        guard,
        _folders: [project, scratch],
    }
}

impl Fixture {
    fn permits(&self, action: FileAction, name: &str, touched: &mut Touched) -> bool {
        let shared = affected_path(action, &self.project.join(name));
        shared.is_none_or(|path| {
            let permitted = self.guard.permits(action, &path);
            permitted.then(|| self.guard.note(path, touched)).is_some()
        })
    }
}

#[test]
fn only_files_from_before_the_run_are_protected() {
    let it = fixture();
    let touched = &mut Touched::default();
    fs::write(it.project.join("new.txt"), "").unwrap();
    assert!(!it.permits(FileAction::Replace, "old.txt", touched));
    assert!(!it.permits(FileAction::Write, "./old.txt", touched));
    assert!(it.permits(FileAction::Replace, "new.txt", touched));
    assert!(it.permits(FileAction::Write, "absent.txt", touched));
    assert!(!it.permits(FileAction::Replace, "caf\u{fffd}.txt", touched));
}

#[cfg(unix)]
#[test]
fn a_new_link_does_not_expose_an_old_file() {
    let it = fixture();
    let touched = &mut Touched::default();
    std::os::unix::fs::symlink(it.project.join("old.txt"), it.project.join("link")).unwrap();
    std::os::unix::fs::symlink(&it.project, it.project.join("folder")).unwrap();
    assert!(!it.permits(FileAction::Write, "link", touched));
    assert!(!it.permits(FileAction::Replace, "folder/old.txt", touched));
    assert!(it.permits(FileAction::Replace, "link", touched));
}

#[test]
fn a_file_that_a_mutant_moved_away_comes_back() {
    let it = fixture();
    let (old, backup) = (it.project.join("old.txt"), it.project.join("old.bak"));
    it.guard.allow(old.clone()).unwrap();
    it.guard.allow(backup.clone()).unwrap();
    let mut touched = Touched::default();
    assert!(it.permits(FileAction::Replace, "old.txt", &mut touched));
    assert!(it.permits(FileAction::Replace, "old.bak", &mut touched));
    fs::rename(&old, &backup).unwrap();
    it.guard.undo(touched).unwrap();
    assert_eq!(fs::read_to_string(old).unwrap(), "old");
    assert!(!backup.exists());
}

#[test]
fn an_empty_file_that_was_made_unseen_is_removed() {
    let it = fixture();
    let mut touched = Touched::default();
    fs::write(it.project.join("save123.tmp"), "").unwrap();
    assert!(it.permits(FileAction::Write, "save123.tmp", &mut touched));
    it.guard.undo(touched).unwrap();
    assert!(!it.project.join("save123.tmp").exists());
}

#[test]
fn a_folder_that_was_moved_aside_for_a_fixture_ends_as_it_began() {
    // The run may stop after any step.
    for steps in 1..=7 {
        let it = fixture();
        let allowed = |name: &str| {
            let path = it.project.join(name);
            it.guard.allow(path.clone()).unwrap();
            path
        };
        let all: [&dyn Fn() -> io::Result<()>; 7] = [
            &|| fs::rename(allowed("conf"), allowed("conf.bak")),
            &|| fs::create_dir(allowed("conf")),
            &|| fs::write(allowed("conf/app.yml"), "fixture"),
            &|| fs::write(allowed("conf.bak/app.yml"), "precious"),
            &|| fs::remove_file(allowed("conf/app.yml")),
            &|| fs::remove_dir(allowed("conf")),
            &|| fs::rename(allowed("conf.bak"), allowed("conf")),
        ];
        all[..steps].iter().for_each(|step| step().unwrap());
        it.guard.undo_unmutated().unwrap();
        let text = fs::read_to_string(it.project.join("conf/app.yml"));
        assert_eq!(text.unwrap(), "precious", "{steps}");
        assert!(!it.project.join("conf.bak").exists(), "{steps}");
    }
}

#[test]
fn the_files_in_a_folder_that_tests_move_come_back_after_any_mutant() {
    let mutants: [fn(&Path) -> io::Result<()>; 2] = [
        |conf| fs::remove_dir_all(conf),
        |conf| fs::write(conf.join("app.yml"), "fixture"),
    ];
    for (mutant, changed) in mutants.into_iter().zip(["conf", "conf/app.yml"]) {
        let it = fixture();
        let (conf, aside) = (it.project.join("conf"), it.project.join("aside"));
        it.guard.allow(conf.clone()).unwrap();
        fs::rename(&conf, &aside).unwrap();
        it.guard.allow(conf.join("app.yml")).unwrap();
        fs::rename(&aside, &conf).unwrap();

        let mut touched = Touched::default();
        assert!(it.permits(FileAction::Replace, changed, &mut touched));
        mutant(&conf).unwrap();
        it.guard.undo(touched).unwrap();
        assert_eq!(
            fs::read_to_string(conf.join("app.yml")).unwrap(),
            "precious"
        );
    }
}
