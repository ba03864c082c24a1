//! Running text. It is set ragged right, since a line of numbers has too few spaces to be justified.

use itertools::Itertools;

use super::phrase::Phrase;

/// The width of the text of an `article`, in ems. It is least at 11pt, where it is 32.9.
pub const LINE: f64 = 32.5;

/// TeX holds a whole paragraph in memory, so a long list is cut into paragraphs of so many entries.
const ENTRIES: usize = 512;

/// Ends a page that is nearly full. A page can break above a longtable, which would leave its title behind.
const END_FULL_PAGE: &str = "\\vspace{0pt plus 6em}\\pagebreak[2]\\vspace{0pt plus -6em}\n";

/// A title in bold, and what follows it on the same line.
pub fn titled(title: &str, body: &Phrase) -> String {
    // Bold letters are wider by a sixth, so the title is broken as if for a narrower line.
    let title = Phrase::text(title).latex(LINE * 0.8);
    let source = format!("\\textbf{{{title}}}: {}", body.latex(LINE));
    ragged(source.trim_end(), body.is_stacked)
}

/// A title and a remark, on the same page as the table that follows them.
pub fn above(title: &str, remark: &Phrase, table: &str) -> String {
    let room = if table.contains("longtable") { END_FULL_PAGE } else { "" };
    format!("{room}{}\\nopagebreak\n{table}", titled(title, remark))
}

/// A paragraph whose later lines are indented, so that it is plain where a long number begins.
pub fn hanging(body: &Phrase) -> String {
    ragged(&format!("\\hangindent=2em {}", body.latex(LINE - 2.0)), body.is_stacked)
}

/// Entries with commas between them. If any is so long that it may be broken across lines, each entry
/// begins a new line.
pub fn list(title: &str, entries: Vec<Phrase>) -> String {
    let is_long = |entry: &Phrase| entry.width() > LINE * 0.7;
    let length = if entries.iter().any(is_long) { 1 } else { ENTRIES };
    if entries.len() <= length {
        return titled(title, &Phrase::join(entries, ","));
    }
    let parts = entries.chunks(length).map(|part| Phrase::join(part.to_vec(), ","));
    let last = entries.len().div_ceil(length) - 1;
    let parts = parts.enumerate().map(|(at, part)| part.then(if at < last { "," } else { "" }));
    lines(title, parts)
}

/// A title, and under it a paragraph for each line.
pub fn lines(title: &str, lines: impl IntoIterator<Item = Phrase>) -> String {
    let lines = lines.into_iter().map(|line| hanging(&line)).join("\n");
    format!("{}\\nopagebreak\n{lines}", titled(title, &Phrase::default()))
}

fn ragged(source: &str, is_stacked: bool) -> String {
    // The lines are spread, since stacked fractions on adjacent lines would touch.
    let spread = if is_stacked { "\\linespread{1.4}\\selectfont" } else { "" };
    format!("{{\\raggedright{spread}\\noindent{source}\\par}}")
}
