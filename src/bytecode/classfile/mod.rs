//! Reads, edits and writes class files. Knows nothing of mutants.
//!
//! [`ClassFile`] keeps the constant pool and every attribute as raw bytes, so an unedited class
//! is written back byte for byte. A method's [`Code`] is decoded on demand.

mod annotations;
mod class;
mod code;
mod decode;
pub mod descriptor;
mod encode;
mod error;
mod instruction;
pub mod op;
mod pool;
mod reader;
pub mod relation;
mod spelling;
mod stack_map;

pub use class::{Attribute, BootstrapMethod, ClassFile, Member, access};
pub use code::{AnnotationTarget, Code, Handler, Line, LocalVariable, TypeAnnotation};
pub use descriptor::Kind;
pub use error::{Error, Result};
pub use instruction::{Instruction, Label, Switch};
pub use pool::{Constant, MemberRef, Pool, any_class_reference};
pub use spelling::Spelling;
pub use stack_map::{Frame, Locals, Type};
