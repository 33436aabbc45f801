//! What the functions of `guarded` use to test a `requires`, and to say why a call failed.

use super::rt;
use std::cmp::Ordering;
use std::collections::HashMap;
use std::fmt;
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::sync::Arc;

/// Why a guarded function gave no result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// This clause is false. The function was not called.
    Requires { function: &'static str, clause: &'static str },
    /// Testing this clause needs numbers past 128 bits, or too deep a recursion or too long a
    /// sequence. The function was not called.
    Undecided { function: &'static str, clause: &'static str },
    /// The function ran a `panic` statement, or failed a check.
    Stopped(rt::Stop),
    /// Rust itself panicked, as it does for a vector that no memory can hold.
    Fault(String),
}

pub type Outcome<T> = Result<T, Error>;

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Requires { function, clause } => write!(out, "{function} requires {clause}"),
            Error::Undecided { function, clause } => {
                write!(out, "{function} requires {clause}, which can't be tested on arguments this large")
            }
            Error::Stopped(stop) => stop.fmt(out),
            Error::Fault(message) => out.write_str(message),
        }
    }
}

impl std::error::Error for Error {}

/// Runs `call`, and lets no panic out.
pub(crate) fn run<T>(call: impl FnOnce() -> T) -> Outcome<T> {
    match catch_unwind(AssertUnwindSafe(|| rt::catch(call))) {
        Ok(result) => result.map_err(Error::Stopped),
        Err(cause) => Err(Error::Fault(match cause.downcast::<String>() {
            Ok(message) => *message,
            Err(other) => other.downcast_ref::<&str>().unwrap_or(&"an unknown panic").to_string(),
        })),
    }
}

/// How a contract sees a value: as an integer, or as a constructor's number and some parts.
/// Sequences and tuples have the number 0. A type's own `==` and `<` must agree with it.
pub trait Shape: Sync {
    fn integer(&self) -> Option<i128> {
        None
    }
    /// The constructor's number, and how many parts there are.
    fn head(&self) -> (usize, usize) {
        (0, 0)
    }
    fn part(&self, at: usize) -> &dyn Shape {
        unreachable!("there is no part {at}")
    }
}

macro_rules! integer_shapes {
    ($($name:ident)+) => {$(
        impl Shape for $name {
            fn integer(&self) -> Option<i128> {
                Some(i128::from(*self))
            }
        }
    )+};
}
integer_shapes!(bool u8 u16 u32 u64 i8 i16 i32 i64);

macro_rules! shapes_within {
    ($([$($generics:tt)+] $outer:ty;)+) => {$(
        impl<$($generics)+> Shape for $outer {
            fn integer(&self) -> Option<i128> {
                (**self).integer()
            }
            fn head(&self) -> (usize, usize) {
                (**self).head()
            }
            fn part(&self, at: usize) -> &dyn Shape {
                (**self).part(at)
            }
        }
    )+};
}
shapes_within!([T: Shape + ?Sized] &T; [T: Shape + ?Sized] &mut T; [T: Shape] Vec<T>;);

impl<T: Shape> Shape for [T] {
    fn head(&self) -> (usize, usize) {
        (0, self.len())
    }
    fn part(&self, at: usize) -> &dyn Shape {
        &self[at]
    }
}

impl<T: Shape> Shape for Option<T> {
    fn head(&self) -> (usize, usize) {
        self.as_ref().map_or((0, 0), |_| (1, 1))
    }
    fn part(&self, _: usize) -> &dyn Shape {
        self.as_ref().unwrap()
    }
}

impl<T: Shape, E: Shape> Shape for Result<T, E> {
    fn head(&self) -> (usize, usize) {
        (usize::from(self.is_err()), 1)
    }
    fn part(&self, _: usize) -> &dyn Shape {
        match self {
            Ok(value) => value,
            Err(error) => error,
        }
    }
}

pub(crate) fn pick<'a>(at: usize, parts: &[&'a dyn Shape]) -> &'a dyn Shape {
    parts[at]
}

macro_rules! tuple_shape {
    ($tuple:ty, $($part:ident $index:tt)+) => {
        impl<$($part: guard::Shape),+> guard::Shape for $tuple {
            fn head(&self) -> (usize, usize) {
                (0, [$($index),+].len())
            }
            fn part(&self, _at: usize) -> &dyn guard::Shape {
                guard::pick(_at, &[$(&self.$index),+])
            }
        }
    };
}
pub(crate) use tuple_shape;

const LONGEST_MADE: usize = 1 << 24;

