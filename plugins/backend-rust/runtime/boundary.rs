//! What the C entry points share. Nothing that comes from C is used before it has been tested, as
//! far as it can be: a pointer that is neither null nor misaligned is taken to hold what it says.

use crate::program::{guard, rt};
use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::CString;
use std::mem::{align_of, size_of, ManuallyDrop};
use std::ops::Range;
use std::os::raw::c_char;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Once, PoisonError};

/// A status of the header's, and its message.
pub struct Refusal(i32, String);
pub type Checked<T> = Result<T, Refusal>;

pub fn bad(problem: impl Into<String>) -> Refusal {
    Refusal(1, problem.into())
}

impl From<guard::Error> for Refusal {
    fn from(error: guard::Error) -> Self {
        let status = match error {
            guard::Error::Requires { .. } => 2,
            guard::Error::Undecided { .. } => 3,
            guard::Error::Stopped(rt::Stop::Panic(_)) => 4,
            guard::Error::Stopped(rt::Stop::Err { .. }) => 5,
            guard::Error::Fault(_) => 6,
        };
        Refusal(status, error.to_string())
    }
}

/// Says which argument a refusal is about.
pub fn about<T>(name: &str, checked: Checked<T>) -> Checked<T> {
    checked.map_err(|Refusal(status, problem)| Refusal(status, format!("`{name}` {problem}")))
}

thread_local! {
    static LAST_ERROR: RefCell<Option<CString>> = RefCell::new(None);
}

pub fn last_error() -> *const c_char {
    let message = LAST_ERROR.try_with(|last| last.borrow().as_ref().map(|text| text.as_ptr()));
    message.ok().flatten().unwrap_or(b"\0".as_ptr().cast())
}

/// Runs an entry point, and gives its status. No panic gets past this.
pub fn enter(body: impl FnOnce(&mut Regions) -> Checked<()>) -> i32 {
    // The message goes to the caller, whose standard error is not ours to write to.
    static QUIET: Once = Once::new();
    QUIET.call_once(|| std::panic::set_hook(Box::new(|_| {})));
    match guard::run(|| body(&mut Regions::default())).unwrap_or_else(|error| Err(error.into())) {
        Ok(()) => 0,
        Err(Refusal(status, message)) => {
            let text = CString::new(message.replace('\0', "\\0")).ok();
            let _ = LAST_ERROR.try_with(|last| last.replace(text));
            status
        }
    }
}

/// The addresses of `count` values, which may be null only if there are none.
fn extent<C>(start: *const C, count: usize) -> Checked<Range<usize>> {
    let address = start as usize;
    let bytes = count.checked_mul(size_of::<C>()).filter(|&bytes| bytes <= isize::MAX as usize);
    match bytes.and_then(|bytes| address.checked_add(bytes)) {
        _ if count == 0 => Ok(0..0),
        _ if start.is_null() => Err(bad("has a null pointer")),
        _ if address % align_of::<C>() != 0 => Err(bad("has a misaligned pointer")),
        None => Err(bad(format!("has the length {count}, which no memory can hold"))),
        Some(end) => Ok(address..end),
    }
}

