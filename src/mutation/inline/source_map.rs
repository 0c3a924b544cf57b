//! Where each line of a Kotlin class comes from, by its SMAP (JSR 45).
//!
//! Inlined code gets line numbers past the end of the file. An anonymous class within an inline
//! function is copied whole, with its own lines, to a class that has `$$inlined$` in its name.

use std::ops::Range;

use super::Scopes;
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{ClassFile, Label};
use crate::bytecode::outermost;
use crate::mutation::mutant::Mutant;

pub struct SourceMap<'a> {
    class: &'a str,
    /// The first stratum, which leads to the inline function's source.
    origins: Stratum<'a>,
    /// The second, which leads to the call.
    calls: Stratum<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct InlinedFrom<'a> {
    pub file: &'a str,
    /// The internal name of the class that the code was compiled into first.
    pub class: &'a str,
    pub line: u32,
}

#[derive(Default)]
struct Stratum<'a> {
    /// Sorted. Each holds the lines in the class, the origin of the first, and how many share an origin.
    runs: Vec<(Range<u32>, InlinedFrom<'a>, u32)>,
}

impl<'a> SourceMap<'a> {
    /// `None` unless kotlinc compiled the class.
    pub fn of(class: &'a ClassFile) -> Option<Self> {
        let has_metadata = || {
            let annotations = class.annotations(&class.attributes).unwrap_or_default();
            annotations.contains(&"kotlin/Metadata")
        };
        if !class
            .source_file()
            .map_or_else(has_metadata, |file| file.ends_with(".kt"))
        {
            return None;
        }
        let attribute = class.attribute(&class.attributes, "SourceDebugExtension");
        let text = attribute.and_then(|attribute| str::from_utf8(&attribute.data).ok());
        let mut strata = text
            .unwrap_or_default()
            .split("\n*S ")
            .skip(1)
            .map(Stratum::parse);
        Some(Self {
            class: class.name(),
            origins: strata.next().unwrap_or_default(),
            calls: strata.next().unwrap_or_default(),
        })
    }

    pub fn is_copied_class(&self) -> bool {
        self.class.contains("$$inlined$")
    }

    pub(super) fn origin(&self, line: u32) -> Option<InlinedFrom<'a>> {
        self.origins.get(line)
    }

    /// The class and the line, if this line is an inlined copy.
    pub fn copied_from(&self, line: u32) -> Option<(&'a str, u32)> {
        let origin = self.origin(line);
        let origin = origin.filter(|it| it.line != line || self.is_copied_class())?;
        Some((origin.class, origin.line))
    }

    /// The instruction's line in the class's own file, if it is [written here](Self::is_written_here).
    pub fn own_line(&self, method: &Method, scopes: &Scopes, at: Label) -> Option<u32> {
        let line = method.lines[at];
        (self.is_written_here(method, scopes, at))
            .then(|| self.origin(line).map_or(line, |it| it.line))
    }

    /// The classes that code has been copied from.
    pub(super) fn source_classes(&self) -> impl Iterator<Item = &'a str> {
        let runs = self.origins.runs.iter();
        let copied =
            runs.filter(|(lines, origin, _)| self.is_copied_class() || origin.line != lines.start);
        copied.map(|(_, origin, _)| origin.class)
    }

    /// Whether this is the place where the instruction's source is compiled first.
    pub fn is_written_here(&self, method: &Method, scopes: &Scopes, at: Label) -> bool {
        let line = method.lines[at];
        let moved = self.origin(line).filter(|origin| origin.line != line);
        // This copy of a suspend function is never run. It is what the compiler copies from.
        if method.name.ends_with("$$forInline") {
            return false;
        }
        if !self.is_copied_class() {
            return moved.is_none();
        }
        // A lambda that is passed into the copied class, as to `sortedBy`, exists nowhere else.
        moved.is_some_and(|origin| outermost(origin.class) == outermost(self.class))
            && scopes
                .innermost(at)
                .is_some_and(|scope| scope.is_callers_lambda())
    }

    /// Puts a mutant that has a made-up line on one that the user can find.
    pub fn relocate(&self, mutant: &mut Mutant) {
        let place = self
            .calls
            .get(mutant.line)
            .or_else(|| self.origin(mutant.line));
        if let Some(place) = place.filter(|place| outermost(place.class) == outermost(self.class)) {
            mutant.line = place.line;
            mutant.source_file = Some(place.file.into());
        }
    }
}

impl<'a> Stratum<'a> {
    /// What cannot be read is passed over, and so counts as the class's own code.
    fn parse(text: &'a str) -> Self {
        let (files, runs) = text.split_once("\n*L").unwrap_or_default();
        let lines: Vec<_> = files.lines().collect();
        let files: Vec<_> = lines
            .windows(2)
            .filter_map(|pair| Some((pair[0].strip_prefix("+ ")?.split_once(' ')?, pair[1])))
            .collect();
        let mut last_file = "";
        // `source line[#file][,count]:line in the class[,lines for each]`
        let run = |text: &'a str| {
            let (from, to) = text.split_once(':')?;
            let (from, count) = from.split_once(',').unwrap_or((from, "1"));
            let (line, id) = from.split_once('#').unwrap_or((from, last_file));
            last_file = id;
            let (start, width) = to.split_once(',').unwrap_or((to, "1"));
            let [line, count, start, width] =
                [line, count, start, width].map(|n| n.parse::<u16>().ok().map(u32::from));
            let &((_, file), class) = files.iter().find(|((other, _), _)| *other == id)?;
            let origin = InlinedFrom {
                file,
                class,
                line: line?,
            };
            Some((start?..start? + count? * width?, origin, width?))
        };
        let mut runs: Vec<_> = runs.lines().filter_map(run).collect();
        runs.sort_by_key(|(lines, ..)| lines.start);
        Self { runs }
    }

    fn get(&self, line: u32) -> Option<InlinedFrom<'a>> {
        let after = self.runs.partition_point(|(lines, ..)| lines.start <= line);
        let (lines, first, width) = &self.runs[after.checked_sub(1)?];
        lines.contains(&line).then(|| InlinedFrom {
            line: first.line + (line - lines.start) / width,
            ..*first
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_form_of_a_run_and_passes_over_the_malformed() {
        let text = "K\n*F\n+ 1 A b.kt\np/A\n+ 2 B.kt\nq/B\n*L\n1#1,9:1\n20#2,2:10\n7:12,3\n1#9:15\n1#1:16,0\nx:y\n*E";
        let stratum = Stratum::parse(text);
        let origin = |line| stratum.get(line).map(|o| (o.file, o.class, o.line));
        assert_eq!(origin(9), Some(("A b.kt", "p/A", 9)));
        assert_eq!(origin(11), Some(("B.kt", "q/B", 21)));
        assert_eq!(origin(14), Some(("B.kt", "q/B", 7)));
        assert_eq!([origin(0), origin(15), origin(16)], [None; 3]);
    }
}
