//! Numbers for what the forms record besides mutants: blocks, static fields, and uses of state
//! outside the project.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex};

use super::lock;
use super::splice::MethodBody;
use crate::bytecode::classfile::{
    BootstrapMethod, ClassFile, Constant, Instruction, Label, MemberRef, access, op,
};
use crate::bytecode::program::{Class, Program};
use crate::jvm::stateless::is_stateless;

/// Classes go by their internal names.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Mark {
    /// `method` is a name and a descriptor, such as `add(II)I`, and `number` is PIT's.
    Block {
        class: String,
        method: String,
        number: u32,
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
    /// Code or a static field of a class that has no marks, and may keep state.
    Outside {
        class: String,
    },
}

impl Mark {
    /// The class and the name of a static field.
    pub fn field(&self) -> Option<(&str, &str)> {
        match self {
            Self::Block { .. } | Self::Outside { .. } => None,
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
    pub libraries: Option<&'a Program>,
    table: Mutex<Table>,
    outlines: Mutex<HashMap<&'a str, Arc<ClassMembers>>>,
}

#[derive(Default)]
struct Table {
    marks: Vec<Mark>,
    numbers: HashMap<Mark, usize>,
}

/// What it takes to resolve a field or a method.
struct ClassMembers {
    /// By name and descriptor, whether each is native.
    methods: HashMap<(String, String), bool>,
    /// Names and descriptors.
    static_fields: HashSet<(String, String)>,
    /// The names of those whose value is compiled in.
    constants: HashSet<String>,
    /// The superclass is last.
    supertypes: Vec<String>,
}

impl<'a> Marks<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self {
            program,
            libraries: None,
            table: Mutex::default(),
            outlines: Mutex::default(),
        }
    }

    /// One that has marks.
    pub fn class(&self, name: &str) -> Option<&'a Class> {
        self.program.get(name).or_else(|| self.libraries?.get(name))
    }

    pub fn all(&self) -> Vec<Mark> {
        lock(&self.table).marks.clone()
    }

    pub fn get(&self, number: usize) -> Option<Mark> {
        lock(&self.table).marks.get(number).cloned()
    }

    /// The marks of the instructions by which a method uses state that may outlive a test.
    pub fn of_state(&self, method: MethodBody) -> Placed {
        let instructions = method.code.instructions.iter().enumerate();
        let is_dynamic = |it: &Instruction| it.opcode() == op::INVOKEDYNAMIC;
        let bootstraps = match method.code.instructions.iter().any(is_dynamic) {
            true => method.class.bootstrap_methods().unwrap_or_default(),
            false => Vec::new(),
        };
        let mark = |(position, it)| {
            Some((
                position,
                self.of_instruction(it, method.class, &bootstraps)?,
            ))
        };
        instructions.filter_map(mark).collect()
    }

    /// For a method that has no room for all of its marks.
    pub fn of_anything_in(&self, method: MethodBody) -> usize {
        self.outside(method.class.name())
    }

    fn of_instruction(
        &self,
        instruction: &Instruction,
        class: &ClassFile,
        bootstraps: &[BootstrapMethod],
    ) -> Option<usize> {
        match *instruction {
            Instruction::Field { opcode, index } => {
                self.of_access(opcode, class.pool.member(index)?)
            }
            Instruction::Invoke { index, .. } => match class.pool.constant(index)? {
                Constant::InvokeDynamic { bootstrap, .. } => {
                    let bootstrap = bootstraps.get(usize::from(bootstrap))?;
                    let mut handles = bootstrap.arguments.iter().chain([&bootstrap.handle]);
                    handles.find_map(|&index| match class.pool.constant(index)? {
                        Constant::MethodHandle { member, .. }
                            if member.descriptor.starts_with('(') =>
                        {
                            self.of_call(member)
                        }
                        _ => None,
                    })
                }
                _ => self.of_call(class.pool.member(index)?),
            },
            _ => None,
        }
    }

    fn of_access(&self, opcode: u8, field: MemberRef) -> Option<usize> {
        if matches!(opcode, op::GETFIELD | op::PUTFIELD) {
            // A framework can hand an enum's constants to a test without any instruction.
            let outline = self.outline(&self.class(field.owner)?.name)?;
            let constants = (String::from("$VALUES"), format!("[L{};", field.owner));
            let is_enum = outline.static_fields.contains(&constants);
            return is_enum.then(|| self.of_field(field.owner, &constants.0, false))?;
        }
        let key = (field.name.to_owned(), field.descriptor.to_owned());
        match self.resolve(field, |outline| outline.static_fields.contains(&key)) {
            Ok(class) => self.of_field(class, field.name, opcode == op::PUTSTATIC),
            Err(outside) => outside,
        }
    }

    fn of_call(&self, method: MemberRef) -> Option<usize> {
        let key = (method.name.to_owned(), method.descriptor.to_owned());
        match self.resolve(method, |outline| outline.methods.contains_key(&key)) {
            Ok(class) => self.outline(class)?.methods[&key].then(|| self.outside(class)),
            Err(outside) => outside,
        }
    }

    fn outside(&self, class: &str) -> usize {
        self.number(Mark::Outside {
            class: class.into(),
        })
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
        let outline = self.outline(&self.class(class)?.name)?;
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
        Some(self.number(mark))
    }

    fn number(&self, mark: Mark) -> usize {
        let Table { marks, numbers } = &mut *lock(&self.table);
        *numbers.entry(mark).or_insert_with_key(|mark| {
            marks.push(mark.clone());
            marks.len() - 1
        })
    }

    /// The marked class that declares the member; or else its mark, unless it is stateless.
    fn resolve(
        &self,
        member: MemberRef,
        declares: impl Fn(&ClassMembers) -> bool,
    ) -> Result<&'a str, Option<usize>> {
        let (mut pending, mut stateful) = (vec![member.owner.to_owned()], None);
        // A corrupt hierarchy can be circular.
        let mut searched = HashSet::new();
        while let Some(owner) = pending.pop() {
            let class = self.class(&owner);
            match class.and_then(|class| Some((class, self.outline(&class.name)?))) {
                Some((class, outline)) if declares(&outline) => {
                    // A superclass outside the program comes before an interface in it.
                    return stateful
                        .map_or(Ok(&class.name), |it: String| Err(Some(self.outside(&it))));
                }
                Some((class, outline)) if searched.insert(&class.name) => {
                    pending.extend(outline.supertypes.iter().cloned());
                }
                None if !is_stateless(MemberRef {
                    owner: &owner,
                    ..member
                }) =>
                {
                    stateful.get_or_insert(owner);
                }
                _ => {}
            }
        }
        Err(stateful.map(|owner| self.outside(&owner)))
    }

    fn outline(&self, name: &'a str) -> Option<Arc<ClassMembers>> {
        if let Some(outline) = lock(&self.outlines).get(name) {
            return Some(outline.clone());
        }
        let class = self.class(name)?.parse().ok()?;
        let fields = class.fields.iter().filter(|field| field.is(access::STATIC));
        let constants = fields.clone().filter(|field| {
            field.is(access::FINAL)
                && class
                    .attribute(&field.attributes, "ConstantValue")
                    .is_some()
        });
        let methods = class.methods.iter().map(|it| {
            let key = (
                it.name(&class.pool).into(),
                it.descriptor(&class.pool).into(),
            );
            (key, it.is(access::NATIVE))
        });
        let outline = Arc::new(ClassMembers {
            methods: methods.collect(),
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
