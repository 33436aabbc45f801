//! Sends a few orders to the verified ledger, and prints what became of them.

use ledger::{submit_all, Mandate, Order};

const ANN: i64 = 1;
const BO: i64 = 2;

fn pay(by: i64, payer: i64, payee: i64, cents: i64) -> Order {
    Order::Pay {
        by,
        payer,
        payee,
        cents,
    }
}

fn main() {
    // The caller owes the `requires`: a mandate for each balance, and no balance below zero.
    let balances = vec![10_000, 500, 2_000];
    let mandates = [
        Mandate::Sole { holder: ANN },
        Mandate::Joint {
            first: ANN,
            second: BO,
        },
        Mandate::Blocked,
    ];
    let batch = [
        pay(ANN, 0, 1, 2_500),
        pay(BO, 0, 1, 100),
        pay(BO, 1, 2, 9_000),
        pay(BO, 1, 2, 3_000),
        pay(ANN, 2, 0, 1),
    ];

    let (after, verdicts) = submit_all(balances, &mandates, &batch);
    for (order, verdict) in batch.iter().zip(&verdicts) {
        println!("{order:?}: {verdict:?}");
    }
    println!("balances {after:?}, total {}", after.iter().sum::<i64>());
}
