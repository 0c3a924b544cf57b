//! Empties or changes a string literal, also where javac has folded it into a concatenation.

use super::call_sites::DynamicCall;
use super::{DescribedEdit, mutator};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Constant, Label};
use crate::mutation::mutant::{Argument, Edit, Literal, Probe, Step};

mutator!(STRING_EMPTIED, "\"text\"" => "\"\"", |method, at| {
    mutate(method, at, |text| text.chars().filter(|c| HOLES.contains(c)).collect(), |_| String::new())
});
mutator!(STRING_CHANGED, "\"text\"" => "\"XXtext\"", |method, at| mutate(method, at, marked, marked));

/// In the recipe of a concatenation, these stand for its operands.
const HOLES: [char; 2] = ['\u{1}', '\u{2}'];
const SHOWN_CHARACTERS: usize = 40;
/// A longer text might not fit a constant once it has grown.
const MAX_BYTES: usize = 30_000;

fn marked(text: &str) -> String {
    format!("XX{text}")
}

fn mutate(
    method: &Method,
    at: Label,
    in_recipe: fn(&str) -> String,
    alone: fn(&str) -> String,
) -> Option<DescribedEdit> {
    let (old, new, step) = if let Some(Constant::String(old)) = method.constant(at) {
        let new = alone(old);
        (old, new.clone(), Step::Constant(Literal::String(new)))
    } else {
        let site =
            DynamicCall::at(method, at).filter(|site| site.factory == "makeConcatWithConstants")?;
        let Constant::String(old) = site.argument(0)? else {
            return None;
        };
        old.find(|c| !HOLES.contains(&c))?;
        let new = in_recipe(old);
        (
            old,
            new.clone(),
            site.with_argument(0, Argument::String(new)),
        )
    };
    (new != old && new.len() <= MAX_BYTES).then(|| DescribedEdit {
        edit: Edit::at(at, vec![step], Probe::Always),
        description: format!("replaced {} with {}", quoted(old), quoted(&new)),
    })
}

fn quoted(text: &str) -> String {
    let mut shown: String = text.chars().take(SHOWN_CHARACTERS).collect();
    if shown.len() < text.len() {
        shown += "...";
    }
    format!("{:?}", shown.replace(HOLES, "{}"))
}