/// The memory that one call was given, and whether it writes each piece.
#[derive(Default)]
pub struct Regions(Vec<(&'static str, Range<usize>, bool)>);

impl Regions {
    pub fn add<C>(&mut self, name: &'static str, start: *const C, count: usize, is_written: bool) -> Checked<()> {
        let new = about(name, extent(start, count))?;
        for (other, old, was_written) in &self.0 {
            if (is_written || *was_written) && new.start < old.end && old.start < new.end {
                return Err(bad(format!("`{name}` overlaps `{other}`, and one of them is written")));
            }
        }
        self.0.push((name, new, is_written));
        Ok(())
    }
}

pub unsafe fn view<'a, C>(start: *const C, count: usize) -> Checked<&'a [C]> {
    Ok(if extent(start, count)?.is_empty() { &[] } else { std::slice::from_raw_parts(start, count) })
}

pub unsafe fn view_mut<'a, C>(start: *mut C, count: usize) -> Checked<&'a mut [C]> {
    Ok(if extent(start, count)?.is_empty() { &mut [] } else { std::slice::from_raw_parts_mut(start, count) })
}

/// A type that crosses to and from C.
pub trait Cross: Sized {
    /// As the header declares it. Any bits are a value of it, and all zeros own nothing.
    type Raw: Copy;
    /// Makes a copy, and leaves the original to its owner.
    unsafe fn read(raw: &Self::Raw) -> Checked<Self>;
    fn give(self) -> Self::Raw;
    /// Frees what `give` made of it.
    unsafe fn release(_raw: &mut Self::Raw) {}

    unsafe fn read_all(raws: &[Self::Raw]) -> Checked<Vec<Self>> {
        raws.iter().map(|raw| Self::read(raw)).collect()
    }
    fn give_all(values: Vec<Self>) -> Vec<Self::Raw> {
        values.into_iter().map(Self::give).collect()
    }
    unsafe fn release_all(start: *mut Self::Raw, count: usize) {
        for raw in view_mut(start, count).unwrap_or_default() {
            Self::release(raw)
        }
    }
}

pub type Raw<T> = <T as Cross>::Raw;

pub unsafe fn read_all<T: Cross>(start: *const T::Raw, count: usize) -> Checked<Vec<T>> {
    T::read_all(view(start, count)?)
}

/// Puts new values where lent ones were read from.
pub unsafe fn put_back<T: Cross>(start: *mut T::Raw, values: impl IntoIterator<Item = T>) {
    for (at, value) in values.into_iter().enumerate() {
        T::release(&mut *start.add(at));
        start.add(at).write(value.give());
    }
}

pub unsafe fn free<T: Cross>(raw: *mut T::Raw) {
    let _ = guard::run(|| T::release_all(raw, 1));
}

macro_rules! integers {
    ($($name:ident)+) => {$(
        impl Cross for $name {
            type Raw = Self;
            unsafe fn read(raw: &Self) -> Checked<Self> {
                Ok(*raw)
            }
            fn give(self) -> Self {
                self
            }
            unsafe fn read_all(raws: &[Self]) -> Checked<Vec<Self>> {
                let mut copy = Vec::new();
                copy.try_reserve_exact(raws.len()).map_err(|_| bad("is too long to copy"))?;
                copy.extend_from_slice(raws);
                Ok(copy)
            }
            fn give_all(values: Vec<Self>) -> Vec<Self> {
                values
            }
            unsafe fn release_all(_: *mut Self, _: usize) {}
        }
    )+};
}
integers!(u8 u16 u32 u64 i8 i16 i32 i64);

impl Cross for bool {
    type Raw = u8;
    unsafe fn read(raw: &u8) -> Checked<Self> {
        (*raw <= 1).then_some(*raw == 1).ok_or_else(|| bad(format!("has a bool that is {raw}")))
    }
    fn give(self) -> u8 {
        u8::from(self)
    }
}

/// Its capacity is 0 unless this library allocated it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Vector<C> {
    data: *mut C,
    len: usize,
    capacity: usize,
}

impl<T: Cross> Cross for Vec<T> {
    type Raw = Vector<T::Raw>;
    unsafe fn read(raw: &Self::Raw) -> Checked<Self> {
        read_all(raw.data, raw.len)
    }
    fn give(self) -> Self::Raw {
        let mut all = ManuallyDrop::new(T::give_all(self));
        let data = if all.capacity() == 0 { std::ptr::null_mut() } else { all.as_mut_ptr() };
        Vector { data, len: all.len(), capacity: all.capacity() }
    }
    unsafe fn release(raw: &mut Self::Raw) {
        T::release_all(raw.data, raw.len);
        if raw.capacity != 0 && !raw.data.is_null() {
            drop(Vec::from_raw_parts(raw.data, 0, raw.capacity));
            *raw = std::mem::zeroed();
        }
    }
}

/// Which constructor a record holds. One that has no choice has `()` for it.
pub trait Tag: Copy {
    fn get(self) -> u32 {
        0
    }
    fn set(&mut self, _number: u32) {}
}

impl Tag for () {}

impl Tag for u32 {
    fn get(self) -> u32 {
        self
    }
    fn set(&mut self, number: u32) {
        *self = number
    }
}

/// A tuple or a data type as a struct: its tag, then the fields of all its constructors. Each
/// constructor is given as its number, its Rust form, and its fields.
macro_rules! record {
    ($raw:ident, $type:ty, $tag:ty, $([$number:literal, ($($form:tt)+) $(, $field:ident: $part:ty)*])+) => {
        #[repr(C)]
        #[derive(Clone, Copy)]
        pub struct $raw {
            tag: $tag,
            $($($field: boundary::Raw<$part>,)*)+
        }

        impl boundary::Cross for $type {
            type Raw = $raw;
            unsafe fn read(_raw: &$raw) -> boundary::Checked<Self> {
                match boundary::Tag::get(_raw.tag) {
                    $($number => {
                        $(let $field = <$part as boundary::Cross>::read(&_raw.$field)?;)*
                        Ok($($form)+)
                    })+
                    _tag => Err(boundary::bad(format!("has the tag {}, which no constructor has", _tag))),
                }
            }
            fn give(self) -> $raw {
                let mut _raw: $raw = unsafe { std::mem::zeroed() };
                match self {
                    $($($form)+ => {
                        boundary::Tag::set(&mut _raw.tag, $number);
                        $(_raw.$field = boundary::Cross::give($field);)*
                    })+
                }
                _raw
            }
            unsafe fn release(_raw: &mut $raw) {
                match boundary::Tag::get(_raw.tag) {
                    $($number => { $(<$part as boundary::Cross>::release(&mut _raw.$field);)* })+
                    _ => {}
                }
            }
        }
    };
}

/// A value that stays on this side. Its number is never used again, so a stale, forged or mistyped
/// handle is an error and no more.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Handle(u64);

type Held = Arc<dyn Any + Send + Sync>;
static HELD: Mutex<Option<BTreeMap<u64, Held>>> = Mutex::new(None);
static LAST_HANDLE: AtomicU64 = AtomicU64::new(0);

fn with_held<R>(work: impl FnOnce(&mut BTreeMap<u64, Held>) -> R) -> R {
    let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
    let result = work(held.get_or_insert_with(BTreeMap::new));
    // An empty table would keep some memory.
    *held = held.take().filter(|table| !table.is_empty());
    result
}

fn dead() -> Refusal {
    bad("is no live handle of its type: it was freed, lost in a failed call, or is lent to be written")
}

impl Handle {
    pub fn new<T: rt::Data>(value: T) -> Self {
        let number = LAST_HANDLE.fetch_add(1, Ordering::Relaxed) + 1;
        with_held(|table| table.insert(number, Arc::new(value)));
        Handle(number)
    }

    pub fn share<T: rt::Data>(self) -> Checked<Arc<T>> {
        with_held(|table| table.get(&self.0).cloned()).and_then(|held| held.downcast().ok()).ok_or_else(dead)
    }

    pub fn lend<T: rt::Data>(self) -> Checked<Loan<T>> {
        let held = with_held(|table| match table.get(&self.0) {
            Some(held) if held.is::<T>() && Arc::strong_count(held) > 1 => Err(bad("is in use, so it can't be written")),
            Some(held) if held.is::<T>() => table.remove(&self.0).ok_or_else(dead),
            _ => Err(dead()),
        })?;
        Ok(Loan(self.0, held.downcast().ok()))
    }

    pub fn free<T: rt::Data>(&mut self) {
        let number = std::mem::take(&mut self.0);
        let held = with_held(|table| table.get(&number).filter(|held| held.is::<T>()).is_some().then(|| table.remove(&number)));
        drop(held)
    }
}

/// A handle's value, out of the table while a call writes it.
pub struct Loan<T: rt::Data>(u64, Option<Arc<T>>);

impl<T: rt::Data> Loan<T> {
    pub fn value(&mut self) -> &mut T {
        self.1.as_mut().and_then(Arc::get_mut).expect("a lent value has one owner")
    }

    /// A call that stopped halfway may have broken the value's invariants.
    pub fn settle<R>(&mut self, outcome: &guard::Outcome<R>) {
        if matches!(outcome, Err(guard::Error::Stopped(_) | guard::Error::Fault(_))) {
            self.1 = None
        }
    }
}

impl<T: rt::Data> Drop for Loan<T> {
    fn drop(&mut self) {
        if let Some(value) = self.1.take() {
            with_held(|table| table.insert(self.0, value));
        }
    }
}

macro_rules! handle {
    ($type:ty) => {
        impl boundary::Cross for $type {
            type Raw = boundary::Handle;
            unsafe fn read(_raw: &boundary::Handle) -> boundary::Checked<Self> {
                Ok(Self::clone(&*_raw.share::<Self>()?))
            }
            fn give(self) -> boundary::Handle {
                boundary::Handle::new(self)
            }
            unsafe fn release(_raw: &mut boundary::Handle) {
                _raw.free::<Self>()
            }
        }
    };
}

pub(crate) use {handle, record};
