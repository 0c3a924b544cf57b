//! Reads a class file's numbers and counted lists, and knows the offset of a fault.

use bytes::{Buf, BufMut};

use super::{Error, Result};

pub(super) struct Reader<'a> {
    rest: &'a [u8],
    offset: usize,
}

impl<'a> Reader<'a> {
    /// `offset` is where `bytes` starts in the class file.
    pub fn new(bytes: &'a [u8], offset: usize) -> Self {
        Self {
            rest: bytes,
            offset,
        }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::malformed(self.offset, cause)
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let Some((taken, rest)) = self.rest.split_at_checked(length) else {
            return Err(self.error("unexpected end of data"));
        };
        self.rest = rest;
        self.offset += length;
        Ok(taken)
    }

    /// A reader of the next `length` bytes, which this one skips.
    pub fn section(&mut self, length: usize) -> Result<Reader<'a>> {
        let offset = self.offset;
        Ok(Reader::new(self.take(length)?, offset))
    }

    pub fn u8(&mut self) -> Result<u8> {
        Ok(self.take(1)?.get_u8())
    }

    pub fn u16(&mut self) -> Result<u16> {
        Ok(self.take(2)?.get_u16())
    }

    pub fn u32(&mut self) -> Result<u32> {
        Ok(self.take(4)?.get_u32())
    }

    pub fn u64(&mut self) -> Result<u64> {
        Ok(self.take(8)?.get_u64())
    }

    /// A 16-bit count and then that many items. The count is not trusted with an allocation.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.u16()?).map(|_| item(self)).collect()
    }

    pub fn expect_end(&self, what: &str) -> Result<()> {
        match self.rest.len() {
            0 => Ok(()),
            extra => Err(self.error(format!("{extra} stray bytes after the {what}"))),
        }
    }
}

/// Writes the count that [`Reader::list`] reads.
pub(super) fn put_count(out: &mut Vec<u8>, count: usize, of: &'static str) -> Result<()> {
    out.put_u16(u16::try_from(count).map_err(|_| Error::TooLarge(of))?);
    Ok(())
}
