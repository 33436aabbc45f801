//! Holds the crate that is emitted from guards.babel to inputs that no interpreter could test.

use guards::guard::Error;
use guards::{guarded, Tree};

fn main() {
    assert_eq!(guarded::sorted(&[1, 2]), Ok(()));
    let refusal = guarded::sorted(&[2, 1]).unwrap_err();
    assert_eq!(refusal, Error::Requires { function: "sorted", clause: "rising(s)" });
    // In quadratic time, or on one stack, these would not end.
    assert_eq!(guarded::nested(&vec![0; 200_000]), Ok(()));
    assert_eq!(guarded::sums(&vec![0; 20_000]), Ok(()));
    assert_eq!(guarded::total(&vec![1; 20_000]), Ok(()));
    assert_eq!(guarded::fits(92), Ok(()));
    assert!(matches!(guarded::fits(93), Err(Error::Requires { .. })));
    assert!(matches!(guarded::fits(255), Err(Error::Undecided { .. })));
    assert_eq!(guarded::search_tree(&Tree::Leaf), Ok(()));
    assert!(matches!(guarded::share(1, 0), Err(Error::Stopped(_))));
    println!("done");
}
