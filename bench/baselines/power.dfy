function Pow(b: int, e: nat): int { if e == 0 then 1 else b * Pow(b, e - 1) }
method Power(b: int, e: nat) returns (r: int)
  ensures r == Pow(b, e)
{
  var i := 0;
  r := 1;
  while i < e
    invariant 0 <= i <= e && r == Pow(b, i)
  {
    r := b * r;
    i := i + 1;
  }
}
