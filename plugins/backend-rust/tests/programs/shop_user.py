"""Calls the library that is built from shop.babel, which is on the path as `shop`."""

import array
import importlib
import typing

# Its types exist only once it is built. The test has mypy check the module itself.
shop: typing.Any = importlib.import_module("shop")


def refused(error: type[Exception], words: str, function: typing.Any, *arguments: object) -> None:
    try:
        function(*arguments)
    except error as raised:
        assert words in str(raised), raised
    else:
        raise AssertionError(f"{function.__name__}{arguments} was not refused")


def test_bytes() -> None:
    for given in (b"ab", bytearray(b"ab"), memoryview(b"xaybz")[1::2], memoryview(b"xab")[1:]):
        assert shop.doubled(given) == b"aabb"
    assert shop.doubled(b"") == b"" and isinstance(shop.doubled(b"a"), memoryview)
    refused(TypeError, "has str where bytes (as from str.encode)", shop.doubled, "ab")
    refused(shop.RequiresError, "doubled requires len(bytes) < 1000", shop.doubled, bytes(1000))
    both = bytearray(b"abcd")
    with memoryview(both) as view:
        shop.xor_into(view[:2], view[2:])
        # Only memory that was never copied can be seen to overlap.
        refused(shop.ArgumentError, "overlaps", shop.xor_into, view[:2].toreadonly(), view[1:3])
    assert both == b"ab\x02\x06"
    refused(TypeError, "a writable sequence", shop.xor_into, b"a", b"b")


def test_numbers() -> None:
    assert shop.halves(shop.MOST_ITEMS + 1, True) == (100, 101)
    refused(shop.ArgumentError, "`n` has 256, which is no u8", shop.halves, 256, True)
    refused(TypeError, "has float", shop.halves, 1.0, True)
    refused(TypeError, "has int where bool", shop.halves, 1, 1)
    assert shop.position(array.array("q", range(100_000)), 7) == 7
    assert shop.position(array.array("b", [-1, 2]), 2) == 1 and shop.position([1], 2) is None
    refused(shop.ArgumentError, "no i64", shop.position, [1, 1 << 63], 1)
    refused(shop.RequiresError, "forall", shop.position, [2, 1], 1)


def test_records() -> None:
    assert shop.digit(ord("7")) == shop.Ok(7) and shop.digit(0) == shop.Err(b"no digit")
    assert shop.grown(shop.grown(shop.Dot())) == shop.Named(b"big", shop.Point(1, 7))
    refused(shop.ArgumentError, "no u16", shop.grown, shop.Circle(-1))
    refused(TypeError, "Dot or Circle or Named", shop.grown, shop.Point(1, 2))
    pairs = shop.twice([b"a", b"", b"c"])
    assert [(each.first, each.second) for each in pairs] == [
        (b"a", None), (b"", shop.Some(None)), (b"c", shop.Some(True))]


def test_loans() -> None:
    items = [5]
    assert shop.append(items, 9, 6) == 10 and items == [5, 6]
    numbers = [1, 2]
    shop.xor_into(b"\x03\x03", numbers)
    assert numbers == [2, 1]
    words = [b"a", b"bc"]
    shop.turn(words)
    assert words == [b"bc", b"a"]


def test_handles_and_panics() -> None:
    assert shop.range_(shop.cons(1, shop.nil())) == 1
    till = shop.open(2)
    assert shop.open(-1) is None and shop.pay(till, shop.open(3)) == 5
    refused(TypeError, "has Stock where Till", shop.pay, till, shop.stock())
    refused(TypeError, "only the library", shop.Till)
    refused(shop.PanicError, 'as \\"asked\\"', shop.refuse, True)
    refused(shop.LibraryError, "out of memory", shop.zeros, 1 << 62)
    assert not hasattr(shop, "root") and shop.root_unchecked(4) == 4 and not hasattr(shop, "first")


test_bytes()
test_numbers()
test_records()
test_loans()
test_handles_and_panics()
print("done")
