// The algorithm of ../sieve.b17, written directly in safe Rust.
fn kernel(n: usize) -> i64 {
    let mut composite = vec![false; n];
    let mut primes = 0;
    for p in 2..n {
        if !composite[p] {
            primes += 1;
            let mut multiple = p + p;
            while multiple < n {
                composite[multiple] = true;
                multiple += p;
            }
        }
    }
    primes
}

fn main() {
    let n = std::env::args().nth(2).and_then(|n| n.parse().ok()).expect("usage: main N");
    println!("ok {}", kernel(n));
}
