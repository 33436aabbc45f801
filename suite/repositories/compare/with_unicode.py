"""Against Python's codecs for UTF-8, UTF-16, UTF-32 and ASCII."""

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from types import ModuleType
from typing import Any

from harness import REFUSED, Arguments, Comparison, each

Units = Sequence[int]

# Where the length of an encoding changes, or scalar values stop or start.
BOUNDARIES = [0, 0x80, 0x800, 0xD800, 0xDC00, 0xE000, 0xFFFE, 0x10000, 0x110000]
SCALAR_RANGES = [(0, 0x80), (0x80, 0x800), (0x800, 0xD800), (0xE000, 0x10000), (0x10000, 0x110000)]
NUMBERS = [n + step for n in BOUNDARIES for step in (-1, 0, 1) if n + step >= 0] + [2**32 - 1]
SCALARS = [n for n in NUMBERS if any(low <= n < high for low, high in SCALAR_RANGES)]


def draw_scalar(random: Random) -> int:
    if random.random() < 0.2:
        return random.choice(SCALARS)
    return random.randrange(*random.choice(SCALAR_RANGES))


def draw_number(random: Random) -> int:
    """A scalar value, or now and then a surrogate or a number past the last code point."""
    others = [random.choice(NUMBERS), random.randrange(0xD800, 0xE000), random.getrandbits(32)]
    return random.choice(others) if random.random() < 0.1 else draw_scalar(random)


@dataclass(frozen=True)
class Form:
    """An encoding form, as Python has it. Bytes are `bytes`, and wider code units a list."""

    codec: str
    letter: str  # of a code unit, for `struct`
    telling: Units  # the code units at which a decoder's cases part

    def encode(self, text: str) -> Units:
        data = text.encode(self.codec)
        if self.letter == "B":
            return data
        return [unit for (unit,) in struct.iter_unpack(f"<{self.letter}", data)]

    def decode(self, units: Units, errors: str = "strict") -> str | None:
        try:
            return struct.pack(f"<{len(units)}{self.letter}", *units).decode(self.codec, errors)
        except UnicodeDecodeError:
            return None

    def draw(self, random: Random, lengths: Sequence[int] = (0, 1, 2, 3, 5, 12, 40)) -> Arguments:
        """The code units of some text, half the time with some changed, added or dropped."""
        text = "".join(chr(draw_scalar(random)) for _ in range(random.choice(lengths)))
        units = list(self.encode(text))
        for _ in range(random.choice([0, 0, 0, 1, 1, 3])):
            at = random.randint(0, len(units))
            any_unit = random.getrandbits(8 * struct.calcsize(f"<{self.letter}"))
            new_unit = random.choice([any_unit, random.choice(self.telling)])
            units[slice(at, at + random.randint(0, 1))] = [new_unit] * random.randint(0, 1)
        return (units,)

    def draw_short(self, random: Random) -> Arguments:
        if random.random() < 0.3:
            return (random.choices(self.telling, k=random.randint(1, 4)),)
        return self.draw(random, (1, 1, 1, 2))

    def edges(self) -> list[Arguments]:
        """Each scalar value at a boundary, whole and cut short; and each telling code unit."""
        whole = [list(self.encode(chr(scalar))) for scalar in SCALARS]
        malformed = [[unit] for unit in self.telling] + [units[:-1] for units in whole]
        return [(units,) for units in whole + malformed + MALFORMED.get(self.codec, [])]


UTF8 = Form("utf-8", "B", bytes.fromhex("007f808f909fa0bfc0c1c2dfe0e1ecedeeeff0f1f3f4f5f7f8ff"))
UTF16 = Form("utf-16-le", "H", [0, 0xD7FF, 0xD800, 0xDBFF, 0xDC00, 0xDFFF, 0xE000, 0xFFFF])
UTF32 = Form("utf-32-le", "I", NUMBERS)

