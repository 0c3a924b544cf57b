//! A whole class: its header, members and raw attributes, read and written.

use bytes::BufMut;
use classfile_parser::attribute_info::{AttributeInfo, attribute_parser};
use classfile_parser::field_info::field_parser;
use classfile_parser::method_info::method_parser;

use super::reader::Reader;
use super::{Code, Error, Pool, Result};

const BOOTSTRAPS: &str = "BootstrapMethods";
const MAGIC: u32 = 0xCAFE_BABE;
const OLDEST_VERSION: u16 = 45;
/// The size of a member before its attributes, and of an attribute before its data.
const MEMBER_HEADER: usize = 8;
const ATTRIBUTE_HEADER: usize = 6;

/// Access flags of classes and members.
pub mod access {
    pub const PUBLIC: u16 = 0x0001;
    pub const PRIVATE: u16 = 0x0002;
    pub const PROTECTED: u16 = 0x0004;
    pub const STATIC: u16 = 0x0008;
    pub const FINAL: u16 = 0x0010;
    pub const VOLATILE: u16 = 0x0040;
    pub const BRIDGE: u16 = 0x0040;
    pub const NATIVE: u16 = 0x0100;
    pub const INTERFACE: u16 = 0x0200;
    pub const ABSTRACT: u16 = 0x0400;
    pub const SYNTHETIC: u16 = 0x1000;
    pub const ENUM: u16 = 0x4000;
    pub const MODULE: u16 = 0x8000;
}

#[derive(Debug, Clone)]
pub struct ClassFile {
    pub minor_version: u16,
    pub major_version: u16,
    pub pool: Pool,
    pub access: u16,
    /// The pool index of this class's own name.
    pub this_class: u16,
    super_class: u16,
    interfaces: Vec<u16>,
    pub fields: Vec<Member>,
    pub methods: Vec<Member>,
    pub attributes: Vec<Attribute>,
}

/// A field or a method.
#[derive(Debug, Clone)]
pub struct Member {
    pub access: u16,
    name: u16,
    descriptor: u16,
    pub attributes: Vec<Attribute>,
}

#[derive(Debug, Clone)]
pub struct Attribute {
    name: u16,
    /// Where `data` starts in the file that was read.
    offset: usize,
    pub data: Vec<u8>,
}

/// Pool indexes of a method handle and of its static arguments.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BootstrapMethod {
    pub handle: u16,
    pub arguments: Vec<u16>,
}

