// <string> declares much of the C library, so only a harness that has a text includes it.
#ifndef TESTED_TEXT_H
#define TESTED_TEXT_H
#include <string>

// The library has these compiled, but in C++20 its header does not say so.
extern template std::string::basic_string(const char *, std::size_t, const std::allocator<char> &);
extern template std::string::~basic_string();

// A call compiles to far less code than the constructor would at each literal.
inline std::string tested_text(const char *bytes, std::size_t size) { return {bytes, size}; }

#endif
