//! The command line: `NAME ARG...` runs one def, and `--batch` runs one for each line of input.

use crate::program::rt;
use std::cell::RefCell;
use std::fmt::{Display, Write as _};
use std::io::{self, Write as _};
use std::process::exit;

const STACK_BYTES: usize = 1 << 30;
const OUTPUT_BUFFER_BYTES: usize = 1 << 16;

/// A def that the command line can call.
pub struct Def {
    pub name: &'static str,
    /// Each one's name and type.
    pub parameters: &'static [(&'static str, &'static str)],
    /// Gives `None` if an argument can't be read.
    pub run: fn(&mut Call<'_>) -> Option<()>,
}

/// One run's arguments and results.
pub struct Call<'a> {
    arguments: &'a [&'a str],
    taken: usize,
    line: String,
}

impl Call<'_> {
    pub fn argument<T: Term>(&mut self) -> Option<T> {
        // only: s-expression
        let mut reader = Reader(self.arguments[self.taken].as_bytes());
        // only: infix
        let term = as_term(self.arguments[self.taken])?;
        let mut reader = Reader(term.as_bytes());
        // only: all
        let value = T::read(&mut reader)?;
        reader.end()?;
        self.taken += 1;
        Some(value)
    }

    pub fn result(&mut self, value: &dyn Term) {
        self.line.push(' ');
        value.write(&mut self.line);
    }
}

/// The text that is still to be read.
pub struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    /// A parenthesis or a word; empty at the end.
    fn token(&mut self) -> &'a [u8] {
        while let [b' ' | b'\t' | b'\r' | b'\n', rest @ ..] = self.0 {
            self.0 = rest;
        }
        let mut length = 0;
        while length < self.0.len() && !ends_word(self.0[length]) {
            length += 1;
        }
        if length == 0 && !self.0.is_empty() {
            length = 1;
        }
        let (token, rest) = self.0.split_at(length);
        self.0 = rest;
        token
    }

    fn expect(&mut self, token: &[u8]) -> Option<()> {
        (self.token() == token).then_some(())
    }

    /// Reads an opening parenthesis, and gives the word after it.
    pub fn open(&mut self) -> Option<&'a [u8]> {
        self.expect(b"(")?;
        // only: frozen
        Some(self.token())
        // only: b17-2
        match self.token() {
            [b'|', name @ .., b'|'] | name => Some(name),
        }
        // only: all
    }

    pub fn close(&mut self) -> Option<()> {
        self.expect(b")")
    }

    fn at_close(&self) -> bool {
        Reader(self.0).close().is_some()
    }

    fn end(&mut self) -> Option<()> {
        self.expect(b"")
    }

    /// Passes over one term, or over all that is left if it is never closed.
    fn skip_term(&mut self) {
        let mut depth = 0;
        loop {
            match self.token() {
                b"(" => depth += 1,
                b")" => depth -= 1,
                b"" => return,
                _ => {}
            }
            if depth <= 0 {
                return;
            }
        }
    }
}

fn ends_word(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | b'(' | b')')
}

/// A value that is read and written as a literal term, such as `(seq-lit 1 2)`.
pub trait Term {
    fn read(reader: &mut Reader<'_>) -> Option<Self>
    where
        Self: Sized;
    fn write(&self, out: &mut String);
    // only: b17-2
    fn as_byte(&self) -> Option<u8> {
        None
    }
    // only: all
}

/// Writes `(head part...)`.
pub fn write_list(out: &mut String, head: &str, parts: &[&dyn Term]) {
    // only: infix
    if speaks_infix() {
        return write_applied(out, head, parts);
    }
    // only: all
    out.push('(');
    out.push_str(head);
    for part in parts {
        out.push(' ');
        part.write(out);
    }
    out.push(')');
}

impl Term for bool {
    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        match reader.token() {
            b"true" => Some(true),
            b"false" => Some(false),
            _ => None,
        }
    }

    fn write(&self, out: &mut String) {
        out.push_str(if *self { "true" } else { "false" });
    }
}

impl Term for i64 {
    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        match reader.token() {
            b"0" => Some(0),
            digits @ ([b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]) => {
                std::str::from_utf8(digits).ok()?.parse().ok()
            }
            _ => None,
        }
    }

    fn write(&self, out: &mut String) {
        let _ = write!(out, "{self}");
    }
}

