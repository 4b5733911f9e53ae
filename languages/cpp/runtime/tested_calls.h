// Calls a function with arguments of the types that its parameters take.
//
// Each argument has a few forms, of which the suite's own type is the first. The compiler is asked
// which combination it can call, so overloads, templates and default arguments work as they always do.
#ifndef TESTED_CALLS_H
#define TESTED_CALLS_H
#include "tested_conversions.h"

// The harness sets these for a function whose name the C library has too.
template <class Callee> constexpr bool tested_library_has = false;
template <class Callee> constexpr bool tested_takes_int = false;

namespace tested_harness {

template <class...> struct Types {};

// A literal's type with other types for its integers, and for the elements that it does not show.
template <class T, class Whole, class Blank> struct Retyping { using type = T; };
template <class T, class Whole, class Blank> using Retyped = typename Retyping<T, Whole, Blank>::type;
template <class Whole, class Blank> struct Retyping<std::intmax_t, Whole, Blank> { using type = Whole; };
template <class Whole, class Blank> struct Retyping<tested_blank, Whole, Blank> { using type = Blank; };
template <class T, class W, class B> struct Retyping<std::vector<T>, W, B> { using type = std::vector<Retyped<T, W, B>>; };
template <class T, class W, class B> struct Retyping<std::list<T>, W, B> { using type = std::list<Retyped<T, W, B>>; };
template <class T, class W, class B> struct Retyping<std::set<T>, W, B> { using type = std::set<Retyped<T, W, B>>; };
template <class... T, class W, class B> struct Retyping<std::tuple<T...>, W, B> { using type = std::tuple<Retyped<T, W, B>...>; };
template <class K, class T, class W, class B> struct Retyping<std::map<K, T>, W, B> { using type = std::map<Retyped<K, W, B>, Retyped<T, W, B>>; };
template <class T> constexpr bool is_blank = !std::is_same_v<Retyped<T, std::intmax_t, int>, T>;

#ifdef _GLIBCXX_STRING
using BlankText = std::string;
#else
using BlankText = const char *;
#endif

// Lends a function a converted copy of an argument. The copy is never destroyed, as the result or an object may refer to it.
template <class Argument> class Loan {
    static constexpr bool is_variable = std::is_same_v<Argument, Plain<Argument> &>;
    std::remove_reference_t<Argument> &source;
    void *copy = nullptr;
    void (*give_back)(Loan &) = nullptr;

public:
    explicit Loan(std::remove_reference_t<Argument> &argument) : source(argument) {}
    Loan(const Loan &) = delete;
    ~Loan() {
        if (give_back) give_back(*this);
    }

    template <class To, bool may_change> To &as() {
        copy = ::new (tested_allocate(sizeof(To))) To(tested_harness::convert<To>(source));
        if constexpr (is_variable && may_change) {
            give_back = [](Loan &loan) { tested_harness::write_back(loan.source, *static_cast<To *>(loan.copy)); };
        }
        return *static_cast<To *>(copy);
    }
};

template <class To, class Argument> concept Takes = !std::is_array_v<To> && !std::is_function_v<To> && fits<Plain<To>, Plain<Argument>>();

// These two become whatever a parameter asks for, if that can hold the argument.
template <class Argument> struct AnyValue : Loan<Argument> {
    using Loan<Argument>::Loan;
    template <class To> requires Takes<To, Argument> operator To &&() {
        constexpr bool may_change = std::is_pointer_v<To> && !std::is_const_v<std::remove_pointer_t<To>>;
        return std::move(this->template as<Plain<To>, may_change>());
    }
};
template <class Argument> struct AnyReference : Loan<Argument> {
    using Loan<Argument>::Loan;
    template <class To> requires Takes<To, Argument> operator To &() { return this->template as<Plain<To>, !std::is_const_v<To>>(); }
};

// Passes an argument in a form, which is the type that the function sees.
template <class Form, class Argument> struct Passed : Loan<Argument> {
    using Loan<Argument>::Loan;
    Form get() { return this->template as<Plain<Form>, true>(); }
};
template <class Form, class Argument> requires std::is_same_v<Plain<Form>, Plain<Argument>> struct Passed<Form, Argument> {
    std::remove_reference_t<Argument> &source;
    Form get() { return static_cast<Form>(source); }
};
template <class Form, class Argument> requires std::is_base_of_v<Loan<Argument>, Plain<Form>> struct Passed<Form, Argument> : Plain<Form> {
    explicit Passed(std::remove_reference_t<Argument> &argument) : Plain<Form>(argument) {}
    Form get() { return std::move(*this); }
};

template <class Argument, class Whole, class Blank, class Unchanged = Argument &, class Type = Retyped<Plain<Argument>, Whole, Blank>>
using Form = std::conditional_t<std::is_same_v<Type, Plain<Argument>>, Unchanged, Type &>;

// The forms of an argument, best first. Later arguments have fewer, to bound the search.
template <class Argument, bool small, std::size_t position> auto forms() {
    using Exact = Form<Argument, std::intmax_t, std::intmax_t, Argument &&>;
    using Narrow = Form<Argument, int, int>;
    using Wide = Form<Argument, long long, double>;
    using Value = AnyValue<Argument> &&;
    using Reference = AnyReference<Argument> &&;
    constexpr bool is_scalar = std::is_arithmetic_v<Plain<Argument>>;
    if constexpr (position >= 3) return std::conditional_t<is_scalar, Types<Exact, Reference>, Types<Exact, Value, Reference>>();
    else if constexpr (is_scalar && small) return Types<Exact, Narrow, Wide, Reference>();
    else if constexpr (is_scalar) return Types<Exact, Wide, Narrow, Reference>();
    else if constexpr (small) return Types<Exact, Form<Argument, std::intmax_t, BlankText>, Narrow, Wide, Value, Reference>();
    else return Types<Exact, Form<Argument, std::intmax_t, BlankText>, Wide, Narrow, Value, Reference>();
}

// A template such as sum(const T values[]) deduces nothing from what converts to a pointer, and needs the pointer itself.
template <class Argument, class Others> struct ArrayForms { using type = Others; };
template <class T, class Others> struct ArrayForms<std::vector<T>, Others> {
    using type = Types<Retyped<T, std::intmax_t, std::intmax_t> *&, Retyped<T, int, int> *&>;
};

template <class Callee, class... Forms> concept Callable = requires { Callee::tested_invoke(std::declval<Forms>()...); };
template <class Callee, class... Arguments> concept CallableAsWritten = (!is_blank<Plain<Arguments>> && ...) && Callable<Callee, Arguments...>;
template <class Callee, class... Forms> concept CallableInBraces = requires { Callee::tested_braced(std::declval<Forms>()...); };

// Finds the first combination of forms that can be called, or void.
template <class Callee, class Chosen, class... Open> struct Search { using type = void; };
template <class Callee, class Receiver, class... Chosen> requires Callable<Callee, Receiver, Chosen...>
struct Search<Callee, Types<Receiver, Chosen...>> { using type = Types<Chosen...>; };
template <class Callee, class... Chosen, class First, class... Others, class... Open>
struct Search<Callee, Types<Chosen...>, Types<First, Others...>, Open...> {
    using WithFirst = Search<Callee, Types<Chosen..., First>, Open...>;
    using WithOthers = Search<Callee, Types<Chosen...>, Types<Others...>, Open...>;
    using type = typename std::conditional_t<std::is_void_v<typename WithFirst::type>, WithOthers, WithFirst>::type;
};

// The library's functions are templates, which braces keep out, or noexcept. This callee has only the others.
template <class Callee> struct WithoutLibrary {
    template <class... Forms> requires requires { requires !noexcept(Callee::tested_braced(std::declval<Forms>()...)); }
    static decltype(auto) tested_invoke(Forms &&...values) { return Callee::tested_braced(static_cast<Forms &&>(values)...); }
};

// Braces keep narrowing out too. So this finds a function written for int beside a template, which would win a long.
template <class Callee, class Receiver, class... Arguments>
concept WrittenForInt = (std::is_arithmetic_v<Plain<Arguments>> && ...) && (std::is_same_v<Arguments, std::intmax_t> || ...) &&
    (tested_takes_int<Callee> || (!tested_library_has<Callee> && !CallableInBraces<Callee, Receiver, Arguments...>)) &&
    CallableInBraces<Callee, Receiver, Retyped<Arguments, int, int>...> && Callable<Callee, Receiver, Form<Arguments, int, int>...>;

template <class Callee, class Forms> struct Call;
template <class Callee, class... Forms> struct Call<Callee, Types<Forms...>> {
    template <class Receiver, class... Arguments> static decltype(auto) make(Receiver &&receiver, Arguments &&...arguments) {
        return Callee::tested_invoke(static_cast<Receiver &&>(receiver), Passed<Forms, Arguments>{arguments}.get()...);
    }
};

template <class Callee, bool small, class Receiver> struct Caller {
    Receiver &&receiver;

    template <class Among, class... Arguments, std::size_t... position>
    static Search<Among, Types<Receiver>, decltype(forms<Arguments, small, position>())...> search(std::index_sequence<position...>);
    template <class Among, class... Arguments> using Found = typename decltype(search<Among, Arguments...>(std::index_sequence_for<Arguments...>()))::type;

    template <class... Arguments, std::size_t... position>
    static Search<Callee, Types<Receiver>, typename ArrayForms<Plain<Arguments>, decltype(forms<Arguments, small, position>())>::type...>
    search_arrays(std::index_sequence<position...>);
    template <class... Arguments> using FoundWithArrays = typename decltype(search_arrays<Arguments...>(std::index_sequence_for<Arguments...>()))::type;

    template <class... Arguments> static constexpr bool must_avoid_library() {
        if constexpr (tested_library_has<Callee> && (std::is_arithmetic_v<Plain<Arguments>> && ...)) return !std::is_void_v<Found<WithoutLibrary<Callee>, Arguments...>>;
        else return false;
    }

    template <class... Arguments> decltype(auto) operator()(Arguments &&...arguments) {
        if constexpr (small && WrittenForInt<Callee, Receiver, Arguments...>) {
            return Call<Callee, Types<Form<Arguments, int, int>...>>::make(static_cast<Receiver &&>(receiver), static_cast<Arguments &&>(arguments)...);
        } else if constexpr (must_avoid_library<Arguments...>()) {
            using Own = WithoutLibrary<Callee>;
            return Call<Own, Found<Own, Arguments...>>::make(static_cast<Receiver &&>(receiver), static_cast<Arguments &&>(arguments)...);
        } else if constexpr (CallableAsWritten<Callee, Receiver, Arguments...>) {
            // Most calls need no search, which takes the compiler time.
            return Callee::tested_invoke(static_cast<Receiver &&>(receiver), static_cast<Arguments &&>(arguments)...);
        } else if constexpr (!std::is_void_v<Found<Callee, Arguments...>>) {
            return Call<Callee, Found<Callee, Arguments...>>::make(static_cast<Receiver &&>(receiver), static_cast<Arguments &&>(arguments)...);
        } else if constexpr (!std::is_void_v<FoundWithArrays<Arguments...>>) {
            return Call<Callee, FoundWithArrays<Arguments...>>::make(static_cast<Receiver &&>(receiver), static_cast<Arguments &&>(arguments)...);
        } else {
            // No form will do, so the compiler gets to say why.
            return Callee::tested_fail(static_cast<Receiver &&>(receiver), static_cast<Arguments &&>(arguments)...);
        }
    }
};

template <class Function> struct Wanting {
    Function *operator()(Function *function) const { return function; }
};

// An overloaded function or a function template has no type, until a parameter says which one it wants.
template <class Offer> struct Overloads {
    Offer offer;
    template <class Function> requires std::is_function_v<Function> && std::is_invocable_v<Offer, Wanting<Function>>
    operator Function *() const { return offer(Wanting<Function>()); }
    template <class Function> requires std::is_function_v<Function> && std::is_invocable_v<Offer, Wanting<Function>>
    operator Function &() const { return *offer(Wanting<Function>()); }
};

struct tested_itself {
    template <class T> T operator()(T &&value) const { return static_cast<T &&>(value); }
};
// A static constant may have no address.
struct tested_copied {
    template <class T> T operator()(T value) const { return value; }
};

template <class Take, class Offer> decltype(auto) named(Offer offer) {
    if constexpr (std::is_invocable_v<Offer, Take>) return offer(Take());
    else return Overloads<Offer>{offer};
}

}  // namespace tested_harness

