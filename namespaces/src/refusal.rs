//! Why a process cannot be copied, as a phrase for opflip's user.

use std::io;

use rustix::io::Errno;

pub type Result<T> = std::result::Result<T, Refusal>;

pub struct Refusal {
    pub phrase: String,
    /// Zero if no system call failed. opflip puts it into words, since `strerror` takes locks.
    pub errno: i32,
}

impl Refusal {
    /// Only while all threads run.
    pub fn in_words(self) -> String {
        match self.errno {
            0 => self.phrase,
            errno => format!("{}: {}", self.phrase, io::Error::from_raw_os_error(errno)),
        }
    }
}

pub fn refuse<T>(phrase: impl Into<String>) -> Result<T> {
    Err(Refusal {
        phrase: phrase.into(),
        errno: 0,
    })
}

pub trait OrCannot<T> {
    /// Turns a failure into "cannot ACTION".
    fn or_cannot(self, action: &str) -> Result<T>;
}

impl<T> OrCannot<T> for std::result::Result<T, Errno> {
    fn or_cannot(self, action: &str) -> Result<T> {
        self.map_err(|errno| Refusal {
            phrase: format!("cannot {action}"),
            errno: errno.raw_os_error(),
        })
    }
}

impl<T> OrCannot<T> for Option<T> {
    fn or_cannot(self, action: &str) -> Result<T> {
        self.map_or_else(|| refuse(format!("cannot {action}")), Ok)
    }
}
