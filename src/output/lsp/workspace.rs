//! The runs that the editor's folders hold, and the text of its open files.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use encoding_rs::UTF_8;
use lsp_types::{InitializeParams, Range, Uri};

use super::positions::Edits;
use crate::mutation::source::{Origin, Text};
use crate::options::{USUAL_PLACES, path_of_url, url_of_path};
use crate::output::report::{self, MutantResult, RESULTS};

#[derive(Default)]
pub(super) struct Workspace {
    roots: Vec<PathBuf>,
    /// By report directory.
    runs: BTreeMap<PathBuf, Run>,
    /// By real path, each with the editor's own address for it.
    open: HashMap<PathBuf, (Uri, Text)>,
    /// The files whose diagnostics may be out of date.
    pub changed: BTreeSet<PathBuf>,
}

struct Run {
    written: SystemTime,
    /// The folder in which its commands run.
    project: PathBuf,
    /// By real path.
    files: HashMap<PathBuf, RunFile>,
}

struct RunFile {
    origin: Origin,
    /// As the run saw it, if it was still there.
    text: Option<Text>,
    undetected: Vec<MutantResult>,
}

/// An undetected mutant, where it is in the editor's text.
pub(super) struct Placed<'a> {
    pub entry: &'a MutantResult,
    pub range: Range,
    pub report_dir: &'a Path,
}

/// Editors and builds may reach a file through different links.
pub(super) fn path_of(uri: &Uri) -> Option<PathBuf> {
    path_of_url(uri.as_str()).map(real)
}

fn real(path: PathBuf) -> PathBuf {
    dunce::canonicalize(&path).unwrap_or(path)
}

impl Workspace {
    pub fn of(given: &InitializeParams) -> Self {
        #[expect(deprecated, reason = "some editors give nothing else")]
        let root = given.root_uri.iter();
        let folders = given.workspace_folders.iter().flatten().map(|it| &it.uri);
        Self {
            roots: folders.chain(root).filter_map(path_of).collect(),
            ..Self::default()
        }
    }

    /// `None` for a file that has been closed.
    pub fn set_text(&mut self, uri: Uri, text: Option<&str>) {
        if let Some(path) = path_of(&uri) {
            match text {
                Some(text) => self
                    .open
                    .insert(path.clone(), (uri, Text::decode(text.as_bytes(), UTF_8))),
                None => self.open.remove(&path),
            };
            self.changed.insert(path);
        }
    }

    pub fn uri_of(&self, path: &Path) -> Option<Uri> {
        let own = self.open.get(path).map(|(uri, _)| uri.clone());
        own.or_else(|| url_of_path(path).parse().ok())
    }

    pub fn text_of(&self, path: &Path) -> Option<&Text> {
        self.open.get(path).map(|(_, text)| text)
    }

    pub fn project_of(&self, report_dir: &Path) -> Option<&Path> {
        Some(&self.runs.get(report_dir)?.project)
    }

    /// In the editor's folders, and above each open file, where its module may have been run alone.
    pub fn look_for_runs(&mut self) {
        let above = self.open.keys().flat_map(|it| it.ancestors().skip(1));
        let above = above.filter(|it| {
            self.roots.is_empty() || self.roots.iter().any(|root| it.starts_with(root))
        });
        let known = self.runs.values().map(|it| it.project.as_path());
        let projects = self
            .roots
            .iter()
            .map(PathBuf::as_path)
            .chain(above)
            .chain(known);
        for project in BTreeSet::from_iter(projects.map(Path::to_owned)) {
            for directory in USUAL_PLACES.map(|it| project.join(it)) {
                let written = fs::metadata(directory.join(RESULTS))
                    .and_then(|it| it.modified())
                    .ok();
                if written != self.runs.get(&directory).map(|it| it.written) {
                    self.replace_run(&project, directory, written);
                }
            }
        }
    }

    fn replace_run(&mut self, project: &Path, directory: PathBuf, written: Option<SystemTime>) {
        let old = self
            .runs
            .remove(&directory)
            .into_iter()
            .flat_map(|it| it.files);
        let mut old = HashMap::<_, _>::from_iter(old);
        self.changed.extend(old.keys().cloned());
        let Some(written) = written else {
            return;
        };
        let mut by_origin = BTreeMap::<_, Vec<_>>::new();
        for entry in report::read(&directory).map_or(Vec::new(), |it| it.mutants) {
            if let Some(origin) = entry.source.clone().filter(|it| it.jar.is_none()) {
                let is_shown = entry.is_undetected() && entry.duplicate_of.is_none();
                by_origin
                    .entry(origin)
                    .or_default()
                    .extend(is_shown.then_some(entry));
            }
        }
        let files = by_origin.into_iter().filter_map(|(origin, undetected)| {
            // A path starts here, or else where the run was started.
            let text = origin.load().ok();
            let bases = text
                .iter()
                .map(|_| Path::new(""))
                .chain(project.ancestors());
            let path = real(
                bases
                    .map(|it| it.join(&origin.path))
                    .find(|it| it.exists())?,
            );
            let kept = old
                .remove(&path)
                .and_then(|it| it.text)
                .filter(|it| it.digest() == origin.digest);
            let origin = Origin {
                path: path.to_str()?.into(),
                ..Origin::clone(&origin)
            };
            Some((
                path,
                RunFile {
                    origin,
                    text: text.or(kept),
                    undetected,
                },
            ))
        });
        let files = HashMap::from_iter(files);
        self.changed.extend(files.keys().cloned());
        self.runs.insert(
            directory,
            Run {
                written,
                project: project.into(),
                files,
            },
        );
    }

    /// Those of the newest run that has the file, without any whose code has been edited since.
    pub fn mutants_in(&self, path: &Path) -> Vec<Placed<'_>> {
        let runs = self
            .runs
            .iter()
            .filter_map(|(directory, run)| Some((run.written, directory, run.files.get(path)?)));
        let Some((_, report_dir, file)) = runs.max_by_key(|&(written, ..)| written) else {
            return Vec::new();
        };
        let on_disk = self
            .text_of(path)
            .is_none()
            .then(|| file.origin.current().ok())
            .flatten();
        let Some(now) = self.text_of(path).or(on_disk.as_ref()) else {
            return Vec::new();
        };
        let edits = Edits::between(file.text.as_ref(), now);
        let placed = file.undetected.iter().filter_map(|entry| {
            Some(Placed {
                entry,
                range: edits.range_of(entry)?,
                report_dir,
            })
        });
        placed.collect()
    }
}
