//! Field and method descriptors, and the five kinds of value that the JVM computes with.

use super::op;

/// In the order of the JVM's opcode families (`iload`, `lload`, `fload`, `dload`, `aload`).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Int,
    Long,
    Float,
    Double,
    Reference,
}

impl Kind {
    /// The kind of a field descriptor; `None` for `V`.
    pub fn of(descriptor: &str) -> Option<Self> {
        match descriptor.as_bytes().first()? {
            b'Z' | b'B' | b'C' | b'S' | b'I' => Some(Self::Int),
            b'J' => Some(Self::Long),
            b'F' => Some(Self::Float),
            b'D' => Some(Self::Double),
            b'L' | b'[' => Some(Self::Reference),
            _ => None,
        }
    }

    /// The kind of the result of an arithmetic, negation, shift or bitwise opcode.
    pub fn of_arithmetic(opcode: u8) -> Option<Self> {
        let kinds = [Self::Int, Self::Long, Self::Float, Self::Double];
        match opcode {
            op::IADD..=op::DNEG => Some(kinds[usize::from(opcode - op::IADD) % 4]),
            op::ISHL..=op::LXOR => Some(kinds[usize::from(opcode - op::ISHL) % 2]),
            _ => None,
        }
    }

    /// How many stack or local slots a value takes.
    pub fn slots(self) -> u16 {
        if matches!(self, Self::Long | Self::Double) {
            2
        } else {
            1
        }
    }

    pub fn load_opcode(self) -> u8 {
        op::ILOAD + self as u8
    }

    pub fn store_opcode(self) -> u8 {
        op::ISTORE + self as u8
    }

    pub fn pop_opcode(self) -> u8 {
        if self.slots() == 2 { op::POP2 } else { op::POP }
    }

    pub fn dup_opcode(self) -> u8 {
        if self.slots() == 2 { op::DUP2 } else { op::DUP }
    }
}

/// The field descriptors of a method's parameters. Stops at the first that is malformed.
pub fn parameters(method_descriptor: &str) -> impl Iterator<Item = &str> {
    let mut rest = method_descriptor.strip_prefix('(').unwrap_or("");
    std::iter::from_fn(move || {
        let (parameter, after) = split_field(rest)?;
        rest = after;
        Some(parameter)
    })
}

/// A method's return descriptor, which is `V` for void and empty if the descriptor is malformed.
pub fn return_type(method_descriptor: &str) -> &str {
    let length: usize = parameters(method_descriptor).map(str::len).sum();
    let rest = method_descriptor.get(1 + length..);
    rest.and_then(|rest| rest.strip_prefix(')')).unwrap_or("")
}

/// The name that a `Class` constant has for a reference type: `Lx/Y;` gives `x/Y`, `[I` itself.
pub fn class_name(field_descriptor: &str) -> &str {
    let name = field_descriptor.strip_prefix('L');
    name.and_then(|name| name.strip_suffix(';'))
        .unwrap_or(field_descriptor)
}

fn split_field(text: &str) -> Option<(&str, &str)> {
    let element = text.trim_start_matches('[');
    Kind::of(element)?;
    let length = if element.starts_with('L') {
        element.find(';')? + 1
    } else {
        1
    };
    Some(text.split_at(text.len() - element.len() + length))
}
