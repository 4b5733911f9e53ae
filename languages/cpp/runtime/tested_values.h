// Reports values of any type.
#ifndef TESTED_VALUES_H
#define TESTED_VALUES_H
#include <iosfwd>

#include "tested_kinds.h"

namespace tested_harness {

// The streams are complete only if the submission has included them, so their use depends on a parameter.
template <class T, class Char> concept Printable = requires(std::basic_ostream<Char> &out, const T &value) { sizeof out; out << value; };

template <class Char> struct ReportBuffer : std::basic_streambuf<Char> {
    int overflow(int byte) override {
        const char text = byte;
        if (byte >= 0) tested_put_escaped(&text, 1);
        return 0;
    }
};

template <class T> constexpr tested_type scalar_type =
    std::is_same_v<T, bool> ? TESTED_BOOLEAN
    : std::is_same_v<T, char> ? TESTED_CHAR
    : std::is_same_v<T, float> ? TESTED_FLOAT
    : std::is_same_v<T, double> ? TESTED_DOUBLE
    : std::is_same_v<T, long double> ? TESTED_LONG_DOUBLE
    : std::is_signed_v<T> ? TESTED_SIGNED : TESTED_UNSIGNED;

template <class T> void put(const T &value);

// A harness that reports objects gets these from tested_objects.h.
#ifdef TESTED_FIELDS
template <class T> bool put_reference(const T &value);
template <class T> void put_with_objects(const T &value);
#define TESTED_PUT_RESULT tested_harness::put_with_objects
#else
#define TESTED_PUT_RESULT tested_harness::put
#endif

template <class T> void put_part(const T &part, bool &first) {
    if (!first) tested_put(",");
    first = false;
    tested_harness::put(part);
}

template <class T> void put_collection(const char *opening, const T &collection) {
    bool first = true;
    tested_put(opening);
    if constexpr (Map<T>) {
        for (const auto &entry : collection) tested_harness::put_part(entry.first, first), tested_harness::put_part(entry.second, first);
    } else if constexpr (Tuple<T>) {
        std::apply([&](const auto &...parts) { (tested_harness::put_part(parts, first), ...); }, collection);
    } else {
        for (const auto &element : collection) tested_harness::put_part(element, first);
    }
    tested_put("]]");
}

template <class T, class Char = char> void put_unknown(const T &value) {
#ifdef TESTED_FIELDS
    if (tested_harness::put_reference(value)) return;
#endif
    if constexpr (Printable<T, Char>) {
        ReportBuffer<Char> buffer;
        std::basic_ostream<Char> out(&buffer);
        tested_put("[\"unknown\",\"");
        out << value;
        tested_put("\"]");
    } else {
        tested_put(R"(["unknown","None"])");
    }
}

template <class T> void put(const T &value) {
    if constexpr (std::is_floating_point_v<T> || (std::is_integral_v<T> && sizeof(T) <= sizeof(long long))) {
        tested_put_scalar(scalar_type<T>, &value, sizeof value);
    } else if constexpr (std::is_enum_v<T> && std::is_convertible_v<T, long long>) {
        tested_harness::put(+value);
    } else if constexpr (std::is_null_pointer_v<T> || std::is_same_v<T, std::monostate>) {
        tested_put(R"(["null",""])");
    } else if constexpr (String<T>) {
        tested_put(R"(["text",)");
        tested_put_string(value.data(), value.size());
        tested_put("]");
    } else if constexpr (CString<T>) {
        const char *text = value;
        tested_put_scalar(TESTED_TEXT, &text, sizeof text);
    } else if constexpr (std::is_same_v<T, std::vector<bool>::reference>) {
        tested_harness::put(bool(value));
    } else if constexpr (is_a<T, std::vector> || is_std_array<T> || std::is_array_v<T>) {
        tested_harness::put_collection(R"(["array",[)", value);
    } else if constexpr (is_a<T, std::list>) {
        tested_harness::put_collection(R"(["list",[)", value);
    } else if constexpr (Tuple<T>) {
        tested_harness::put_collection(R"(["tuple",[)", value);
    } else if constexpr (Container<T>) {
        tested_harness::put_collection(Map<T> ? R"(["dictionary",[)" : Unique<T> ? R"(["set",[)" : R"(["sequence",[)", value);
    } else if constexpr (is_a<T, std::variant>) {
        std::visit([](const auto &held) { tested_harness::put(held); }, value);
    } else if constexpr (Optional<T>) {
        value.has_value() ? tested_harness::put(*value) : tested_harness::put(nullptr);
    } else if constexpr (std::is_same_v<T, std::any>) {
        if (!tested_harness::visit_any(value, [](const auto &held) { tested_harness::put(held); })) tested_harness::put_unknown(value);
    } else if constexpr (std::is_pointer_v<T>) {
        value ? tested_harness::put_unknown(value) : tested_harness::put(nullptr);
    } else {
        tested_harness::put_unknown(value);
    }
}

}  // namespace tested_harness

// After a void expression, the built-in comma gives its right operand. After any other, these take over.
namespace tested_comma {

struct tested_report {};
struct tested_reported {};
struct tested_forward {};

template <class T> tested_reported operator,(const T &value, tested_report) {
    tested_put(R"({"event":"value","value":)");
    TESTED_PUT_RESULT(value);
    tested_send("}");
    return {};
}
inline void tested_finish(tested_report) { tested_report_scalar(TESTED_NOTHING, nullptr, 0); }
inline void tested_finish(tested_reported) {}

template <class T> T &&operator,(T &&value, tested_forward) { return static_cast<T &&>(value); }
template <class T> T &&tested_or_null(T &&value) { return static_cast<T &&>(value); }
inline std::nullptr_t tested_or_null(tested_forward) { return nullptr; }

}  // namespace tested_comma

#define TESTED_REPORT(...) tested_comma::tested_finish(((__VA_ARGS__), tested_comma::tested_report{}))
#define TESTED_OR_NULL(...) tested_comma::tested_or_null(((__VA_ARGS__), tested_comma::tested_forward{}))

#endif
