// Tells types apart. None of these headers declares the C library, whose names a submission may use for itself.
// Other types are known by their members, so that their headers need not be read.
#ifndef TESTED_KINDS_H
#define TESTED_KINDS_H
#include <any>
#include <array>
#include <cstdint>
#include <list>
#include <map>
#include <set>
#include <tuple>
#include <type_traits>
#include <typeinfo>
#include <variant>
#include <vector>

#include "tested_runtime.h"

namespace tested_harness {

template <class T> using Plain = std::remove_cv_t<std::remove_reference_t<T>>;

template <class T, template <class...> class Template> constexpr bool is_a = false;
template <template <class...> class Template, class... Parts> constexpr bool is_a<Template<Parts...>, Template> = true;
template <class T> constexpr bool is_std_array = false;
template <class T, std::size_t size> constexpr bool is_std_array<std::array<T, size>> = true;

template <class T> concept String = requires(const T &text) { typename T::traits_type; text.substr(); } && std::is_same_v<typename T::value_type, char>;
template <class T> concept CString = std::is_same_v<std::decay_t<const T>, const char *> || std::is_same_v<T, char *>;
template <class T> concept Container = requires { typename T::allocator_type; typename T::const_iterator; };
template <class T> concept Unique = Container<T> && requires { typename T::insert_return_type; };
template <class T> concept Map = Unique<T> && requires { typename T::mapped_type; };
template <class T> concept Adaptor = requires(T &all) { typename T::container_type; all.pop(); };
template <class T> concept Tuple = is_a<T, std::tuple> || is_a<T, std::pair>;
template <class T> concept ObjectPointer = (std::is_pointer_v<T> || requires { typename T::element_type; }) &&
    requires(const T &pointer) { sizeof *pointer; requires std::is_class_v<Plain<decltype(*pointer)>>; };
template <class T> concept Optional = requires(const T &value) { value.has_value(); value.value_or(*value); };

template <class... Candidates, class Visit> bool visit_as(const std::any &value, Visit visit) {
    return ((value.type() == typeid(Candidates) && (visit(*std::any_cast<Candidates>(&value)), true)) || ...);
}

// Visits what an any holds, if that is a scalar or a text.
template <class Visit> bool visit_any(const std::any &value, Visit visit) {
#ifdef _GLIBCXX_STRING
    if (tested_harness::visit_as<std::string>(value, visit)) return true;
#endif
    return tested_harness::visit_as<const char *, char, bool, std::nullptr_t, float, double, long double, int, long, long long,
                                    unsigned, unsigned long, unsigned long long>(value, visit);
}

}  // namespace tested_harness

#endif
