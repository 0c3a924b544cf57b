//! Spells out a class or a method without pool indexes and line numbers, so that two compilations
//! can be compared.

use bytes::BufMut;

use super::reader::Reader;
use super::{
    Attribute, BootstrapMethod, ClassFile, Constant, Instruction, Member, MemberRef, Result,
    descriptor, op,
};

/// Far deeper than any compiler nests values, and far from overflowing the stack.
const MAX_NESTING: usize = 200;

pub struct Spelling<'a> {
    class: &'a ClassFile,
    bootstraps: &'a [BootstrapMethod],
    pub bytes: Vec<u8>,
    /// The classes whose members or annotations it can use, with repeats.
    pub classes: Vec<&'a str>,
    pub static_fields: Vec<MemberRef<'a>>,
    /// Of the methods and fields that it uses, with repeats.
    pub member_names: Vec<&'a str>,
    /// The dynamic constants that have been spelled out. They can refer to each other.
    dynamics: Vec<u16>,
}

impl<'a> Spelling<'a> {
    pub fn new(class: &'a ClassFile, bootstraps: &'a [BootstrapMethod]) -> Self {
        Self {
            class,
            bootstraps,
            bytes: Vec::new(),
            classes: Vec::new(),
            static_fields: Vec::new(),
            member_names: Vec::new(),
            dynamics: Vec::new(),
        }
    }

    /// All that linking and reflection can see: everything but the methods' code.
    pub fn outline(&mut self) -> Result<()> {
        let class = self.class;
        for number in [class.major_version, class.minor_version, class.access] {
            self.bytes.put_u16(number);
        }
        for name in class.super_name().into_iter().chain(class.interfaces()) {
            self.class_name(name);
        }
        for member in class.fields.iter().chain(&class.methods) {
            self.bytes.put_u16(member.access);
            self.text(member.name(&class.pool));
            self.text(member.descriptor(&class.pool));
            self.attributes(&member.attributes)?;
        }
        self.attributes(&class.attributes)
    }

    pub fn code(&mut self, method: &Member) -> Result<()> {
        let Some(code) = self.class.code(method)? else {
            return Ok(());
        };
        self.number(code.instructions.len());
        code.instructions.iter().for_each(|i| self.instruction(i));
        self.number(code.handlers.len());
        for handler in &code.handlers {
            for label in [handler.range.start, handler.range.end, handler.target] {
                self.number(label);
            }
            self.constant(handler.catch_type.unwrap_or(0));
        }
        // The message of a `NullPointerException` names variables.
        for variable in &code.variables {
            self.bytes.put_u16(variable.slot);
            self.utf8(variable.name);
        }
        Ok(())
    }

    pub fn instruction(&mut self, instruction: &Instruction) {
        self.bytes.push(instruction.opcode());
        match *instruction {
            Instruction::Simple(_) | Instruction::Jump { .. } => {}
            Instruction::Push(value) => self.bytes.put_u16(value as u16),
            Instruction::Local { slot, .. } => self.bytes.put_u16(slot),
            Instruction::Increment { slot, by } => {
                self.bytes.put_u16(slot);
                self.bytes.put_u16(by as u16);
            }
            Instruction::Switch(ref switch) => {
                self.number(switch.cases.len());
                for &(key, _) in &switch.cases {
                    self.bytes.put_u32(key as u32);
                }
            }
            Instruction::Field { opcode, index } => {
                let is_static = matches!(opcode, op::GETSTATIC | op::PUTSTATIC);
                let field = self.class.pool.member(index).filter(|_| is_static);
                self.static_fields.extend(field);
                self.constant(index);
            }
            Instruction::Constant(index)
            | Instruction::Invoke { index, .. }
            | Instruction::Type { index, .. } => self.constant(index),
            Instruction::NewArray(kind) => self.bytes.push(kind),
            Instruction::MultiNewArray { index, dimensions } => {
                self.bytes.push(dimensions);
                self.constant(index);
            }
        }
        instruction.targets().for_each(|label| self.number(label));
    }

    pub fn number(&mut self, number: usize) {
        self.bytes.put_u32(number as u32);
    }

    pub fn text(&mut self, text: &str) {
        self.number(text.len());
        self.bytes.extend(text.as_bytes());
    }

