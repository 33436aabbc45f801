//! A box for recursive fields. A chain of a million `Box`es overflows the stack when it is
//! dropped, cloned, compared or formatted; a chain of these does not.

use super::rt::Data;
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fmt;
use std::ops::{Deref, DerefMut};

/// Owns a value on the heap, as `Box` does, at any depth of nesting.
pub struct DeepBox<T: Data>(Option<Box<T>>); // `None` only while it is being taken apart

impl<T: Data> DeepBox<T> {
    /// Moves `value` to the heap.
    #[inline]
    pub fn new(value: T) -> Self {
        DeepBox(Some(Box::new(value)))
    }

    /// Moves the value out again.
    #[inline]
    pub fn into_inner(mut boxed: Self) -> T {
        *boxed.0.take().unwrap()
    }
}

impl<T: Data> From<T> for DeepBox<T> {
    fn from(value: T) -> Self {
        DeepBox::new(value)
    }
}

impl<T: Data> Deref for DeepBox<T> {
    type Target = T;
    #[inline]
    fn deref(&self) -> &T {
        self.0.as_ref().unwrap()
    }
}

impl<T: Data> DerefMut for DeepBox<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.0.as_mut().unwrap()
    }
}

const LEVELS_ON_ANY_STACK: u32 = 128;
const LEVELS_ON_A_NEW_STACK: u32 = 50_000;
const NEW_STACK_BYTES: usize = 256 << 20;

thread_local! {
    static LEVELS_LEFT: Cell<u32> = const { Cell::new(LEVELS_ON_ANY_STACK) };
    static DRAINING: Cell<bool> = const { Cell::new(false) };
    static POSTPONED: RefCell<Vec<Box<dyn Any>>> = RefCell::new(Vec::new());
}

/// One level of recursion through a box, counted while it lives.
struct Level;

impl Level {
    #[inline]
    fn enter() -> Option<Level> {
        LEVELS_LEFT.with(|left| {
            left.set(left.get().checked_sub(1)?);
            Some(Level)
        })
    }
}

impl Drop for Level {
    #[inline]
    fn drop(&mut self) {
        LEVELS_LEFT.with(|left| left.set(left.get() + 1));
    }
}

impl<T: Data> Drop for DeepBox<T> {
    #[inline]
    fn drop(&mut self) {
        if let Some(content) = self.0.take() {
            match Level::enter() {
                Some(_level) => drop(content),
                None => drop_without_recursing(content),
            }
        }
    }
}

/// The first caller works through a queue, to which those below it only add.
#[cold]
fn drop_without_recursing(content: Box<dyn Any>) {
    if DRAINING.with(|draining| draining.replace(true)) {
        // While the thread ends there may be no queue, and the closure drops what it holds.
        let _ = POSTPONED.try_with(|queue| queue.borrow_mut().push(content));
        return;
    }
    drop(content);
    while let Ok(Some(next)) = POSTPONED.try_with(|queue| queue.borrow_mut().pop()) {
        drop(next);
    }
    DRAINING.with(|draining| draining.set(false));
}

/// Safe code can't queue borrowed work, so that goes on in a thread with a stack of its own.
#[cold]
#[inline]
fn on_new_stack(work: &mut (dyn FnMut() + Send)) {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(NEW_STACK_BYTES);
        let started = thread.spawn_scoped(scope, || {
            LEVELS_LEFT.with(|left| left.set(LEVELS_ON_A_NEW_STACK));
            work()
        });
        started.expect("no memory for a new stack");
    })
}

fn descend<R: Send>(work: impl Fn() -> R + Sync) -> R {
    if let Some(_level) = Level::enter() {
        return work();
    }
    let mut result = None;
    on_new_stack(&mut || result = Some(work()));
    result.unwrap()
}

impl<T: Data + Clone> Clone for DeepBox<T> {
    fn clone(&self) -> Self {
        descend(|| DeepBox::new(T::clone(self)))
    }
}

impl<T: Data + PartialEq> PartialEq for DeepBox<T> {
    fn eq(&self, other: &Self) -> bool {
        descend(|| T::eq(self, other))
    }
}

impl<T: Data + Eq> Eq for DeepBox<T> {}

impl<T: Data + fmt::Debug> fmt::Debug for DeepBox<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Level::enter() {
            Some(_level) => T::fmt(self, out),
            None => out.write_str(&descend(|| format!("{:?}", **self))),
        }
    }
}
// only: b17-2

impl<T: Data + PartialOrd> PartialOrd for DeepBox<T> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        descend(|| T::partial_cmp(self, other))
    }
}

impl<T: Data + Ord> Ord for DeepBox<T> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        descend(|| T::cmp(self, other))
    }
}

impl<T: Data + super::rt::Hash> super::rt::Hash for DeepBox<T> {
    fn feed(&self, state: u64) -> u64 {
        descend(|| T::feed(self, state))
    }
}

impl<T: Data> super::rt::Vacant for DeepBox<T> {
    fn vacant(_: super::rt::Inside) -> Self {
        DeepBox(None)
    }
}
