// ---- Integers of every size ----

/// Whether the item that holds a node was written in infix notation.
fn is_infix(node: Node) -> bool {
    super::_IS_INFIX != super::_SPELT_OTHERWISE.iter().any(|item| node.starts_with(item))
}

pub(super) trait Int: Copy {
    const NAME: &'static str;
    fn exact(self) -> i128;
    fn wrapping(value: i128) -> Self;
    fn try_add(self, other: Self) -> Option<Self>;
    fn try_sub(self, other: Self) -> Option<Self>;
    fn try_mul(self, other: Self) -> Option<Self>;
    fn try_div(self, other: Self) -> Option<Self>;
    fn try_rem(self, other: Self) -> Option<Self>;
}

macro_rules! integers {
    ($($name:ident)+) => {$(
        impl Int for $name {
            const NAME: &'static str = stringify!($name);
            #[inline] fn exact(self) -> i128 { self as i128 }
            #[inline] fn wrapping(value: i128) -> Self { value as Self }
            #[inline] fn try_add(self, other: Self) -> Option<Self> { self.checked_add(other) }
            #[inline] fn try_sub(self, other: Self) -> Option<Self> { self.checked_sub(other) }
            #[inline] fn try_mul(self, other: Self) -> Option<Self> { self.checked_mul(other) }
            #[inline] fn try_div(self, other: Self) -> Option<Self> { self.checked_div(other) }
            #[inline] fn try_rem(self, other: Self) -> Option<Self> { self.checked_rem(other) }
        }

        impl Hash for $name {
            #[inline]
            fn feed(&self, state: u64) -> u64 {
                (state.rotate_left(5) ^ *self as u64).wrapping_mul(0x517c_c1b7_2722_0a95)
            }
        }

        impl Vacant for $name {
            #[inline] fn vacant(_: rt::Inside) -> Self { 0 }
        }
    )+};
}
integers!(u8 u16 u32 u64 i8 i16 i32 i64);

#[cold]
fn bad_result(operator: char, a: i128, b: i128, name: &str, node: Node) -> ! {
    let shown =
        if is_infix(node) { format!("{a} {operator} {b}") } else { format!("({operator} {a} {b})") };
    let exact = match operator {
        '+' => (a + b).to_string(),
        '-' => (a - b).to_string(),
        // The product of two u64 may not fit an i128.
        '*' if a > 0 && b > 0 => (a as u128 * b as u128).to_string(),
        '*' => (a * b).to_string(),
        _ if b == 0 => err("DIV", node, format_args!("{shown} divides by zero")),
        _ => err("DIV", node, format_args!("{shown} leaves {name}")),
    };
    err("OVERFLOW", node, format_args!("{shown} = {exact} leaves {name}"))
}

macro_rules! checked {
    ($($name:ident $method:ident $operator:literal)+) => {$(
        #[inline]
        pub(super) fn $name<T: Int>(a: T, b: T, node: Node) -> T {
            match a.$method(b) {
                Some(result) => result,
                None => bad_result($operator, a.exact(), b.exact(), T::NAME, node),
            }
        }
    )+};
}
checked!(add try_add '+' sub try_sub '-' mul try_mul '*' div try_div '/' rem try_rem '%');

#[cold]
fn leaves(before: &str, value: i128, after: &str, name: &str, node: Node) -> ! {
    err("OVERFLOW", node, format_args!("{before}{value}{after} leaves {name}"))
}

#[inline]
pub(super) fn neg<T: Int>(a: T, node: Node) -> T {
    match T::wrapping(0).try_sub(a) {
        Some(negated) => negated,
        None => leaves(if is_infix(node) { "-(" } else { "(neg " }, a.exact(), ")", T::NAME, node),
    }
}

#[inline]
pub(super) fn cast<T: Int>(value: impl Int, node: Node) -> T {
    let result = T::wrapping(value.exact());
    if result.exact() != value.exact() {
        leaves("", value.exact(), "", T::NAME, node)
    }
    result
}

#[cold]
fn bad_amount(amount: i128, width: u64, node: Node) -> ! {
    err("OVERFLOW", node, format_args!("the amount {amount} is not from 0 to {}", width - 1))
}

/// How far to shift or rotate.
#[inline]
pub(super) fn amount(amount: impl Int, width: u64, node: Node) -> u32 {
    if amount.exact() as u64 >= width {
        bad_amount(amount.exact(), width, node)
    }
    amount.exact() as u32
}
