method IsSorted(a: seq<int>) returns (r: bool)
  ensures r == forall p, q :: 0 <= p < q < |a| ==> a[p] <= a[q]
{
  var i := 0;
  while i < |a|
    invariant 0 <= i <= |a|
    invariant forall p, q :: 0 <= p < q < i ==> a[p] <= a[q]
  {
    if i > 0 && a[i-1] > a[i] { return false; }
    i := i + 1;
  }
  return true;
}
