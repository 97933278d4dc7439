//! A stretch of a file as text that can be typed in, and the way back to the file's bytes.
//!
//! Only what is typed changes: line endings and bytes that are not UTF-8 stay as they are.

use std::ops::Range;
use std::sync::Arc;

/// How far it reaches on each side. A text field lays out all that it holds, so megabytes are too much.
const REACH_LINES: usize = 300;
const REACH_BYTES: usize = 16_000;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(super) struct Excerpt {
    file: Arc<[u8]>,
    range: Range<usize>,
    first_line: usize,
    text: String,
}

/// Each letter as it is shown, with the number of its bytes.
fn letters(bytes: &[u8]) -> impl Iterator<Item = (char, usize)> {
    let mut all = bytes
        .utf8_chunks()
        .flat_map(|chunk| {
            let invalid = chunk.invalid().iter().map(|_| (char::REPLACEMENT_CHARACTER, 1));
            chunk.valid().chars().map(|letter| (letter, letter.len_utf8())).chain(invalid)
        })
        .peekable();
    std::iter::from_fn(move || match all.next()? {
        ('\r', _) => Some(('\n', 1 + usize::from(all.next_if_eq(&('\n', 1)).is_some()))),
        other => Some(other),
    })
}

impl Excerpt {
    pub(super) fn around(file: Arc<[u8]>, offset: usize) -> Self {
        let top = if file.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        let offset = offset.clamp(top, file.len());
        let low = offset.saturating_sub(REACH_BYTES).max(top);
        let high = file.len().min(offset + REACH_BYTES);
        let is_line_start = |&at: &usize| at == top || file[at - 1] == b'\n';
        let is_boundary =
            |&at: &usize| file.get(at).is_none_or(|&byte| !matches!(byte, b'\n' | 0x80..=0xBF));
        // A file that is all on one line is cut between two letters.
        let start = (low..=offset).rev().filter(is_line_start).take(REACH_LINES).last();
        let start = start.or_else(|| (low..offset).find(is_boundary)).unwrap_or(offset);
        let is_end = |at: &usize| *at == file.len() || is_line_start(at);
        let end = (offset + 1..=high).filter(is_end).take(REACH_LINES).last();
        let end = end.or_else(|| (offset..=high).rfind(is_boundary)).unwrap_or(offset);
        let ends_line = |at: usize| {
            file[at] == b'\n' || (file[at] == b'\r' && file.get(at + 1) != Some(&b'\n'))
        };
        Self {
            first_line: 1 + (0..start).filter(|&at| ends_line(at)).count(),
            text: letters(&file[start..end]).map(|(letter, _)| letter).collect(),
            range: start..end,
            file,
        }
    }

    pub(super) fn file(&self) -> &Arc<[u8]> {
        &self.file
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn first_line(&self) -> usize {
        self.first_line
    }

    /// Where to look for what comes before it and after it, if anything does.
    pub(super) fn beyond(&self) -> [Option<usize>; 2] {
        let Range { start, end } = self.range;
        [
            if start > BYTE_ORDER_MARK.len() { Some(start) } else { None },
            if end < self.file.len() { Some(end) } else { None },
        ]
    }

    /// The number of letters that come before a byte of the file, if it is in here.
    pub(super) fn letter_at(&self, offset: usize) -> Option<usize> {
        let before =
            self.file.get(self.range.start..offset).filter(|_| offset <= self.range.end)?;
        Some(letters(before).count())
    }

    pub(super) fn offset_of(&self, letter: usize) -> usize {
        let before = letters(&self.file[self.range.clone()]).take(letter);
        self.range.start + before.map(|(_, size)| size).sum::<usize>()
    }

    pub(super) fn set_text(&mut self, typed: &str) {
        let typed = typed.replace("\r\n", "\n").replace('\r', "\n");
        let (old, new): (Vec<_>, Vec<_>) = (self.text.chars().collect(), typed.chars().collect());
        let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
        let tails = old[head..].iter().rev().zip(new[head..].iter().rev());
        let tail = tails.take_while(|(a, b)| a == b).count();
        let has_crlf = self.file.windows(2).take(2 * REACH_BYTES).any(|pair| pair == b"\r\n");
        let added = String::from_iter(&new[head..new.len() - tail]);
        let added = if has_crlf { added.replace('\n', "\r\n") } else { added };
        let (start, end) = (self.offset_of(head), self.offset_of(old.len() - tail));
        self.file = [&self.file[..start], added.as_bytes(), &self.file[end..]].concat().into();
        self.range.end = self.range.end + added.len() - (end - start);
        self.text = typed;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_changes_no_byte_but_those_typed() {
        let file = b"\xEF\xBB\xBF{\r\n\"a\xE9\": 1\n\"b\": 2}";
        let mut excerpt = Excerpt::around(file[..].into(), 0);
        assert_eq!(excerpt.text(), "{\n\"a\u{fffd}\": 1\n\"b\": 2}");

        excerpt.set_text("{\n\"a\u{fffd}\": 1,\n\n\"b\": 2}");

        assert_eq!(**excerpt.file(), *b"\xEF\xBB\xBF{\r\n\"a\xE9\": 1,\r\n\n\"b\": 2}");
    }

    #[test]
    fn a_large_file_is_shown_around_the_place_however_long_its_lines() {
        for line in ["é,", "é,\r\n"] {
            let text = format!("{0}!{0}", line.repeat(50_000));
            let offset = text.find('!').unwrap();
            let mut excerpt = Excerpt::around(text.as_bytes().into(), offset);
            assert!(
                excerpt.text().len() <= 2 * REACH_BYTES && !excerpt.text().contains('\u{fffd}')
            );
            assert_eq!(excerpt.text().chars().nth(excerpt.letter_at(offset).unwrap()), Some('!'));

            excerpt.set_text(&excerpt.text().replace('!', "??"));

            assert!(**excerpt.file() == *text.replace('!', "??").as_bytes());
        }
    }
}