impl ClassFile {
    /// Versions newer than any known today are accepted: an unknown constant or opcode is an error
    /// of its own.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let reader = &mut Reader::new(bytes, 0);
        if reader.u32()? != MAGIC {
            return Err(Error::malformed(0, "not a class file: wrong magic number"));
        }
        let (minor_version, major_version) = (reader.u16()?, reader.u16()?);
        if major_version < OLDEST_VERSION {
            return Err(Error::malformed(
                6,
                format!("unknown class version {major_version}"),
            ));
        }
        let pool = Pool::read(reader)?;
        let access = reader.u16()?;
        let this_class = read_class_index(reader, &pool)?;
        let super_class = match reader.rest() {
            [0, 0, ..] => reader.u16()?,
            _ => read_class_index(reader, &pool)?,
        };
        let mut class = Self {
            minor_version,
            major_version,
            access,
            this_class,
            super_class,
            interfaces: reader.list(|reader| read_class_index(reader, &pool))?,
            fields: reader.list(|reader| {
                let parsed = field_parser(reader.rest()).ok();
                let parts = parsed.map(|(_, f)| (f.name_index, f.descriptor_index, f.attributes));
                Member::adopt(reader, &pool, "field", parts)
            })?,
            methods: reader.list(|reader| {
                let parsed = method_parser(reader.rest()).ok();
                let parts = parsed.map(|(_, m)| (m.name_index, m.descriptor_index, m.attributes));
                Member::adopt(reader, &pool, "method", parts)
            })?,
            attributes: reader.list(|reader| match attribute_parser(reader.rest()) {
                Ok((_, attribute)) => Attribute::adopt(reader, &pool, attribute),
                Err(_) => Err(reader.error("unexpected end of data in an attribute")),
            })?,
            pool,
        };
        reader.expect_end("class")?;
        let bootstraps = class.attribute(&class.attributes, BOOTSTRAPS);
        class.pool.declared_bootstraps = bootstraps
            .and_then(|table| table.reader().u16().ok())
            .unwrap_or(0);
        Ok(class)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.to_bytes_with(&self.pool, |_| None)
    }

    /// Writes the class with `pool`, which must extend its own, and with the `Code` attributes that
    /// `new_code` gives by method position (see [`Code::encode`]).
    pub fn to_bytes_with<'a>(
        &self,
        pool: &Pool,
        new_code: impl Fn(usize) -> Option<&'a [u8]>,
    ) -> Vec<u8> {
        let mut out = Vec::new();
        out.put_u32(MAGIC);
        out.put_u16(self.minor_version);
        out.put_u16(self.major_version);
        pool.write(&mut out);
        for value in [
            self.access,
            self.this_class,
            self.super_class,
            self.interfaces.len() as u16,
        ] {
            out.put_u16(value);
        }
        self.interfaces.iter().for_each(|&index| out.put_u16(index));
        out.put_u16(self.fields.len() as u16);
        for field in &self.fields {
            field.write(pool, None, &mut out);
        }
        out.put_u16(self.methods.len() as u16);
        for (position, method) in self.methods.iter().enumerate() {
            method.write(pool, new_code(position), &mut out);
        }
        let bootstraps = self.bootstraps_with(pool);
        let replaced = bootstraps.as_deref().map(|table| (BOOTSTRAPS, table));
        write_attributes(&self.attributes, pool, replaced, &mut out);
        out
    }

    /// The new table of bootstrap methods, if `pool` has added to it.
    fn bootstraps_with(&self, pool: &Pool) -> Option<Vec<u8>> {
        let appended = Some(&pool.appended_bootstraps).filter(|appended| !appended.is_empty())?;
        let mut table = Vec::new();
        table.put_u16(pool.declared_bootstraps + appended.len() as u16);
        table.extend_from_slice(
            self.attribute(&self.attributes, BOOTSTRAPS)?
                .data
                .get(2..)?,
        );
        for BootstrapMethod { handle, arguments } in appended {
            table.put_u16(*handle);
            table.put_u16(arguments.len() as u16);
            arguments.iter().for_each(|&index| table.put_u16(index));
        }
        Some(table)
    }

    pub fn method(&self, name: &str, descriptor: &str) -> Option<&Member> {
        let mut methods = self.methods.iter();
        methods.find(|m| m.name(&self.pool) == name && m.descriptor(&self.pool) == descriptor)
    }

    /// The internal name, such as `java/util/Map$Entry`.
    pub fn name(&self) -> &str {
        self.pool.class_name(self.this_class).unwrap_or_default()
    }

    pub fn super_name(&self) -> Option<&str> {
        self.pool.class_name(self.super_class)
    }

    pub fn interfaces(&self) -> impl Iterator<Item = &str> {
        self.interfaces
            .iter()
            .filter_map(|&index| self.pool.class_name(index))
    }

    /// The attribute called `name` among `attributes`, which are this class's or a member's.
    pub fn attribute<'a>(&self, attributes: &'a [Attribute], name: &str) -> Option<&'a Attribute> {
        attributes
            .iter()
            .find(|attribute| attribute.name(&self.pool) == name)
    }

    pub fn source_file(&self) -> Option<&str> {
        self.text_attribute(&self.attributes, "SourceFile")
    }

    /// The class that declares this local or anonymous class.
    pub fn enclosing_class(&self) -> Option<&str> {
        let mut attribute = (self.attribute(&self.attributes, "EnclosingMethod")?).reader();
        self.pool.class_name(attribute.u16().ok()?)
    }

    /// The name and the descriptor of the method that declares this local or anonymous class.
    pub fn enclosing_method(&self) -> Option<(&str, &str)> {
        let mut attribute = (self.attribute(&self.attributes, "EnclosingMethod")?).reader();
        let _class = attribute.u16().ok()?;
        self.pool.name_and_type(attribute.u16().ok()?)
    }

    /// A member's generic signature.
    pub fn signature(&self, member: &Member) -> Option<&str> {
        self.text_attribute(&member.attributes, "Signature")
    }

    fn text_attribute(&self, attributes: &[Attribute], name: &str) -> Option<&str> {
        self.pool
            .utf8(self.attribute(attributes, name)?.reader().u16().ok()?)
    }

    /// Compilers before Java 5 marked synthetic members with an attribute, not a flag.
    pub fn is_synthetic(&self, member: &Member) -> bool {
        member.is(access::SYNTHETIC) || self.attribute(&member.attributes, "Synthetic").is_some()
    }

    pub fn bootstrap_methods(&self) -> Result<Vec<BootstrapMethod>> {
        let Some(attribute) = self.attribute(&self.attributes, BOOTSTRAPS) else {
            return Ok(Vec::new());
        };
        attribute.reader().list(|reader| {
            Ok(BootstrapMethod {
                handle: reader.u16()?,
                arguments: reader.list(Reader::u16)?,
            })
        })
    }

    /// Decodes a method's code; `None` for an abstract or native method.
    pub fn code(&self, method: &Member) -> Result<Option<Code>> {
        let attribute = self.attribute(&method.attributes, "Code");
        attribute
            .map(|code| Code::decode(code.reader(), &self.pool))
            .transpose()
    }
}

