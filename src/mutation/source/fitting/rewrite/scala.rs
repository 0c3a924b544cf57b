//! What Scala takes in the place of a returned value.

use super::{RewriteContext, within_parentheses_if};
use crate::bytecode::classfile::{Constant, descriptor};
use crate::mutation::filters::scala::is_adapter;
use crate::mutation::source::SourceChange;
use crate::mutation::source::fitting::syntax::ancestors;

impl RewriteContext<'_, '_> {
    /// Whether the result's type is written, and is the compiled one. An abstract or inferred type may refuse `null`.
    pub(super) fn declares_a_class(&self) -> bool {
        let function = ancestors(self.site.node).find(|it| it.kind() == "function_definition");
        let declared = function.and_then(|it| it.child_by_field_name("return_type"));
        let written = declared.and_then(|it| self.source(it).split('[').next()?.rsplit('.').next());
        let compiled = descriptor::return_type(self.method.descriptor).trim_end_matches(';');
        !self.method.name.contains("$anonfun$") && written == compiled.rsplit(['/', '$']).next()
    }

    /// Takes a change that puts a value in the site's place. If the site was a function without an
    /// arrow, such as `_.size` or a method's name, it stays one.
    pub(super) fn kept_a_function(&self, mut change: SourceChange) -> SourceChange {
        let node = self.site.node;
        let mut around = ancestors(node).map(|it| it.kind());
        let place = around.find(|it| !it.ends_with("block") && *it != "parenthesized_expression");
        let is_argument = matches!(
            place,
            Some("arguments" | "call_expression" | "infix_expression")
        );
        let is_last = node.next_named_sibling().is_none() || place == Some("arguments");
        if self.method.name.contains("$anonfun$")
            && is_argument
            && is_last
            && let Some(arity @ 1..) = self.arity()
        {
            let parameters = within_parentheses_if(arity > 1, &vec!["_"; arity].join(", "));
            let function = format!("{parameters} => {}", change.replacement.trim_start());
            let is_bare = node
                .parent()
                .is_some_and(|it| it.kind() == "infix_expression");
            change.replacement = within_parentheses_if(is_bare, &function);
            change.operands.clear();
        }
        change
    }

    /// Of the function whose code this method is. The method also takes what that captures.
    fn arity(&self) -> Option<usize> {
        let (method, class) = (self.method, self.method.class);
        let mut all = class.bootstrap_methods().ok()?.into_iter();
        all.find_map(|bootstrap| {
            let argument = |place: usize| class.pool.constant(*bootstrap.arguments.get(place)?);
            let (Constant::MethodType(signature), Constant::MethodHandle { member, .. }) =
                (argument(0)?, argument(1)?)
            else {
                return None;
            };
            // An adapter is named after the same method as its lambda.
            let owner = |name: &'_ str| {
                name.replace("$anonfun$", "")
                    .split('$')
                    .next()
                    .map(str::to_owned)
            };
            let adapts = || {
                let adapter = method.other(class, member)?;
                let mut callees = adapter.positions().filter_map(|at| adapter.callee(at));
                callees.find(|it| it.name == method.name).map(drop)
            };
            let is_own = member.name == method.name
                || is_adapter(member.name)
                    && owner(member.name) == owner(method.name)
                    && adapts().is_some();
            is_own.then(|| descriptor::parameters(signature).count())
        })
    }
}
