//! Reads what a process writes, and hides the secrets in it.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::options::Secrets;

/// Far more than is shown, so that secrets are found before they are cut.
const KEPT_BYTES: usize = 1 << 16;
const SHOWN_BYTES: usize = 4096;
/// A process that was left behind may hold a pipe open for good.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Output {
    secrets: Arc<Secrets>,
    tail: Arc<Mutex<VecDeque<u8>>>,
    readers: Vec<JoinHandle<()>>,
}

impl Output {
    pub fn new(secrets: Arc<Secrets>) -> Self {
        Self {
            secrets,
            ..Self::default()
        }
    }

    pub fn keep_end(&mut self, mut from: impl Read + Send + 'static) {
        let tail = self.tail.clone();
        self.readers.push(thread::spawn(move || {
            let mut buffer = vec![0; KEPT_BYTES];
            while let Ok(length @ 1..) = from.read(&mut buffer) {
                let mut tail = tail.lock().unwrap();
                tail.extend(&buffer[..length]);
                let excess = tail.len().saturating_sub(KEPT_BYTES);
                tail.drain(..excess);
            }
        }));
    }

    /// Line by line.
    pub fn pass_on(
        &mut self,
        from: impl Read + Send + 'static,
        mut to: impl Write + Send + 'static,
    ) {
        let (secrets, mut from) = (self.secrets.clone(), BufReader::new(from));
        self.readers.push(thread::spawn(move || {
            let mut line = Vec::new();
            while let Ok(1..) = (&mut from)
                .take(KEPT_BYTES as u64)
                .read_until(b'\n', &mut line)
            {
                let text = String::from_utf8_lossy(&line);
                let hidden = secrets.hide(&text);
                // Other encodings pass unharmed.
                let bytes = if hidden == text {
                    &line
                } else {
                    hidden.as_bytes()
                };
                // The process must go on though nobody reads along.
                let _: io::Result<_> = to.write_all(bytes).and_then(|()| to.flush());
                line.clear();
            }
        }));
    }

    /// Call it once the process has ended.
    pub fn wait(&mut self) {
        let start = Instant::now();
        while !self.readers.iter().all(JoinHandle::is_finished) && start.elapsed() < PATIENCE {
            thread::sleep(Duration::from_millis(1));
        }
        self.readers.clear();
    }

    pub fn last_words(&mut self) -> String {
        self.wait();
        let mut tail = self.tail.lock().unwrap();
        let mut words = self
            .secrets
            .hide(&String::from_utf8_lossy(tail.make_contiguous()));
        words.split_off(words.ceil_char_boundary(words.len().saturating_sub(SHOWN_BYTES)))
    }
}
