//! `opflip lsp`: a language server that shows the last run's undetected mutants in an editor.

mod commands;
mod features;
mod positions;
mod workspace;

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, Exit, Notification as Kind,
    PublishDiagnostics,
};
use lsp_types::request::{CodeActionRequest, ExecuteCommand, HoverRequest, Request as Method};
use lsp_types::{
    ExecuteCommandOptions, InitializeParams, ServerCapabilities, TextDocumentSyncKind,
};
use serde_json::Value;

use self::commands::Commands;
use self::workspace::Workspace;

const BETWEEN_LOOKS: Duration = Duration::from_millis(300);

/// Until the editor ends it.
pub fn serve() -> Result<()> {
    let (connection, _threads) = Connection::stdio();
    let capabilities = ServerCapabilities {
        text_document_sync: Some(TextDocumentSyncKind::FULL.into()),
        hover_provider: Some(true.into()),
        code_action_provider: Some(true.into()),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: commands::NAMES.map(String::from).into(),
            ..Default::default()
        }),
        ..Default::default()
    };
    let given: InitializeParams =
        serde_json::from_value(connection.initialize(serde_json::to_value(capabilities)?)?)?;
    let sender = connection.sender.clone();
    let mut server = Server {
        workspace: Workspace::of(&given),
        commands: Commands::start(move |it| drop(sender.send(it.into()))),
    };
    let mut next_look = Instant::now();
    loop {
        if Instant::now() >= next_look {
            server.workspace.look_for_runs();
            next_look = Instant::now() + BETWEEN_LOOKS;
        }
        for diagnostics in features::changed_diagnostics(&mut server.workspace) {
            connection
                .sender
                .send(Notification::new(PublishDiagnostics::METHOD.into(), diagnostics).into())?;
        }
        match connection.receiver.recv_deadline(next_look) {
            Ok(Message::Request(request)) if connection.handle_shutdown(&request)? => return Ok(()),
            Ok(Message::Request(request)) => {
                connection.sender.send(server.respond(request).into())?
            }
            Ok(Message::Notification(it)) if it.method == Exit::METHOD => {
                bail!("the editor left without a shutdown")
            }
            // The protocol has no way to object to one.
            Ok(Message::Notification(notification)) => drop(server.hear(notification)),
            Err(error) if error.is_disconnected() => return Ok(()),
            Ok(Message::Response(_)) | Err(_) => {}
        }
    }
}

struct Server {
    workspace: Workspace,
    commands: Commands,
}

impl Server {
    fn respond(&self, Request { id, method, params }: Request) -> Response {
        fn answer<M: Method>(
            params: Value,
            work: impl FnOnce(M::Params) -> Result<M::Result>,
        ) -> Result<Value> {
            Ok(serde_json::to_value(work(serde_json::from_value(
                params,
            )?)?)?)
        }
        let workspace = &self.workspace;
        let answered = match method.as_str() {
            HoverRequest::METHOD => {
                answer::<HoverRequest>(params, |it| Ok(features::hover(workspace, &it)))
            }
            CodeActionRequest::METHOD => answer::<CodeActionRequest>(params, |it| {
                Ok(Some(features::actions(workspace, &it)))
            }),
            ExecuteCommand::METHOD => answer::<ExecuteCommand>(params, |it| {
                self.commands.add(it, workspace).map(|()| None)
            }),
            _ => {
                return Response::new_err(
                    id,
                    ErrorCode::MethodNotFound as i32,
                    format!("opflip has no {method}"),
                );
            }
        };
        match answered {
            Ok(value) => Response::new_ok(id, value),
            Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }

    fn hear(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        fn read<K: Kind>(params: Value) -> serde_json::Result<K::Params> {
            serde_json::from_value(params)
        }
        match method.as_str() {
            DidOpenTextDocument::METHOD => {
                let document = read::<DidOpenTextDocument>(params)?.text_document;
                self.workspace.set_text(document.uri, Some(&document.text));
                self.workspace.look_for_runs();
            }
            DidChangeTextDocument::METHOD => {
                let change = read::<DidChangeTextDocument>(params)?;
                if let Some(last) = change.content_changes.last() {
                    self.workspace
                        .set_text(change.text_document.uri, Some(&last.text));
                }
            }
            DidCloseTextDocument::METHOD => {
                self.workspace.set_text(
                    read::<DidCloseTextDocument>(params)?.text_document.uri,
                    None,
                );
            }
            _ => {}
        }
        Ok(())
    }
}
