//! What the editor shows: diagnostics, hovers and code actions.

use std::path::Path;

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, Command, Diagnostic,
    DiagnosticSeverity, Hover, HoverContents, HoverParams, MarkupContent, MarkupKind,
    NumberOrString, Position, PublishDiagnosticsParams, Range, TextEdit, Uri, WorkspaceEdit,
};

use super::commands::{ACCEPT, RECHECK};
use super::workspace::{Placed, Workspace, path_of};
use crate::output::explain;
use crate::output::report::{backticks, wording};
use crate::verdict::outcome::Status;

pub(super) fn changed_diagnostics(workspace: &mut Workspace) -> Vec<PublishDiagnosticsParams> {
    let of_file = std::mem::take(&mut workspace.changed)
        .into_iter()
        .filter_map(|path| {
            let diagnostics = workspace.mutants_in(&path).iter().map(diagnostic).collect();
            Some(PublishDiagnosticsParams::new(
                workspace.uri_of(&path)?,
                diagnostics,
                None,
            ))
        });
    of_file.collect()
}

fn diagnostic(&Placed { entry, range, .. }: &Placed) -> Diagnostic {
    let severity = match entry.verdict.as_ref().map(|it| it.finding.status()) {
        _ if entry.accepted.is_some() => DiagnosticSeverity::HINT,
        Some(Status::NoCoverage) => DiagnosticSeverity::INFORMATION,
        _ => DiagnosticSeverity::WARNING,
    };
    Diagnostic {
        range,
        severity: Some(severity),
        code: Some(NumberOrString::String(entry.id.clone())),
        source: Some("opflip".into()),
        message: format!("{}: {}", wording::title(entry), wording::change(entry)),
        ..Diagnostic::default()
    }
}

/// The narrowest first.
fn mutants_at<'a>(workspace: &'a Workspace, path: &Path, range: Range) -> Vec<Placed<'a>> {
    let mut all = workspace.mutants_in(path);
    all.retain(|it| it.range.start <= range.end && range.start <= it.range.end);
    all.sort_by_key(|it| (std::cmp::Reverse(it.range.start), it.range.end));
    all
}

pub(super) fn hover(workspace: &Workspace, params: &HoverParams) -> Option<Hover> {
    let at = &params.text_document_position_params;
    let found = mutants_at(
        workspace,
        &path_of(&at.text_document.uri)?,
        Range::new(at.position, at.position),
    );
    let blocks = found.iter().map(|Placed { entry, .. }| {
        let diff = match &entry.change {
            Some(change) => [("-", &change.original), ("+", &change.replacement)]
                .iter()
                .flat_map(|(sign, code)| code.lines().map(move |line| format!("{sign} {line}")))
                .collect(),
            None => vec![format!("  {}", wording::change(entry))],
        };
        let reasons = explain::sentences(entry)
            .into_iter()
            .chain(wording::note(entry))
            .chain(explain::standing(entry));
        let lines = Vec::from_iter(
            diff.into_iter()
                .chain(reasons.map(|it| format!("  {}", wording::printable(&it)))),
        );
        // Within a fence, users' text is no markup.
        let (text, title) = (lines.join("\n"), wording::title(entry));
        let fence = backticks(&text, 3);
        format!("{fence}diff\n{title} [{}]\n{text}\n{fence}", entry.id)
    });
    Some(Hover {
        range: Some(found.first()?.range),
        contents: HoverContents::Markup(MarkupContent {
            kind: MarkupKind::Markdown,
            value: Vec::from_iter(blocks).join("\n"),
        }),
    })
}

pub(super) fn actions(
    workspace: &Workspace,
    params: &CodeActionParams,
) -> Vec<CodeActionOrCommand> {
    let (uri, mut actions) = (&params.text_document.uri, Vec::new());
    let path = path_of(uri).unwrap_or_default();
    for placed in mutants_at(workspace, &path, params.range) {
        let action = |verb: &str| CodeAction {
            title: format!("{verb} mutant: {}", wording::change(placed.entry)),
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![diagnostic(&placed)]),
            ..CodeAction::default()
        };
        let running = |verb: &str, name: &str| {
            let arguments =
                [&placed.entry.id[..], &placed.report_dir.to_string_lossy()].map(Into::into);
            let command = Command::new(verb.into(), name.into(), Some(arguments.into()));
            CodeAction {
                command: Some(command),
                ..action(verb)
            }
        };
        actions.push(running("Recheck", RECHECK));
        actions.extend(
            placed
                .entry
                .accepted
                .is_none()
                .then(|| running("Accept", ACCEPT)),
        );
        let edit = silencing(workspace, (uri, &path), &placed);
        actions.extend(edit.map(|it| CodeAction {
            edit: Some(it),
            ..action("Silence")
        }));
    }
    actions.into_iter().map(Into::into).collect()
}

/// A comment above the line that the class file gives it, which may not be the change's first.
fn silencing(
    workspace: &Workspace,
    (uri, path): (&Uri, &Path),
    placed: &Placed,
) -> Option<WorkspaceEdit> {
    let mutant = &placed.entry.mutant;
    let first = placed
        .entry
        .change
        .as_ref()
        .map_or(mutant.line, |it| it.start.line);
    let line = (placed.range.start.line + mutant.line).checked_sub(first)?;
    let code = workspace.text_of(path)?.line(line + 1)?;
    let indent = &code[..code.len() - code.trim_start().len()];
    let start = Position::new(line, 0);
    let comment = TextEdit::new(
        Range::new(start, start),
        format!("{indent}// opflip:ignore {}\n", mutant.mutator),
    );
    Some(WorkspaceEdit::new([(uri.clone(), vec![comment])].into()))
}
