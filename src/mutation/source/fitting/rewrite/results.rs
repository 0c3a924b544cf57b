//! Another value in the place of a returned expression or a whole body.

use tree_sitter::Node;

use super::values::default_value;
use super::{RewriteContext, noted};
use crate::mutation::mutators::{Returned, Rewrite, result_type};
use crate::mutation::source::fitting::syntax::{ancestors, bare, child_of_kind, children};
use crate::mutation::source::{Language, SourceChange};

impl<'t> RewriteContext<'_, 't> {
    pub(super) fn returned(&self) -> Option<SourceChange> {
        let Rewrite::Returns(value) = self.rewrite else {
            return None;
        };
        let (node, mut value) = (self.site.node, self.spell(value)?);
        let compiles = match self.syntax.language {
            Language::Java => true,
            Language::Kotlin => self.fit_to_declared_type(&mut value),
            Language::Scala => value != "null" || self.declares_a_class(),
        };
        let mut change = self.replace(node.byte_range(), &value);
        change.is_java = compiles;
        change.operands = self.operands(&[bare(node)]);
        let change = self.kept_a_function(change);
        Some(match self.edit.range.len() {
            1 => noted(change, "The original expression is still evaluated."),
            _ => noted(
                change,
                "The call's receiver and arguments are still evaluated.",
            ),
        })
    }

    /// Gives whether Kotlin takes the value there.
    fn fit_to_declared_type(&self, value: &mut String) -> bool {
        let declared = self.declared_type();
        match declared.map(|it| (it, self.source(it))) {
            Some((node, name)) if value == "null" && self.is_type_parameter(node) => {
                *value = format!("null as {name}");
                true
            }
            Some((node, _)) if value == "null" => node.kind() == "nullable_type",
            // A value class, or a `MutableList`, is another type than the class file shows.
            Some((_, name)) => {
                let shown = result_type(self.method).unwrap_or_default();
                let shown = shown.trim_end_matches(';').rsplit('/').next();
                let name = name.split(['<', '?']).next().unwrap_or_default();
                let primitives = [
                    "Boolean", "Byte", "Short", "Char", "Int", "Long", "Float", "Double",
                ];
                let is_as_shown = shown == Some(name) || primitives.contains(&name);
                if !is_as_shown && self.method.name.contains('-') && !name.starts_with("Mutable") {
                    *value = format!("{name}({value})");
                }
                is_as_shown
            }
            None => {
                value != "null" && !value.starts_with("empty") && !self.method.name.contains('-')
            }
        }
    }

    /// Whether Kotlin would refuse `null` as the result. A type that is inferred, as a lambda's is,
    /// counts as nullable only where the source shows a null.
    pub(super) fn rules_out_null(&self) -> bool {
        if let Some(declared) = self.declared_type() {
            return declared.kind() != "nullable_type" && !self.is_type_parameter(declared);
        }
        let is_annotated = self
            .method
            .annotations()
            .iter()
            .any(|it| it.ends_with("/Nullable"));
        let text = self.source(self.function().unwrap_or(self.site.node));
        !is_annotated
            && !["null", "Null", "?.", "as?"]
                .iter()
                .any(|it| text.contains(it))
    }

    /// The Kotlin function or lambda that returns the site.
    fn function(&self) -> Option<Node<'t>> {
        let is_lambdas =
            self.method.name.contains("$lambda") || self.method.name.starts_with("invoke");
        ancestors(self.site.node).find(|it| match it.kind() {
            "lambda_literal" => is_lambdas,
            kind => ["function_declaration", "anonymous_function", "getter"].contains(&kind),
        })
    }

    fn declared_type(&self) -> Option<Node<'t>> {
        let function = self.function()?;
        let declaration = match function.kind() {
            "getter" => {
                // On a line of its own, it is the next declaration to the grammar.
                let before =
                    std::iter::successors(function.prev_named_sibling(), Node::prev_named_sibling);
                let mut around = function.parent().into_iter().chain(before);
                child_of_kind(
                    around.find(|it| it.kind() == "property_declaration")?,
                    "variable_declaration",
                )?
            }
            _ => function,
        };
        child_of_kind(declaration, ":")?.next_named_sibling()
    }

    fn is_type_parameter(&self, declared: Node) -> bool {
        let lists = ancestors(self.site.node).flat_map(|it| {
            let of_property = it.prev_named_sibling().filter(|_| it.kind() == "getter");
            [Some(it), of_property]
                .into_iter()
                .flatten()
                .filter_map(|it| child_of_kind(it, "type_parameters"))
        });
        let mut names = lists
            .flat_map(children)
            .filter_map(|it| child_of_kind(it, "type_identifier"));
        names.any(|name| self.source(name) == self.source(declared))
    }

    pub(super) fn body(&self) -> Option<SourceChange> {
        let body = match self.rewrite {
            Rewrite::Body(None) => "{ }".into(),
            Rewrite::Body(Some(value)) => format!("{{ return {}; }}", self.spell(value)?),
            _ => return None,
        };
        Some(self.replace(self.site.node.byte_range(), &body))
    }

    fn spell(&self, value: Returned) -> Option<String> {
        match value {
            Returned::Literal(text) => Some(text.into()),
            Returned::Empty => self.empty_value(),
            Returned::One => Some(self.empty_value()?.replacen('0', "1", 1)),
        }
    }

    /// Of the type that the method returns.
    fn empty_value(&self) -> Option<String> {
        let call = |class: &str, method: &str| {
            if self.syntax.language == Language::Kotlin && class.ends_with("Collections") {
                return Some(format!("{method}()"));
            }
            let is_imported = self.text.as_str().contains(&format!("\nimport {class};"));
            let name = class.rsplit('.').next().filter(|_| is_imported);
            Some(format!("{}.{method}()", name.unwrap_or(class)))
        };
        let returned = result_type(self.method)?;
        let primitive = match &*returned {
            "Ljava/lang/String;" => return Some("\"\"".into()),
            "Ljava/util/Optional;" => return call("java.util.Optional", "empty"),
            "Ljava/util/stream/Stream;" => return call("java.util.stream.Stream", "empty"),
            "Ljava/util/Set;" => return call("java.util.Collections", "emptySet"),
            "Ljava/util/Map;" => return call("java.util.Collections", "emptyMap"),
            "Ljava/util/List;" | "Ljava/util/Collection;" | "Ljava/lang/Iterable;" => {
                return call("java.util.Collections", "emptyList");
            }
            "Ljava/lang/Byte;" => "B",
            "Ljava/lang/Short;" => "S",
            "Ljava/lang/Character;" => "C",
            "Ljava/lang/Integer;" | "B" | "S" => "I",
            "Ljava/lang/Long;" => "J",
            "Ljava/lang/Float;" => "F",
            "Ljava/lang/Double;" => "D",
            other if other.len() == 1 => other,
            _ => return None,
        };
        Some(default_value(primitive, self.syntax.language).into())
    }
}
