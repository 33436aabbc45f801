// The algorithm of ../insertion_sort.b17, written directly in safe Rust.
fn kernel(n: i64) -> i64 {
    let mut v: Vec<i64> = (0..n).map(|k| k * 7919 % 10007 * 7907 % 10009).collect();
    for i in 1..v.len() {
        let key = v[i];
        let mut j = i;
        while j > 0 && v[j - 1] > key {
            v[j] = v[j - 1];
            j -= 1;
        }
        v[j] = key;
    }
    v.iter().fold(0, |checksum, x| (checksum * 31 + x) % 1_000_000_007)
}

fn main() {
    let n = std::env::args().nth(2).and_then(|n| n.parse().ok()).expect("usage: main N");
    println!("ok {}", kernel(n));
}
