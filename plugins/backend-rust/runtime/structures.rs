// ---- What works on any value, by its structure ----

/// Babel-17's `hash`, which is the same function on every executor.
pub trait Hash {
    fn feed(&self, state: u64) -> u64;
}

#[inline]
pub(super) fn hash<T: Hash + ?Sized>(value: &T) -> u64 {
    let state = value.feed(0x9e37_79b9_7f4a_7c15);
    state ^ (state >> 32)
}

macro_rules! feed {
    ($state:expr $(, $part:expr)+) => {{
        let state = $state;
        $(let state = rt::Hash::feed($part, state);)+
        state
    }};
}

/// A value that costs nothing to make. It stands behind a `&mut` while the real one is moved out.
pub trait Vacant {
    fn vacant(_: rt::Inside) -> Self;
}

/// Only this crate can make one, since a vacant value need not meet its type's invariants.
pub struct Inside(pub(crate) ());

#[inline]
pub(super) fn vacate<T: Vacant>(place: &mut T) -> T {
    std::mem::replace(place, T::vacant(rt::Inside(())))
}

/// A reference to one field of an enum, which leaves its other fields free to be borrowed.
macro_rules! field {
    ($place:expr, $owner:ident::$variant:ident { ref mut $field:ident }, $name:expr, $node:expr) => {
        match $place {
            $owner::$variant { $field: ref mut _part, .. } => _part,
            ref _other => rt::no_field(_other.constructor_name(), $name, $node),
        }
    };
    ($place:expr, $owner:ident::$variant:ident { ref $field:ident }, $name:expr, $node:expr) => {
        match $place {
            $owner::$variant { $field: ref _part, .. } => _part,
            ref _other => rt::no_field(_other.constructor_name(), $name, $node),
        }
    };
}

/// A constant that Rust can't compute as it compiles. Each thread makes it on first use.
macro_rules! once {
    ($type:ty, $value:expr) => {{
        thread_local!(static _MADE: std::cell::Cell<Option<&'static $type>> = const { std::cell::Cell::new(None) });
        #[cold]
        fn _make() -> &'static $type {
            let _value: $type = $value;
            let _made: &'static $type = std::boxed::Box::leak(std::boxed::Box::new(_value));
            _MADE.with(|_cell| _cell.set(Some(_made)));
            _made
        }
        _MADE.with(std::cell::Cell::get).unwrap_or_else(_make)
    }};
}

/// Rust gives its own traits only to tuples of up to 12 parts, so a wider one is a struct.
macro_rules! wide_tuple {
    ($name:ident: $($part:ident $index:tt)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name<$($part),+>($(pub $part),+);
        rt::tuple_traits!($name<$($part),+>, $name($($part::vacant(rt::Inside(()))),+), $($part $index)+);
    };
}

macro_rules! tuple_traits {
    ($tuple:ty, $vacant:expr, $($part:ident $index:tt)+) => {
        impl<$($part: rt::Hash),+> rt::Hash for $tuple {
            #[inline]
            fn feed(&self, state: u64) -> u64 {
                rt::feed!(state $(, &self.$index)+)
            }
        }

        impl<$($part: rt::Vacant),+> rt::Vacant for $tuple {
            #[inline]
            fn vacant(_: rt::Inside) -> Self {
                $vacant
            }
        }
    };
}

pub(super) use {feed, field, once, tuple_traits, wide_tuple};
use super::rt;

/// Each tuple of the parts in brackets and some of those that follow.
macro_rules! tuples {
    ([$($part:ident $index:tt)+]) => {};
    ([$($part:ident $index:tt)+] $next:ident $at:tt $($rest:tt)*) => {
        tuple_traits!(($($part,)+ $next), ($($part::vacant(rt::Inside(())),)+ $next::vacant(rt::Inside(()))), $($part $index)+ $next $at);
        tuples!([$($part $index)+ $next $at] $($rest)*);
    };
}
tuples!([A 0] B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);

impl Hash for bool {
    #[inline]
    fn feed(&self, state: u64) -> u64 {
        u64::from(*self).feed(state)
    }
}

impl<T: Hash> Hash for [T] {
    #[inline]
    fn feed(&self, state: u64) -> u64 {
        self.iter().fold(self.length().feed(state), |state, element| element.feed(state))
    }
}

impl<T: Hash> Hash for Vec<T> {
    #[inline]
    fn feed(&self, state: u64) -> u64 {
        self[..].feed(state)
    }
}

impl<T: Hash> Hash for Option<T> {
    #[inline]
    fn feed(&self, state: u64) -> u64 {
        match self {
            None => feed!(state, &0_u64),
            Some(value) => feed!(state, &1_u64, value),
        }
    }
}

impl<T: Hash, E: Hash> Hash for Result<T, E> {
    #[inline]
    fn feed(&self, state: u64) -> u64 {
        match self {
            Ok(value) => feed!(state, &0_u64, value),
            Err(error) => feed!(state, &1_u64, error),
        }
    }
}

impl Vacant for bool {
    fn vacant(_: rt::Inside) -> Self {
        false
    }
}

impl<T> Vacant for Vec<T> {
    fn vacant(_: rt::Inside) -> Self {
        Vec::new()
    }
}

impl<T> Vacant for Option<T> {
    fn vacant(_: rt::Inside) -> Self {
        None
    }
}

impl<T: Vacant, E> Vacant for Result<T, E> {
    fn vacant(_: rt::Inside) -> Self {
        Ok(T::vacant(rt::Inside(())))
    }
}

/// The fields of the core library's `result`.
pub(super) trait ResultFields<T, E> {
    fn get_value(&self, node: Node) -> &T;
    fn mut_value(&mut self, node: Node) -> &mut T;
    fn get_error(&self, node: Node) -> &E;
    fn mut_error(&mut self, node: Node) -> &mut E;
}

impl<T, E> ResultFields<T, E> for Result<T, E> {
    #[inline]
    fn get_value(&self, node: Node) -> &T {
        self.as_ref().unwrap_or_else(|_| no_field("err", "value", node))
    }

    #[inline]
    fn mut_value(&mut self, node: Node) -> &mut T {
        self.as_mut().unwrap_or_else(|_| no_field("err", "value", node))
    }

    #[inline]
    fn get_error(&self, node: Node) -> &E {
        self.as_ref().err().unwrap_or_else(|| no_field("ok", "error", node))
    }

    #[inline]
    fn mut_error(&mut self, node: Node) -> &mut E {
        self.as_mut().err().unwrap_or_else(|| no_field("ok", "error", node))
    }
}
