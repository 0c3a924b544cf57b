//! Numbers for what the probed form records besides mutants: blocks and static fields.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use super::lock;
use crate::classfile::{MemberRef, access};
use crate::program::Program;

/// Classes go by their internal names.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Mark {
    /// `method` is a name and a descriptor, such as `add(II)I`, and `number` is PIT's.
    Block {
        class: String,
        method: String,
        number: u32,
        lines: Vec<u32>,
    },
    /// `class` is the one that declares the field.
    StaticRead {
        class: String,
        field: String,
    },
    StaticWrite {
        class: String,
        field: String,
    },
}

pub(super) struct Marks<'a> {
    program: &'a Program,
    table: Mutex<Table>,
    outlines: Mutex<HashMap<&'a str, Arc<Outline>>>,
}

#[derive(Default)]
struct Table {
    marks: Vec<Mark>,
    field_numbers: HashMap<Mark, usize>,
}

/// What it takes to resolve a field.
struct Outline {
    /// Names and descriptors.
    static_fields: HashSet<(String, String)>,
    /// In the order that the JVM searches them.
    supertypes: Vec<String>,
}

impl<'a> Marks<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self {
            program,
            table: Mutex::default(),
            outlines: Mutex::default(),
        }
    }

    pub fn all(&self) -> Vec<Mark> {
        lock(&self.table).marks.clone()
    }

    /// Gives `blocks` consecutive numbers, and returns the first.
    pub fn add_blocks(&self, blocks: Vec<Mark>) -> usize {
        let marks = &mut lock(&self.table).marks;
        let first = marks.len();
        marks.extend(blocks);
        first
    }

    /// The number for an access to a static field, if the field is the program's own state.
    pub fn static_access(&self, field: MemberRef, is_write: bool) -> Option<usize> {
        if field.name == "$assertionsDisabled" || field.name.starts_with("$SwitchMap$") {
            return None;
        }
        let (class, field) = (
            self.declaring_class(field)?.to_owned(),
            field.name.to_owned(),
        );
        let mark = if is_write {
            Mark::StaticWrite { class, field }
        } else {
            Mark::StaticRead { class, field }
        };
        let Table {
            marks,
            field_numbers,
        } = &mut *lock(&self.table);
        Some(*field_numbers.entry(mark).or_insert_with_key(|mark| {
            marks.push(mark.clone());
            marks.len() - 1
        }))
    }

    fn declaring_class(&self, field: MemberRef) -> Option<&'a str> {
        let mut pending = vec![self.program.get(field.owner)?];
        let key = (field.name.to_owned(), field.descriptor.to_owned());
        // A corrupt hierarchy can be circular.
        let mut searched = HashSet::new();
        while let Some(class) = pending.pop() {
            let outline = self.outline(&class.name)?;
            if outline.static_fields.contains(&key) {
                return Some(&class.name);
            }
            if searched.insert(&class.name) {
                pending.extend(
                    outline
                        .supertypes
                        .iter()
                        .rev()
                        .filter_map(|name| self.program.get(name)),
                );
            }
        }
        None
    }

    fn outline(&self, name: &'a str) -> Option<Arc<Outline>> {
        if let Some(outline) = lock(&self.outlines).get(name) {
            return Some(outline.clone());
        }
        let class = self.program.get(name)?.parse().ok()?;
        let fields = class.fields.iter().filter(|field| field.is(access::STATIC));
        let outline = Arc::new(Outline {
            static_fields: fields
                .map(|field| {
                    (
                        field.name(&class.pool).into(),
                        field.descriptor(&class.pool).into(),
                    )
                })
                .collect(),
            supertypes: class
                .interfaces()
                .chain(class.super_name())
                .map(String::from)
                .collect(),
        });
        lock(&self.outlines).insert(name, outline.clone());
        Some(outline)
    }
}
