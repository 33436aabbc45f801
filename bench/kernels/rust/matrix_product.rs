// The algorithm of ../matrix_product.b17, written directly in safe Rust.
fn matrix(n: i64, down: i64, across: i64) -> Vec<Vec<i64>> {
    (0..n).map(|y| (0..n).map(|x| (y * down + x * across) % 100).collect()).collect()
}

fn kernel(n: i64) -> i64 {
    let (a, b) = (matrix(n, 7, 3), matrix(n, 5, 11));
    let mut checksum = 0;
    for row in &a {
        for j in 0..b.len() {
            let entry: i64 = row.iter().zip(&b).map(|(x, other)| x * other[j]).sum();
            checksum = (checksum * 31 + entry) % 1_000_000_007;
        }
    }
    checksum
}

fn main() {
    let n = std::env::args().nth(2).and_then(|n| n.parse().ok()).expect("usage: main N");
    println!("ok {}", kernel(n));
}
