//! A line of output whose parts have colours. Its text is made safe as it is added.

use terminal::Style;

use super::text::one_line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TextStyle {
    Plain,
    Heading,
    Margin,
    Removed,
    Added,
}

#[derive(Clone, Debug, Default)]
pub struct Line(Vec<(TextStyle, String)>);

impl Line {
    pub(super) fn with(mut self, look: TextStyle, text: &str) -> Self {
        self.0.push((look, text.to_owned()));
        self
    }

    /// Without colours.
    pub fn plain(&self) -> String {
        // As a whole, since a command to a CI runner could be split over two parts.
        one_line(&String::from_iter(
            self.0.iter().map(|(_, text)| text.as_str()),
        ))
    }

    /// In colour if standard output is a terminal and `NO_COLOR` is not set.
    pub(super) fn shown(&self) -> String {
        if !terminal::colors_enabled() {
            return self.plain();
        }
        let parts = self.0.iter().map(|(look, text)| {
            let style = match look {
                TextStyle::Plain => Style::new(),
                TextStyle::Heading => Style::new().bold(),
                TextStyle::Margin => Style::new().dim(),
                TextStyle::Removed => Style::new().red().bold(),
                TextStyle::Added => Style::new().green().bold(),
            };
            style.apply_to(one_line(text)).to_string()
        });
        parts.collect()
    }
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        Self(vec![(TextStyle::Plain, text)])
    }
}