    /// A pool entry of any kind, or nothing for index 0.
    pub fn constant(&mut self, index: u16) {
        let Some(constant) = self.class.pool.constant(index) else {
            return self.utf8(index);
        };
        let mut bits = |tag: u8, bits: u64| {
            self.bytes.push(tag);
            self.bytes.extend(bits.to_be_bytes());
        };
        match constant {
            Constant::Integer(value) => bits(b'I', value as u64),
            Constant::Long(value) => bits(b'J', value as u64),
            Constant::Float(value) => bits(b'F', value.to_bits().into()),
            Constant::Double(value) => bits(b'D', value.to_bits()),
            Constant::Class(name) => self.class_name(name),
            Constant::String(text) => self.string(index, text),
            Constant::MethodType(descriptor) => self.text(descriptor),
            Constant::Field(member)
            | Constant::Method(member)
            | Constant::InterfaceMethod(member) => self.member(0, member),
            Constant::MethodHandle { kind, member } => self.member(kind, member),
            Constant::Dynamic {
                bootstrap,
                name,
                descriptor,
            }
            | Constant::InvokeDynamic {
                bootstrap,
                name,
                descriptor,
            } => {
                self.text(name);
                self.text(descriptor);
                // The interface of a lambda.
                let made = descriptor.rsplit(')').next().unwrap_or_default();
                self.classes.push(descriptor::class_name(made));
                if matches!(constant, Constant::Dynamic { .. }) {
                    if let Some(earlier) = self.dynamics.iter().position(|&seen| seen == index) {
                        return self.number(earlier);
                    }
                    self.dynamics.push(index);
                }
                self.bootstrap(bootstrap);
            }
        }
    }

    fn bootstrap(&mut self, position: u16) {
        let Some(method) = self.bootstraps.get(usize::from(position)) else {
            return;
        };
        self.number(method.arguments.len());
        for &index in method.arguments.iter().chain([&method.handle]) {
            // Only a corrupt class has a call site here, and it could be this one.
            let is_call_site = matches!(
                self.class.pool.constant(index),
                Some(Constant::InvokeDynamic { .. })
            );
            if !is_call_site && self.dynamics.len() < 10 * MAX_NESTING {
                self.constant(index);
            }
        }
    }

    fn member(&mut self, kind: u8, member: MemberRef<'a>) {
        self.member_names.push(member.name);
        self.bytes.extend([b'M', kind]);
        self.class_name(member.owner);
        self.text(member.name);
        self.text(member.descriptor);
    }

    fn class_name(&mut self, name: &'a str) {
        self.bytes.push(b'C');
        self.text(name);
        self.classes.push(match name.trim_start_matches('[') {
            element if element.len() < name.len() => descriptor::class_name(element),
            _ => name,
        });
    }

    fn utf8(&mut self, index: u16) {
        self.string(index, self.class.pool.utf8(index).unwrap_or_default());
    }

    fn string(&mut self, index: u16, text: &str) {
        self.bytes.push(b'S');
        self.text(text);
        self.bytes.extend(self.class.pool.with_surrogates(index));
    }

    fn attributes(&mut self, attributes: &[Attribute]) -> Result<()> {
        for attribute in attributes {
            self.attribute(attribute.name(&self.class.pool), &mut attribute.reader(), 0)?;
        }
        Ok(())
    }

    fn attribute(&mut self, name: &str, reader: &mut Reader, depth: usize) -> Result<()> {
        let is_unseen = name.starts_with("RuntimeInvisible")
            || matches!(name, "Code" | "BootstrapMethods" | "SourceDebugExtension");
        if is_unseen {
            return Ok(());
        }
        if name == "InnerClasses" {
            return self.each(reader, Self::inner_class);
        }
        self.text(name);
        let named = self.classes.len();
        match name {
            "RuntimeVisibleAnnotations" => return self.annotations(reader),
            "RuntimeVisibleParameterAnnotations" => {
                return (0..reader.u8()?).try_for_each(|_| self.annotations(reader));
            }
            "RuntimeVisibleTypeAnnotations" => return self.each(reader, Self::type_annotation),
            "AnnotationDefault" => return self.value(reader, 0),
            "Signature" | "SourceFile" | "ConstantValue" | "NestHost" => self.index(reader)?,
            "Exceptions" | "NestMembers" | "PermittedSubclasses" => {
                self.each(reader, Self::index)?;
            }
            "EnclosingMethod" => {
                self.index(reader)?;
                let method = self.class.pool.name_and_type(reader.u16()?);
                let (name, descriptor) = method.unwrap_or_default();
                self.text(name);
                self.text(descriptor);
            }
            "MethodParameters" => {
                for _ in 0..reader.u8()? {
                    self.index(reader)?;
                    self.copy(reader, 2)?;
                }
            }
            "Record" if depth == 0 => return self.each(reader, Self::record_component),
            // Any indexes in it make it differ more often than it must.
            _ => self.bytes.extend(reader.rest()),
        }
        // To name these classes is not yet to use them.
        self.classes.truncate(named);
        Ok(())
    }

