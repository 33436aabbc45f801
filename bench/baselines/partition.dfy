method Partition(a: array<int>, pivot: int) returns (split: int)
  modifies a
  ensures multiset(a[..]) == old(multiset(a[..]))
  ensures 0 <= split <= a.Length
  ensures forall k :: 0 <= k < split ==> a[k] < pivot
  ensures forall k :: split <= k < a.Length ==> a[k] >= pivot
{
  var i := 0;
  split := 0;
  while i < a.Length
    invariant 0 <= split <= i <= a.Length
    invariant multiset(a[..]) == old(multiset(a[..]))
    invariant forall k :: 0 <= k < split ==> a[k] < pivot
    invariant forall k :: split <= k < i ==> a[k] >= pivot
  {
    if a[i] < pivot { a[i], a[split] := a[split], a[i]; split := split + 1; }
    i := i + 1;
  }
}
