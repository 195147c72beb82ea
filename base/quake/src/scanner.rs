//! The words of a map's text. What a character means depends on what the parser expects there,
//! since a texture's name may begin with a bracket.

use crate::map::MapError;

/// No number in a map is further from zero.
const MAX_NUMBER: f64 = 1e10;
const SHOWN_CHARACTERS: usize = 24;

pub(crate) struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn take_until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(ends).unwrap_or(self.rest.len()))
    }

    /// The next character that is neither blank nor in a comment.
    pub fn peek(&mut self) -> Option<char> {
        loop {
            let next = self.rest.chars().next()?;
            if next.is_whitespace() || next == '\u{feff}' {
                self.line += usize::from(next == '\n');
                self.take(next.len_utf8());
            } else if self.rest.starts_with("//") || next == ';' {
                self.take_until(|it| it == '\n');
            } else if self.rest.starts_with("/*")
                && let Some(end) = self.rest.find("*/")
            {
                self.line += self.take(end + 2).matches('\n').count();
            } else {
                return Some(next);
            }
        }
    }

    /// The line of the next word.
    pub fn line(&mut self) -> usize {
        self.peek();
        self.line
    }

    pub fn error(&self, cause: impl ToString) -> MapError {
        MapError { line: self.line, cause: cause.to_string() }
    }

    pub fn expected(&mut self, what: &str) -> MapError {
        self.peek();
        match self.rest.split_whitespace().next() {
            None => self.error(format!("expected {what}, but the file ends")),
            Some(word) => {
                let word: String = word.chars().take(SHOWN_CHARACTERS).collect();
                self.error(format!("expected {what}, but found {word:?}"))
            }
        }
    }

    /// Takes `symbol` if it comes next.
    pub fn accept(&mut self, symbol: char) -> bool {
        let is_next = self.peek() == Some(symbol);
        if is_next {
            self.take(symbol.len_utf8());
        }
        is_next
    }

    pub fn require(&mut self, symbol: char) -> Result<(), MapError> {
        if self.accept(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    pub fn number(&mut self) -> Result<f64, MapError> {
        self.peek();
        let before = self.rest;
        let word = self.take_until(|it| it.is_whitespace() || "()[]{}".contains(it));
        match word.parse::<f64>() {
            Ok(number) if number.abs() <= MAX_NUMBER => Ok(number),
            Ok(number) if number.is_finite() => {
                Err(self.error(format!("the number {number:e} is beyond {MAX_NUMBER:e}")))
            }
            _ => {
                self.rest = before;
                Err(self.expected("a number"))
            }
        }
    }

    pub fn numbers<const N: usize>(&mut self) -> Result<[f64; N], MapError> {
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = self.number()?;
        }
        Ok(numbers)
    }

    /// Numbers between a pair of brackets.
    pub fn group<const N: usize>(
        &mut self,
        [open, close]: [char; 2],
    ) -> Result<[f64; N], MapError> {
        self.require(open)?;
        let numbers = self.numbers()?;
        self.require(close).map(|()| numbers)
    }

    /// The numbers that come next, if there are any.
    pub fn more_numbers(&mut self) -> Result<Vec<f64>, MapError> {
        let mut numbers = Vec::new();
        while self.peek().is_some_and(|next| next.is_ascii_digit() || next == '-') {
            numbers.push(self.number()?);
        }
        Ok(numbers)
    }

    /// A word, or a text between quotes.
    pub fn name(&mut self, what: &str) -> Result<String, MapError> {
        match self.peek() {
            None => Err(self.expected(what)),
            Some('"') => self.quoted(what),
            Some(_) => Ok(self.take_until(char::is_whitespace).to_owned()),
        }
    }

    /// A backslash escapes a quote, except the last of its line, which may end a Windows path.
    pub fn quoted(&mut self, what: &str) -> Result<String, MapError> {
        if !self.accept('"') {
            return Err(self.expected(what));
        }
        let mut text = String::new();
        loop {
            text += self.take_until(|it| it == '"' || it == '\n');
            if !self.rest.starts_with('"') {
                return Err(self.error("a closing quote is missing"));
            }
            self.take(1);
            let has_another = || self.rest.chars().find(|it| "\"\n".contains(*it)) == Some('"');
            if !(text.ends_with('\\') && has_another()) {
                return Ok(text);
            }
            text.pop();
            text.push('"');
        }
    }
}
