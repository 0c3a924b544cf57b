//! The encoding of the protocol: frames with a length, holding big-endian values.

use std::io::{self, Read, Write};

use anyhow::{Context, Result, ensure};
use bytes::{Buf, BufMut};

/// Far above the largest real message, which lists what one test has reached.
pub const MAX_MESSAGE_BYTES: usize = 256 << 20;

pub fn read_frame(input: &mut impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut header = [0; 4];
    input.read_exact(&mut header)?;
    let length = u32::from_be_bytes(header) as usize;
    if length > limit {
        let message = format!("a message of {length} bytes is over the limit of {limit}");
        return Err(io::Error::new(io::ErrorKind::InvalidData, message));
    }
    let mut frame = vec![0; length];
    input.read_exact(&mut frame)?;
    Ok(frame)
}

pub struct Decoder<'a>(pub &'a [u8]);

impl<'a> Decoder<'a> {
    pub fn byte(&mut self) -> Result<u8> {
        Ok(self.0.try_get_u8()?)
    }

    pub fn bool(&mut self) -> Result<bool> {
        Ok(self.byte()? != 0)
    }

    pub fn int(&mut self) -> Result<u32> {
        Ok(self.0.try_get_u32()?)
    }

    pub fn signed(&mut self) -> Result<i32> {
        Ok(self.0.try_get_i32()?)
    }

    pub fn long(&mut self) -> Result<u64> {
        Ok(self.0.try_get_u64()?)
    }

    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        let length = self.int()? as usize;
        let (head, rest) = (self.0.split_at_checked(length)).context("truncated message")?;
        self.0 = rest;
        Ok(head)
    }

    pub fn string(&mut self) -> Result<String> {
        Ok(String::from_utf8_lossy(self.bytes()?).into_owned())
    }

    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let count = self.int()? as usize;
        ensure!(count <= self.0.len(), "truncated message");
        (0..count).map(|_| item(self)).collect()
    }

    /// The constant of a Java enum, by its ordinal.
    pub fn one_of<T: Copy>(&mut self, constants: &[T]) -> Result<T> {
        let ordinal = usize::from(self.byte()?);
        constants.get(ordinal).copied().context("unknown constant")
    }
}

#[derive(Clone)]
pub struct Encoder(Vec<u8>);

impl Default for Encoder {
    fn default() -> Self {
        Self(vec![0; 4])
    }
}

impl Encoder {
    pub fn byte(&mut self, value: u8) -> &mut Self {
        self.0.push(value);
        self
    }

    pub fn bool(&mut self, value: bool) -> &mut Self {
        self.byte(value.into())
    }

    pub fn int(&mut self, value: usize) -> &mut Self {
        self.0.put_i32(value.try_into().unwrap_or(i32::MAX));
        self
    }

    pub fn long(&mut self, value: u64) -> &mut Self {
        self.0.put_i64(value.try_into().unwrap_or(i64::MAX));
        self
    }

    pub fn bytes(&mut self, value: impl AsRef<[u8]>) -> &mut Self {
        self.int(value.as_ref().len()).0.extend(value.as_ref());
        self
    }

    pub fn ints(&mut self, values: &[usize]) -> &mut Self {
        values
            .iter()
            .fold(self.int(values.len()), |out, &value| out.int(value))
    }

    pub fn strings(&mut self, values: &[impl AsRef<str>]) -> &mut Self {
        self.int(values.len());
        for value in values {
            self.bytes(value.as_ref());
        }
        self
    }

    pub fn send(&mut self, mut output: impl Write) -> io::Result<()> {
        let length = (self.0.len() - 4) as u32;
        self.0[..4].copy_from_slice(&length.to_be_bytes());
        output.write_all(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_survive_a_frame() {
        let mut sent = Vec::new();
        let mut encoder = Encoder::default();
        encoder.long(u64::MAX).strings(&["é", ""]).bool(true);
        encoder.send(&mut sent).unwrap();
        let frame = read_frame(&mut &sent[..], 100).unwrap();
        let mut decoder = Decoder(&frame);
        assert_eq!(decoder.long().unwrap(), i64::MAX as u64);
        assert_eq!(decoder.list(Decoder::string).unwrap(), ["é", ""]);
        assert!(decoder.bool().unwrap());
        assert!(decoder.byte().is_err());
    }

    #[test]
    fn an_oversized_frame_is_refused_unread() {
        let error = read_frame(&mut &[0xff; 4][..], MAX_MESSAGE_BYTES).unwrap_err();
        assert!(error.to_string().contains("over the limit"), "{error}");
    }

    #[test]
    fn a_count_beyond_the_message_allocates_nothing() {
        assert!(Decoder(&[0x7f, 0, 0, 0, 1]).list(Decoder::byte).is_err());
    }
}
