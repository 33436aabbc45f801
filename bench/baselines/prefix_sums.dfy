function Total(s: seq<int>): int { if |s| == 0 then 0 else Total(s[..|s|-1]) + s[|s|-1] }
method PrefixSums(a: seq<int>) returns (r: seq<int>)
  ensures |r| == |a| + 1
  ensures forall k :: 0 <= k <= |a| ==> r[k] == Total(a[..k])
{
  var running, i := 0, 0;
  r := [0];
  while i < |a|
    invariant 0 <= i <= |a| && |r| == i + 1
    invariant running == Total(a[..i])
    invariant forall k :: 0 <= k <= i ==> r[k] == Total(a[..k])
  {
    assert a[..i+1][..i] == a[..i];
    running := running + a[i];
    r := r + [running];
    i := i + 1;
  }
}
