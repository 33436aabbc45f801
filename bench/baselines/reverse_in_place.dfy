method ReverseInPlace(a: array<int>)
  modifies a
  ensures forall k :: 0 <= k < a.Length ==> a[k] == old(a[a.Length - 1 - k])
{
  var lo, hi := 0, a.Length - 1;
  while lo < hi
    invariant 0 <= lo <= hi + 1 && lo + hi == a.Length - 1
    invariant forall k :: lo <= k <= hi ==> a[k] == old(a[k])
    invariant forall k :: 0 <= k < lo || hi < k < a.Length ==> a[k] == old(a[a.Length - 1 - k])
  {
    a[lo], a[hi] := a[hi], a[lo];
    lo, hi := lo + 1, hi - 1;
  }
}
