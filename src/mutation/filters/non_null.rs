//! Null returns from methods that promise not to return null, by `@NotNull` or by JSpecify's
//! `@NullMarked`. A checker guards that promise, so nobody writes a test for it.

use bytes::Buf;

use super::{Filter, FilterContext, Rule};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::ClassFile;
use crate::mutation::mutant::Edit;
use crate::mutation::mutators::Mutator;
use crate::mutation::mutators::null_returns::NULL_RETURNS;

pub static FILTER: Filter = Filter {
    name: "non-null",
    reason: "the method is declared never to return null",
    rule: Rule::Mutant(breaks_promise),
};

fn breaks_promise(context: &FilterContext, method: &Method, mutator: &Mutator, _: &Edit) -> bool {
    *mutator == NULL_RETURNS
        && (method
            .annotations()
            .iter()
            .any(|name| name.ends_with("NotNull"))
            || (is_null_marked(context, method) && !may_return_null(method)))
}

/// The innermost mark decides: the method's, its class's, an enclosing class's or the package's.
fn is_null_marked(context: &FilterContext, method: &Method) -> bool {
    let of_class = |class: &ClassFile| mark(&class.annotations(&class.attributes).ok()?);
    let of_named = |name: &str| of_class(&context.program.get(name)?.parse().ok()?);
    let name = context.class.name();
    let package = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
    mark(&method.annotations())
        .or_else(|| of_class(context.class))
        .or_else(|| {
            name.rmatch_indices('$')
                .find_map(|(end, _)| of_named(&name[..end]))
        })
        .or_else(|| of_named(&format!("{package}package-info")))
        .unwrap_or(false)
}

fn mark(annotations: &[&str]) -> Option<bool> {
    annotations.iter().find_map(|&name| match name {
        "org/jspecify/annotations/NullMarked" => Some(true),
        "org/jspecify/annotations/NullUnmarked" => Some(false),
        _ => None,
    })
}

fn may_return_null(method: &Method) -> bool {
    const ON_RETURN_TYPE: u8 = 0x14;
    let class = method.class;
    let annotations = class.attribute(&method.member.attributes, "RuntimeVisibleTypeAnnotations");
    // The entry is the target, an empty path, and the annotation's type. Should other bytes ever
    // spell the same, a mutant is merely kept.
    let is_nullable = |mut entry: &[u8]| {
        [entry.get_u8(), entry.get_u8()] == [ON_RETURN_TYPE, 0]
            && class.pool.utf8(entry.get_u16()) == Some("Lorg/jspecify/annotations/Nullable;")
    };
    // A lambda cannot be annotated: its type is that of an interface which we may not have.
    class.is_synthetic(method.member)
        || annotations.is_some_and(|attribute| attribute.data.windows(4).any(is_nullable))
}
