method MaxElement(a: seq<int>) returns (r: int)
  requires |a| > 0
  ensures r in a
  ensures forall k :: 0 <= k < |a| ==> a[k] <= r
{
  var i := 1;
  r := a[0];
  while i < |a|
    invariant 1 <= i <= |a| && r in a
    invariant forall k :: 0 <= k < i ==> a[k] <= r
  {
    if a[i] > r { r := a[i]; }
    i := i + 1;
  }
}
