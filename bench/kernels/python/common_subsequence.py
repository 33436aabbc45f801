"""The algorithm of ../common_subsequence.b17, written directly in Python."""

import sys


def kernel(n: int) -> int:
    a = [k * 7919 % 10007 % 4 for k in range(n)]
    b = [k * 7907 % 10009 % 4 for k in range(n)]
    row = [0] * (n + 1)
    for letter in a:
        diagonal = 0
        for j in range(n):
            above = row[j + 1]
            if letter == b[j]:
                row[j + 1] = diagonal + 1
            elif row[j] > above:
                row[j + 1] = row[j]
            diagonal = above
    return row[n]


if __name__ == "__main__":
    print("ok", kernel(int(sys.argv[1])))
