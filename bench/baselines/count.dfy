method Count(a: seq<int>, x: int) returns (r: int)
  ensures r == multiset(a)[x]
{
  var i := 0;
  r := 0;
  while i < |a|
    invariant 0 <= r <= i <= |a|
    invariant r == multiset(a[..i])[x]
  {
    assert a[..i+1] == a[..i] + [a[i]];
    if a[i] == x { r := r + 1; }
    i := i + 1;
  }
  assert a[..i] == a;
}
