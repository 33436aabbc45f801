"""The algorithm of ../insertion_sort.b17, written directly in Python."""

import sys


def kernel(n: int) -> int:
    v = [k * 7919 % 10007 * 7907 % 10009 for k in range(n)]
    for i in range(1, n):
        key = v[i]
        j = i
        while j > 0 and v[j - 1] > key:
            v[j] = v[j - 1]
            j -= 1
        v[j] = key
    checksum = 0
    for x in v:
        checksum = (checksum * 31 + x) % 1_000_000_007
    return checksum


if __name__ == "__main__":
    print("ok", kernel(int(sys.argv[1])))
