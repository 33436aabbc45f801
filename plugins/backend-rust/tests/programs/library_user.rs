// Uses the crate made from awkward.b17 as any Rust program might, on an ordinary stack.
use std_b17::{count_down, divide, rt, spin, DeepBox, List};

fn main() {
    let long = count_down(1_000_000);
    let copy = long.clone();
    assert!(long == copy);
    assert!(long != count_down(999_999));
    assert!(format!("{long:?}").starts_with("Cons { head: 999999, tail: Cons"));
    drop((long, copy));

    assert_eq!(count_down(1), List::Cons { head: 0, tail: DeepBox::new(List::Nil) });
    assert_eq!(rt::catch(|| divide(-7, 2)), Ok((-3, -1)));
    assert!(matches!(rt::catch(|| divide(1, 0)), Err(rt::Stop::Err { family: "DIV", .. })));
    rt::set_printer(|number| println!("got {number}"));
    spin(5);
}