// only: b17-2
macro_rules! integer_terms {
    ($($name:ident)+) => {$(
        impl Term for $name {
            fn read(reader: &mut Reader<'_>) -> Option<Self> {
                let digits = std::str::from_utf8(reader.token()).ok()?;
                digits.parse().ok().filter(|number: &Self| number.to_string() == digits)
            }

            fn write(&self, out: &mut String) {
                let _ = write!(out, "{self}");
            }

            fn as_byte(&self) -> Option<u8> {
                (stringify!($name) == "u8").then_some(*self as u8)
            }
        }
    )+};
}
integer_terms!(u8 u16 u32 u64 i8 i16 i32);

impl<T: Term, E: Term> Term for Result<T, E> {
    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let value = match reader.open()? {
            b"ok" => Ok(T::read(reader)?),
            b"err" => Err(E::read(reader)?),
            _ => return None,
        };
        reader.close()?;
        Some(value)
    }

    fn write(&self, out: &mut String) {
        match self {
            Ok(value) => write_list(out, "ok", &[value]),
            Err(error) => write_list(out, "err", &[error]),
        }
    }
}

// only: all
impl<T: Term> Term for Vec<T> {
    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let mut elements = Vec::new();
        match reader.open()? {
            b"vec-new" => {}
            b"seq-lit" => {
                while !reader.at_close() {
                    elements.push(T::read(reader)?);
                }
            }
            _ => return None,
        }
        reader.close()?;
        Some(elements)
    }

    fn write(&self, out: &mut String) {
        // only: infix
        if speaks_infix() {
            return write_sequence(out, self);
        }
        // only: all
        out.push_str("(seq-lit");
        for element in self {
            out.push(' ');
            element.write(out);
        }
        out.push(')');
    }
}

impl<T: Term> Term for Option<T> {
    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let value = match reader.open()? {
            b"none" => None,
            b"some" => Some(T::read(reader)?),
            _ => return None,
        };
        reader.close()?;
        Some(value)
    }

    fn write(&self, out: &mut String) {
        match self {
            None => write_list(out, "none", &[]),
            Some(value) => write_list(out, "some", &[value]),
        }
    }
}

/// Implements `Term` for the tuples of one size, given a name and an index for each part.
macro_rules! tuple_term {
    // only: b17-2
    ($wide:ident: $($part:ident $index:tt)+) => {
        impl<$($part: cli::Term),+> cli::Term for program::$wide<$($part),+> {
            fn read(reader: &mut cli::Reader<'_>) -> Option<Self> {
                (reader.open()? == b"tuple").then_some(())?;
                let value = Self($($part::read(reader)?),+);
                reader.close()?;
                Some(value)
            }

            fn write(&self, out: &mut String) {
                cli::write_list(out, "tuple", &[$(&self.$index),+])
            }
        }
    };
    // only: all
    ($($part:ident $index:tt)+) => {
        impl<$($part: cli::Term),+> cli::Term for ($($part),+) {
            fn read(reader: &mut cli::Reader<'_>) -> Option<Self> {
                (reader.open()? == b"tuple").then_some(())?;
                let value = ($($part::read(reader)?),+);
                reader.close()?;
                Some(value)
            }

            fn write(&self, out: &mut String) {
                cli::write_list(out, "tuple", &[$(&self.$index),+])
            }
        }
    };
}
pub(crate) use tuple_term;

thread_local! {
    static OUTPUT: RefCell<String> = RefCell::new(String::new());
}

fn say(prefix: &str, text: &dyn Display) {
    let buffered = OUTPUT.with(|output| {
        let mut output = output.borrow_mut();
        let _ = writeln!(output, "{prefix}{text}");
        output.len()
    });
    if buffered >= OUTPUT_BUFFER_BYTES {
        flush();
    }
}

fn flush() {
    if let Err(cause) = io::stdout().write_all(OUTPUT.with(RefCell::take).as_bytes()) {
        refuse(&format_args!("can't write to standard output: {cause}"));
    }
}

fn refuse(why: &dyn Display) -> ! {
    eprintln!("error: {why}");
    exit(2)
}

