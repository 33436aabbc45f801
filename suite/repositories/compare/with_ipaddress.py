"""Against Python's `ipaddress`."""

from collections.abc import Callable
from ipaddress import IPv4Address, IPv4Network, collapse_addresses
from random import Random
from types import ModuleType
from typing import Any

from harness import REFUSED, Arguments, Comparison, Oracle, each

LAST = 2**32 - 1

Block = tuple[int, int]  # an address and a prefix length


def draw_address(random: Random) -> int:
    """Often one with a long run of equal bits at its end, as at a block's edge."""
    address, low_bits = random.getrandbits(32), (1 << random.randint(0, 32)) - 1
    return random.choice([address, address & ~low_bits, address | low_bits])


def draw_block(random: Random) -> Block:
    too_long = random.random() < 0.02
    return draw_address(random), random.randint(33, 255) if too_long else random.randint(0, 32)


def draw_probe(random: Random) -> Arguments:
    """A block, and an address at its edge, just past that, or with one bit of its own changed."""
    block = base, prefix_len = draw_block(random)
    host_bits = LAST >> prefix_len
    edge = random.choice([base & ~host_bits, base | host_bits]) + random.randint(-1, 1)
    flipped = base ^ 1 << random.randrange(32)
    return random.choice([edge, edge, flipped, draw_address(random)]), block


def draw_list(random: Random) -> Arguments:
    """Blocks so near each other that many nest, repeat or are neighbours."""
    base, shortest = draw_address(random), random.randint(0, 32)
    aligned = random.random() < 0.5
    blocks: list[Block] = []
    for _ in range(random.choice([1, 2, 3, 5, 8, 20, 40])):
        prefix_len = min(32, shortest + random.randint(0, 5))
        address = base ^ random.getrandbits(min(32, 34 - shortest))
        block = (address & ~(LAST >> prefix_len) if aligned else address), prefix_len
        blocks.append(random.choice(blocks) if blocks and random.random() < 0.1 else block)
    if random.random() < 0.1:
        blocks.insert(random.randrange(len(blocks)), draw_block(random))
    return (blocks,)


def network(block: Block) -> IPv4Network:
    return IPv4Network(block, strict=False)


def as_block(net: IPv4Network) -> Block:
    return int(net.network_address), net.prefixlen


def joined(blocks: list[Block]) -> list[Block]:
    return [as_block(net) for net in collapse_addresses(map(network, blocks))]


def maximal(blocks: list[Block]) -> list[Block]:
    """The blocks that are a proper subnet of no other, each once, in order."""
    nets = {block: network(block) for block in blocks}

    def is_covered(net: IPv4Network) -> bool:
        return any(net.subnet_of(other) for other in nets.values() if other != net)

    return [block for block, net in nets.items() if not is_covered(net)]


def python(function: Callable[..., object]) -> Oracle:
    def answer(*arguments: Any) -> object:
        try:
            return function(*arguments)
        except ValueError:
            return REFUSED

    return each(answer)


def long_prefix(arguments: Arguments, ours: Any, theirs: Any) -> str | None:
    blocks = arguments[-1] if isinstance(arguments[-1], list) else [arguments[-1]]
    too_long = any(prefix_len > 32 for _, prefix_len in blocks)
    return "Long prefixes" if too_long and theirs is REFUSED else None


def other_form(arguments: Arguments, ours: Any, theirs: Any) -> str | None:
    """Excuses a collapsed list only if it has just the addresses that Python's has."""
    if theirs is REFUSED or ours is REFUSED:
        return long_prefix(arguments, ours, theirs)
    if sorted(ours) == theirs:
        return "Order"
    if sorted({as_block(network(block)) for block in ours}) == theirs:
        return "Host bits"
    return "Neighbours" if joined(ours) == theirs else None


def comparisons(library: ModuleType) -> list[Comparison]:
    def plain(cidr: Any) -> Block:
        return cidr.network, cidr.prefix_len

    def collapse(blocks: list[Block]) -> list[Block]:
        return [plain(c) for c in library.blocks_collapse([library.Cidr(*b) for b in blocks])]

    corners = [(base, n) for base in (0, 1, 2**31, LAST) for n in (0, 1, 31, 32, 33, 255)]
    lists = [([],), (corners[:4],), ([(0, 25), (128, 25)],), ([(0, 24), (5, 24), (0, 24)],)]

    def of_block(
        function: str, ours: Callable[[Any], object], theirs: Callable[[IPv4Network], object]
    ) -> Comparison:
        return Comparison(
            function,
            lambda random: (draw_block(random),),
            lambda block: ours(library.Cidr(*block)),
            python(lambda block: theirs(network(block))),
            [(block,) for block in [*corners, (-1, 0), (LAST + 1, 32)]],
            long_prefix,
        )

    return [
        Comparison(
            "cidr.contains_addr",
            draw_probe,
            lambda address, block: library.cidr_contains_addr(address, library.Cidr(*block)),
            python(lambda address, block: IPv4Address(address) in network(block)),
            [(address, block) for address in (0, LAST) for block in corners],
            long_prefix,
        ),
        of_block("cidr.network_addr", library.cidr_network_addr, lambda n: int(n.network_address)),
        of_block("cidr.broadcast", library.cidr_broadcast, lambda n: int(n.broadcast_address)),
        of_block(
            "cidr.supernet",
            lambda cidr: plain(library.cidr_supernet(cidr)),
            lambda net: as_block(net.supernet()),
        ),
        Comparison("blocks.collapse", draw_list, collapse, python(joined), lists, other_form),
        Comparison("blocks.collapse", draw_list, collapse, python(maximal), lists, long_prefix),
    ]
