// The algorithm of ../base64.babel, written directly in safe Rust.
const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

fn encode(bytes: &[u8]) -> Vec<u8> {
    let mut out = Vec::with_capacity(bytes.len() / 3 * 4);
    for group in bytes.chunks_exact(3) {
        let (a, b, c) = (group[0], group[1], group[2]);
        out.push(ALPHABET[usize::from(a >> 2)]);
        out.push(ALPHABET[usize::from(((a & 3) << 4) | (b >> 4))]);
        out.push(ALPHABET[usize::from(((b & 15) << 2) | (c >> 6))]);
        out.push(ALPHABET[usize::from(c & 63)]);
    }
    out
}

fn kernel(n: usize) -> u32 {
    let mut bytes: Vec<u8> = (0..750_000_i64).map(|i| ((i * i) >> 7) as u8).collect();
    let mut sum = 0_u32;
    for pass in 0..n {
        let symbol = encode(&bytes)[pass % 1_000_000];
        bytes[pass % 750_000] = symbol;
        sum = sum.wrapping_mul(31).wrapping_add(symbol.into());
    }
    sum
}

fn main() {
    let n = std::env::args().nth(2).and_then(|n| n.parse().ok()).expect("usage: kernel N");
    println!("ok {}", kernel(n));
}
