// ---- Vectors and slices. A negative index is, as a `u64`, beyond any length ----

#[cold]
fn bad_read(index: i128, length: usize, node: Node) -> ! {
    let shown = if is_infix(node) { format!("s[{index}]") } else { format!("(idx s {index})") };
    err("BOUNDS", node, format_args!("{shown} on a sequence of length {length}"))
}

#[cold]
fn bad_write(head: &str, place: &str, index: i128, length: usize, node: Node) -> ! {
    let rest = if head == "idx" { "" } else { " ..." };
    let shown =
        if is_infix(node) { format!("{place}[{index}]") } else { format!("({head} {place} {index}{rest})") };
    err("BOUNDS", node, format_args!("{shown} on a vector of length {length}"))
}

#[cold]
fn bad_slice(from: i128, to: i128, length: usize, node: Node) -> ! {
    let shown = if is_infix(node) { format!("s[{from}..{to}]") } else { format!("(slice-of s {from} {to})") };
    err("BOUNDS", node, format_args!("{shown} on a sequence of length {length}"))
}

#[cold]
fn bad_count(count: i128, node: Node) -> ! {
    err("BOUNDS", node, format_args!("the count {count} is negative"))
}

#[inline]
fn written(head: &str, place: &str, index: impl Int, length: usize, node: Node) -> usize {
    if index.exact() as u64 >= length as u64 {
        bad_write(head, place, index.exact(), length, node)
    }
    index.exact() as usize
}

#[inline]
fn range(from: i128, to: i128, length: usize, node: Node) -> std::ops::Range<usize> {
    if from as u64 > to as u64 || to as u64 > length as u64 {
        bad_slice(from, to, length, node)
    }
    from as usize..to as usize
}

/// `place` is the vector, as the program names it.
pub(super) trait Elements<T>: AsRef<[T]> + AsMut<[T]> {
    #[inline]
    fn length(&self) -> i64 {
        self.as_ref().len() as i64
    }

    #[inline]
    fn at(&self, index: impl Int, node: Node) -> &T {
        let all = self.as_ref();
        if index.exact() as u64 >= all.len() as u64 {
            bad_read(index.exact(), all.len(), node)
        }
        &all[index.exact() as usize]
    }

    /// An element on the way to what is written.
    #[inline]
    fn at_mut(&mut self, index: impl Int, place: &str, node: Node) -> &mut T {
        let all = self.as_mut();
        &mut all[written("idx", place, index, all.len(), node)]
    }

    /// The element that is assigned.
    #[inline]
    fn slot(&mut self, index: impl Int, place: &str, node: Node) -> &mut T {
        let all = self.as_mut();
        &mut all[written("set-idx", place, index, all.len(), node)]
    }

    #[inline]
    fn exchange(&mut self, first: impl Int, second: impl Int, place: &str, node: Node) {
        let all = self.as_mut();
        let first = written("swap", place, first, all.len(), node);
        all.swap(first, written("swap", place, second, all.len(), node))
    }

    #[inline]
    fn between(&self, from: impl Int, to: impl Int, node: Node) -> &[T] {
        let all = self.as_ref();
        &all[range(from.exact(), to.exact(), all.len(), node)]
    }

    #[inline]
    fn between_mut(&mut self, from: impl Int, to: impl Int, node: Node) -> &mut [T] {
        let all = self.as_mut();
        let part = range(from.exact(), to.exact(), all.len(), node);
        &mut all[part]
    }

    #[inline]
    fn onward(&self, from: impl Int, node: Node) -> &[T] {
        self.between(from, self.length(), node)
    }

    #[inline]
    fn onward_mut(&mut self, from: impl Int, node: Node) -> &mut [T] {
        self.between_mut(from, self.length(), node)
    }
}

impl<T> Elements<T> for [T] {}

/// The length of `[e for i in 0..count]`.
#[inline]
pub(super) fn length_below(count: impl Int, node: Node) -> i128 {
    let count = count.exact();
    if count < 0 && !is_infix(node) {
        err("BOUNDS", node, format_args!("(seq-build {count} ...) has a negative length"))
    }
    counted(count, node)
}

#[inline]
pub(super) fn length_between<I: Int>(from: I, to: I, node: Node) -> i128 {
    counted(to.exact() - from.exact(), node)
}

#[inline]
pub(super) fn length_through<I: Int>(from: I, to: I, node: Node) -> i128 {
    counted(to.exact() - from.exact() + 1, node)
}

