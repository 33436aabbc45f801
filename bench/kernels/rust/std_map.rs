// The algorithm of library/std/map.babel, written directly in safe Rust, on the keys of
// ../std_map.babel. With `--cfg library` it uses Rust's own map instead.
#[cfg(library)]
type Map = std::collections::HashMap<u64, u64>;

#[cfg(not(library))]
use chained::Map;

#[cfg(not(library))]
mod chained {
    const END: usize = usize::MAX;

    struct Entry {
        code: u64,
        next: usize,
        key: u64,
        item: u64,
    }

    pub struct Map {
        heads: Vec<usize>,
        table: Vec<Entry>,
    }

    fn hash(key: u64) -> u64 {
        let state = (0x9e37_79b9_7f4a_7c15_u64.rotate_left(5) ^ key).wrapping_mul(0x517c_c1b7_2722_0a95);
        state ^ (state >> 32)
    }

    fn bucket(code: u64, count: usize) -> usize {
        code.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32) as usize & (count - 1)
    }

    impl Map {
        pub fn new() -> Self {
            Map { heads: vec![END; 8], table: Vec::new() }
        }

        fn search(&self, key: u64, code: u64) -> Option<usize> {
            let mut at = self.heads[bucket(code, self.heads.len())];
            while let Some(entry) = self.table.get(at) {
                if entry.code == code && entry.key == key {
                    return Some(at);
                }
                at = entry.next;
            }
            None
        }

        pub fn get(&self, key: &u64) -> Option<&u64> {
            self.search(*key, hash(*key)).map(|at| &self.table[at].item)
        }

        pub fn insert(&mut self, key: u64, item: u64) -> Option<u64> {
            let code = hash(key);
            if let Some(at) = self.search(key, code) {
                return Some(std::mem::replace(&mut self.table[at].item, item));
            }
            if self.table.len() >= self.heads.len() / 2 {
                self.heads = vec![END; 2 * self.heads.len()];
                for (at, entry) in self.table.iter_mut().enumerate() {
                    let home = bucket(entry.code, self.heads.len());
                    entry.next = std::mem::replace(&mut self.heads[home], at);
                }
            }
            let home = bucket(code, self.heads.len());
            let next = std::mem::replace(&mut self.heads[home], self.table.len());
            self.table.push(Entry { code, next, key, item });
            None
        }
    }
}

fn kernel(n: usize) -> u64 {
    let mut table = Map::new();
    let (mut state, mut sum) = (1_u64, 0_u64);
    for _ in 0..n {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        if let Some(&value) = table.get(&(state >> 44)) {
            sum = sum.wrapping_add(value);
        }
        table.insert((state >> 24) & 0xf_ffff, state);
    }
    sum
}

fn main() {
    let n = std::env::args().nth(2).and_then(|n| n.parse().ok()).expect("usage: kernel N");
    println!("ok {}", kernel(n));
}
