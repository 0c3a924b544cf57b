//! Numbers for what the forms record besides mutants: blocks and static fields.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex};

use super::lock;
use super::splice::Method;
use crate::classfile::{Instruction, Label, MemberRef, access, op};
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

impl Mark {
    /// The class and the name of a static field.
    pub fn field(&self) -> Option<(&str, &str)> {
        match self {
            Self::Block { .. } => None,
            Self::StaticRead { class, field } | Self::StaticWrite { class, field } => {
                Some((class, field))
            }
        }
    }
}

/// Mark numbers by the position that they go before.
pub(super) type Placed = BTreeMap<Label, usize>;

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
    /// The names of those whose value is compiled in.
    constants: HashSet<String>,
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

    pub fn get(&self, number: usize) -> Option<Mark> {
        lock(&self.table).marks.get(number).cloned()
    }

    /// The marks of a method's accesses to static fields.
    pub fn of_fields(&self, method: Method) -> Placed {
        let mark = |(position, instruction): (Label, &Instruction)| {
            let &Instruction::Field {
                opcode: opcode @ (op::GETSTATIC | op::PUTSTATIC),
                index,
            } = instruction
            else {
                return None;
            };
            let field = method.class.pool.member(index)?;
            let class = self.declaring_class(field)?;
            let mark = self.of_field(class, field.name, opcode == op::PUTSTATIC)?;
            Some((position, mark))
        };
        method
            .code
            .instructions
            .iter()
            .enumerate()
            .filter_map(mark)
            .collect()
    }

    /// Gives `blocks` consecutive numbers, and returns the first.
    pub fn add_blocks(&self, blocks: Vec<Mark>) -> usize {
        let marks = &mut lock(&self.table).marks;
        let first = marks.len();
        marks.extend(blocks);
        first
    }

    /// As for an instruction, which never reads a constant such as `serialVersionUID`.
    pub fn of_reflected_field(&self, class: &str, field: &str, is_write: bool) -> Option<usize> {
        let outline = self.outline(&self.program.get(class)?.name)?;
        if outline.constants.contains(field) {
            return None;
        }
        self.of_field(class, field, is_write)
    }

    /// The number for an access to a static field, if the field is the program's own state.
    fn of_field(&self, class: &str, field: &str, is_write: bool) -> Option<usize> {
        if field == "$assertionsDisabled" || field.starts_with("$SwitchMap$") {
            return None;
        }
        let (class, field) = (class.to_owned(), field.to_owned());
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
        let constants = fields.clone().filter(|field| {
            field.is(access::FINAL)
                && class
                    .attribute(&field.attributes, "ConstantValue")
                    .is_some()
        });
        let outline = Arc::new(Outline {
            constants: constants.map(|it| it.name(&class.pool).into()).collect(),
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
