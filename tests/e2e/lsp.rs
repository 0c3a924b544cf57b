//! `opflip lsp`, spoken to as an editor does. `make test-neovim` has a real one do the same.

use std::io::BufReader;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use lsp_server::{Message, Notification, Request};
use opflip::options::url_of_path;
use serde_json::{Value, json};

use crate::harness::{Project, binary};

struct Editor {
    server: Child,
    messages: Receiver<Message>,
}

impl Editor {
    fn start(project: &Project) -> Self {
        let mut server = binary()
            .arg("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut output, (sender, messages)) = (
            BufReader::new(server.stdout.take().unwrap()),
            mpsc::channel(),
        );
        thread::spawn(move || {
            std::iter::from_fn(|| Message::read(&mut output).ok()?)
                .try_for_each(|it| sender.send(it))
        });
        let mut editor = Self { server, messages };
        editor.ask(
            "initialize",
            json!({"rootUri": url_of_path(project.folder()), "capabilities": {}}),
        );
        editor.tell("initialized", json!({}));
        editor
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn tell(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params).into());
    }

    fn next(&self, pick: impl Fn(Message) -> Option<Value>) -> Value {
        let mut all = std::iter::repeat_with(|| {
            self.messages
                .recv_timeout(Duration::from_secs(120))
                .unwrap()
        });
        all.find_map(pick).unwrap()
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.into(), params).into());
        self.next(|message| match message {
            Message::Response(it) => Some(it.response_result.unwrap()),
            _ => None,
        })
    }

    /// That of this mutant among the next ones, or null.
    fn diagnostic(&self, id: &str) -> Value {
        self.next(|message| match message {
            Message::Notification(it) => {
                let mut all = it.params["diagnostics"].as_array()?.iter();
                Some(all.find(|it| it["code"] == id).cloned().unwrap_or_default())
            }
            _ => None,
        })
    }
}

#[test]
fn a_survivor_follows_edits_and_is_accepted_silenced_and_rechecked() {
    let project = Project::copy("explanations", "Ann's gate").compile();
    project.run(&[]).assert_exit(0);
    let id = project.id_of("admits", "CONDITIONALS_BOUNDARY");
    let range = |line| json!({"start": {"line": line, "character": 15}, "end": {"line": line, "character": 28}});
    let mut editor = Editor::start(&project);
    assert_eq!(editor.diagnostic(&id)["range"], range(4));

    let document = json!({"uri": url_of_path(&project.path("main/app/Gate.java")), "version": 1});
    let text = format!(
        "\r\n\r\n{}",
        project.read("main/app/Gate.java").replace('\n', "\r\n")
    );
    editor.tell("textDocument/didOpen", json!({"textDocument": {"uri": document["uri"], "version": 1, "languageId": "java", "text": text}}));
    assert_eq!(editor.diagnostic(&id)["range"], range(6));
    let hover = editor.ask(
        "textDocument/hover",
        json!({"textDocument": document, "position": range(6)["start"]}),
    );
    let hover = hover["contents"]["value"].as_str().unwrap();
    assert!(
        hover.contains("\n- length >= 120\n+ length > 120\n") && hover.contains("never 120"),
        "{hover}"
    );

    let actions = editor.ask(
        "textDocument/codeAction",
        json!({"textDocument": document, "range": range(6), "context": {"diagnostics": []}}),
    );
    let [recheck, accept, silence] = &actions.as_array().unwrap()[..] else {
        panic!("{actions}");
    };
    let edit = &silence["edit"]["changes"][document["uri"].as_str().unwrap()][0];
    assert_eq!(
        edit["newText"],
        "        // opflip:ignore CONDITIONALS_BOUNDARY\n"
    );
    assert_eq!(edit["range"]["start"]["line"], 6);
    editor.ask("workspace/executeCommand", accept["command"].clone());
    assert_eq!(editor.diagnostic(&id)["severity"], 4);
    assert!(project.read("opflip-accepted.txt").contains(&id));

    project.replace("test/app/GateTest.java", "150, 90", "120");
    project.replace("test/app/GateTest.java", "> 120", ">= 120");
    let _project = project.compile();
    editor.ask("workspace/executeCommand", recheck["command"].clone());
    assert!(editor.diagnostic(&id).is_null());

    editor.ask("shutdown", Value::Null);
    editor.tell("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}
