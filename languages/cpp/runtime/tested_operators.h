// The operators of a suite, where these differ from C++'s own.
#include <iterator>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <variant>
#include <vector>

#include "tested_kinds.h"

namespace tested_operators {

template <class T> concept Text = std::is_same_v<T, char> || (std::is_convertible_v<T, std::string_view> && !std::is_null_pointer_v<T>);
template <class T> concept Number = std::is_arithmetic_v<T> && !std::is_same_v<T, char> && !std::is_same_v<T, bool>;
template <class T> concept Range = !Text<T> && requires(T all) { std::begin(all); };
template <class T> concept Keyed = Range<T> && requires { typename T::key_type; };
template <class T> concept Map = Keyed<T> && requires { typename T::mapped_type; };
template <class T> concept Tuple = !Range<T> && requires { std::tuple_size<T>::value; };
template <class T> concept Variant = requires(T any) { any.valueless_by_exception(); };
template <class T> concept Optional = requires(T maybe) { maybe.has_value(); *maybe; };

template <Text T> std::string text(const T &from) { return std::string() += from; }

// A length is unsigned, but may well give a negative result.
template <class T> auto tested_as_signed(const T &number) {
    if constexpr (std::is_unsigned_v<T>) return static_cast<long long>(number);
    else return number;
}

template <class A, class B> auto tested_add(const A &a, const B &b) {
    if constexpr (Text<A> || Text<B>) return tested_operators::text(a) + tested_operators::text(b);
    else return tested_as_signed(a) + tested_as_signed(b);
}

template <class A, class B> auto tested_modulo(A a, B b) {
    return static_cast<decltype(tested_as_signed(a) % tested_as_signed(b))>((static_cast<__int128>(a) % b + b) % b);
}

template <class A, class B> auto tested_floor_divide(A a, B b) {
    return static_cast<decltype(tested_modulo(a, b))>((static_cast<__int128>(a) - tested_modulo(a, b)) / b);
}

template <class A, class B> bool tested_equal(const A &a, const B &b);

template <class Item, class All> bool holds(const All &all, const Item &wanted) {
    for (const auto &item : all) if (tested_equal(item, wanted)) return true;
    return false;
}

template <class A, class B> bool tested_equal(const A &a, const B &b) {
    if constexpr (Variant<A>) return std::visit([&](const auto &held) { return tested_equal(held, b); }, a);
    else if constexpr (Optional<A>) return a ? tested_equal(*a, b) : tested_equal(nullptr, b);
    else if constexpr (Variant<B> || Optional<B> || (Range<A> && Tuple<B>)) return tested_equal(b, a);
    else if constexpr (Number<A> && Number<B>) return static_cast<long double>(a) == b;
    else if constexpr (Text<A> && Text<B>) return tested_operators::text(a) == tested_operators::text(b);
    else if constexpr (Tuple<A> && Range<B>) {
        auto other = std::begin(b);
        auto next = [&](const auto &part) { return other != std::end(b) && tested_equal(part, *other++); };
        return std::apply([&](const auto &...parts) { return (next(parts) && ...); }, a) && other == std::end(b);
    } else if constexpr (Tuple<A> && Tuple<B>) {
        if constexpr (std::tuple_size_v<A> != std::tuple_size_v<B>) return false;
        else return std::apply([&](const auto &...left) {
            return std::apply([&](const auto &...right) { return (tested_equal(left, right) && ...); }, b);
        }, a);
    } else if constexpr (Range<A> && Range<B>) {
        if (Keyed<A> != Keyed<B> || std::distance(std::begin(a), std::end(a)) != std::distance(std::begin(b), std::end(b))) return false;
        auto other = std::begin(b);
        for (const auto &item : a) if (!tested_equal(item, *other++) && !(Keyed<B> && tested_operators::holds(b, item))) return false;
        return true;
    } else if constexpr (!Number<A> && !Number<B> && requires { a == b; }) return a == b;
    else return false;
}

template <class A, class B> bool tested_unequal(const A &a, const B &b) { return !tested_equal(a, b); }

inline long place(long index, long size) {
    if (index < -size || index >= size) throw std::out_of_range("index " + std::to_string(index) + " is out of range");
    return index < 0 ? index + size : index;
}

template <class All, class Key> decltype(auto) element(All &all, const Key &key) {
    if constexpr (Map<std::remove_const_t<All>>) {
        for (auto &entry : all) if (tested_equal(entry.first, key)) return (entry.second);
        throw std::out_of_range("the map has no such key");
    } else {
        return *std::next(std::begin(all), tested_operators::place(key, std::distance(std::begin(all), std::end(all))));
    }
}

// An element of a variable stays that element, and one of a temporary is copied.
template <class All, class Key> decltype(auto) tested_index(All &&all, const Key &key) {
    using Plain = tested_harness::Plain<All>;
    if constexpr (Text<Plain>) {
        std::vector<std::string> characters;
        for (char byte : tested_operators::text(all)) ((byte & 0xC0) != 0x80 || characters.empty() ? characters.emplace_back() : characters.back()) += byte;
        return std::string(tested_operators::element(characters, key));
    } else if constexpr (Tuple<Plain>) {
        return std::apply([&](auto... parts) { return tested_index(std::vector<std::common_type_t<decltype(parts)...>>{parts...}, key); }, all);
    } else if constexpr (std::is_same_v<Plain, std::vector<bool>>) return bool(tested_operators::element(all, key));
    else if constexpr (std::is_lvalue_reference_v<All>) return tested_operators::element(all, key);
    else return tested_harness::Plain<decltype(tested_operators::element(all, key))>(tested_operators::element(all, key));
}

}  // namespace tested_operators
