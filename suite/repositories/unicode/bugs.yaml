version: 1
bugs:
  # It takes surrogates.
  - function: form.is_minimal
    piece: "return len(s) == 1 && code_points.is_scalar(s[0]);"
    text: "return len(s) == 1;"
    law: form.minimal_implies_wellformed
    input: ["[0xd800]"]
  # It gives the last unit.
  - function: form.split_prefix
    piece: "{ some([s[0]]) }"
    text: "{ some([s[len(s) - 1]]) }"
    law: form.splitPrefix_inverts_prepend
    input: ["[65]", "[66]"]
  # It keeps only 16 bits.
  - function: form.encode_scalar
    piece: "return [v];"
    text: "return [v & 0xffff];"
    law: form.encode_decode_scalar_roundtrip
    input: ["0x1f600"]
  # It keeps only 16 bits.
  - function: form.decode_minimal
    piece: "{ m[0] }"
    text: "{ m[0] & 0xffff }"
    law: form.encode_decode_scalar_roundtrip
    input: ["0x1f600"]
  # It refuses a single unit.
  - function: form.partition_checked
    piece: "if all_are_scalars(s) { some(partition(s)) }"
    text: "if len(s) != 1 && all_are_scalars(s) { some(partition(s)) }"
    law: form.minimal_implies_wellformed
    input: ["[65]"]
  # It gives each unit twice.
  - function: form.partition
    piece: "[[s[i]] for i"
    text: "[[s[i], s[i]] for i"
    law: form.partition_minimal_is_singleton
    input: ["[65]"]
  # It keeps only 16 bits, which may leave a surrogate.
  - function: form.encode_sequence
    piece: "return vec.to_vec(vs);"
    text: "return [vs[i] & 0xffff for i in 0..len(vs)];"
    law: form.encode_sequence_is_wellformed
    input: ["[0x1d800]"]
  # It drops the last unit.
  - function: form.decode_sequence_checked
    piece: "some(vec.to_vec(s))"
    text: "some(vec.to_vec(s[..if len(s) > 0 { len(s) - 1 } else { 0 }]))"
    law: form.decode_checked_agrees_with_decode
    input: ["[65, 66]"]
  # It replaces all that lies past the first plane.
  - function: form.decode_sequence
    piece: "if code_points.is_scalar(s[i])"
    text: "if s[i] < 0xd800"
    law: form.decode_checked_agrees_with_decode
    input: ["[0x1f600]"]
  # It refuses four bytes.
  - function: utf8.is_minimal
    piece: "return utf8_codec.read_whole(s) is some;"
    text: "return len(s) < 4 && utf8_codec.read_whole(s) is some;"
    law: utf8.utf8_encode_is_well_formed
    input: ["0x1f600"]
  # It gives only the first byte.
  - function: utf8.split_prefix
    piece: "vec.to_vec(s[..utf8_codec.width(c)])"
    text: "vec.to_vec(s[..1])"
    law: utf8.utf8_split_prefix_is_well_formed
    input: ["[0xc3, 0xa9]"]
  # U+0800 gets two bytes.
  - function: utf8.encode_scalar
    file: utf8_codec.babel
    piece: "c < 0x800"
    text: "c <= 0x800"
    law: utf8.utf8_encode_decode_roundtrip
    input: ["0x800"]
  # It loses a bit of the leading byte.
  - function: utf8.decode_minimal
    file: utf8_codec.babel
    piece: "lead & 0x1f"
    text: "lead & 0x0f"
    law: utf8.utf8_encode_decode_roundtrip
    input: ["0x7ff"]
  # It takes a lone surrogate.
  - function: utf16.is_minimal
    piece: "return utf16_codec.read_whole(s) is some;"
    text: "return len(s) == 1 || utf16_codec.read_whole(s) is some;"
    law: utf16.utf16_is_minimal_single_bmp
    input: ["0xd800"]
  # It splits a pair.
  - function: utf16.split_prefix
    piece: "vec.to_vec(s[..utf16_codec.width(c)])"
    text: "vec.to_vec(s[..1])"
    law: utf16.utf16_split_prefix_some_is_well_formed
    input: ["[0xd83d, 0xde00]"]
  # It forgets the offset of the higher planes.
  - function: utf16.encode_scalar
    file: utf16_codec.babel
    piece: "(c - 0x1_0000) >> 10"
    text: "c >> 10"
    law: utf16.utf16_encode_decode_roundtrip
    input: ["0x1f600"]
  # It sets the offset as a bit.
  - function: utf16.decode_minimal
    file: utf16_codec.babel
    piece: "0x1_0000 + ("
    text: "0x1_0000 | ("
    law: utf16.utf16_encode_decode_roundtrip
    input: ["0x20000"]
  # It keeps only seven bits.
  - function: scheme.serialize
    piece: "return vec.to_vec(units);"
    text: "return [units[i] & 0x7f for i in 0..len(units)];"
    law: scheme.serialize_deserialize
    input: ["[0xc3, 0xa9]"]
  # It reverses the bytes.
  - function: scheme.deserialize
    piece: "return vec.to_vec(bytes);"
    text: "return [bytes[len(bytes) - 1 - i] for i in 0..len(bytes)];"
    law: scheme.deserialize_serialize
    input: ["[0xc3, 0xa9]"]
  # It takes every string for ASCII.
  - function: strings.to_utf8_checked
    piece: "some(utf8_codec.encode(s))"
    text: "some(ascii_to_utf8(s))"
    law: strings.utf8_roundtrip
    input: ["[0xe9]"]
  # It takes the bytes for Latin-1.
  - function: strings.from_utf8_checked
    piece: "return utf8_codec.decode(bytes);"
    text: "return some([bytes[i] as u32 for i in 0..len(bytes)]);"
    law: strings.utf8_decode_encode
    input: ["[0xc3, 0xa9]"]
  # DEL is not ASCII to it.
  - function: strings.ascii_to_utf8
    piece: "if c < 0x80"
    text: "if c < 0x7f"
    law: strings.asciiToUTF8_matches_checked_on_ascii
    input: ["[0x7f]"]
  # It writes UCS-2.
  - function: strings.to_utf16_checked
    piece: "some(utf16_codec.encode(s))"
    text: "some([s[i] as% u16 for i in 0..len(s)])"
    law: strings.utf16_roundtrip
    input: ["[0x1f600]"]
  # It refuses the empty string.
  - function: strings.from_utf16_checked
    piece: "return utf16_codec.decode(units);"
    text: "return if len(units) == 0 { none } else { utf16_codec.decode(units) };"
    law: strings.utf16_decode_empty
    input: []
  # It has the wrong byte order.
  - function: strings.ascii_to_utf16
    piece: "ascii_byte(s[i]) as u16"
    text: "(ascii_byte(s[i]) as u16) << 8"
    law: strings.asciiToUTF16_matches_checked_on_ascii
    input: ["[65]"]
  # It takes every string for ASCII.
  - function: char_strings.to_utf8_checked
    piece: "return strings.to_utf8_checked(s);"
    text: "return some(strings.ascii_to_utf8(s));"
    law: char_strings.uniChar_utf8_roundtrip
    input: ["[0xe9]"]
  # It takes the bytes for Latin-1.
  - function: char_strings.from_utf8_checked
    piece: "return strings.from_utf8_checked(bytes);"
    text: "return some([bytes[i] as u32 for i in 0..len(bytes)]);"
    law: char_strings.uniChar_utf8_roundtrip
    input: ["[0xe9]"]
  # It takes every string for ASCII.
  - function: char_strings.to_utf16_checked
    piece: "return strings.to_utf16_checked(s);"
    text: "return some(strings.ascii_to_utf16(s));"
    law: char_strings.uniChar_utf16_roundtrip
    input: ["[0xe9]"]
  # It reads at most one unit.
  - function: char_strings.from_utf16_checked
    piece: "return strings.from_utf16_checked(units);"
    text: "return strings.from_utf16_checked(units[..if len(units) > 0 { 1 } else { 0 }]);"
    law: char_strings.uniChar_utf16_roundtrip
    input: ["[65, 66]"]
  # It gives nothing for a malformed string, in place of failing.
  - function: unit_strings.to_utf8_checked
    piece: "let cs = utf16_codec.decode(s)?;"
    text: "let cs = match utf16_codec.decode(s) { some(all) => all, none => [] };"
    law: unit_strings.noCharToUTF8_none_iff_malformed
    input: ["[0xd800]"]
  # It writes UCS-2.
  - function: unit_strings.from_utf8_checked
    piece: "some(utf16_codec.encode(cs))"
    text: "some([cs[i] as% u16 for i in 0..len(cs)])"
    law: unit_strings.noChar_utf8_roundtrip
    input: ["[0xd83d, 0xde00]"]
  # It takes lone surrogates.
  - function: unit_strings.to_utf16_checked
    piece: "if utf16_codec.is_well_formed(s)"
    text: "if len(s) == 1 || utf16_codec.is_well_formed(s)"
    law: unit_strings.noCharToUTF8_none_iff_malformed
    input: ["[0xdc00]"]
  # It checks nothing.
  - function: unit_strings.from_utf16_checked
    piece: "return to_utf16_checked(units);"
    text: "return some(vec.to_vec(units));"
    law: unit_strings.noCharFromUTF16_iff_toUTF16
    input: ["[0xd800]"]
