/* cmocka with the headers it needs first, and the assertions on text that it lacks. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

/* Declares a test; none of ours uses cmocka's fixture argument. */
#define TEST(name) static void name(void **fixture __attribute__((unused)))

#define assert_contains(text, part) unit_expect_part(text, part, 1, __FILE__, __LINE__)
#define assert_lacks(text, part) unit_expect_part(text, part, 0, __FILE__, __LINE__)

void unit_expect_part(const char *text, const char *part, int wanted, const char *file, int line);
