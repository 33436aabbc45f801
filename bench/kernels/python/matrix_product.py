"""The algorithm of ../matrix_product.b17, written directly in Python."""

import sys


def kernel(n: int) -> int:
    a = [[(y * 7 + x * 3) % 100 for x in range(n)] for y in range(n)]
    b = [[(y * 5 + x * 11) % 100 for x in range(n)] for y in range(n)]
    checksum = 0
    for i in range(n):
        for j in range(n):
            entry = 0
            for k in range(n):
                entry += a[i][k] * b[k][j]
            checksum = (checksum * 31 + entry) % 1_000_000_007
    return checksum


if __name__ == "__main__":
    print("ok", kernel(int(sys.argv[1])))
