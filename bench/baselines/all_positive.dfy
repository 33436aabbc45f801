method AllPositive(a: seq<int>) returns (r: bool)
  ensures r == forall k :: 0 <= k < |a| ==> a[k] > 0
{
  var i := 0;
  while i < |a|
    invariant 0 <= i <= |a|
    invariant forall k :: 0 <= k < i ==> a[k] > 0
  {
    if a[i] <= 0 { return false; }
    i := i + 1;
  }
  return true;
}
