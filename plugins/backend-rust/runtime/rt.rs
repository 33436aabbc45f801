//! What a Babel-17 program needs at run time: its checks, its output, and the way that it stops.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::panic::{catch_unwind, resume_unwind, AssertUnwindSafe};

/// The ID of a node in the Babel-17 source, such as `def sum/2.3@7:5`.
pub type Node = &'static str;

/// What may be a data type's argument: anything owned that can cross threads.
pub trait Data: Send + Sync + 'static {}
impl<T: Send + Sync + 'static> Data for T {}

/// Why a function did not return.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    // only: frozen
    /// The program ran a `panic` statement with this message.
    // only: b17-2
    /// The program ran a `panic` statement with this message, whose escapes are kept.
    // only: all
    Panic(&'static str),
    /// A check of the family `OVERFLOW`, `DIV`, `BOUNDS` or `FIELD` failed.
    Err { family: &'static str, node: Node, detail: String },
}

impl fmt::Display for Stop {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // only: b17-2
            Stop::Panic(message) => write!(out, "panic \"{message}\""),
            // only: frozen
            Stop::Panic(message) => {
                out.write_str("panic \"")?;
                for letter in message.chars() {
                    let escape = if letter == '"' || letter == '\\' { "\\" } else { "" };
                    write!(out, "{escape}{letter}")?;
                }
                out.write_str("\"")
            }
            // only: all
            Stop::Err { family, node, detail } => write!(out, "err {family} at {node}: {detail}"),
        }
    }
}

impl std::error::Error for Stop {}

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static PRINTER: RefCell<Option<Box<dyn FnMut(i64)>>> = RefCell::new(None);
}

/// Runs `call`, and gives back a stop as a value. Anywhere else, a stop is a Rust panic.
pub fn catch<T>(call: impl FnOnce() -> T) -> Result<T, Stop> {
    let outer = CATCHING.with(|catching| catching.replace(true));
    let result = catch_unwind(AssertUnwindSafe(call));
    CATCHING.with(|catching| catching.set(outer));
    result.map_err(|cause| match cause.downcast::<Stop>() {
        Ok(stop) => *stop,
        Err(other) => resume_unwind(other),
    })
}

/// Sends what this thread's calls `print` to `printer` instead of standard output.
pub fn set_printer(printer: impl FnMut(i64) + 'static) {
    PRINTER.with(|current| *current.borrow_mut() = Some(Box::new(printer)));
}

pub(super) fn print(number: i64) {
    PRINTER.with(|current| match current.borrow_mut().as_mut() {
        Some(printer) => printer(number),
        None => println!("print {number}"),
    })
}

fn stop(why: Stop) -> ! {
    if CATCHING.with(Cell::get) {
        resume_unwind(Box::new(why))
    }
    panic!("{why}")
}

#[cold]
pub(super) fn panic(message: &'static str) -> ! {
    stop(Stop::Panic(message))
}

fn err(family: &'static str, node: Node, detail: fmt::Arguments<'_>) -> ! {
    stop(Stop::Err { family, node, detail: fmt::format(detail) })
}

// only: frozen
#[cold]
fn overflow(operator: &str, a: i64, b: i64, exact: i128, node: Node) -> ! {
    err("OVERFLOW", node, format_args!("({operator} {a} {b}) = {exact} leaves i64"))
}

#[cold]
fn bad_divisor(operator: &str, a: i64, b: i64, node: Node) -> ! {
    let cause = if b == 0 { "divides by zero" } else { "leaves i64" };
    err("DIV", node, format_args!("({operator} {a} {b}) {cause}"))
}

#[cold]
fn bad_read(index: i64, length: usize, node: Node) -> ! {
    err("BOUNDS", node, format_args!("(idx s {index}) on a sequence of length {length}"))
}

#[cold]
fn bad_write(head: &str, place: &str, index: i64, length: usize, node: Node) -> ! {
    let rest = if head == "idx" { "" } else { " ..." };
    err("BOUNDS", node, format_args!("({head} {place} {index}{rest}) on a vector of length {length}"))
}

// only: all
#[cold]
pub(super) fn no_field(constructor: &str, field: &str, node: Node) -> ! {
    err("FIELD", node, format_args!("a {constructor} value has no field {field}"))
}

// only: frozen
#[inline]
pub(super) fn add(a: i64, b: i64, node: Node) -> i64 {
    match a.checked_add(b) {
        Some(sum) => sum,
        None => overflow("+", a, b, a as i128 + b as i128, node),
    }
}

#[inline]
pub(super) fn sub(a: i64, b: i64, node: Node) -> i64 {
    match a.checked_sub(b) {
        Some(difference) => difference,
        None => overflow("-", a, b, a as i128 - b as i128, node),
    }
}

