// ---- Vectors whose final length is known before a loop fills them ----

#[inline]
fn room(passes: impl Into<i128>, pushes: usize) -> usize {
    usize::try_from(passes.into().max(0) * pushes as i128).unwrap_or(usize::MAX)
}

/// It is only advice, so there being no such room is no failure.
#[inline]
pub(super) fn make_room<T>(vector: &mut Vec<T>, passes: impl Into<i128>, pushes: usize) {
    let _ = vector.try_reserve(room(passes, pushes));
}

/// Lengthens the vector at once, and gives each pass the elements that it would have pushed.
#[inline]
pub(super) fn append<T: Copy + Default>(
    vector: &mut Vec<T>,
    passes: impl Into<i128>,
    pushes: usize,
) -> std::slice::ChunksExactMut<'_, T> {
    let (start, more) = (vector.len(), room(passes, pushes));
    if start == 0 && vector.capacity() < more {
        // The system gives fresh pages already zeroed.
        *vector = vec![T::default(); more];
    } else {
        vector.resize(start.saturating_add(more), T::default());
    }
    vector[start..].chunks_exact_mut(pushes)
}
