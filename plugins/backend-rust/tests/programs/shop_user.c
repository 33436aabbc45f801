/* Calls the library that is built from shop.babel, and frees all that it is given. */
#include <stdio.h>
#include <string.h>

#include "shop.h"

static int failures;
#define CHECK(claim) ((claim) ? (void)0 : (void)(printf("line %d: %s\n", __LINE__, #claim), ++failures))
#define REFUSED(call, status, words) CHECK((call) == (status) && strstr(shop_last_error(), words))

static void bytes(void) {
  uint8_t text[] = "abcd";
  shop_vec_u8 out = {0};
  CHECK(shop_doubled(text, 2, &out) == SHOP_SUCCESS && out.len == 4 && !memcmp(out.data, "aabb", 4));
  shop_vec_u8_free(&out);
  shop_vec_u8_free(&out);
  shop_vec_u8_free(NULL);
  CHECK(shop_doubled(NULL, 0, &out) == SHOP_SUCCESS && out.len == 0);
  REFUSED(shop_doubled(NULL, 1, &out), SHOP_BAD_ARGUMENT, "`bytes` has a null pointer");
  REFUSED(shop_doubled(text, 1, NULL), SHOP_BAD_ARGUMENT, "`result` has a null pointer");
  REFUSED(shop_doubled(text, SIZE_MAX, &out), SHOP_BAD_ARGUMENT, "no memory can hold");
  CHECK(shop_xor_into(text, 2, text + 2, 2) == SHOP_SUCCESS && text[2] == ('a' ^ 'c'));
  REFUSED(shop_xor_into(text, 2, text + 1, 2), SHOP_BAD_ARGUMENT, "`to` overlaps `from`");
  REFUSED(shop_xor_into(text, 1, text + 2, 2), SHOP_REQUIRES_FALSE, "len(from) == len(to)");
}

static void records(void) {
  const int64_t sorted[] = {SHOP_SMALLEST, 3, 5};
  const int64_t unsorted[] = {1, 3, 2};
  shop_option_i64 at;
  CHECK(shop_position(sorted, 3, 5, &at) == SHOP_SUCCESS && at.tag == SHOP_SOME && at.value == 2);
  REFUSED(shop_position(unsorted, 3, 5, &at), SHOP_REQUIRES_FALSE, "position requires forall");
  uint8_t low, high;
  CHECK(shop_halves(SHOP_MOST_ITEMS + 1, true, &low, &high) == 0 && low == 100 && high == 101);
  REFUSED(shop_halves(1, true, &low, &low), SHOP_BAD_ARGUMENT, "overlaps");

  shop_result_u8_vec_u8 digit;
  CHECK(shop_digit('x', &digit) == SHOP_SUCCESS && digit.tag == SHOP_ERR && digit.error.len == 8);
  shop_result_u8_vec_u8_free(&digit);
  shop_shape shape;
  CHECK(shop_grown((shop_shape){.tag = SHOP_SHAPE_CIRCLE, .radius = 9}, &shape) == SHOP_SUCCESS);
  CHECK(shape.tag == SHOP_SHAPE_NAMED && shape.at.x == 9 && shape.at.int_ == 7);
  shop_shape_free(&shape);
  REFUSED(shop_grown((shop_shape){.tag = 3}, &shape), SHOP_BAD_ARGUMENT, "the tag 3");
  REFUSED(shop_grown((shop_shape){.tag = SHOP_SHAPE_NAMED, .bytes.len = 1}, &shape), SHOP_BAD_ARGUMENT, "null");
}

static void loans(void) {
  shop_vec_i64 all = {0};
  uint32_t count = 0;
  for (int64_t i = 0; i < 3; ++i) CHECK(shop_append(&all, &count, i) == SHOP_SUCCESS);
  REFUSED(shop_append(&all, &count, 3), SHOP_REQUIRES_FALSE, "len(all) < 3");
  CHECK(count == 3 && all.len == 3 && all.data[2] == 2);
  shop_vec_i64_free(&all);

  uint8_t text[] = "ab";
  shop_vec_u8 words[] = {{text, 1, 0}, {text, 2, 0}};
  CHECK(shop_turn(words, 2) == SHOP_SUCCESS && words[0].len == 2 && words[1].len == 1);
  for (int i = 0; i < 2; ++i) shop_vec_u8_free(&words[i]);
}

static void handles(void) {
  shop_option_Till one, other;
  int64_t cash;
  CHECK(shop_open(2, &one) == SHOP_SUCCESS && shop_open(3, &other) == SHOP_SUCCESS);
  CHECK(shop_pay(one.value, other.value, &cash) == SHOP_SUCCESS && cash == 5);
  REFUSED(shop_pay(one.value, one.value, &cash), SHOP_BAD_ARGUMENT, "`other` is no live handle");
  const shop_Till stale = other.value;
  shop_option_Till_free(&other);
  REFUSED(shop_pay(one.value, stale, &cash), SHOP_BAD_ARGUMENT, "no live handle");
  REFUSED(shop_sell((shop_Stock){one.value.id}), SHOP_BAD_ARGUMENT, "no live handle");
  shop_Till_free(&one.value);

  shop_Stock stock;
  CHECK(shop_stock(&stock) == SHOP_SUCCESS && shop_sell(stock) == SHOP_SUCCESS);
  REFUSED(shop_sell(stock), SHOP_PANICKED, "sold out");
  REFUSED(shop_sell(stock), SHOP_BAD_ARGUMENT, "lost in a failed call");
}

int main(void) {
  int64_t root;
  CHECK(!strcmp(shop_interface(), SHOP_INTERFACE));
  bytes();
  records();
  loans();
  handles();
  CHECK(shop_root_unchecked(4, &root) == SHOP_SUCCESS);
  REFUSED(shop_root_unchecked(-4, &root), SHOP_REQUIRES_FALSE, "n >= 0");
  printf("%d failures\n", failures);
  return failures;
}