#[inline]
pub(super) fn mul(a: i64, b: i64, node: Node) -> i64 {
    match a.checked_mul(b) {
        Some(product) => product,
        None => overflow("*", a, b, a as i128 * b as i128, node),
    }
}

#[inline]
pub(super) fn div(a: i64, b: i64, node: Node) -> i64 {
    match a.checked_div(b) {
        Some(quotient) => quotient,
        None => bad_divisor("/", a, b, node),
    }
}

#[inline]
pub(super) fn rem(a: i64, b: i64, node: Node) -> i64 {
    match a.checked_rem(b) {
        Some(remainder) => remainder,
        None => bad_divisor("%", a, b, node),
    }
}

#[inline]
pub(super) fn neg(a: i64, node: Node) -> i64 {
    match a.checked_neg() {
        Some(negated) => negated,
        None => err("OVERFLOW", node, format_args!("(neg {}) leaves i64", i64::MIN)),
    }
}

/// `(seq-build length (fn (i) ...))`.
#[inline(always)]
pub(super) fn build<T>(length: i64, node: Node, element: impl FnMut(i64) -> T) -> Vec<T> {
    let vector = fill(length, node, element);
    // This tells the optimiser the length, so a loop that stays below it needs no bounds test.
    assert!(length >= 0 && vector.len() as i64 == length);
    vector
}

#[inline]
fn fill<T>(length: i64, node: Node, mut element: impl FnMut(i64) -> T) -> Vec<T> {
    let mut vector = Vec::new();
    if length < 0 || vector.try_reserve_exact(length as usize).is_err() {
        cannot_build(length, node, &mut |index| drop(element(index)));
    }
    vector.extend((0..length).map(element));
    vector
}

#[cold]
fn cannot_build(length: i64, node: Node, try_element: &mut dyn FnMut(i64)) -> ! {
    if length < 0 {
        err("BOUNDS", node, format_args!("(seq-build {length} ...) has a negative length"))
    }
    // An early element may end the run before memory would have run out.
    for index in 0..length.min(1 << 20) {
        try_element(index);
    }
    panic!("out of memory at {node}: a vector of {length} elements")
}

#[inline]
pub(super) fn push<T>(vector: &mut Vec<T>, element: T, node: Node) {
    // Only elements that take no memory can be this many.
    if std::mem::size_of::<T>() == 0 && vector.len() as i64 == i64::MAX {
        overflow("+", i64::MAX, 1, 1 << 63, node)
    }
    vector.push(element)
}

/// A row that is borrowed ahead of a loop; empty if there is no such row.
#[inline]
pub(super) fn row<T>(matrix: &[Vec<T>], index: i64) -> &[T] {
    matrix.get(index as usize).map_or(&[], Vec::as_slice)
}

/// Vectors and slices, indexed by `i64`. A negative index is, as a `u64`, beyond any length.
pub(super) trait Elements<T> {
    fn length(&self) -> i64;
    fn at(&self, index: i64, node: Node) -> &T;
    /// An `idx` on the way to what is written. `place` is the vector, as the program names it.
    fn at_mut(&mut self, index: i64, place: &str, node: Node) -> &mut T;
    /// The element that a `set-idx` writes.
    fn slot(&mut self, index: i64, place: &str, node: Node) -> &mut T;
}

impl<T> Elements<T> for [T] {
    #[inline]
    fn length(&self) -> i64 {
        self.len() as i64
    }

    #[inline]
    fn at(&self, index: i64, node: Node) -> &T {
        if index as u64 >= self.len() as u64 {
            bad_read(index, self.len(), node)
        }
        &self[index as usize]
    }

    #[inline]
    fn at_mut(&mut self, index: i64, place: &str, node: Node) -> &mut T {
        if index as u64 >= self.len() as u64 {
            bad_write("idx", place, index, self.len(), node)
        }
        &mut self[index as usize]
    }

    #[inline]
    fn slot(&mut self, index: i64, place: &str, node: Node) -> &mut T {
        if index as u64 >= self.len() as u64 {
            bad_write("set-idx", place, index, self.len(), node)
        }
        &mut self[index as usize]
    }
}

// only: all
/// The field `value` of the core library's `option`.
pub(super) trait OptionFields<T> {
    fn get_value(&self, node: Node) -> &T;
    fn mut_value(&mut self, node: Node) -> &mut T;
}

impl<T> OptionFields<T> for Option<T> {
    #[inline]
    fn get_value(&self, node: Node) -> &T {
        match self {
            Some(value) => value,
            None => no_field("none", "value", node),
        }
    }

    #[inline]
    fn mut_value(&mut self, node: Node) -> &mut T {
        match self {
            Some(value) => value,
            None => no_field("none", "value", node),
        }
    }
}
