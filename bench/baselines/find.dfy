method Find(a: seq<int>, key: int) returns (r: int)
  ensures -1 <= r < |a|
  ensures r >= 0 ==> a[r] == key
  ensures r == -1 ==> forall k :: 0 <= k < |a| ==> a[k] != key
{
  var i := 0;
  while i < |a|
    invariant 0 <= i <= |a|
    invariant forall k :: 0 <= k < i ==> a[k] != key
  {
    if a[i] == key { return i; }
    i := i + 1;
  }
  return -1;
}
