//! Numbers the program's classes, methods and static fields, and says what each is and refers to.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use anyhow::{Context, Result};
use rayon::prelude::*;

use crate::bytecode::classfile::{ClassFile, Spelling, access};
use crate::bytecode::program::{Class, Program};
use crate::jvm::trace::InputId;
use crate::mutation::mutant::Mutant;
use crate::reuse::inputs::{Input, Seen};
use crate::storage::Digest;

/// The classes come first, in the program's order, then their methods, then the fields.
pub struct Index<'a> {
    pub program: &'a Program,
    pub inputs: Vec<Seen>,
    ids: HashMap<Input, InputId>,
    classes: HashMap<&'a str, InputId>,
    /// By class, its first method; then the end of the last.
    first_methods: Vec<InputId>,
    /// By class or method: the classes and fields that come into play with it.
    references: Vec<Vec<InputId>>,
}

struct Outline {
    static_fields: HashSet<String>,
    supertypes: Vec<String>,
    /// The class itself, then its methods.
    parts: Vec<Part>,
}

struct Part {
    seen: Seen,
    classes: BTreeSet<String>,
    fields: BTreeSet<(String, String)>,
    /// Whether it can tell on which line any code is.
    reads_lines: bool,
}

impl<'a> Index<'a> {
    pub fn new(program: &'a Program) -> Result<Self> {
        Self::of(program, program.classes().collect())
    }

    /// For a run that takes the classes as a whole.
    pub fn without_code(program: &'a Program) -> Result<Self> {
        Self::of(program, Vec::new())
    }

    pub fn follows_code(&self) -> bool {
        !self.classes.is_empty()
    }

    fn of(program: &'a Program, all: Vec<&'a Class>) -> Result<Self> {
        let outlines = all.par_iter().map(|class| Outline::of(class, program));
        let outlines = outlines.collect::<Result<Vec<_>>>()?;
        let mut first_methods = vec![all.len() as InputId];
        for outline in &outlines {
            let first = first_methods[first_methods.len() - 1];
            first_methods.push(first + outline.parts.len() as InputId - 1);
        }
        let of_classes = outlines.iter().map(|outline| &outline.parts[0]);
        let of_methods = outlines.iter().flat_map(|outline| &outline.parts[1..]);
        let parts: Vec<_> = of_classes.chain(of_methods).collect();
        let inputs: Vec<_> = parts.iter().map(|part| part.seen.clone()).collect();
        let mut index = Self {
            program,
            ids: (inputs.iter().map(|seen| seen.input.clone()).zip(0..)).collect(),
            inputs,
            classes: all.iter().map(|class| &class.name[..]).zip(0..).collect(),
            first_methods,
            references: Vec::new(),
        };
        for part in parts {
            let classes = part.classes.iter().filter_map(|name| index.class(name));
            let mut references: Vec<_> = classes.collect();
            let fields = (part.fields.iter()).map(|(owner, name)| {
                Input::field(index.declaring_class(owner, name, &outlines), name)
            });
            for input in Vec::from_iter(fields.chain(part.reads_lines.then_some(Input::Everything)))
            {
                references.push(*index.ids.entry(input).or_insert_with_key(|input| {
                    (index.inputs).push(Seen::new(input.clone(), Digest::default()));
                    index.inputs.len() as InputId - 1
                }));
            }
            index.references.push(references);
        }
        Ok(index)
    }

    pub fn id(&self, input: &Input) -> Option<InputId> {
        self.ids.get(input).copied()
    }

    pub fn class(&self, name: &str) -> Option<InputId> {
        self.classes.get(name).copied()
    }

    pub fn methods_of(&self, class: InputId) -> Range<InputId> {
        self.first_methods[class as usize]..self.first_methods[class as usize + 1]
    }

