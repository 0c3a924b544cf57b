//! The files for other programs, and the annotations for GitHub Actions.

pub mod annotations;
pub(super) mod csv;
pub(super) mod line_coverage;
pub(super) mod markdown;
mod repository;
pub(super) mod sarif;
pub(super) mod stryker;
mod wording;
pub(super) mod xml;

#[cfg(test)]
impl super::Results {
    /// A survivor in which this text is the file's name, the code, the method and the test.
    pub(super) fn survivor_with(text: &str) -> Self {
        let mut results = Self::sample(crate::verdict::outcome::Finding::Unnoticed);
        let entry = &mut results.mutants[0];
        entry.mutant.method = text.into();
        entry.source = serde_json::from_value(serde_json::json!({"path": text, "digest": ""})).ok();
        entry.change = serde_json::from_value(serde_json::json!({
            "start": {"line": 4, "column": 9}, "end": {"line": 4, "column": 14},
            "original": text, "replacement": "b", "is_java": true,
        }))
        .ok();
        let evidence = serde_json::json!({"tests": [text], "test_count": 1});
        entry.verdict.as_mut().unwrap().evidence = serde_json::from_value(evidence).ok();
        results.conclude();
        results
    }

    pub(super) fn written_by(&self, render: super::kinds::Render) -> String {
        let mut bytes = Vec::new();
        render(self, &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    }
}
