//! The languages whose sources opflip reads.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::bytes::Regex;
use tree_sitter::{Parser, Tree};

use super::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    Java,
    Kotlin,
    Scala,
}

impl Language {
    pub fn of(file_name: &str) -> Option<Self> {
        match file_name.rsplit_once('.')?.1 {
            "java" => Some(Self::Java),
            "kt" => Some(Self::Kotlin),
            "scala" => Some(Self::Scala),
            _ => None,
        }
    }

    pub(super) fn parse(self, text: &Text) -> Tree {
        let grammar = match self {
            Self::Java => tree_sitter_java::LANGUAGE,
            Self::Kotlin => tree_sitter_kotlin_sg::LANGUAGE,
            Self::Scala => tree_sitter_scala::LANGUAGE,
        };
        let mut parser = Parser::new();
        (parser.set_language(&grammar.into())).expect("the grammar fits the library");
        // Kotlin's grammar does not know context parameters, and they have no code.
        static CONTEXT: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?-u)\bcontext\((?:[^()]|\([^()]*\))*\)\s*[\w@(]").expect("it is fixed")
        });
        let mut source = Cow::from(text.as_str().as_bytes());
        for found in CONTEXT
            .find_iter(text.as_str().as_bytes())
            .filter(|_| self == Self::Kotlin)
        {
            let bytes = source.to_mut()[found.start()..found.end() - 1].iter_mut();
            bytes
                .filter(|byte| **byte != b'\n')
                .for_each(|byte| *byte = b' ');
        }
        (parser.parse(source, None)).expect("nothing cancels it")
    }
}
