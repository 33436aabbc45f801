// The algorithm of ../crc32.babel, written directly in safe Rust.
fn update(table: &[u32; 256], start: u32, bytes: &[u8]) -> u32 {
    !bytes.iter().fold(!start, |crc, &b| table[usize::from(crc as u8 ^ b)] ^ (crc >> 8))
}

fn kernel(n: usize) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ if crc & 1 == 1 { 0xedb8_8320 } else { 0 };
    let table = std::array::from_fn(|i| (0..8).fold(i as u32, shift));
    let bytes: Vec<u8> = (0..1_000_000_i64).map(|i| ((i * i) >> 7) as u8).collect();
    (0..n).fold(0, |crc, _| update(&table, crc, &bytes))
}

fn main() {
    let n = std::env::args().nth(2).and_then(|n| n.parse().ok()).expect("usage: kernel N");
    println!("ok {}", kernel(n));
}
