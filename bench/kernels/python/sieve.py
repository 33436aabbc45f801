"""The algorithm of ../sieve.b17, written directly in Python."""

import sys


def kernel(n: int) -> int:
    composite = [False] * n
    primes = 0
    for p in range(2, n):
        if not composite[p]:
            primes += 1
            for multiple in range(p + p, n, p):
                composite[multiple] = True
    return primes


if __name__ == "__main__":
    print("ok", kernel(int(sys.argv[1])))
