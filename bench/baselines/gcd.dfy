function Gcd(a: nat, b: nat): int decreases b { if b == 0 then a else Gcd(b, a % b) }
method GcdIter(a: nat, b: nat) returns (r: int)
  ensures r == Gcd(a, b)
{
  var x: nat, y: nat := a, b;
  while y != 0
    invariant Gcd(x, y) == Gcd(a, b)
    decreases y
  { x, y := y, x % y; }
  return x;
}
