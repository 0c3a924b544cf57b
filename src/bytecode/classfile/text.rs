//! The JVM's modified UTF-8, which encodes UTF-16 units and never holds a zero byte.

pub(super) const SURROGATE_START: u8 = 0xed;

/// Appends the text of `bytes`. What Rust cannot hold, such as a lone surrogate, becomes U+FFFD;
/// the pool keeps the raw bytes, so nothing is lost in writing.
pub(super) fn decode_into(bytes: &[u8], text: &mut String) {
    if let Ok(plain) = std::str::from_utf8(bytes) {
        return text.push_str(plain);
    }
    let mut rest = bytes;
    let units = std::iter::from_fn(|| {
        let low = |byte: u8| u16::from(byte & 0x3f);
        let (unit, length) = match *rest {
            [] => return None,
            [a @ 0..=0x7f, ..] => (u16::from(a), 1),
            [a @ 0xc0..=0xdf, b, ..] => (u16::from(a & 0x1f) << 6 | low(b), 2),
            [a @ 0xe0..=0xef, b, c, ..] => (u16::from(a & 0x0f) << 12 | low(b) << 6 | low(c), 3),
            _ => (0xfffd, 1),
        };
        rest = &rest[length..];
        Some(unit)
    });
    text.extend(char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
}

pub(super) fn encode(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for unit in text.encode_utf16() {
        let low = |shift: u16| 0x80 | (unit >> shift & 0x3f) as u8;
        match unit {
            1..=0x7f => bytes.push(unit as u8),
            0 | 0x80..=0x7ff => bytes.extend([0xc0 | (unit >> 6) as u8, low(0)]),
            _ => bytes.extend([0xe0 | (unit >> 12) as u8, low(6), low(0)]),
        }
    }
    bytes
}