impl Member {
    /// Takes over what `classfile-parser` read at the reader's position, and moves past it.
    fn adopt(
        reader: &mut Reader,
        pool: &Pool,
        what: &str,
        parsed: Option<(u16, u16, Vec<AttributeInfo>)>,
    ) -> Result<Self> {
        let Some((name, descriptor, attributes)) = parsed else {
            return Err(reader.error(format!("unexpected end of data in a {what}")));
        };
        if pool.utf8(name).and(pool.utf8(descriptor)).is_none() {
            return Err(reader.error(format!("a {what}'s name or descriptor is not a string")));
        }
        // The crate drops the flag bits that it has no name for.
        let access = reader.section(MEMBER_HEADER)?.u16()?;
        let attributes = attributes
            .into_iter()
            .map(|info| Attribute::adopt(reader, pool, info));
        Ok(Self {
            access,
            name,
            descriptor,
            attributes: attributes.collect::<Result<_>>()?,
        })
    }

    fn write(&self, pool: &Pool, new_code: Option<&[u8]>, out: &mut Vec<u8>) {
        out.put_u16(self.access);
        out.put_u16(self.name);
        out.put_u16(self.descriptor);
        write_attributes(
            &self.attributes,
            pool,
            new_code.map(|code| ("Code", code)),
            out,
        );
    }

    pub fn name<'a>(&self, pool: &'a Pool) -> &'a str {
        pool.utf8(self.name).unwrap_or_default()
    }

    pub fn descriptor<'a>(&self, pool: &'a Pool) -> &'a str {
        pool.utf8(self.descriptor).unwrap_or_default()
    }

    /// Whether any of the [`access`] flags in `flags` is set.
    pub fn is(&self, flags: u16) -> bool {
        self.access & flags != 0
    }
}

impl Attribute {
    fn adopt(reader: &mut Reader, pool: &Pool, parsed: AttributeInfo) -> Result<Self> {
        if pool.utf8(parsed.attribute_name_index).is_none() {
            return Err(reader.error("an attribute's name is not a string"));
        }
        let offset = reader.offset() + ATTRIBUTE_HEADER;
        reader.take(ATTRIBUTE_HEADER + parsed.info.len())?;
        Ok(Self {
            name: parsed.attribute_name_index,
            offset,
            data: parsed.info,
        })
    }

    pub fn name<'a>(&self, pool: &'a Pool) -> &'a str {
        pool.utf8(self.name).unwrap_or_default()
    }

    pub(super) fn reader(&self) -> Reader<'_> {
        Reader::new(&self.data, self.offset)
    }
}

fn read_class_index(reader: &mut Reader, pool: &Pool) -> Result<u16> {
    let (offset, index) = (reader.offset(), reader.u16()?);
    match pool.class_name(index) {
        Some(_) => Ok(index),
        None => Err(Error::malformed(
            offset,
            format!("constant {index} is not a class"),
        )),
    }
}

/// `replaced` is the name of one attribute, and its new contents.
fn write_attributes(
    attributes: &[Attribute],
    pool: &Pool,
    replaced: Option<(&str, &[u8])>,
    out: &mut Vec<u8>,
) {
    out.put_u16(attributes.len() as u16);
    for attribute in attributes {
        let data = replaced
            .filter(|(name, _)| attribute.name(pool) == *name)
            .map_or(&attribute.data[..], |(_, data)| data);
        out.put_u16(attribute.name);
        out.put_u32(data.len() as u32);
        out.extend_from_slice(data);
    }
}
