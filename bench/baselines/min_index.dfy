method MinIndex(a: seq<int>) returns (r: int)
  requires |a| > 0
  ensures 0 <= r < |a|
  ensures forall k :: 0 <= k < |a| ==> a[r] <= a[k]
{
  var i := 1;
  r := 0;
  while i < |a|
    invariant 0 <= r < i <= |a|
    invariant forall k :: 0 <= k < i ==> a[r] <= a[k]
  {
    if a[i] < a[r] { r := i; }
    i := i + 1;
  }
}