/// A ghost value. Whatever gives `None` here is undefined, or too large to work out. A bool is 0 or
/// 1, and a multiset or a set is a sorted sequence.
#[derive(Clone)]
pub(crate) enum Value<'a> {
    Int(i128),
    /// These parts of something in an argument, which is never copied.
    Seen(&'a dyn Shape, usize, usize),
    Made(usize, Arc<[Value<'a>]>),
}

pub(crate) fn see(shape: &dyn Shape) -> Value<'_> {
    shape.integer().map_or_else(|| Value::Seen(shape, 0, shape.head().1), Value::Int)
}

pub(crate) fn made<'a>(constructor: usize, parts: impl IntoIterator<Item = Value<'a>>) -> Value<'a> {
    Value::Made(constructor, parts.into_iter().collect())
}

/// A value that borrows nothing.
pub(crate) fn copy<'a>(shape: &dyn Shape) -> Value<'a> {
    let (constructor, size) = shape.head();
    shape.integer().map_or_else(|| made(constructor, (0..size).map(|at| copy(shape.part(at)))), Value::Int)
}

pub(crate) fn build<'a>(
    from: i128,
    end: i128,
    element: impl FnMut(i128) -> Option<Value<'a>>,
) -> Option<Value<'a>> {
    usize::try_from(end.checked_sub(from)?).ok().filter(|&length| length <= LONGEST_MADE)?;
    Some(Value::Made(0, (from..end).map(element).collect::<Option<_>>()?))
}

impl<'a> Value<'a> {
    pub fn int(&self) -> i128 {
        match self {
            Value::Int(number) => *number,
            _ => unreachable!("not an integer"),
        }
    }

    pub fn constructor(&self) -> usize {
        match self {
            Value::Int(_) => 0,
            Value::Seen(shape, ..) => shape.head().0,
            Value::Made(constructor, _) => *constructor,
        }
    }

    fn size(&self) -> usize {
        match self {
            Value::Int(_) => 0,
            Value::Seen(_, from, to) => to - from,
            Value::Made(_, parts) => parts.len(),
        }
    }

    pub fn part(&self, at: usize) -> Self {
        match self {
            Value::Int(_) => unreachable!("an integer has no parts"),
            Value::Seen(shape, from, _) => see(Shape::part(*shape, from + at)),
            Value::Made(_, parts) => parts[at].clone(),
        }
    }

    pub fn parts(&self) -> impl Iterator<Item = Value<'a>> + '_ {
        (0..self.size()).map(|at| self.part(at))
    }

    pub fn length(&self) -> i128 {
        self.size() as i128
    }

    pub fn field(&self, constructor: usize, at: usize) -> Option<Self> {
        (self.constructor() == constructor).then(|| self.part(at))
    }

    pub fn element(&self, at: i128) -> Option<Self> {
        (0..self.length()).contains(&at).then(|| self.part(at as usize))
    }

    pub fn last(&self) -> Option<Self> {
        self.element(self.length() - 1)
    }

    pub fn slice(&self, from: i128, to: i128) -> Option<Self> {
        (0 <= from && from <= to && to <= self.length()).then_some(())?;
        let (from, to) = (from as usize, to as usize);
        Some(match self {
            Value::Seen(shape, start, _) => Value::Seen(*shape, start + from, start + to),
            _ => made(0, (from..to).map(|at| self.part(at))),
        })
    }

    pub fn onward(&self, from: i128) -> Option<Self> {
        self.slice(from, self.length())
    }

    pub fn concat(&self, other: &Self) -> Option<Self> {
        (self.size() + other.size() <= LONGEST_MADE).then(|| made(0, self.parts().chain(other.parts())))
    }

    pub fn with(&self, at: i128, element: &Self) -> Option<Self> {
        self.element(at)?;
        build(0, self.length(), |each| if each == at { Some(element.clone()) } else { self.element(each) })
    }

    pub fn count(&self, element: &Self) -> i128 {
        self.parts().filter(|each| each.order(element).is_eq()).count() as i128
    }

    pub fn sorted(&self, is_set: bool) -> Self {
        let mut parts: Vec<_> = self.parts().collect();
        parts.sort_by(Value::order);
        parts.dedup_by(|a, b| is_set && a.order(b).is_eq());
        made(0, parts)
    }

