//! Classes and methods marked as generated or as not to be mutated, with the lambdas they create.

use std::ops::Range;

use super::{Filter, FilterContext, Rule, lambdas, whole};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::Label;

pub(super) static FILTER: Filter = Filter {
    name: "annotated",
    reason: "annotated as Generated, DoNotMutate or CoverageIgnore",
    rule: Rule::Class(find),
};

const ENDINGS: [&str; 3] = ["Generated", "DoNotMutate", "CoverageIgnore"];

fn find(context: &FilterContext) -> Vec<Vec<Range<Label>>> {
    let FilterContext { class, methods, .. } = *context;
    let has_mark = |names: &[&str], may_be_generated: bool| {
        let endings = &ENDINGS[usize::from(context.scope.mutate_generated || !may_be_generated)..];
        names
            .iter()
            .any(|name| endings.iter().any(|it| name.ends_with(it)))
    };
    let whole_class = has_mark(
        &class.annotations(&class.attributes).unwrap_or_default(),
        true,
    );
    let is_marked = |method: &Method| {
        // Without sources, only the name shows the initialiser of Lombok's `@Builder.Default`.
        let is_moved = context.authorship.is_moved(method) || method.name.starts_with("$default$");
        whole_class || has_mark(&method.annotations(), !is_moved)
    };
    let mut marked: Vec<_> = methods.iter().map(is_marked).collect();

    let mut creators: Vec<_> = (0..methods.len())
        .filter(|&number| marked[number])
        .collect();
    while let Some(creator) = creators.pop() {
        let made = lambdas::made_in(&methods[creator], &[methods[creator].positions()]);
        for lambda in made
            .iter()
            .filter_map(|made| methods.iter().position(|it| made.is(it)))
        {
            if !marked[lambda] {
                marked[lambda] = true;
                creators.push(lambda);
            }
        }
    }
    methods
        .iter()
        .zip(marked)
        .map(|(method, marked)| whole(method, marked))
        .collect()
}
