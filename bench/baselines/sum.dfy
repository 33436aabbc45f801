function Total(s: seq<int>): int { if |s| == 0 then 0 else Total(s[..|s|-1]) + s[|s|-1] }
method Sum(a: seq<int>) returns (r: int)
  ensures r == Total(a)
{
  var i := 0;
  r := 0;
  while i < |a|
    invariant 0 <= i <= |a| && r == Total(a[..i])
  {
    assert a[..i+1][..i] == a[..i];
    r := r + a[i];
    i := i + 1;
  }
  assert a[..i] == a;
}
