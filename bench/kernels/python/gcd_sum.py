"""The algorithm of ../gcd_sum.b17, written directly in Python."""

import sys


def gcd(a: int, b: int) -> int:
    if b == 0:
        return a
    return gcd(b, a % b)


def kernel(n: int) -> int:
    checksum = 0
    for i in range(n):
        for j in range(n):
            checksum = (checksum + gcd(i, j)) % 1_000_000_007
    return checksum


if __name__ == "__main__":
    print("ok", kernel(int(sys.argv[1])))