    /// Babel-17's order. It doesn't recurse, since a list may have millions of links.
    pub fn order(&self, other: &Self) -> Ordering {
        let mut open = Vec::new();
        let mut next = Some((self.clone(), other.clone()));
        loop {
            let order = match next.take() {
                Some((Value::Int(a), Value::Int(b))) => a.cmp(&b),
                Some((a, b)) => {
                    let order = a.constructor().cmp(&b.constructor());
                    open.push((a, b, 0));
                    order
                }
                None => match open.pop() {
                    None => return Ordering::Equal,
                    Some((a, b, at)) if at == a.size().min(b.size()) => a.size().cmp(&b.size()),
                    Some((a, b, at)) => {
                        next = Some((a.part(at), b.part(at)));
                        open.push((a, b, at + 1));
                        Ordering::Equal
                    }
                },
            };
            if order.is_ne() {
                return order;
            }
        }
    }
}

/// The integer of this many bits that has the same low bits.
pub(crate) fn wrap(value: i128, bits: u32, is_signed: bool) -> i128 {
    let raised = value << (128 - bits);
    if is_signed {
        raised >> (128 - bits)
    } else {
        (raised as u128 >> (128 - bits)) as i128
    }
}

pub(crate) fn amount(amount: i128, bits: u32) -> Option<u32> {
    u32::try_from(amount).ok().filter(|&amount| amount < bits)
}

/// The result is still to be wrapped.
pub(crate) fn rotate_left(value: i128, amount: u32, bits: u32) -> i128 {
    value << amount | wrap(value, bits, false) >> (bits - amount)
}

pub(crate) fn all<T>(each: impl Iterator<Item = T>, mut holds: impl FnMut(T) -> Option<bool>) -> Option<bool> {
    for one in each {
        if !holds(one)? {
            return Some(false);
        }
    }
    Some(true)
}

pub(crate) fn is_false(test: impl FnOnce() -> Option<bool>) -> bool {
    test() == Some(false)
}

/// A value, told apart from others by where it is and not by what it holds.
struct Identity<'a>(Value<'a>);

impl PartialEq for Identity<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Value::Int(a), Value::Int(b)) => a == b,
            (Value::Seen(a, i, j), Value::Seen(b, k, l)) => std::ptr::eq(*a, *b) && (i, j) == (k, l),
            (Value::Made(i, a), Value::Made(j, b)) => Arc::ptr_eq(a, b) && i == j,
            _ => false,
        }
    }
}

impl Eq for Identity<'_> {}

impl std::hash::Hash for Identity<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        match &self.0 {
            Value::Int(number) => number.hash(state),
            Value::Seen(shape, from, to) => (*shape as *const dyn Shape as *const (), from, to).hash(state),
            Value::Made(_, parts) => parts.as_ptr().hash(state),
        }
    }
}

const LEVELS_ON_ANY_STACK: usize = 48;
const LEVELS_ON_A_NEW_STACK: usize = 1 << 13;
const NEW_STACK_BYTES: usize = 64 << 20;
const MOST_LEVELS: usize = 1 << 21;
const MOST_REMEMBERED: usize = 1 << 16;

/// The state of testing one call's clauses.
#[derive(Default)]
pub(crate) struct Test<'a> {
    depth: usize,
    remembered: HashMap<(usize, Vec<Identity<'a>>), Value<'a>>,
}

impl<'a> Test<'a> {
    pub fn require(
        &mut self,
        function: &'static str,
        clause: &'static str,
        holds: impl FnOnce(&mut Self) -> Option<bool>,
    ) -> Outcome<()> {
        match run(|| holds(self)) {
            Ok(Some(true)) => Ok(()),
            Ok(Some(false)) => Err(Error::Requires { function, clause }),
            _ => Err(Error::Undecided { function, clause }),
        }
    }

    /// Applies a recursive function. Recent results are remembered, so that Fibonacci numbers and
    /// prefix sums take linear time, and a deep recursion goes on in a thread with a new stack.
    pub fn recur(
        &mut self,
        function: usize,
        arguments: Vec<Value<'a>>,
        body: impl FnOnce(&mut Self) -> Option<Value<'a>> + Send,
    ) -> Option<Value<'a>> {
        let key = (function, arguments.into_iter().map(Identity).collect());
        if let Some(known) = self.remembered.get(&key) {
            return Some(known.clone());
        }
        (self.depth < MOST_LEVELS).then_some(())?;
        self.depth += 1;
        let result = if self.depth % LEVELS_ON_A_NEW_STACK == LEVELS_ON_ANY_STACK {
            std::thread::scope(|scope| {
                let thread = std::thread::Builder::new().stack_size(NEW_STACK_BYTES);
                thread.spawn_scoped(scope, || body(self)).ok()?.join().ok()?
            })
        } else {
            body(self)
        };
        self.depth -= 1;
        if self.remembered.len() >= MOST_REMEMBERED {
            self.remembered.clear();
        }
        self.remembered.insert(key, result.clone()?);
        result
    }
}
