version: 1
bugs:
  # The broadcast address is left out.
  - function: cidr.contains_addr
    piece: "address <= broadcast(c);"
    text: "address < broadcast(c);"
    law: block_laws.contains_iff_range
    input: ["255", "cidr.Cidr(0, 24)"]
  # It keeps the host bits.
  - function: cidr.network_addr
    piece: "return c.network & ~host_mask(c.prefix_len);"
    text: "return c.network;"
    law: block_laws.network_addr_aligned
    input: ["cidr.Cidr(300, 24)"]
  # It takes the host bits to be 0.
  - function: cidr.broadcast
    piece: "return c.network | host_mask(c.prefix_len);"
    text: "return c.network ^ host_mask(c.prefix_len);"
    law: block_laws.broadcast_eq
    input: ["cidr.Cidr(300, 24)"]
  # It aligns to the child's size.
  - function: cidr.supernet
    piece: "network_addr(Cidr(c.network, shorter))"
    text: "network_addr(c)"
    law: supernet_laws.supernet_exact_parent
    input: ["cidr.Cidr(256, 24)"]
  # It drops the last block.
  - function: blocks.collapse
    piece: "if keep[i] {"
    text: "if keep[i] && i + 1 < len(xs) {"
    law: survivor_laws.collapse_singleton
    input: ["cidr.Cidr(0, 24)"]
  # It keeps repeats.
  - function: blocks.collapse
    piece: "= !covered && !repeated;"
    text: "= !covered;"
    law: survivor_laws.collapse_nodup
    input: ["[cidr.Cidr(0, 24), cidr.Cidr(256, 24), cidr.Cidr(0, 24)]"]
  # It compares a block only with the one before.
  - function: blocks.collapse
    piece: "block(entries[leader])) { leader = k; }"
    text: "block(entries[if k > 0 { k - 1 } else { 0 }])) { leader = k; }"
    law: survivor_laws.collapse_drops_covered
    input: ["[cidr.Cidr(0, 24), cidr.Cidr(0, 25), cidr.Cidr(128, 25)]", "cidr.Cidr(128, 25)"]
