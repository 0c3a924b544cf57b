//! The mutants of a project's last run, as `results.json` has them.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Project;

impl Project {
    pub fn entries(&self, report_dir: &str) -> Vec<Value> {
        let mut results: Value =
            serde_json::from_str(&self.read(&format!("{report_dir}/results.json"))).unwrap();
        serde_json::from_value(results["mutants"].take()).unwrap()
    }

    /// The first of this mutator in this method.
    pub fn entry(&self, method: &str, mutator: &str) -> Value {
        let mut all = self.entries("opflip-reports").into_iter();
        all.find(|it| it["method"] == method && it["mutator"] == mutator)
            .unwrap()
    }

    pub fn id_of(&self, method: &str, mutator: &str) -> String {
        self.entry(method, mutator)["id"]
            .as_str()
            .unwrap()
            .to_owned()
    }

    /// By id, with the line.
    pub fn statuses(&self, report_dir: &str) -> BTreeMap<String, String> {
        let status = |it: Value| {
            (
                it["id"].to_string(),
                format!("{} {}", it["line"], it["status"]),
            )
        };
        self.entries(report_dir).into_iter().map(status).collect()
    }

    pub fn replace(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "{file} lacks {old}");
        self.write(file, text.replace(old, new));
    }
}
