//! The names of annotations, and of the classes in their values.

use super::reader::Reader;
use super::{Attribute, ClassFile, Result, descriptor};

/// Far deeper than any source nests annotation values, and far from overflowing the stack.
const MAX_NESTING: usize = 200;

impl ClassFile {
    /// The internal names of the class- and runtime-retained annotations among `attributes`, which
    /// are this class's or a member's.
    pub fn annotations(&self, attributes: &[Attribute]) -> Result<Vec<&str>> {
        let mut names = Vec::new();
        for kind in ["RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations"] {
            if let Some(attribute) = self.attribute(attributes, kind) {
                names.extend(self.annotation_names(&mut attribute.reader())?);
            }
        }
        Ok(names)
    }

    /// The internal names of the annotations that reflection shows, also on parameters, and of the
    /// classes among their values.
    pub fn types_in_visible_annotations(&self, attributes: &[Attribute]) -> Result<Vec<&str>> {
        let mut indexes = Vec::new();
        let mut read_list = |reader: &mut Reader| {
            reader.list(|reader| visit_annotation(reader, 0, &mut |index| indexes.push(index)))
        };
        if let Some(attribute) = self.attribute(attributes, "RuntimeVisibleAnnotations") {
            read_list(&mut attribute.reader())?;
        }
        if let Some(attribute) = self.attribute(attributes, "RuntimeVisibleParameterAnnotations") {
            let mut reader = attribute.reader();
            for _ in 0..reader.u8()? {
                read_list(&mut reader)?;
            }
        }
        let descriptors = indexes.into_iter().filter_map(|it| self.pool.utf8(it));
        let classes = descriptors.filter(|it| it.starts_with('L'));
        Ok(classes.map(descriptor::class_name).collect())
    }

    fn annotation_names(&self, reader: &mut Reader) -> Result<Vec<&str>> {
        reader.list(|reader| {
            let name = self.pool.utf8(skip_annotation(reader, 0)?);
            name.map(descriptor::class_name)
                .ok_or_else(|| reader.error("an annotation's type is not a string"))
        })
    }
}

/// Moves past one annotation, and returns the pool index of its type.
pub(super) fn skip_annotation(reader: &mut Reader, depth: usize) -> Result<u16> {
    visit_annotation(reader, depth, &mut drop)
}

/// The same, but `note` gets the pool index of each annotation's type and each class value in it.
fn visit_annotation(reader: &mut Reader, depth: usize, note: &mut dyn FnMut(u16)) -> Result<u16> {
    let type_index = reader.u16()?;
    note(type_index);
    for _ in 0..reader.u16()? {
        reader.u16()?;
        visit_value(reader, depth + 1, note)?;
    }
    Ok(type_index)
}

fn visit_value(reader: &mut Reader, depth: usize, note: &mut dyn FnMut(u16)) -> Result<()> {
    if depth > MAX_NESTING {
        return Err(reader.error("annotation values are nested too deeply"));
    }
    match reader.u8()? {
        b'B' | b'C' | b'D' | b'F' | b'I' | b'J' | b'S' | b'Z' | b's' => reader.take(2).map(drop),
        b'c' => reader.u16().map(note),
        b'e' => reader.take(4).map(drop),
        b'@' => visit_annotation(reader, depth, note).map(drop),
        b'[' => reader
            .list(|reader| visit_value(reader, depth + 1, note))
            .map(drop),
        tag => Err(reader.error(format!("unknown annotation value tag {tag}"))),
    }
}
