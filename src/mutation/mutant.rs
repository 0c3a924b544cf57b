//! A mutant: who it is, and the edits to instructions that make it.

use std::collections::BTreeSet;
use std::ops::Range;

use arcstr::ArcStr;
use smallvec::SmallVec;

use crate::bytecode::classfile::{BootstrapMethod, Constant, Instruction, Kind, Label};

/// One for each edit. Few mutants have more than fit inline.
pub type Numbers = SmallVec<[u32; 4]>;

/// Its texts are shared with its neighbours and its reports, since there may be a million mutants.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(test, derive(Default))]
pub struct Mutant {
    /// Short and unique. Empty for a mutant that a filter or a proof leaves out.
    pub id: String,
    /// The internal name, such as `com/example/Outer$Inner`.
    pub class: ArcStr,
    /// The method's position in its class file.
    pub method_position: usize,
    pub method: ArcStr,
    pub descriptor: ArcStr,
    pub source_file: Option<ArcStr>,
    /// 0 when the class has no line numbers.
    pub line: u32,
    /// The mutator's name in reports.
    pub mutator: &'static str,
    pub description: ArcStr,
    /// PIT's `index` of each edit.
    pub indexes: Numbers,
    /// PIT's `block` of each edit.
    pub blocks: Numbers,
    /// One edit, or one for each copy of a `finally` block. They do not overlap.
    pub edits: Vec<Edit>,
    /// The edits to other methods, which are on whenever `edits` are. No method appears twice.
    pub elsewhere: Vec<MethodEdits>,
    /// Shared by the mutants that are proved to be the same program.
    pub behaviour: Option<u64>,
}

/// Edits that do not overlap, in a method of any class of the program, tests included.
#[derive(Debug, Clone, PartialEq)]
pub struct MethodEdits {
    pub class: String,
    pub method_position: usize,
    pub edits: Vec<Edit>,
}

/// All that a mutant changes in one method.
#[derive(Debug, Clone, Copy)]
pub struct Part<'a> {
    pub class: &'a str,
    pub method_position: usize,
    pub edits: &'a [Edit],
}

/// Replaces a run of instructions.
///
/// Nothing outside the run may jump into its middle. Wherever control leaves the replacement, the
/// stack and the locals must hold types that the original code could have left there, so that
/// frames can be computed without a class hierarchy.
#[derive(Debug, Clone, PartialEq)]
pub struct Edit {
    /// Never empty: to insert, repeat the original instruction in the replacement.
    pub range: Range<Label>,
    /// Jumps name positions in the original method. Only the last step may be one that never falls
    /// through. Locals from the method's `max_locals` on are free to use.
    pub replacement: Vec<Step>,
    pub probe: Probe,
}

/// An instruction that may name what the class's constant pool does not hold yet.
#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    /// Any pool index in it is one of the original class.
    Instruction(Instruction),
    Constant(Literal),
    Field {
        opcode: u8,
        member: Box<Symbol>,
    },
    /// `interface` tells whether the owner is an interface.
    Invoke {
        opcode: u8,
        member: Box<Symbol>,
        interface: bool,
    },
    /// `new`, `anewarray`, `checkcast` or `instanceof`.
    Type {
        opcode: u8,
        class: String,
    },
    Dynamic(Box<CallSite>),
}

