//! The constant pool: look-ups, and appending without moving an existing entry.
//!
//! The walk is ours because `classfile-parser` rejects the `Dynamic`, `Module` and `Package`
//! tags, and allocates twice for every string.

use std::collections::HashMap;
use std::ops::Range;

use bytes::{Buf, BufMut};
use simd_cesu8::mutf8;

use super::reader::Reader;
use super::{BootstrapMethod, Error, Result};

/// The first byte of a surrogate in modified UTF-8.
const SURROGATE_START: u8 = 0xed;

const UTF8: u8 = 1;
const INTEGER: u8 = 3;
const FLOAT: u8 = 4;
const LONG: u8 = 5;
const DOUBLE: u8 = 6;
const CLASS: u8 = 7;
const STRING: u8 = 8;
const FIELD: u8 = 9;
const METHOD: u8 = 10;
const INTERFACE_METHOD: u8 = 11;
const NAME_AND_TYPE: u8 = 12;
const METHOD_HANDLE: u8 = 15;
const METHOD_TYPE: u8 = 16;
const DYNAMIC: u8 = 17;
const INVOKE_DYNAMIC: u8 = 18;
const MODULE: u8 = 19;
const PACKAGE: u8 = 20;

/// A field or method, as an instruction names it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct MemberRef<'a> {
    pub owner: &'a str,
    pub name: &'a str,
    pub descriptor: &'a str,
}

