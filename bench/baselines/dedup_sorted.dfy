method Dedup(a: seq<int>) returns (r: seq<int>)
  requires forall p, q :: 0 <= p < q < |a| ==> a[p] <= a[q]
  ensures forall p, q :: 0 <= p < q < |r| ==> r[p] < r[q]
  ensures forall x :: x in r <==> x in a
{
  var i := 0;
  r := [];
  while i < |a|
    invariant |r| <= i <= |a|
    invariant i > 0 ==> |r| > 0 && r[|r|-1] == a[i-1]
    invariant forall p, q :: 0 <= p < q < |r| ==> r[p] < r[q]
    invariant forall x :: x in r <==> x in a[..i]
  {
    assert a[..i+1] == a[..i] + [a[i]];
    if i == 0 || a[i] != a[i-1] { r := r + [a[i]]; }
    i := i + 1;
  }
  assert a[..i] == a;
}
