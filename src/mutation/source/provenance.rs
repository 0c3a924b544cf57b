//! Where a class came from: a file that a person wrote, a generator's file, or no source at all.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::{Language, SourceFile, Sources};
use crate::bytecode::program::{Class, Program};
use crate::mutation::filters::{Filter, generated};

pub enum Provenance<'a> {
    /// By a person, in one of these files. There are none if the sources say nothing of the class.
    Written(Vec<&'a SourceFile>),
    Generated(&'static Filter),
}

/// Templates of new projects say "generated" too, but only a generator warns against edits.
static GENERATED: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [
        r"(?i-u)(?:@|auto-?|(?:automatically|machine|is|was)[ -])generated|generated\s+(?:by|from|with|code|file|source)",
        r"(?i-u)@generated|(?:do not|don't|never)\s+(?:\w+\s+)?(?:edit|modify|change)|will be\s+(?:lost|overwritten)",
    ]
    .map(|pattern| Regex::new(pattern).expect("the pattern is fixed"))
});

/// Takes the comments that come before a file's code.
pub(super) fn is_generators_header(comments: &str) -> bool {
    // Spares most runs the compiling of the patterns.
    comments.to_ascii_lowercase().contains("generated")
        && GENERATED.iter().all(|pattern| pattern.is_match(comments))
}

/// The `target` of `target/classes`, or the `build` of `build/classes/kotlin/jvm/main`.
pub(super) fn build_folder(classes: &Path) -> Option<&Path> {
    let mut above = (0..).zip(classes.ancestors()).skip(1);
    let (depth, folder) = above.find(|(_, it)| it.ends_with("target") || it.ends_with("build"))?;
    // Further down lies another project, such as one that the build has unpacked.
    (depth <= 2 || classes.starts_with(folder.join("classes"))).then_some(folder)
}

impl Sources {
    /// Of each of these classes.
    pub fn provenance(&self, program: &Program, classes: &[&Class]) -> Vec<Provenance<'_>> {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for file in &self.files {
            for package in &file.packages {
                let key = (package.as_str(), file.name.as_str());
                by_name.entry(key).or_default().push(file);
            }
        }
        let names: HashSet<_> = by_name.keys().map(|&(_, name)| name).collect();
        let files_of = |class: &Class| {
            let key = (class.package(), class.source_file.as_deref()?);
            by_name.get(&key).cloned()
        };
        // What has sources shows which the user has given, and where they are kept.
        let (mut given, mut with_sources_outside) = (HashSet::new(), HashSet::new());
        for class in program.main_classes() {
            for file in files_of(class).into_iter().flatten() {
                if !file.is_named_alone {
                    given.insert((&class.origin, class.package(), Some(file.language)));
                    given.insert((&class.origin, class.package(), None));
                }
                if !file.is_in_generators_folder(class) {
                    with_sources_outside.insert(&class.origin);
                }
            }
        }
        let of_class = |class: &&Class| {
            let Some(mut files) = files_of(class) else {
                let language = class.source_file.as_deref().map(Language::of);
                // Inlining copies a class, with its source's name, into the caller's package.
                let is_missing = language != Some(None)
                    && !class.name.contains("$$inlined$")
                    && !(class.source_file.as_deref()).is_some_and(|it| names.contains(it))
                    && given.contains(&(&class.origin, class.package(), language.flatten()))
                    // Without debug information, no class names its source.
                    && (language.is_some() || class.name.contains('$'));
                return match is_missing {
                    true => Provenance::Generated(&generated::CLASS),
                    false => Provenance::Written(Vec::new()),
                };
            };
            files.retain(|file| {
                let is_output = file.is_in_generators_folder(class)
                    && with_sources_outside.contains(&class.origin);
                !(is_output || file.has_generators_header)
            });
            match files.is_empty() {
                true => Provenance::Generated(&generated::FILE),
                false => Provenance::Written(files),
            }
        };
        classes.iter().map(of_class).collect()
    }
}

impl SourceFile {
    /// Neither the project's own folder counts, nor those of the package.
    fn is_in_generators_folder(&self, class: &Class) -> bool {
        if build_folder(&class.origin).is_some_and(|folder| self.path.starts_with(folder)) {
            return true;
        }
        let pairs = self.path.iter().zip(class.origin.iter());
        let shared = pairs.take_while(|(own, other)| own == other).count();
        let folders = self.path.parent().into_iter().flatten().skip(shared);
        let mut folders = folders.filter_map(|it| it.to_str());
        folders.any(|folder| {
            let names_output =
                folder.starts_with("generated") || matches!(folder, "src-gen" | "src_managed");
            names_output && !class.package().split('/').any(|part| part == folder)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_project_within_a_build_folder_has_none_of_its_own() {
        let of = |classes| build_folder(Path::new(classes)).and_then(Path::to_str);
        assert_eq!(of("a/target/scala-3/classes"), Some("a/target"));
        assert_eq!(of("a/build/classes/kotlin/jvm/main"), Some("a/build"));
        assert_eq!(of("a/target/it/other/classes"), None);
    }

    #[test]
    fn a_header_is_a_generators_only_if_it_warns_against_edits() {
        for header in [
            "Generated by a tool.  DO NOT EDIT!",
            "Autogenerated\n * Any modifications to this file will be lost",
            "Please don't manually modify this generated file",
            "@generated",
        ] {
            assert!(is_generators_header(header), "{header}");
        }
        for header in [
            "This source file was generated by the 'init' task",
            "Do not edit this licence",
            "Holds the generated ids. Callers must never modify the array.",
            "Generated ids. DO NOT ALTER OR REMOVE COPYRIGHT NOTICES",
        ] {
            assert!(!is_generators_header(header), "{header}");
        }
    }
}