    /// The class and those nested in it, at any depth.
    pub fn with_nested(&self, class: InputId) -> impl Iterator<Item = InputId> {
        let name = |id: InputId| match &self.inputs[id as usize].input {
            Input::Class(name) => &name[..],
            _ => "",
        };
        let following = class + 1..self.first_methods[0];
        let prefix = format!("{}$", name(class));
        let nested = following.take_while(move |&other| name(other).starts_with(&prefix));
        [class].into_iter().chain(nested)
    }

    pub fn all_methods(&self) -> Range<InputId> {
        self.first_methods[0]..self.references.len() as InputId
    }

    pub fn class_of(&self, method: InputId) -> InputId {
        self.first_methods.partition_point(|&first| first <= method) as InputId - 1
    }

    /// The methods that the mutant edits.
    pub fn sites(&self, mutant: &Mutant) -> impl Iterator<Item = InputId> {
        mutant.parts().filter_map(|part| {
            Some(self.methods_of(self.class(part.class)?).start + part.method_position as InputId)
        })
    }

    pub fn references(&self, id: InputId) -> &[InputId] {
        self.references.get(id as usize).map_or(&[], Vec::as_slice)
    }

    fn declaring_class<'n>(&self, owner: &'n str, field: &str, outlines: &'n [Outline]) -> &'n str {
        // A corrupt hierarchy can be circular.
        let (mut pending, mut searched) = (vec![owner], HashSet::new());
        while let Some(name) = pending.pop() {
            let Some(class) = self.class(name).filter(|&class| searched.insert(class)) else {
                continue;
            };
            let outline = &outlines[class as usize];
            if outline.static_fields.contains(field) {
                return name;
            }
            pending.extend(outline.supertypes.iter().rev().map(String::as_str));
        }
        owner
    }
}

impl Outline {
    fn of(class: &Class, program: &Program) -> Result<Self> {
        let file = class.parse()?;
        let bootstraps = file.bootstrap_methods().with_context(|| class.corrupt())?;
        let part = |input, spelled: crate::bytecode::classfile::Result<Spelling>| match spelled {
            Ok(spelling) => Part::new(input, &spelling, &file, program),
            // The JVM minds a malformed attribute or method only if it is used.
            Err(_) => Part {
                seen: Seen::new(input, Digest::of(&class.bytes)),
                classes: [class.name.clone()].into(),
                fields: BTreeSet::new(),
                reads_lines: false,
            },
        };
        let mut outline = Spelling::new(&file, &bootstraps);
        let outline = outline.outline().map(|()| outline);
        let mut parts = vec![part(Input::Class(class.name.clone()), outline)];
        for method in &file.methods {
            let name = [method.name(&file.pool), method.descriptor(&file.pool)].concat();
            let mut code = Spelling::new(&file, &bootstraps);
            let code = code.code(method).map(|()| code);
            parts.push(part(Input::Method(class.name.clone(), name), code));
        }
        let statics = file.fields.iter().filter(|field| field.is(access::STATIC));
        let supertypes = file.interfaces().chain(file.super_name());
        Ok(Self {
            static_fields: statics.map(|field| field.name(&file.pool).into()).collect(),
            supertypes: supertypes.map(String::from).collect(),
            parts,
        })
    }
}

impl Part {
    fn new(input: Input, spelling: &Spelling, file: &ClassFile, program: &Program) -> Self {
        let is_ours = |name: &str| program.get(name).is_some();
        let classes: BTreeSet<_> =
            (spelling.classes.iter().copied().chain([file.name()])).collect();
        let fields = (spelling.static_fields.iter()).filter(|field| is_ours(field.owner));
        Self {
            seen: Seen::new(input, Digest::of(&spelling.bytes)),
            reads_lines: classes.contains("java/lang/StackTraceElement")
                && memchr::memmem::find(&spelling.bytes, b"getLineNumber").is_some(),
            classes: (classes.into_iter().filter(|name| is_ours(name)))
                .map(String::from)
                .collect(),
            fields: fields
                .map(|field| (field.owner.into(), field.name.into()))
                .collect(),
        }
    }
}
