method Reverse(a: seq<int>) returns (r: seq<int>)
  ensures |r| == |a|
  ensures forall k :: 0 <= k < |a| ==> r[k] == a[|a| - 1 - k]
{
  r := [];
  while |r| < |a|
    invariant |r| <= |a|
    invariant forall k :: 0 <= k < |r| ==> r[k] == a[|a| - 1 - k]
  { r := r + [a[|a| - 1 - |r|]]; }
}