    /// The table also lists every nested class that some method merely uses.
    fn inner_class(&mut self, reader: &mut Reader) -> Result<()> {
        let (inner, outer, _, flags) = (reader.u16()?, reader.u16()?, reader.u16()?, reader.u16()?);
        let names = [inner, outer].map(|index| self.class.pool.class_name(index));
        if names.contains(&Some(self.class.name())) {
            self.text(names[0].unwrap_or_default());
            self.bytes.put_u16(flags);
        }
        Ok(())
    }

    fn record_component(&mut self, reader: &mut Reader) -> Result<()> {
        self.index(reader)?;
        self.index(reader)?;
        self.each(reader, |this, reader| {
            let name = this.class.pool.utf8(reader.u16()?).unwrap_or_default();
            let length = reader.u32()? as usize;
            this.attribute(name, &mut reader.section(length)?, 1)
        })
    }

    fn annotations(&mut self, reader: &mut Reader) -> Result<()> {
        self.bytes.push(b'@');
        self.each(reader, |this, reader| this.annotation(reader, 0))
    }

    fn type_annotation(&mut self, reader: &mut Reader) -> Result<()> {
        let target = reader.u8()?;
        self.bytes.push(target);
        // The targets outside code, from section 4.7.20 of the JVM's specification.
        let length = match target {
            0x13..=0x15 => 0,
            0x00 | 0x01 | 0x16 => 1,
            _ => 2,
        };
        self.copy(reader, length)?;
        let path = usize::from(reader.u8()?);
        self.copy(reader, 2 * path)?;
        self.annotation(reader, 0)
    }

    fn annotation(&mut self, reader: &mut Reader, depth: usize) -> Result<()> {
        self.type_index(reader)?;
        self.each(reader, |this, reader| {
            this.index(reader)?;
            this.value(reader, depth + 1)
        })?;
        self.bytes.push(b')');
        Ok(())
    }

    fn value(&mut self, reader: &mut Reader, depth: usize) -> Result<()> {
        if depth > MAX_NESTING {
            return Err(reader.error("annotation values are nested too deeply"));
        }
        let tag = reader.u8()?;
        self.bytes.push(tag);
        match tag {
            b'c' => self.type_index(reader),
            b'e' => self.type_index(reader).and_then(|()| self.index(reader)),
            b'@' => self.annotation(reader, depth),
            b'[' => {
                self.each(reader, |this, reader| this.value(reader, depth + 1))?;
                self.bytes.push(b']');
                Ok(())
            }
            _ => self.index(reader),
        }
    }

    fn type_index(&mut self, reader: &mut Reader) -> Result<()> {
        let descriptor = self.class.pool.utf8(reader.u16()?).unwrap_or_default();
        self.text(descriptor);
        self.classes.push(descriptor::class_name(descriptor));
        Ok(())
    }

    fn index(&mut self, reader: &mut Reader) -> Result<()> {
        self.constant(reader.u16()?);
        Ok(())
    }

    fn copy(&mut self, reader: &mut Reader, length: usize) -> Result<()> {
        self.bytes.extend(reader.take(length)?);
        Ok(())
    }

    fn each(
        &mut self,
        reader: &mut Reader,
        mut item: impl FnMut(&mut Self, &mut Reader) -> Result<()>,
    ) -> Result<()> {
        (0..reader.u16()?).try_for_each(|_| item(self, reader))
    }
}