/// A pool entry that code can use, with its references followed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Constant<'a> {
    Integer(i32),
    Float(f32),
    Long(i64),
    Double(f64),
    Class(&'a str),
    String(&'a str),
    Field(MemberRef<'a>),
    Method(MemberRef<'a>),
    InterfaceMethod(MemberRef<'a>),
    MethodHandle {
        kind: u8,
        member: MemberRef<'a>,
    },
    MethodType(&'a str),
    Dynamic {
        bootstrap: u16,
        name: &'a str,
        descriptor: &'a str,
    },
    InvokeDynamic {
        bootstrap: u16,
        name: &'a str,
        descriptor: &'a str,
    },
}

#[derive(Debug, Clone)]
enum PoolEntry {
    /// Index 0, and the slot after a long or a double.
    Unusable,
    Utf8(Range<usize>),
    Number(u8, u64),
    Reference(u8, u16, u16),
}

#[derive(Debug, Clone)]
pub struct Pool {
    raw: Vec<u8>,
    entries: Vec<PoolEntry>,
    /// All strings end to end, which saves an allocation for each.
    text: String,
    /// By index, the bytes of the strings with surrogates, which `text` may not hold exactly.
    surrogates: HashMap<u16, Vec<u8>>,
    /// Appended entries by their raw bytes. A pool may hold duplicates, so the class's own entries
    /// are not searched: indexing them would cost more than the rest of a small rewrite.
    appended: HashMap<Vec<u8>, u16>,
    /// How many bootstrap methods the class declares, and those that appended call sites need.
    pub(super) declared_bootstraps: u16,
    pub(super) appended_bootstraps: Vec<BootstrapMethod>,
}

impl Pool {
    pub(super) fn read(reader: &mut Reader) -> Result<Self> {
        let count = usize::from(reader.u16()?);
        let start = reader.rest();
        let mut pool = Self {
            raw: Vec::new(),
            entries: Vec::with_capacity(count.min(start.len())),
            text: String::new(),
            surrogates: HashMap::new(),
            appended: HashMap::new(),
            declared_bootstraps: 0,
            appended_bootstraps: Vec::new(),
        };
        pool.entries.push(PoolEntry::Unusable);
        while pool.entries.len() < count {
            pool.read_entry(reader)?;
        }
        if pool.entries.len() != count {
            return Err(reader.error("the constant pool's count does not match its entries"));
        }
        pool.raw = start[..start.len() - reader.rest().len()].to_vec();
        Ok(pool)
    }

    fn read_entry(&mut self, reader: &mut Reader) -> Result<()> {
        let (tag, body) = split_entry(reader)?;
        let mut fields = Reader::new(body, 0);
        self.entries.push(match tag {
            UTF8 => {
                let start = self.text.len();
                // A lone surrogate becomes one U+FFFD, as in mutants' ids. Writing takes the raw bytes.
                let lossy = |_| {
                    mutf8::decode_lossy(body)
                        .replace(&"\u{fffd}".repeat(3), "\u{fffd}")
                        .into()
                };
                self.text
                    .push_str(&mutf8::decode(body).unwrap_or_else(lossy));
                if body.contains(&SURROGATE_START) {
                    self.surrogates.insert(self.count(), body.to_vec());
                }
                PoolEntry::Utf8(start..self.text.len())
            }
            INTEGER | FLOAT => PoolEntry::Number(tag, fields.u32()?.into()),
            LONG | DOUBLE => PoolEntry::Number(tag, fields.u64()?),
            METHOD_HANDLE => PoolEntry::Reference(tag, fields.u8()?.into(), fields.u16()?),
            _ if body.len() == 2 => PoolEntry::Reference(tag, fields.u16()?, 0),
            _ => PoolEntry::Reference(tag, fields.u16()?, fields.u16()?),
        });
        if matches!(tag, LONG | DOUBLE) {
            self.entries.push(PoolEntry::Unusable);
        }
        Ok(())
    }

    pub(super) fn write(&self, out: &mut Vec<u8>) {
        out.put_u16(self.count());
        out.extend_from_slice(&self.raw);
    }

    /// One more than the highest index.
    pub fn count(&self) -> u16 {
        self.entries.len() as u16
    }

    pub fn utf8(&self, index: u16) -> Option<&str> {
        match self.entries.get(usize::from(index))? {
            PoolEntry::Utf8(range) => Some(&self.text[range.clone()]),
            _ => None,
        }
    }

    /// The internal name of a `Class` entry.
    pub fn class_name(&self, index: u16) -> Option<&str> {
        match self.reference(index)? {
            (CLASS, name, _) => self.utf8(name),
            _ => None,
        }
    }

    /// A field, method or interface method.
    pub fn member(&self, index: u16) -> Option<MemberRef<'_>> {
        let (FIELD..=INTERFACE_METHOD, owner, name_and_type) = self.reference(index)? else {
            return None;
        };
        let (name, descriptor) = self.name_and_type(name_and_type)?;
        Some(MemberRef {
            owner: self.class_name(owner)?,
            name,
            descriptor,
        })
    }

    /// The descriptor of a member, a call site or a dynamic constant.
    pub fn descriptor(&self, index: u16) -> Option<&str> {
        match self.reference(index)? {
            (FIELD..=INTERFACE_METHOD | DYNAMIC | INVOKE_DYNAMIC, _, name_and_type) => {
                Some(self.name_and_type(name_and_type)?.1)
            }
            _ => None,
        }
    }

    pub fn constant(&self, index: u16) -> Option<Constant<'_>> {
        Some(match *self.entries.get(usize::from(index))? {
            PoolEntry::Number(INTEGER, bits) => Constant::Integer(bits as i32),
            PoolEntry::Number(FLOAT, bits) => Constant::Float(f32::from_bits(bits as u32)),
            PoolEntry::Number(LONG, bits) => Constant::Long(bits as i64),
            PoolEntry::Number(DOUBLE, bits) => Constant::Double(f64::from_bits(bits)),
            PoolEntry::Reference(CLASS, name, _) => Constant::Class(self.utf8(name)?),
            PoolEntry::Reference(STRING, text, _) => Constant::String(self.utf8(text)?),
            PoolEntry::Reference(FIELD, ..) => Constant::Field(self.member(index)?),
            PoolEntry::Reference(METHOD, ..) => Constant::Method(self.member(index)?),
            PoolEntry::Reference(INTERFACE_METHOD, ..) => {
                Constant::InterfaceMethod(self.member(index)?)
            }
            PoolEntry::Reference(METHOD_HANDLE, kind, member) => Constant::MethodHandle {
                kind: kind as u8,
                member: self.member(member)?,
            },
            PoolEntry::Reference(METHOD_TYPE, text, _) => Constant::MethodType(self.utf8(text)?),
            PoolEntry::Reference(DYNAMIC, bootstrap, name_and_type) => {
                let (name, descriptor) = self.name_and_type(name_and_type)?;
                Constant::Dynamic {
                    bootstrap,
                    name,
                    descriptor,
                }
            }
            PoolEntry::Reference(INVOKE_DYNAMIC, bootstrap, name_and_type) => {
                let (name, descriptor) = self.name_and_type(name_and_type)?;
                Constant::InvokeDynamic {
                    bootstrap,
                    name,
                    descriptor,
                }
            }
            _ => return None,
        })
    }

    fn reference(&self, index: u16) -> Option<(u8, u16, u16)> {
        match *self.entries.get(usize::from(index))? {
            PoolEntry::Reference(tag, first, second) => Some((tag, first, second)),
            _ => None,
        }
    }

    /// The bytes of a string or of a `String` entry if it has surrogates, and else nothing.
    pub(super) fn with_surrogates(&self, index: u16) -> &[u8] {
        let text = self.reference(index).map_or(index, |(_, text, _)| text);
        self.surrogates.get(&text).map_or(&[], Vec::as_slice)
    }

    pub(super) fn name_and_type(&self, index: u16) -> Option<(&str, &str)> {
        match self.reference(index)? {
            (NAME_AND_TYPE, name, descriptor) => Some((self.utf8(name)?, self.utf8(descriptor)?)),
            _ => None,
        }
    }

    /// Appends `constant`, unless it has been appended before, and returns its index.
    pub fn add(&mut self, constant: Constant) -> Result<u16> {
        match constant {
            Constant::Integer(value) => self.append(INTEGER, &[&value.to_be_bytes()]),
            Constant::Float(value) => self.append(FLOAT, &[&value.to_be_bytes()]),
            Constant::Long(value) => self.append(LONG, &[&value.to_be_bytes()]),
            Constant::Double(value) => self.append(DOUBLE, &[&value.to_be_bytes()]),
            Constant::Class(name) => self.add_named(CLASS, name),
            Constant::String(text) => self.add_named(STRING, text),
            Constant::MethodType(descriptor) => self.add_named(METHOD_TYPE, descriptor),
            Constant::Field(member) => self.add_member(FIELD, member),
            Constant::Method(member) => self.add_member(METHOD, member),
            Constant::InterfaceMethod(member) => self.add_member(INTERFACE_METHOD, member),
            Constant::MethodHandle { .. }
            | Constant::Dynamic { .. }
            | Constant::InvokeDynamic { .. } => Err(Error::invalid_code(
                "a handle or a call site needs more than its `Constant` to be added",
            )),
        }
    }

    /// A handle on a method of a class.
    pub fn add_handle(&mut self, kind: u8, method: MemberRef) -> Result<u16> {
        let method = self.add_member(METHOD, method)?;
        self.append(METHOD_HANDLE, &[&[kind], &method.to_be_bytes()])
    }

    /// A call site with the name and the type of the one at `like`.
    pub fn add_call_site(&mut self, like: u16, bootstrap: BootstrapMethod) -> Result<u16> {
        let Some(&PoolEntry::Reference(INVOKE_DYNAMIC, _, name_and_type)) =
            self.entries.get(usize::from(like))
        else {
            return Err(Error::invalid_code(format!(
                "constant {like} is not a call site"
            )));
        };
        let appended = &mut self.appended_bootstraps;
        let position = appended
            .iter()
            .position(|known| *known == bootstrap)
            .unwrap_or(appended.len());
        let count = u16::try_from(usize::from(self.declared_bootstraps) + position + 1)
            .map_err(|_| Error::TooLarge("constant pool"))?;
        if position == appended.len() {
            appended.push(bootstrap);
        }
        self.append(
            INVOKE_DYNAMIC,
            &[&(count - 1).to_be_bytes(), &name_and_type.to_be_bytes()],
        )
    }

    /// Appends all of another class's pool, and its `bootstraps`. Returns how far its indexes have moved.
    pub fn append_all(&mut self, other: &Self, bootstraps: &[BootstrapMethod]) -> Result<u16> {
        let too_large = || Error::TooLarge("constant pool");
        let shift = self.count() - 1;
        shift.checked_add(other.count()).ok_or_else(too_large)?;
        let first_bootstrap = self.declared_bootstraps + self.appended_bootstraps.len() as u16;
        (first_bootstrap.checked_add(bootstraps.len() as u16)).ok_or_else(too_large)?;
        let reader = &mut Reader::new(&other.raw, 0);
        while !reader.rest().is_empty() {
            let before = reader.rest();
            let (tag, _) = split_entry(reader)?;
            let mut raw = before[..before.len() - reader.rest().len()].to_vec();
            // Each index in the entry, by its offset.
            let moves: &[_] = match tag {
                UTF8 | INTEGER..=DOUBLE => &[],
                METHOD_HANDLE => &[(2, shift)],
                DYNAMIC | INVOKE_DYNAMIC => &[(1, first_bootstrap), (3, shift)],
                FIELD..=NAME_AND_TYPE => &[(1, shift), (3, shift)],
                _ => &[(1, shift)],
            };
            for &(at, by) in moves {
                let index = (&raw[at..]).get_u16().wrapping_add(by);
                (&mut raw[at..]).put_u16(index);
            }
            self.read_entry(&mut Reader::new(&raw, 0))?;
            self.raw.extend_from_slice(&raw);
        }
        let moved = |it: &BootstrapMethod| BootstrapMethod {
            handle: it.handle.wrapping_add(shift),
            arguments: Vec::from_iter(it.arguments.iter().map(|it| it.wrapping_add(shift))),
        };
        (self.appended_bootstraps).extend(bootstraps.iter().map(moved));
        Ok(shift)
    }

    pub fn add_utf8(&mut self, text: &str) -> Result<u16> {
        let bytes = mutf8::encode(text);
        let length = u16::try_from(bytes.len()).map_err(|_| Error::TooLarge("string constant"))?;
        self.append(UTF8, &[&length.to_be_bytes(), &bytes])
    }

    fn add_named(&mut self, tag: u8, text: &str) -> Result<u16> {
        let text = self.add_utf8(text)?;
        self.append(tag, &[&text.to_be_bytes()])
    }

    fn add_member(&mut self, tag: u8, member: MemberRef) -> Result<u16> {
        let owner = self.add_named(CLASS, member.owner)?.to_be_bytes();
        let name = self.add_utf8(member.name)?.to_be_bytes();
        let descriptor = self.add_utf8(member.descriptor)?.to_be_bytes();
        let name_and_type = self.append(NAME_AND_TYPE, &[&name, &descriptor])?;
        self.append(tag, &[&owner, &name_and_type.to_be_bytes()])
    }

    fn append(&mut self, tag: u8, fields: &[&[u8]]) -> Result<u16> {
        let mut raw = vec![tag];
        fields.iter().for_each(|field| raw.extend_from_slice(field));
        if let Some(&index) = self.appended.get(&raw) {
            return Ok(index);
        }
        let index = self.count();
        let slots = if matches!(tag, LONG | DOUBLE) { 2 } else { 1 };
        index
            .checked_add(slots)
            .ok_or(Error::TooLarge("constant pool"))?;
        self.read_entry(&mut Reader::new(&raw, 0))?;
        self.raw.extend_from_slice(&raw);
        self.appended.insert(raw, index);
        Ok(index)
    }
}

/// The next entry's tag and contents; a string comes without its length.
fn split_entry<'a>(reader: &mut Reader<'a>) -> Result<(u8, &'a [u8])> {
    let offset = reader.offset();
    let tag = reader.u8()?;
    let length = match tag {
        UTF8 => reader.u16()?.into(),
        CLASS | STRING | METHOD_TYPE | MODULE | PACKAGE => 2,
        METHOD_HANDLE => 3,
        INTEGER | FLOAT | FIELD..=NAME_AND_TYPE | DYNAMIC | INVOKE_DYNAMIC => 4,
        LONG | DOUBLE => 8,
        _ => {
            return Err(Error::malformed(
                offset,
                format!("unknown constant tag {tag}"),
            ));
        }
    };
    Ok((tag, reader.take(length)?))
}

/// Whether `wanted` accepts an internal name that the class's pool holds, alone or in a descriptor.
/// Reads nothing but the pool, and allocates nothing.
pub fn any_class_reference(class: &[u8], wanted: impl Fn(&[u8]) -> bool) -> Result<bool> {
    let mut reader = Reader::new(class, 0);
    reader.take(8)?;
    let mut slots = i32::from(reader.u16()?) - 1;
    while slots > 0 {
        let (tag, body) = split_entry(&mut reader)?;
        slots -= if matches!(tag, LONG | DOUBLE) { 2 } else { 1 };
        let found = match (tag, body.first(), body.last()) {
            (UTF8, Some(b'('), _) | (UTF8, _, Some(b';')) => body
                .split(|&byte| byte == b';' || byte == b'<')
                .any(|part| {
                    let start = part.iter().position(|&byte| byte == b'L');
                    start.is_some_and(|start| wanted(&part[start + 1..]))
                }),
            (UTF8, ..) => wanted(body),
            _ => false,
        };
        if found {
            return Ok(true);
        }
    }
    Ok(false)
}
