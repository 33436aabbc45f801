function Fib(n: nat): int { if n < 2 then n else Fib(n - 1) + Fib(n - 2) }
method FibIter(n: nat) returns (r: int)
  ensures r == Fib(n)
{
  if n == 0 { return 0; }
  var previous, i := 0, 1;
  r := 1;
  while i < n
    invariant 1 <= i <= n
    invariant previous == Fib(i - 1) && r == Fib(i)
  {
    previous, r := r, r + previous;
    i := i + 1;
  }
}
