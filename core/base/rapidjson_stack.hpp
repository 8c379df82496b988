#pragma once

// Include this before any other header of RapidJSON. Version 1.1.0 adds to a null pointer to ask
// whether an empty stack has room, which clang's sanitizer would report on every parse.
#include <rapidjson/allocators.h>
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/internal/stack.h>
#ifdef __clang__
#pragma clang attribute pop
#endif
