// The algorithm of library/std/sort.babel, written directly in safe Rust, on the words of
// ../std_sort.babel. With `--cfg library` it uses Rust's own sort instead.
#[cfg(library)]
fn sort<T: Ord>(v: &mut [T]) {
    v.sort_unstable();
}

#[cfg(not(library))]
use introsort::sort;

#[cfg(not(library))]
mod introsort {
    pub fn sort<T: Ord>(v: &mut [T]) {
        if v.windows(2).all(|pair| pair[0] >= pair[1]) {
            v.reverse();
        }
        if v.windows(2).any(|pair| pair[1] < pair[0]) {
            quicksort(v, 2 * (usize::BITS - v.len().leading_zeros()));
        }
    }

    fn quicksort<T: Ord>(v: &mut [T], depth: u32) {
        if v.len() <= 12 {
            return insertion_sort(v);
        }
        if depth == 0 {
            return heapsort(v);
        }
        v.swap(0, choose_pivot(v));
        let lo = partition(v, 0, false);
        v.swap(0, lo);
        let hi = 1 + if lo >= v.len() / 8 { lo } else { partition(v, lo, true) };
        quicksort(&mut v[..lo], depth - 1);
        quicksort(&mut v[hi..], depth - 1);
    }

    fn partition<T: Ord>(v: &mut [T], pivot: usize, ties: bool) -> usize {
        let mut end = pivot + 1;
        for at in pivot + 1..v.len() {
            let is_moved = if ties { v[at] <= v[pivot] } else { v[at] < v[pivot] };
            v.swap(at, end);
            end += usize::from(is_moved);
        }
        end - 1
    }

    fn choose_pivot<T: Ord>(s: &[T]) -> usize {
        let step = s.len() / 9;
        if s.len() < 64 {
            return median(s, step, s.len() / 2, s.len() - 1 - step);
        }
        let third = |first| median(s, first * step, (first + 1) * step, (first + 2) * step);
        median(s, third(0), third(3), third(6))
    }

    fn median<T: Ord>(s: &[T], a: usize, b: usize, c: usize) -> usize {
        let rises = s[a] < s[b];
        if rises != (s[a] < s[c]) {
            a
        } else if rises == (s[b] < s[c]) {
            b
        } else {
            c
        }
    }

    fn insertion_sort<T: Ord>(v: &mut [T]) {
        for mut at in 1..v.len() {
            while at > 0 && v[at] < v[at - 1] {
                v.swap(at - 1, at);
                at -= 1;
            }
        }
    }

    fn heapsort<T: Ord>(v: &mut [T]) {
        for start in (0..v.len() / 2).rev() {
            sift_down(v, start);
        }
        for end in (1..v.len()).rev() {
            v.swap(0, end);
            sift_down(&mut v[..end], 0);
        }
    }

    fn sift_down<T: Ord>(v: &mut [T], mut at: usize) {
        while at < v.len() / 2 {
            let left = 2 * at + 1;
            let child = left + usize::from(left + 1 < v.len() && v[left] < v[left + 1]);
            if v[child] <= v[at] {
                break;
            }
            v.swap(at, child);
            at = child;
        }
    }
}

fn kernel(n: usize) -> u64 {
    let mut words = vec![0; n];
    let mut state = 1_u64;
    for word in &mut words {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        *word = state >> 16;
    }
    sort(&mut words);
    words.iter().fold(0, |sum: u64, &word| sum.wrapping_mul(31).wrapping_add(word))
}

fn main() {
    let n = std::env::args().nth(2).and_then(|n| n.parse().ok()).expect("usage: kernel N");
    println!("ok {}", kernel(n));
}
