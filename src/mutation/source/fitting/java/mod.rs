//! Java, whose code must fit its source exactly, unless a tool has changed the class.

mod bodies;
mod conditions;
mod expressions;
mod statements;
mod woven;

pub(super) use self::bodies::Bodies;
use self::bodies::Body;
pub(super) use self::woven::may_be_woven;
use super::Placement;
use super::fit::{Fit, fit};
use super::pattern::Builder;
use super::tokens::{self, Token};
use crate::bytecode::analysis::Method;

impl<'t> Bodies<'t> {
    pub(super) fn place(&self, methods: &[Method], placement: &mut Placement<'t>) {
        let mut misfits = Vec::new();
        for method in methods {
            match self.fit(&self.candidates(method), &tokens::of_java(method)) {
                Some(fit) => placement.add_sites(method, &fit),
                None => misfits.push(method),
            }
        }
        // An error may hide a declaration.
        if !self.has_errors && may_be_woven(&placement.file.text, methods) {
            self.place_woven(methods, &misfits, placement);
        }
    }

    fn fit(&self, candidates: &[Body<'t>], tokens: &[Token]) -> Option<Fit<'t>> {
        let mut builder = Builder::new(self.source, tokens);
        builder.any_body(candidates);
        fit(&builder.finish()?, tokens)
    }
}
