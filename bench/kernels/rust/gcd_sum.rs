// The algorithm of ../gcd_sum.b17, written directly in safe Rust.
fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 {
        a
    } else {
        gcd(b, a % b)
    }
}

fn kernel(n: i64) -> i64 {
    let mut checksum = 0;
    for i in 0..n {
        for j in 0..n {
            checksum = (checksum + gcd(i, j)) % 1_000_000_007;
        }
    }
    checksum
}

fn main() {
    let n = std::env::args().nth(2).and_then(|n| n.parse().ok()).expect("usage: main N");
    println!("ok {}", kernel(n));
}