/// An `invokedynamic` like one of the class's own, but for one static argument.
#[derive(Debug, Clone, PartialEq)]
pub struct CallSite {
    /// The pool index of the class's own, and the bootstrap method that it names.
    pub original: u16,
    pub bootstrap: BootstrapMethod,
    pub position: usize,
    pub argument: Argument,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Argument {
    String(String),
    /// A handle on a method of a class.
    Handle {
        kind: u8,
        method: Symbol,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub enum Literal {
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    String(String),
}

/// A field or a method, by name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Symbol {
    pub owner: String,
    pub name: String,
    pub descriptor: String,
}

/// How to tell, just before the original instructions run, whether the edit would have changed
/// anything. `Always` is right for every edit; the others let tests be skipped.
#[derive(Debug, Clone, PartialEq)]
pub enum Probe {
    Always,
    /// The edit changes nothing, like negating an increment of 0.
    Never,
    /// Two conditional jumps decide differently on the operands on the stack.
    Comparison {
        original: u8,
        mutated: u8,
    },
    /// The conditional jump decides otherwise than `taken`.
    ForcedJump {
        original: u8,
        taken: bool,
    },
    /// Two binary operators give different results for the operands on the stack, or one throws.
    Arithmetic {
        original: u8,
        mutated: u8,
    },
    /// The negation with this opcode changes the top of the stack.
    Negation(u8),
    /// The edit returns what `value` pushes in place of the top of the stack. Floats differ by their
    /// bits, and references by identity. Those steps must not jump, throw or have any effect.
    Returns {
        kind: Kind,
        value: Vec<Step>,
    },
    /// The `int` on top of the stack has this value.
    Equals(i32),
    /// The conditional jump on one `int` decides otherwise against `bound` than against zero.
    MovedBound {
        original: u8,
        bound: i16,
    },
    /// The two floats or doubles on the stack are in one of the `differing` relations.
    FloatComparison {
        kind: Kind,
        differing: u8,
    },
    Results(Box<Results>),
    /// The probe, just after the one original instruction. If that throws, so would the mutant.
    After(Box<Probe>),
}

/// Two sequences of steps make different results of the operands on the stack. They must not jump or
/// have any effect, and may throw only by dividing by the last operand.
#[derive(Debug, Clone, PartialEq)]
pub struct Results {
    pub operands: Vec<Kind>,
    pub kind: Kind,
    pub sequences: [Vec<Step>; 2],
}

impl Literal {
    pub fn as_constant(&self) -> Constant<'_> {
        match *self {
            Self::Int(number) => Constant::Integer(number),
            Self::Long(number) => Constant::Long(number),
            Self::Float(number) => Constant::Float(number),
            Self::Double(number) => Constant::Double(number),
            Self::String(ref text) => Constant::String(text),
        }
    }
}

impl Probe {
    pub fn results(operands: &[Kind], kind: Kind, original: Vec<Step>, mutated: Vec<Step>) -> Self {
        Self::Results(Box::new(Results {
            operands: operands.to_vec(),
            kind,
            sequences: [original, mutated],
        }))
    }
}

impl Mutant {
    /// With slashes.
    pub fn package(&self) -> &str {
        self.class.rsplit_once('/').unwrap_or_default().0
    }

    /// Its own method first.
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let own = Part {
            class: &self.class,
            method_position: self.method_position,
            edits: &self.edits,
        };
        let others = self.elsewhere.iter().map(|other| Part {
            class: &other.class,
            method_position: other.method_position,
            edits: &other.edits,
        });
        std::iter::once(own).chain(others)
    }

    /// The classes that it edits, each once.
    pub fn classes(&self) -> BTreeSet<&str> {
        self.parts().map(|part| part.class).collect()
    }

    /// Takes on the edits of a mutant of the same source, which the compiler has copied within the method.
    pub fn absorb(&mut self, copy: Self) {
        self.indexes.extend(copy.indexes);
        self.blocks.extend(copy.blocks);
        self.edits.extend(copy.edits);
    }

    /// Adds an edit to whichever method. It must not overlap one that is there.
    pub fn add_edit(&mut self, class: &str, method_position: usize, edit: Edit) {
        let method = (class, method_position);
        if method == (self.class.as_str(), self.method_position) {
            return self.edits.push(edit);
        }
        let mut others = self.elsewhere.iter_mut();
        match others.find(|other| method == (other.class.as_str(), other.method_position)) {
            Some(other) => other.edits.push(edit),
            None => self.elsewhere.push(MethodEdits {
                class: class.to_owned(),
                method_position,
                edits: vec![edit],
            }),
        }
    }
}

impl Edit {
    /// Whether the probe sees all that the edit changes. One that makes a call only tells when it might.
    pub fn is_probed_exactly(&self) -> bool {
        let only_computes = |step: &Step| match step {
            Step::Instruction(instruction) => !matches!(instruction, Instruction::Invoke { .. }),
            other => matches!(other, Step::Constant(_)),
        };
        match self.probe {
            Probe::Returns { .. } => true,
            Probe::Always | Probe::Equals(_) => false,
            _ => self.replacement.iter().all(only_computes),
        }
    }

    /// Replaces the one instruction at `position`.
    pub fn at(position: Label, replacement: Vec<Step>, probe: Probe) -> Self {
        Self {
            range: position..position + 1,
            replacement,
            probe,
        }
    }
}

impl Step {
    /// An instruction without operands.
    pub fn simple(opcode: u8) -> Self {
        Self::Instruction(Instruction::Simple(opcode))
    }

    pub fn jump(opcode: u8, target: Label) -> Self {
        Self::Instruction(Instruction::Jump { opcode, target })
    }
}

impl From<Instruction> for Step {
    fn from(instruction: Instruction) -> Self {
        Self::Instruction(instruction)
    }
}

impl Symbol {
    /// Boxed, as a [`Step`] holds it.
    pub fn boxed(owner: &str, name: &str, descriptor: &str) -> Box<Self> {
        Box::new(Self {
            owner: owner.into(),
            name: name.into(),
            descriptor: descriptor.into(),
        })
    }
}