#[inline]
fn counted(count: i128, node: Node) -> i128 {
    if count < 0 {
        bad_count(count, node)
    }
    count
}

#[inline(always)]
pub(super) fn build<I: Int, T>(count: I, node: Node, element: impl FnMut(I) -> T) -> Vec<T> {
    fill(0, length_below(count, node), node, element)
}

#[inline(always)]
pub(super) fn build_between<I: Int, T>(from: I, to: I, node: Node, element: impl FnMut(I) -> T) -> Vec<T> {
    fill(from.exact(), length_between(from, to, node), node, element)
}

#[inline(always)]
pub(super) fn build_through<I: Int, T>(from: I, to: I, node: Node, element: impl FnMut(I) -> T) -> Vec<T> {
    fill(from.exact(), length_through(from, to, node), node, element)
}

#[inline(always)]
fn fill<I: Int, T>(from: i128, count: i128, node: Node, mut element: impl FnMut(I) -> T) -> Vec<T> {
    let mut next = |offset: usize| element(I::wrapping(from + offset as i128));
    let mut vector = Vec::new();
    if count > i64::MAX as i128 || vector.try_reserve_exact(count as usize).is_err() {
        cannot_build(count, node, &mut |offset| drop(next(offset)));
    }
    vector.extend((0..count as usize).map(next));
    // This tells the optimiser the length, so a loop that stays below it needs no bounds test.
    assert!(vector.len() == count as usize);
    vector
}

#[cold]
fn cannot_build(count: i128, node: Node, try_element: &mut dyn FnMut(usize)) -> ! {
    // An early element may end the run before memory would have run out.
    for offset in 0..count.min(1 << 20) as usize {
        try_element(offset);
    }
    panic!("out of memory at {node}: a vector of {count} elements")
}

#[inline]
pub(super) fn repeat<T: Clone>(element: T, count: impl Int, node: Node) -> Vec<T> {
    let count = counted(count.exact(), node);
    // `vec!` gets zeroed memory cheaply, but ends the process if there is none.
    let is_vast = count * std::mem::size_of::<T>() as i128 > 1 << 30;
    if count > i64::MAX as i128 || (is_vast && Vec::<T>::new().try_reserve_exact(count as usize).is_err()) {
        cannot_build(count, node, &mut drop);
    }
    vec![element; count as usize]
}

#[inline]
pub(super) fn push<T>(vector: &mut Vec<T>, element: T, node: Node) {
    // Only elements that take no memory can be this many.
    if std::mem::size_of::<T>() == 0 {
        add(vector.len() as i64, 1, node);
    }
    vector.push(element)
}

#[inline]
pub(super) fn pop<T>(vector: &mut Vec<T>, node: Node) -> T {
    match vector.pop() {
        Some(last) => last,
        None if is_infix(node) => err("BOUNDS", node, format_args!("pop(s) of an empty sequence")),
        None => err("BOUNDS", node, format_args!("(vec-pop s) of an empty sequence")),
    }
}

/// It is only advice, so there being no such room is no failure.
#[inline]
pub(super) fn reserve<T>(vector: &mut Vec<T>, count: impl Int, node: Node) {
    let _ = vector.try_reserve(counted(count.exact(), node) as usize);
}

#[inline]
pub(super) fn is_in<E: ?Sized, T: PartialEq<E>>(element: &E, all: &[T]) -> bool {
    all.iter().any(|each| each == element)
}

/// A text or a table where a `&Vec` is wanted. A borrow costs no step, so each thread copies it once.
pub(super) fn as_vec<T: Clone + 'static>(table: &'static [T]) -> &'static Vec<T> {
    type Copies = std::collections::BTreeMap<(std::any::TypeId, usize, usize), &'static dyn std::any::Any>;
    thread_local!(static COPIES: std::cell::RefCell<Copies> = const { std::cell::RefCell::new(Copies::new()) });
    let key = (std::any::TypeId::of::<T>(), table.as_ptr() as usize, table.len());
    let copy = COPIES.with(|copies| {
        *copies.borrow_mut().entry(key).or_insert_with(|| &*std::boxed::Box::leak(std::boxed::Box::new(table.to_vec())))
    });
    copy.downcast_ref().expect("the key holds the type")
}

/// A row that is borrowed ahead of a loop; empty if there is no such row.
#[inline]
pub(super) fn row<T>(matrix: &[Vec<T>], index: impl Int) -> &[T] {
    matrix.get(index.exact() as usize).map_or(&[], Vec::as_slice)
}
