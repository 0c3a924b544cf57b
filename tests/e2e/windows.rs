//! What only Windows makes hard: its code pages, its long paths, and files that are open.

use std::fs;

use crate::harness::{Project, Run};

#[test]
fn the_temporary_folder_may_have_letters_in_the_code_page_and_outside_it() {
    let project = Project::build("one-of-each");
    for name in ["Zoë Müller", "Пётр 太郎"] {
        let folder = project.path("..").join(name);
        fs::create_dir(&folder).unwrap();
        let mut command = project.command("classes", &[]);
        command.envs(["TMP", "TEMP", "LOCALAPPDATA"].map(|name| (name, &folder)));
        Run::to_the_end(&project, command).assert_expected_verdicts();
    }
}

fn project_with(code: &str, test: &str) -> Project {
    let project = Project::empty("files", "junit-4.13");
    project.write(
        "main/app/Notes.java",
        format!("package app; class Notes {{\n{code}\n}}"),
    );
    let test = format!(
        "package app; import java.io.*; import static org.junit.Assert.*;
        public class NotesTest {{
            static FileOutputStream open;
            @org.junit.Test public void works() throws Exception {{ {test} }}
        }}"
    );
    project.write("test/app/NotesTest.java", test);
    project.compile()
}

#[test]
fn a_file_that_a_test_leaves_open_and_locked_is_put_back() {
    let project = project_with(
        "static int size(int n) { return n + 1; } // math: killed; zero: killed",
        r#"if (open == null) {
            assertEquals(4, new File("notes.txt").length());
            open = new FileOutputStream("notes.txt", true);
            open.getChannel().lock();
        }
        open.write(0);
        assertEquals(3, Notes.size(2));"#,
    );
    project.write("notes.txt", "mine");
    project.run(&[]).assert_expected_verdicts();
    assert_eq!(project.read("notes.txt"), "mine");
}

#[test]
fn the_guard_tells_the_users_file_from_the_tests_own_past_260_characters() {
    let deep = vec!["x".repeat(100); 3].join("/");
    let project = project_with(
        r#"static void sweep(java.io.File it) { if (it.getName().endsWith(".tmp")) it.delete(); } // negate: guarded"#,
        &format!(
            r#"assertTrue(new File("{deep}/own.tmp").createNewFile());
            for (File it : new File("{deep}").getCanonicalFile().listFiles()) Notes.sweep(it);"#
        ),
    );
    let thesis = format!("{deep}/thesis.txt");
    project.write(&thesis, "mine");
    project.run(&[]).assert_expected_verdicts();
    assert_eq!(project.read(&thesis), "mine");
}
