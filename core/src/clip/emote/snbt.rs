//! As much of Minecraft's text form of NBT as tells whether a compound is well formed.

const MAX_DEPTH: usize = 64;

/// Each member's name, and the text of its value. The error is the letter at which it goes wrong.
pub(super) fn compound(text: &str) -> Result<Vec<(String, String)>, usize> {
    let mut reader = Reader(text);
    let members = reader.members(0).filter(|_| reader.0.trim().is_empty());
    members.ok_or_else(|| text[..text.len() - reader.0.len()].chars().count() + 1)
}

/// What is left of the text.
struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn eat(&mut self, symbol: char) -> bool {
        self.0 = self.0.trim_start();
        self.0.strip_prefix(symbol).inspect(|rest| self.0 = rest).is_some()
    }

    fn members(&mut self, depth: usize) -> Option<Vec<(String, String)>> {
        let mut members = self.eat('{').then(Vec::new)?;
        while !self.eat('}') {
            let name = self.word().filter(|_| self.eat(':'))?;
            let before = self.0;
            self.value(depth + 1)?;
            members.push((name, before[..before.len() - self.0.len()].trim().to_owned()));
            (self.eat(',') || self.0.starts_with('}')).then_some(())?;
        }
        Some(members)
    }

    fn value(&mut self, depth: usize) -> Option<()> {
        (depth < MAX_DEPTH).then_some(())?;
        if self.0.trim_start().starts_with('{') {
            return self.members(depth).map(drop);
        }
        if !self.eat('[') {
            return self.word().map(drop);
        }
        self.0 = ["B;", "I;", "L;"]
            .iter()
            .find_map(|kind| self.0.trim_start().strip_prefix(kind))
            .unwrap_or(self.0);
        while !self.eat(']') {
            self.value(depth + 1)?;
            (self.eat(',') || self.0.starts_with(']')).then_some(())?;
        }
        Some(())
    }

    fn word(&mut self) -> Option<String> {
        let Some(quote) = ['"', '\''].into_iter().find(|&quote| self.eat(quote)) else {
            let (word, rest) = self.0.split_at(
                self.0
                    .find(|it: char| !it.is_ascii_alphanumeric() && !"_.+-".contains(it))
                    .unwrap_or(self.0.len()),
            );
            self.0 = rest;
            return Some(word.to_owned()).filter(|word| !word.is_empty());
        };
        let (mut letters, mut word) = (self.0.chars(), String::new());
        loop {
            match letters.next()? {
                '\\' => word.push(letters.next()?),
                letter if letter == quote => break,
                letter => word.push(letter),
            }
        }
        self.0 = letters.as_str();
        Some(word)
    }
}