fn usage(defs: &[Def]) -> String {
    let mut text = String::from("give NAME ARG... or --batch; the defs are:");
    for def in defs {
        // only: s-expression
        let _ = write!(text, " ({}", def.name);
        for (name, kind) in def.parameters {
            let _ = write!(text, " ({name} {kind})");
        }
        // only: infix
        let _ = write!(text, " {}(", def.name);
        for (index, (name, kind)) in def.parameters.iter().enumerate() {
            let _ = write!(text, "{}{name}: {kind}", if index == 0 { "" } else { ", " });
        }
        // only: all
        text.push(')');
    }
    text
}

/// Runs a def and says how it ended. Gives the exit code, or the reason why it can't run.
fn run(defs: &[Def], words: &[&str]) -> Result<i32, String> {
    let (name, arguments) = match words {
        [name, arguments @ ..] => (*name, arguments),
        [] => return Err(usage(defs)),
    };
    // only: b17-2
    // A used module's def may go by its own name alone, if no other has that.
    let mut namesakes = defs.iter().filter(|def| def.name.rsplit('.').next() == Some(name));
    let name = match (namesakes.next(), namesakes.next()) {
        (Some(only), None) => only.name,
        _ => name,
    };
    // only: all
    let def = match defs.iter().find(|def| def.name == name) {
        Some(def) => def,
        None => return Err(format!("no def is named {name}; {}", usage(defs))),
    };
    let (wanted, given) = (def.parameters.len(), arguments.len());
    if wanted != given {
        let plural = if wanted == 1 { "" } else { "s" };
        return Err(format!("{name} takes {wanted} argument{plural}, not {given}"));
    }
    let mut call = Call { arguments, taken: 0, line: String::new() };
    match rt::catch(|| (def.run)(&mut call)) {
        Ok(Some(())) => say("ok", &call.line),
        Ok(None) => {
            let (parameter, kind) = def.parameters[call.taken];
            return Err(format!("the argument for {parameter} is not a literal of type {kind}"));
        }
        Err(stop) => {
            say("", &stop);
            return Ok(1);
        }
    }
    Ok(0)
}

fn split_terms(line: &str) -> Vec<&str> {
    // only: infix
    if speaks_infix() {
        return split_values(line);
    }
    // only: all
    let mut terms = Vec::new();
    let mut reader = Reader(line.as_bytes());
    while Reader(reader.0).end().is_none() {
        let start = line.len() - reader.0.len();
        reader.skip_term();
        terms.push(line[start..line.len() - reader.0.len()].trim_start());
    }
    terms
}

fn run_batch(defs: &[Def]) {
    loop {
        let mut bytes = Vec::new();
        match io::BufRead::read_until(&mut io::stdin().lock(), b'\n', &mut bytes) {
            Ok(0) => return,
            Ok(_) => {}
            Err(cause) => refuse(&format_args!("can't read standard input: {cause}")),
        }
        let line = String::from_utf8_lossy(&bytes);
        let words = split_terms(line.strip_prefix('\u{feff}').unwrap_or(&line));
        if words.is_empty() {
            continue;
        }
        if let Err(why) = run(defs, &words) {
            say("refused: ", &why);
        }
        flush();
    }
}

fn run_command_line(defs: &[Def]) -> i32 {
    let mut arguments = Vec::new();
    for argument in std::env::args_os() {
        arguments.push(argument.to_string_lossy().into_owned());
    }
    let mut words = Vec::new();
    for argument in arguments.iter().skip(1) {
        words.push(argument.as_str());
    }
    rt::set_printer(|number| say("print ", &number));
    match words[..] {
        ["--batch"] => run_batch(defs),
        // only: infix
        ["--batch-terms"] => {
            SPEAKS_INFIX.with(|infix| infix.set(false));
            run_batch(defs)
        }
        // only: all
        ["--help"] => say("", &usage(defs)),
        _ => return run(defs, &words).unwrap_or_else(|why| refuse(&why)),
    }
    0
}

/// Exits 0 after `ok`, 1 after `panic` or `err`, 2 on bad usage and 3 on an internal fault.
pub fn main(defs: &'static [Def]) -> ! {
    let started = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let code = std::panic::catch_unwind(|| run_command_line(defs)).unwrap_or(3);
        flush();
        exit(code)
    });
    match started {
        Ok(thread) => drop::<std::thread::Result<()>>(thread.join()),
        Err(cause) => eprintln!("error: no room for a stack of 1 GiB: {cause}"),
    }
    exit(3)
}
