//! Finds the bracket that is missing or left over. A parser notices only further on, often at the end
//! of the file, so the author's indentation is taken as a sign of what was meant.

use std::ops::Range;

#[derive(Clone, Copy)]
struct Bracket {
    mark: char,
    at: usize,
    line: usize,
    /// The indent of the bracket's line.
    indent: usize,
    /// The indent of the next line that has a token.
    next_indent: usize,
    starts_line: bool,
    ends_line: bool,
}

impl Bracket {
    fn closer(self) -> Option<char> {
        match self.mark {
            '(' => Some(')'),
            '[' => Some(']'),
            _ => None,
        }
    }

    /// Whether `later` stands too far out to be inside this opening bracket, or to close it.
    fn seems_closed_before(self, later: Self) -> bool {
        let is_sibling = later.mark == '(' && !self.ends_line && later.indent == self.indent;
        later.starts_line && (later.indent < self.indent || is_sibling)
    }

    /// Whether the line after `closer` is indented as if this opening bracket were still open.
    fn seems_open_after(self, closer: Self) -> bool {
        (self.starts_line || self.ends_line)
            && !closer.starts_line
            && closer.next_indent > self.indent
    }

    fn blamed(self, cause: String) -> Option<(Range<usize>, String)> {
        Some((self.at..self.at + 1, cause))
    }
}

/// Returns the place and the cause if the brackets among `tokens` do not pair up.
pub(super) fn unpaired(text: &str, tokens: &[Range<usize>]) -> Option<(Range<usize>, String)> {
    let brackets = brackets_in(text, tokens);
    let opened = brackets.iter().filter(|bracket| bracket.closer().is_some()).count();
    let closed = brackets.len() - opened;
    let (mut open, mut suspects) = (Vec::<Bracket>::new(), Vec::new());
    let (mut misfit, mut early) = (None, None);
    for bracket in brackets {
        let inner = open.last().copied();
        suspects.extend(inner.filter(|it| it.seems_closed_before(bracket)).zip(Some(bracket)));
        if bracket.closer().is_some() {
            open.push(bracket);
        } else if let Some(inner) = open.pop_if(|inner| inner.closer() == Some(bracket.mark)) {
            early = early.or(inner.seems_open_after(bracket).then_some(bracket));
        } else {
            misfit = Some(bracket);
            break;
        }
    }
    let inner = open.last().copied();
    if let Some(misfit) = misfit.filter(|_| opened <= closed) {
        if let Some(inner) = inner.filter(|_| opened == closed) {
            let (found, wanted, Bracket { mark, line, .. }) = (misfit.mark, inner.closer()?, inner);
            let cause = format!("this `{found}` does not match the `{mark}` on line {line}");
            return misfit.blamed(format!("{cause}; write `{wanted}`"));
        }
        let is_local = inner.is_some_and(|inner| inner.line == misfit.line);
        let spare = early.filter(|_| !is_local).unwrap_or(misfit);
        let cause =
            format!("this `{}` is one too many, or its opening bracket is missing", spare.mark);
        return spare.blamed(cause);
    }
    let inner = inner?;
    // The bracket that was left open is either the innermost open one, or a later one that took the
    // innermost one's closing bracket.
    let suspect = suspects.into_iter().find(|(suspect, _)| suspect.at >= inner.at);
    let (culprit, before) = suspect.map_or((inner, misfit), |(it, later)| (it, Some(later)));
    let place = match before {
        Some(later) => format!("before the `{}` on line {}", later.mark, later.line),
        None => "before the end of the file".to_owned(),
    };
    let (mark, closer) = (culprit.mark, culprit.closer()?);
    culprit.blamed(format!("this `{mark}` is not closed; it needs a `{closer}` {place}"))
}

fn brackets_in(text: &str, tokens: &[Range<usize>]) -> Vec<Bracket> {
    let mut brackets: Vec<Bracket> = Vec::new();
    let (mut line, mut indent, mut end, mut first_on_line) = (1, 0, 0, 0);
    for (index, token) in tokens.iter().enumerate() {
        let gap = &text[end..token.start];
        line += gap.matches('\n').count();
        let margin = gap.rsplit_once('\n').map(|(_, margin)| margin);
        if let Some(margin) = margin {
            indent = margin.replace('\t', "    ").len();
            for earlier in &mut brackets[first_on_line..] {
                earlier.next_indent = indent;
            }
            first_on_line = brackets.len();
        }
        if let Ok(mark @ ('(' | ')' | '[' | ']')) = text[token.clone()].parse() {
            let next = tokens.get(index + 1);
            let ends_line = next.is_none_or(|next| text[token.end..next.start].contains('\n'));
            let starts_line = margin.is_some();
            brackets.push(Bracket {
                mark,
                at: token.start,
                line,
                indent,
                next_indent: 0,
                starts_line,
                ends_line,
            });
        }
        line += text[token.clone()].matches('\n').count();
        end = token.end;
    }
    brackets
}
