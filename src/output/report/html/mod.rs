//! `index.html`: one file that holds its styles, its scripts and its data, and loads nothing.
//!
//! Users' text is only ever in the JSON, and the scripts only ever make text nodes of it.

mod data;

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::{Results, files};

pub(super) const SIGNATURE: &str = r#"<meta name="generator" content="opflip">"#;

const STYLES: [&str; 5] = [
    include_str!("styles/theme.css"),
    include_str!("styles/frame.css"),
    include_str!("styles/overview.css"),
    include_str!("styles/source.css"),
    include_str!("styles/tables.css"),
];

/// They become one module, so each comes after those that it imports.
const SCRIPTS: [&str; 25] = [
    include_str!("scripts/dom.js"),
    include_str!("scripts/model.js"),
    include_str!("scripts/place.js"),
    include_str!("scripts/route.js"),
    include_str!("scripts/links.js"),
    include_str!("scripts/search.js"),
    include_str!("scripts/selection.js"),
    include_str!("scripts/rows.js"),
    include_str!("scripts/viewport.js"),
    include_str!("scripts/cursor.js"),
    include_str!("scripts/syntax.js"),
    include_str!("scripts/card.js"),
    include_str!("scripts/figures.js"),
    include_str!("scripts/panels.js"),
    include_str!("scripts/treemap.js"),
    include_str!("scripts/map.js"),
    include_str!("scripts/overview.js"),
    include_str!("scripts/lists.js"),
    include_str!("scripts/source.js"),
    include_str!("scripts/kills.js"),
    include_str!("scripts/notices.js"),
    include_str!("scripts/filters.js"),
    include_str!("scripts/keys.js"),
    include_str!("scripts/theme.js"),
    include_str!("scripts/main.js"),
];

/// Stands for the data, which can be too large to hold twice.
const DATA: &str = "\0";

pub(super) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    // A browser hashes the text after it has made every line break `\n`.
    let style = STYLES.concat().replace('\r', "");
    let script = SCRIPTS.map(without_imports).concat().replace('\r', "");
    let policy = format!(
        "default-src 'none'; base-uri 'none'; form-action 'none'; \
         require-trusted-types-for 'script'; style-src '{}'; script-src '{}'",
        hash(&style),
        hash(&script)
    );
    let files = files::by_file(results);
    let page = data::Page::of(results, &files);
    let frame = format!(
        include_str!("page.html"),
        mark = SIGNATURE,
        policy = policy,
        style = style,
        data = DATA,
        script = script
    );
    let (before, after) = frame
        .split_once(DATA)
        .expect("the page has a place for its data");
    out.write_all(before.as_bytes())?;
    serde_json::to_writer(WithoutTags(out), &page)?;
    out.write_all(after.as_bytes())
}

/// Passes JSON on without `<`, so that no text in it can end its element or open a comment.
struct WithoutTags<'a>(&'a mut dyn Write);

impl Write for WithoutTags<'_> {
    fn write(&mut self, json: &[u8]) -> io::Result<usize> {
        for (place, piece) in json.split(|&byte| byte == b'<').enumerate() {
            if place > 0 {
                self.0.write_all(br"\u003c")?;
            }
            self.0.write_all(piece)?;
        }
        Ok(json.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn without_imports(module: &str) -> &str {
    (module.rsplit_once(".js\";")).map_or(module, |(_, rest)| rest)
}

fn hash(text: &str) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_is_never_markup() {
        let page = Results::survivor_with("</script><!--<img>").written_by(write);
        assert!(page.contains(r"\u003c/script>\u003c!--\u003cimg>"));
        assert_eq!(page.matches("</script").count(), 2);
    }
}
