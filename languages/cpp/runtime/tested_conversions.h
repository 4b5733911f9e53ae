// Makes a value of a parameter's type from a value of the suite's.
#ifndef TESTED_CONVERSIONS_H
#define TESTED_CONVERSIONS_H
#include <new>

#include "tested_kinds.h"

// The element of a literal such as [], which shows no type.
struct tested_blank {
    bool operator<(tested_blank) const { return false; }
};

namespace tested_harness {

template <class T> concept Number = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;
template <class T> concept Text = String<T> || CString<T>;
template <class T> concept Range = !Text<T> && (Container<T> || is_std_array<T>);
template <class T> concept Fixed = is_std_array<T> || std::is_array_v<T>;
template <class T> concept Pointer = std::is_pointer_v<T> && std::is_object_v<std::remove_pointer_t<T>> && requires(T at) { sizeof *at; };

// A map's elements have a constant key, which is of no use in making one.
template <class T> struct Unfrozen { using type = std::remove_cv_t<T>; };
template <class Key, class Value> struct Unfrozen<std::pair<const Key, Value>> { using type = std::pair<Key, Value>; };
template <class T> struct ElementOf : Unfrozen<typename T::value_type> {};
template <class T> struct ElementOf<T *> : Unfrozen<T> {};
template <class T, std::size_t size> struct ElementOf<T[size]> : Unfrozen<T> {};
template <class T> using Element = typename ElementOf<T>::type;

template <class To, class From> constexpr bool fits();

// The parts of a tuple, or the alternatives of a variant.
template <class T> struct Parts;
template <template <class...> class Whole, class... Part> struct Parts<Whole<Part...>> {
    template <class To> static constexpr bool all_fit = (fits<To, Plain<Part>>() && ...);
    template <class To> static constexpr bool one_fits = (fits<To, Plain<Part>>() || ...);
    template <class From> static constexpr bool all_take = (fits<Plain<Part>, From>() && ...);
    template <class From> static constexpr bool one_takes = (fits<Plain<Part>, From>() || ...);
    template <class From> static constexpr bool has = (std::is_same_v<Part, From> || ...);

    template <template <class...> class Other, class... From> static constexpr bool each_takes(const Other<From...> *) {
        if constexpr (sizeof...(From) == sizeof...(Part)) return (fits<Plain<Part>, Plain<From>>() && ...);
        else return false;
    }
};

// Whether the types allow a conversion. Whether the value does is found when it is made.
template <class To, class From> constexpr bool fits() {
    if constexpr (std::is_same_v<To, From> || std::is_same_v<To, std::any>) return true;
    else if constexpr (std::is_same_v<From, tested_blank> || std::is_same_v<From, std::any>) return true;
    else if constexpr (is_a<From, std::variant>) return Parts<From>::template one_fits<To>;
    else if constexpr (is_a<To, std::variant>) return Parts<To>::template one_takes<From>;
    else if constexpr (std::is_null_pointer_v<From>) return std::is_pointer_v<To> || Optional<To> || std::is_same_v<To, std::monostate>;
    else if constexpr (Optional<To>) return fits<typename To::value_type, From>();
    else if constexpr (Text<From> && (Text<To> || std::is_same_v<To, char>)) return true;
    else if constexpr (String<To>) return std::is_same_v<From, char>;
    else if constexpr (Number<From> && (Number<To> || std::is_enum_v<To>)) return true;
    else if constexpr (Tuple<To> && Tuple<From>) return Parts<To>::each_takes(static_cast<From *>(nullptr));
    else if constexpr (Tuple<To> && Range<From>) return Parts<To>::template all_take<Element<From>>;
    else if constexpr ((Range<To> || Fixed<To> || Adaptor<To> || Pointer<To>) && Range<From>) return fits<Element<To>, Element<From>>();
    else if constexpr ((Range<To> || Fixed<To> || Adaptor<To> || Pointer<To>) && Tuple<From>) return Parts<From>::template all_fit<Element<To>>;
    else return !std::is_arithmetic_v<To> && std::is_convertible_v<const From &, To>;
}

[[noreturn]] inline void refuse() { tested_stop("A value of this test does not fit the type that it must be converted to.\n"); }

template <class To, class From> To convert(const From &from);

template <class From> std::size_t count(const From &from) {
    if constexpr (Tuple<From>) return std::tuple_size_v<From>;
    else return std::distance(from.begin(), from.end());
}

template <class From, class Visit> void for_each(const From &from, Visit visit) {
    if constexpr (Tuple<From>) std::apply([&](const auto &...parts) { (visit(parts), ...); }, from);
    else for (const typename From::value_type &element : from) visit(element);
}

template <class To, class From> void construct_elements(To *at, std::size_t room, const From &from);

// A built-in array cannot be returned, so it is made in place, in memory that holds zeros.
template <class To, class From> void construct(To *at, const From &from) {
    if constexpr (!std::is_array_v<To>) ::new (static_cast<void *>(at)) To(tested_harness::convert<To>(from));
    else if constexpr (String<From> || Range<From> || Tuple<From>) tested_harness::construct_elements(*at, std::extent_v<To>, from);
    else refuse();
}

template <class To, class From> void construct_elements(To *at, std::size_t room, const From &from) {
    if (tested_harness::count(from) > room) refuse();
    tested_harness::for_each(from, [&](const auto &element) { tested_harness::construct(const_cast<std::remove_cv_t<To> *>(at++), element); });
}

template <class To> To to_text(const char *bytes, std::size_t size) {
    if constexpr (std::is_same_v<To, char>) return size == 1 ? *bytes : (refuse(), 0);
    else if constexpr (CString<To>) return tested_copy(bytes, size);
    else if constexpr (Container<To>) return To(bytes, size);
    else return To(tested_copy(bytes, size), size);
}

template <class To, class From> To to_number(From from) {
    const To made = static_cast<To>(from);
    if (std::is_integral_v<To> && static_cast<long double>(made) != static_cast<long double>(from)) refuse();
    return made;
}

template <class To, class From, std::size_t... index> To to_tuple(const From &from, std::index_sequence<index...>) {
    if (tested_harness::count(from) != sizeof...(index)) refuse();
    if constexpr (Tuple<From>) return To(tested_harness::convert<Plain<std::tuple_element_t<index, To>>>(std::get<index>(from))...);
    else return To(tested_harness::convert<Plain<std::tuple_element_t<index, To>>, Element<From>>(*std::next(from.begin(), index))...);
}

// An integer prefers an integer alternative, and a real a real one.
template <class To, class From, bool alike = true, std::size_t index = 0> To to_variant(const From &from) {
    if constexpr (Parts<To>::template has<From>) return To(from);
    else if constexpr (index == std::variant_size_v<To>) return tested_harness::to_variant<To, From, false>(from);
    else {
        using Part = std::variant_alternative_t<index, To>;
        constexpr bool is_alike = std::is_floating_point_v<Part> == std::is_floating_point_v<From> && !std::is_same_v<Part, char>;
        if constexpr (fits<Part, From>() && (is_alike || !alike)) return To(std::in_place_index<index>, tested_harness::convert<Part>(from));
        else return tested_harness::to_variant<To, From, alike, index + 1>(from);
    }
}

template <class To, class From> To to_collection(const From &from) {
    const std::size_t size = tested_harness::count(from);
    if constexpr (Pointer<To>) {
        auto *made = static_cast<Element<To> *>(tested_allocate((size + 1) * sizeof(Element<To>)));
        tested_harness::construct_elements(made, size, from);
        return made;
    } else if constexpr (is_std_array<To>) {
        To made{};
        tested_harness::construct_elements(made.data(), made.size(), from);
        return made;
    } else {
        std::vector<Element<To>> elements;
        elements.reserve(size);
        tested_harness::for_each(from, [&](const auto &element) { elements.push_back(tested_harness::convert<Element<To>>(element)); });
        if constexpr (std::is_same_v<To, decltype(elements)>) return elements;
        else if constexpr (!Adaptor<To>) return To(elements.begin(), elements.end());
        else {
            To made;
            for (const auto &element : elements) made.push(element);
            return made;
        }
    }
}

template <class To> To from_any(const std::any &from) {
    if constexpr (std::is_copy_constructible_v<To>) {
        if (const To *same = std::any_cast<To>(&from)) return *same;
    }
    std::vector<To> made;
    if (!tested_harness::visit_any(from, [&](const auto &held) { made.push_back(tested_harness::convert<To>(held)); })) refuse();
    return std::move(made[0]);
}

template <class To, class From> To convert(const From &from) {
    if constexpr (!fits<To, From>() || std::is_same_v<From, tested_blank>) refuse();
    else if constexpr (std::is_same_v<To, From> || std::is_same_v<To, std::any>) return from;
    else if constexpr (std::is_same_v<From, std::any>) return tested_harness::from_any<To>(from);
    else if constexpr (is_a<From, std::variant>) return std::visit([](const auto &held) { return tested_harness::convert<To>(held); }, from);
    else if constexpr (is_a<To, std::variant>) return tested_harness::to_variant<To>(from);
    else if constexpr (std::is_null_pointer_v<From>) return To();
    else if constexpr (Optional<To>) return To(tested_harness::convert<typename To::value_type>(from));
    else if constexpr (String<From> && (Text<To> || std::is_same_v<To, char>)) return tested_harness::to_text<To>(from.data(), from.size());
    else if constexpr (CString<From> && (Text<To> || std::is_same_v<To, char>)) return tested_harness::to_text<To>(from, tested_length(from));
    else if constexpr (String<To>) return tested_harness::to_text<To>(&from, 1);
    else if constexpr (Number<From> && Number<To>) return tested_harness::to_number<To>(from);
    else if constexpr (Number<From> && std::is_enum_v<To>) return To(tested_harness::to_number<std::underlying_type_t<To>>(from));
    else if constexpr (Tuple<To> && (Tuple<From> || Range<From>)) return tested_harness::to_tuple<To>(from, std::make_index_sequence<std::tuple_size_v<To>>());
    else if constexpr ((Range<To> || Adaptor<To> || Pointer<To>) && (Tuple<From> || Range<From>)) return tested_harness::to_collection<To>(from);
    else return from;
}

// Gives a variable the value that a function left in its converted copy.
template <class Variable, class Copy> void write_back(Variable &variable, Copy &copy) {
    if constexpr ((Pointer<Copy> || std::is_array_v<Copy>) && (is_a<Variable, std::vector> || is_a<Variable, std::list>)) {
        std::size_t index = 0;
        for (auto &&element : variable) {
            Element<Variable> changed = element;
            tested_harness::write_back(changed, copy[index++]);
            element = changed;
        }
    } else if constexpr (Adaptor<Copy>) {
        struct Opened : Copy {
            static const auto &elements(const Copy &adaptor) { return adaptor.*&Opened::c; }
        };
        tested_harness::write_back(variable, Opened::elements(copy));
    } else if constexpr (fits<Variable, std::decay_t<Copy>>() && std::is_move_assignable_v<Variable>) {
        variable = tested_harness::convert<Variable, std::decay_t<Copy>>(copy);
    }
}

}  // namespace tested_harness

#endif
