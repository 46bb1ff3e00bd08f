//! A report as text for a terminal of 80 columns.

use unicode_width::UnicodeWidthStr;

use super::sheet::{Section, Sheet};

fn wrap(text: &str, indent: &str) -> Vec<String> {
    let options = textwrap::Options::new(80).initial_indent(indent).subsequent_indent(indent);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

impl Sheet {
    pub fn text(&self) -> Vec<String> {
        let mut lines = vec![self.title.clone()];
        lines.extend(wrap(&self.introduction, ""));
        for section in &self.sections {
            lines.extend([String::new(), section.title.to_uppercase()]);
            lines.extend(section.sentences.iter().flat_map(|sentence| wrap(sentence, "")));
            lines.extend(table(section));
            for figure in &section.figures {
                lines.push(String::new());
                lines.extend(wrap(&figure.heading, ""));
                lines.extend(figure.sentences.iter().flat_map(|sentence| wrap(sentence, "  ")));
                if let Some(example) = &figure.example {
                    let text =
                        format!("{}: {} {}", example.game, example.played, example.explanation);
                    lines.extend(wrap(text.trim_end(), "  "));
                }
            }
        }
        lines
    }
}

fn table(section: &Section) -> Vec<String> {
    let rows: Vec<&Vec<String>> = std::iter::once(&section.headings)
        .chain(section.rows.iter().map(|row| &row.cells))
        .collect();
    let mut lines = Vec::new();
    for cells in rows.iter().filter(|_| !section.rows.is_empty()) {
        let mut line = String::new();
        for (column, cell) in cells.iter().enumerate() {
            let width = rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
            line +=
                &if column == 0 { format!("  {cell:width$}") } else { format!("  {cell:>width$}") };
        }
        lines.push(line);
    }
    lines
}
