// The algorithm of ../common_subsequence.b17, written directly in safe Rust.
fn kernel(n: i64) -> i64 {
    let a: Vec<i64> = (0..n).map(|k| k * 7919 % 10007 % 4).collect();
    let b: Vec<i64> = (0..n).map(|k| k * 7907 % 10009 % 4).collect();
    let mut row = vec![0; b.len() + 1];
    for &letter in &a {
        let mut diagonal = 0;
        for (j, &other) in b.iter().enumerate() {
            let above = row[j + 1];
            if letter == other {
                row[j + 1] = diagonal + 1;
            } else if row[j] > above {
                row[j + 1] = row[j];
            }
            diagonal = above;
        }
    }
    row[b.len()]
}

fn main() {
    let n = std::env::args().nth(2).and_then(|n| n.parse().ok()).expect("usage: main N");
    println!("ok {}", kernel(n));
}
