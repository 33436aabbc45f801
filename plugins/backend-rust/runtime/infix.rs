// ---- Values in infix notation, such as `[some(1), none]` and `"text"` ----

thread_local! {
    /// It is off for `b17c run`, which speaks in terms.
    static SPEAKS_INFIX: std::cell::Cell<bool> = const { std::cell::Cell::new(true) };
}

fn speaks_infix() -> bool {
    SPEAKS_INFIX.with(std::cell::Cell::get)
}

fn write_separated<'a>(out: &mut String, ends: [char; 2], parts: impl Iterator<Item = &'a dyn Term>) {
    out.push(ends[0]);
    for (index, part) in parts.enumerate() {
        out.push_str(if index == 0 { "" } else { ", " });
        part.write(out);
    }
    out.push(ends[1]);
}

fn write_applied(out: &mut String, head: &str, parts: &[&dyn Term]) {
    if head != "tuple" {
        out.push_str(head.trim_matches('|'));
    }
    if !parts.is_empty() {
        write_separated(out, ['(', ')'], parts.iter().copied());
    }
}

/// Bytes are a string if they are UTF-8, and have something to see and nothing to hide.
fn write_sequence<T: Term>(out: &mut String, elements: &[T]) {
    let bytes: Option<Vec<u8>> = elements.iter().map(T::as_byte).collect();
    let is_text = |text: &String| {
        text.chars().any(|letter| !letter.is_control())
            && text.chars().all(|letter| !letter.is_control() || "\t\r\n".contains(letter))
    };
    let text = match bytes.and_then(|bytes| String::from_utf8(bytes).ok()).filter(is_text) {
        Some(text) => text,
        None => return write_separated(out, ['[', ']'], elements.iter().map(|each| each as &dyn Term)),
    };
    out.push('"');
    for letter in text.chars() {
        match letter {
            '\t' | '\r' | '\n' | '"' | '\\' => out.extend(letter.escape_default()),
            _ => out.push(letter),
        }
    }
    out.push('"');
}

/// Takes the first token off a text: a word, a number, a quoted literal or one mark.
fn take_token<'a>(text: &mut &'a str) -> &'a str {
    let rest = text.trim_start();
    let mut letters = rest.char_indices();
    let in_word = |letter: char| letter.is_ascii_alphanumeric() || "_#-".contains(letter);
    let length = match letters.next() {
        Some((_, quote @ ('"' | '\''))) => loop {
            match letters.next() {
                Some((_, '\\')) => drop(letters.next()),
                Some((at, letter)) if letter == quote => break at + 1,
                Some(_) => {}
                None => break rest.len(),
            }
        },
        Some((_, first)) if !in_word(first) => first.len_utf8(),
        _ => rest.find(|letter| !in_word(letter)).unwrap_or(rest.len()),
    };
    *text = &rest[length..];
    &rest[..length]
}

/// The words of a line, which only a space outside all brackets and quotes separates.
fn split_values(line: &str) -> Vec<&str> {
    let mut values = Vec::new();
    let (mut start, mut rest, mut depth) = (line, line, 0);
    loop {
        match take_token(&mut rest) {
            "" => break,
            "(" | "[" => depth += 1,
            ")" | "]" => depth -= 1,
            _ => {}
        }
        if depth <= 0 && rest.starts_with(char::is_whitespace) {
            values.push(start[..start.len() - rest.len()].trim());
            (start, depth) = (rest, 0);
        }
    }
    values.extend(Some(start.trim()).filter(|last| !last.is_empty()));
    values
}

fn unquoted(literal: &str) -> Option<Vec<u8>> {
    let mut rest = literal[1..].strip_suffix(&literal[..1])?.bytes();
    let mut bytes = Vec::new();
    while let Some(byte) = rest.next() {
        bytes.push(match if byte == b'\\' { Some(rest.next()?) } else { None } {
            None => byte,
            Some(b'n') => b'\n',
            Some(b'r') => b'\r',
            Some(b't') => b'\t',
            Some(b'0') => 0,
            Some(mark @ (b'"' | b'\'' | b'\\')) => mark,
            Some(b'x') => {
                let mut digit = || char::from(rest.next()?).to_digit(16);
                (digit()? * 16 + digit()?) as u8
            }
            Some(_) => return None,
        });
    }
    Some(bytes)
}

fn number(token: &str) -> Option<i128> {
    let digits = token.replace('_', "");
    let (sign, digits) = digits.strip_prefix('-').map_or((1, &digits[..]), |rest| (-1, rest));
    let size = match (digits.strip_prefix("0x"), digits.strip_prefix("0b")) {
        (Some(hex), _) => u64::from_str_radix(hex, 16),
        (_, Some(bits)) => u64::from_str_radix(bits, 2),
        _ => digits.parse(),
    };
    Some(sign * i128::from(size.ok()?))
}

/// The same value as a term, which is what `Term::read` takes.
fn as_term(mut text: &str) -> Option<String> {
    if !speaks_infix() {
        return Some(text.to_owned());
    }
    let mut term = String::new();
    let mut closers = Vec::new();
    let mut wants_value = true;
    loop {
        let token = take_token(&mut text);
        let first = match token.chars().next() {
            Some(first) => first,
            None => return (closers.is_empty() && !wants_value).then_some(term),
        };
        if closers.last() == Some(&first) {
            closers.pop();
            term.push(')');
            wants_value = false;
            continue;
        }
        if !wants_value {
            wants_value = (first == ',' && !closers.is_empty()).then_some(true)?;
            continue;
        }
        let depth = closers.len();
        let _ = match first {
            '[' => {
                closers.push(']');
                write!(term, " (seq-lit")
            }
            '(' => {
                closers.push(')');
                write!(term, " (tuple")
            }
            '"' => {
                let bytes: Vec<String> = unquoted(token)?.iter().map(u8::to_string).collect();
                write!(term, " (seq-lit {})", bytes.join(" "))
            }
            '\'' => write!(term, " {}", <[u8; 1]>::try_from(unquoted(token)?).ok()?[0]),
            '-' | '0'..='9' => write!(term, " {}", number(token)?),
            _ if token == "true" || token == "false" => write!(term, " {token}"),
            'a'..='z' | 'A'..='Z' | '_' => {
                let name = token.trim_start_matches("r#");
                if text.trim_start().starts_with('(') {
                    take_token(&mut text);
                    closers.push(')');
                }
                write!(term, " ({name}{}", if closers.len() > depth { "" } else { ")" })
            }
            _ => return None,
        };
        wants_value = closers.len() > depth;
    }
}
