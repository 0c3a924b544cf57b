//! A file's bytes, held in memory without its holes.

use std::os::fd::AsFd;

use rustix::fs::{SeekFrom, fstat, ftruncate, seek};
use rustix::io::{Errno, Result, pread, pwrite};

#[derive(Default)]
pub struct Contents {
    length: u64,
    pieces: Vec<(u64, Vec<u8>)>,
}

impl Contents {
    /// Moves the file's offset.
    pub fn read(file: impl AsFd) -> Result<Self> {
        let mut contents = Self {
            length: fstat(&file)?.st_size as u64,
            pieces: Vec::new(),
        };
        let mut end = 0;
        while end < contents.length {
            let start = match seek(&file, SeekFrom::Data(end)) {
                Err(Errno::NXIO) => break,
                start => start?,
            };
            end = seek(&file, SeekFrom::Hole(start))?;
            contents.add(start, read_at(&file, start, (end - start) as usize)?);
        }
        Ok(contents)
    }

    pub fn add(&mut self, offset: u64, bytes: Vec<u8>) {
        self.length = self.length.max(offset + bytes.len() as u64);
        self.pieces.push((offset, bytes));
    }

    pub fn write(&self, file: impl AsFd) -> Result<()> {
        ftruncate(&file, self.length)?;
        for (offset, bytes) in &self.pieces {
            let mut done = 0;
            while done < bytes.len() {
                done += pwrite(&file, &bytes[done..], offset + done as u64)?;
            }
        }
        Ok(())
    }
}

pub fn read_at(file: impl AsFd, offset: u64, length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length).map_err(|_| Errno::NOMEM)?;
    bytes.resize(length, 0);
    let mut done = 0;
    while done < length {
        match pread(&file, &mut bytes[done..], offset + done as u64)? {
            0 => return Err(Errno::IO),
            count => done += count,
        }
    }
    Ok(bytes)
}
