method Isqrt(n: int) returns (r: int)
  requires 0 <= n <= 0x7fffffffffffffff
  ensures r >= 0 && r * r <= n < (r + 1) * (r + 1)
{
  var lo, hi := 0, 3037000500;
  while hi - lo > 1
    invariant 0 <= lo < hi <= 3037000500
    invariant lo * lo <= n < hi * hi
    decreases hi - lo
  {
    var mid := lo + (hi - lo) / 2;
    if mid * mid <= n { lo := mid; } else { hi := mid; }
  }
  return lo;
}
