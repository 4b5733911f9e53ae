// <string> declares much of the C library, so only a harness that has a text includes it.
#ifndef TESTED_TEXT_H
#define TESTED_TEXT_H
#include <string>

// A call compiles to far less code than the constructor would at each literal.
inline std::string tested_text(const char *bytes, std::size_t size) { return {bytes, size}; }

#endif
