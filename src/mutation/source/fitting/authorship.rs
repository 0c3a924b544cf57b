//! Tells whether a mutant stands for a change to the source.

use std::cell::OnceCell;

use super::syntax::{first_line, lines};
use super::{ParsedFile, Placement, java, rewrite};
use crate::bytecode::analysis::Method;
use crate::mutation::filters::{Filter, generated};
use crate::mutation::mutant::{Edit, Mutant};
use crate::mutation::mutators::Mutator;
use crate::mutation::source::{Language, SourceFile};

/// Of one class. Where the source says nothing, all is the user's.
#[derive(Default)]
pub struct Authorship<'t>(Option<Placement<'t>>);

/// Gives `work` a function that examines a class which was compiled from one of these files. They
/// are parsed once, and only if a class needs it.
pub fn with_authorship<T>(
    files: &[&SourceFile],
    work: impl for<'t> FnOnce(&dyn Fn(&[Method]) -> Authorship<'t>) -> T,
) -> T {
    let (trees, parsed) = (OnceCell::new(), OnceCell::new());
    work(&|methods| {
        let needs_fitting = |file: &&SourceFile| {
            file.language != Language::Java || java::may_be_woven(&file.text, methods)
        };
        if !files.iter().all(needs_fitting) {
            return Authorship(None);
        }
        let parsed = parsed.get_or_init(|| {
            let parse = |file: &&SourceFile| file.language.parse(&file.text);
            let trees = trees.get_or_init(|| Vec::from_iter(files.iter().map(parse)));
            let pairs = files.iter().zip(trees);
            Vec::from_iter(pairs.map(|(file, tree)| ParsedFile::new(file, tree)))
        });
        let placements = parsed.iter().map(|file| file.place(methods));
        let best = placements.max_by_key(|it| (it.sites.len(), it.is_stale));
        Authorship(best.filter(|it| !it.is_stale))
    })
}

impl Authorship<'_> {
    pub fn is_known(&self) -> bool {
        self.0.is_some()
    }

    /// Whether a tool has moved into the method what a person wrote.
    pub fn is_moved(&self, method: &Method) -> bool {
        (self.0.as_ref()).is_some_and(|it| it.moved.contains(&method.position))
    }

    /// Whether any of its code is known to be the source's.
    pub fn is_written(&self, method: &Method) -> bool {
        let mut places = method.positions().map(|at| (method.position, at));
        (self.0.as_ref()).is_some_and(|it| places.any(|place| it.sites.contains_key(&place)))
    }

    /// The filter that leaves the edit out, if no change to the source stands for it.
    pub fn filter_of(
        &self,
        method: &Method,
        mutator: &Mutator,
        edit: &Edit,
    ) -> Option<&'static Filter> {
        let placement = self.0.as_ref()?;
        let at = rewrite::anchor(mutator.rewrite, edit);
        if placement.foreign_methods.contains(&method.position)
            || placement.foreign_code.contains(&(method.position, at))
        {
            return Some(&generated::CODE);
        }
        placement.context(method, mutator, edit)?.filter()
    }

    /// Puts a mutant of moved code on the line where that is written.
    pub fn relocate(&self, mutant: &mut Mutant) {
        let place = (mutant.method_position, mutant.edits[0].range.end - 1);
        let placement = self.0.as_ref().filter(|it| it.moved.contains(&place.0));
        if let Some(site) = placement.and_then(|it| it.sites.get(&place))
            && !lines(site.node).contains(&mutant.line)
        {
            mutant.line = first_line(site.node);
        }
    }
}