// An argument that is a name of the submission's, and so may be that of several functions.
#define TESTED_NAMED(take, ...) \
    tested_harness::named<tested_harness::take>([&](auto tested_take) -> decltype(tested_take(__VA_ARGS__)) { return tested_take(__VA_ARGS__); })

// If small is set, the integers among the arguments are literals that fit an int. The receiver is evaluated before them.
template <class Callee, bool small, class Receiver> tested_harness::Caller<Callee, small, Receiver> tested_call_on(Receiver &&receiver) {
    return {static_cast<Receiver &&>(receiver)};
}

// A function that is not a method gets a receiver that it ignores.
template <class Callee, bool small, class... Arguments> decltype(auto) tested_call(Arguments &&...arguments) {
    return tested_harness::Caller<Callee, small, int>{0}(static_cast<Arguments &&>(arguments)...);
}

// A constant reference to a number may refer to a converted argument, which ends with the call.
template <class T> using tested_result =
    std::conditional_t<std::is_arithmetic_v<std::remove_reference_t<T>> && std::is_const_v<std::remove_reference_t<T>>, tested_harness::Plain<T>, T>;

// A function that the submission lacks is looked up here, where the library cannot supply it.
namespace tested_absent {}

// A bit-field or a static constant cannot be passed by reference, so it is copied.
#define TESTED_PROPERTY(name, ...) [](auto &&tested_object) -> decltype(auto) { \
    using tested_declared = decltype(tested_object.name); \
    if constexpr (requires { &tested_object.name; } && !(std::is_const_v<tested_declared> && std::is_scalar_v<tested_declared>)) return (tested_object.name); \
    else return tested_object.name; \
}(__VA_ARGS__)

#define TESTED_WITH_ARGUMENTS(result, name) \
    template <class tested_Receiver, class... tested_Types> static result name(tested_Receiver &&tested_receiver, tested_Types &&...tested_values)
#define TESTED_ARGUMENT static_cast<tested_Types &&>(tested_values)

// An overloaded name cannot be passed to a template, but a class that calls it can.
#define TESTED_CALLEE(name, function) struct name { \
    TESTED_WITH_ARGUMENTS(auto, tested_invoke) -> tested_result<decltype(function(TESTED_ARGUMENT...))> { return function(TESTED_ARGUMENT...); } \
    TESTED_WITH_ARGUMENTS(auto, tested_braced) noexcept(noexcept(function({TESTED_ARGUMENT}...))) \
        -> tested_result<decltype(function({TESTED_ARGUMENT}...))> { return function({TESTED_ARGUMENT}...); } \
    TESTED_WITH_ARGUMENTS(decltype(auto), tested_fail) { return function(TESTED_ARGUMENT...); } \
};

#endif