# Overlong forms, surrogates, what lies past U+10FFFF, and pairs in the wrong order.
MALFORMED = {
    UTF8.codec: [
        list(bytes.fromhex(digits))
        for digits in "c080 c1bf e09fbf f08fbfbf eda080 edbfbf f4908080 f888808080".split()
    ],
    UTF16.codec: [[0xDC00, 0xD800], [0xD800, 0xD800], [0xDC00, 0xDC00], [0xD800, 0x41]],
}


def malformed_unchecked(arguments: Arguments, ours: Any, theirs: Any) -> str | None:
    return "Unchecked decoding" if theirs is REFUSED and ours is not REFUSED else None


def transcoder(source: Form, target: Form, malformed: object) -> Callable[[Units], object]:
    def transcode(units: Units) -> object:
        text = source.decode(units)
        return malformed if text is None else target.encode(text)

    return transcode


def comparisons(library: ModuleType) -> list[Comparison]:
    found: list[Comparison] = []

    def add(function: str, theirs: Callable[..., object], **how: Any) -> None:
        ours = getattr(library, function.replace(".", "_"))
        found.append(Comparison(function, ours=ours, theirs=each(theirs), **how))

    def add_on(form: Form, function: str, theirs: Callable[[Units], object], **how: Any) -> None:
        add(function, theirs, **{"draw": form.draw, "edges": form.edges(), **how})

    def add_form(module: str, form: Form) -> None:
        def is_minimal(units: Units) -> bool:
            return len(form.decode(units) or "") == 1

        def split_prefix(units: Units) -> Units | None:
            starts = (form.decode(units[:length]) for length in range(1, 5))
            return next((form.encode(text) for text in starts if text), None)

        def decode_minimal(units: Units) -> object:
            return ord(form.decode(units) or "") if is_minimal(units) else REFUSED

        add_on(form, f"{module}.is_minimal", is_minimal, draw=form.draw_short)
        add_on(form, f"{module}.split_prefix", split_prefix, draw=form.draw_short)
        add_on(
            form,
            f"{module}.decode_minimal",
            decode_minimal,
            draw=form.draw_short,
            excuse=malformed_unchecked,
        )
        add(
            f"{module}.encode_scalar",
            lambda number: transcoder(UTF32, form, REFUSED)([number]),
            draw=lambda random: (draw_number(random),),
            edges=[(number,) for number in NUMBERS],
        )

    def partitioner(malformed: object) -> Callable[[Units], object]:
        def partition(units: Units) -> object:
            text = UTF32.decode(units)
            return malformed if text is None else [UTF32.encode(letter) for letter in text]

        return partition

    def ascii_encoder(form: Form) -> Callable[[Units], object]:
        def encode(string: Units) -> object:
            text = UTF32.decode(string)
            if text is None:
                return REFUSED
            return form.encode(text.encode("ascii", "replace").decode())

        return encode

    def decode_lossily(units: Units) -> Units:
        return UTF32.encode(UTF32.decode(units, "replace") or "")

    add_form("form", UTF32)
    add_on(UTF32, "form.partition_checked", partitioner(None))
    add_on(UTF32, "form.partition", partitioner(REFUSED), excuse=malformed_unchecked)
    add_on(UTF32, "form.encode_sequence", transcoder(UTF32, UTF32, REFUSED))
    add_on(UTF32, "form.decode_sequence_checked", transcoder(UTF32, UTF32, None))
    add_on(UTF32, "form.decode_sequence", decode_lossily)
    add_on(UTF8, "scheme.serialize", bytes)
    add_on(UTF8, "scheme.deserialize", bytes)
    for name, form in (("utf8", UTF8), ("utf16", UTF16)):
        add_form(name, form)
        add_on(UTF32, f"strings.ascii_to_{name}", ascii_encoder(form))
        for module in ("strings", "char_strings"):
            add_on(UTF32, f"{module}.to_{name}_checked", transcoder(UTF32, form, REFUSED))
            add_on(form, f"{module}.from_{name}_checked", transcoder(form, UTF32, None))
        add_on(UTF16, f"unit_strings.to_{name}_checked", transcoder(UTF16, form, None))
        add_on(form, f"unit_strings.from_{name}_checked", transcoder(form, UTF16, None))
    return sorted(found, key=lambda comparison: comparison.function)
