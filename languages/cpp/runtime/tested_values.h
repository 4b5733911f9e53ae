// Reports values and exceptions of any type.
#ifndef TESTED_VALUES_H
#define TESTED_VALUES_H
#include <any>
#include <array>
#include <cstdint>
#include <exception>
#include <iostream>
#include <list>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <type_traits>
#include <typeinfo>
#include <variant>
#include <vector>

#include "tested_runtime.h"

namespace tested_harness {

template <class T, template <class...> class Template> constexpr bool is_a = false;
template <template <class...> class Template, class... Parts> constexpr bool is_a<Template<Parts...>, Template> = true;
template <class T> constexpr bool is_std_array = false;
template <class T, std::size_t size> constexpr bool is_std_array<std::array<T, size>> = true;

// The library's containers are known by their members, so that their headers need not be read.
template <class T> concept Container = requires { typename T::allocator_type; typename T::const_iterator; };
template <class T> concept Unique = Container<T> && requires { typename T::insert_return_type; };
template <class T> concept Map = Unique<T> && requires { typename T::mapped_type; };
template <class T> concept Optional = requires(const T &value) { value.has_value(); value.value_or(*value); };
template <class T> concept Printable = requires(std::ostream &out, const T &value) { out << value; };

template <class T> constexpr tested_type scalar_type =
    std::is_same_v<T, bool> ? TESTED_BOOLEAN
    : std::is_same_v<T, char> ? TESTED_CHAR
    : std::is_same_v<T, float> ? TESTED_FLOAT
    : std::is_same_v<T, double> ? TESTED_DOUBLE
    : std::is_same_v<T, long double> ? TESTED_LONG_DOUBLE
    : std::is_signed_v<T> ? TESTED_SIGNED : TESTED_UNSIGNED;

template <class T> void put(const T &value);

inline void put_text(const char *opening, const char *text, std::size_t size) {
    tested_put(opening);
    tested_put_string(text, size);
    tested_put("]");
}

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
    } else if constexpr (is_a<T, std::tuple> || is_a<T, std::pair>) {
        std::apply([&](const auto &...parts) { (tested_harness::put_part(parts, first), ...); }, collection);
    } else {
        for (const auto &element : collection) tested_harness::put_part(element, first);
    }
    tested_put("]]");
}

template <class... Candidates, class Any> bool put_any(const Any &value) {
    return ((value.type() == typeid(Candidates) && (tested_harness::put(*std::any_cast<Candidates>(&value)), true)) || ...);
}

template <class T> void put_unknown(const T &value) {
    if constexpr (Printable<T>) {
        std::ostringstream out;
        out << value;
        put_text(R"(["unknown",)", out.str().data(), out.str().size());
    } else {
        tested_put(R"(["unknown","None"])");
    }
}

template <class T> void put(const T &value) {
    if constexpr (std::is_arithmetic_v<T>) {
        tested_put_scalar(scalar_type<T>, &value, sizeof value);
    } else if constexpr (std::is_null_pointer_v<T> || std::is_same_v<T, std::monostate>) {
        tested_put(R"(["null",""])");
    } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>) {
        put_text(R"(["text",)", value.data(), value.size());
    } else if constexpr (std::is_same_v<std::decay_t<const T>, const char *> || std::is_same_v<T, char *>) {
        const char *text = value;
        tested_put_scalar(TESTED_TEXT, &text, sizeof text);
    } else if constexpr (std::is_same_v<T, std::vector<bool>::reference>) {
        tested_harness::put(bool(value));
    } else if constexpr (is_a<T, std::vector> || is_std_array<T> || std::is_array_v<T>) {
        tested_harness::put_collection(R"(["array",[)", value);
    } else if constexpr (is_a<T, std::list>) {
        tested_harness::put_collection(R"(["list",[)", value);
    } else if constexpr (is_a<T, std::tuple> || is_a<T, std::pair>) {
        tested_harness::put_collection(R"(["tuple",[)", value);
    } else if constexpr (requires { typename T::tested_stands_for; }) {
        tested_harness::put<typename T::tested_stands_for>(value);
    } else if constexpr (Container<T>) {
        tested_harness::put_collection(Map<T> ? R"(["dictionary",[)" : Unique<T> ? R"(["set",[)" : R"(["sequence",[)", value);
    } else if constexpr (is_a<T, std::variant>) {
        std::visit([](const auto &held) { tested_harness::put(held); }, value);
    } else if constexpr (Optional<T>) {
        value.has_value() ? tested_harness::put(*value) : tested_harness::put(nullptr);
    } else if constexpr (std::is_same_v<T, std::any>) {
        if (!tested_harness::put_any<std::string, const char *, char, bool, std::nullptr_t, float, double, long double, int, long,
                                     long long, unsigned, unsigned long, unsigned long long>(value)) {
            tested_harness::put_unknown(value);
        }
    } else if constexpr (std::is_pointer_v<T>) {
        value ? tested_harness::put_unknown(value) : tested_harness::put(nullptr);
    } else {
        tested_harness::put_unknown(value);
    }
}

// After a void expression, the built-in comma gives its right operand. After any other, these take over.
struct Report {};
struct Reported {};
struct Forward {};

template <class T> Reported operator,(const T &value, Report) {
    tested_put(R"({"event":"value","value":)");
    tested_harness::put(value);
    tested_send("}");
    return {};
}
inline void finish(Report) { tested_report_scalar(TESTED_NOTHING, nullptr, 0); }
inline void finish(Reported) {}

template <class T> T &&operator,(T &&value, Forward) { return static_cast<T &&>(value); }
template <class T> T &&or_null(T &&value) { return static_cast<T &&>(value); }
inline std::nullptr_t or_null(Forward) { return nullptr; }

// A collection whose literal, such as [] or [[], []], shows no element type. It fits any parameter of its shape.
template <class Written> struct Untyped : Written {
    using tested_stands_for = Written;
    explicit Untyped(Written written) : Written(written) {}
    template <class T> requires Container<T> && (!requires { typename T::traits_type; }) && (!std::is_same_v<T, Written>)
    operator T() const {
        T made;
        if constexpr (std::is_default_constructible_v<typename T::value_type>) {
            for (auto left = this->size(); left; left--) made.insert(made.end(), typename T::value_type());
        }
        return made;
    }
};

// A call compiles to far less code than the constructor would at each literal.
inline std::string text(const char *bytes, std::size_t size) { return {bytes, size}; }

inline void next() {
    std::cout.flush();
    std::clog.flush();
    tested_next();
}

inline void send_exception(const char *type, const char *message, std::size_t size) {
    tested_put(R"({"event":"exception","type":)");
    tested_put_c_string(type);
    tested_put(R"(,"message":)");
    tested_put_string(message, size);
    tested_send("}");
}

// Reports the exception that is being handled, and gives the exit code that goes with it.
inline tested_status report_exception() {
    try {
        throw;
    } catch (const std::exception &error) {
        send_exception(typeid(error).name(), error.what(), __builtin_strlen(error.what()));
    } catch (const std::string &text) {
        send_exception("std::string", text.data(), text.size());
    } catch (const char *text) {
        send_exception("char*", text, text ? __builtin_strlen(text) : 0);
    } catch (...) {
        send_exception(std::current_exception().__cxa_exception_type()->name(), "", 0);
    }
    return 1;
}

}  // namespace tested_harness

#define TESTED_REPORT(...) tested_harness::finish(((__VA_ARGS__), tested_harness::Report{}))
#define TESTED_OR_NULL(...) tested_harness::or_null(((__VA_ARGS__), tested_harness::Forward{}))

#endif
