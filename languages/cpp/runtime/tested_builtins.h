// The built-in functions of a suite. Each looks through a pointer to an object.
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <string>

#include "tested_kinds.h"

namespace tested_builtins {

using namespace tested_harness;

template <class T> auto &pointee(T &pointer) {
    if (!pointer) throw std::invalid_argument("got a null pointer, want an object");
    return *pointer;
}

template <class T> std::string tested_str(T &&value) {
    if constexpr (ObjectPointer<Plain<T>>) return tested_builtins::tested_str(tested_builtins::pointee(value));
    else if constexpr (requires { value.to_string(); }) return value.to_string();
    else if constexpr (requires { value.toString(); }) return value.toString();
    else {
        std::ostringstream out;
        out << value;
        return out.str();
    }
}

template <class T> long tested_len(T &&value) {
    if constexpr (ObjectPointer<Plain<T>>) return tested_builtins::tested_len(tested_builtins::pointee(value));
    else if constexpr (String<Plain<T>> || CString<Plain<T>>) {
        long points = 0;
        for (char byte : std::string(value)) points += (byte & 0xc0) != 0x80;
        return points;
    } else if constexpr (requires { value.length(); }) return value.length();
    else return value.size();
}

template <class T> auto tested_list(T &&value) {
    if constexpr (ObjectPointer<Plain<T>>) return tested_builtins::tested_list(tested_builtins::pointee(value));
    else if constexpr (Map<Plain<T>>) {
        std::vector<typename Plain<T>::key_type> keys;
        for (auto &entry : value) keys.push_back(entry.first);
        return keys;
    } else {
        using std::begin;
        std::vector<Plain<decltype(*begin(value))>> items;
        for (auto &&item : value) items.push_back(item);
        return items;
    }
}

template <class T> auto tested_next(T &&value) {
    if constexpr (ObjectPointer<Plain<T>>) return tested_builtins::pointee(value).next();
    else return value.next();
}

template <class Class, class T> bool tested_isinstance(T &&value) {
    if constexpr (ObjectPointer<Plain<T>>) return value && tested_builtins::tested_isinstance<Class>(*value);
    else if constexpr (std::is_base_of_v<Class, Plain<T>>) return true;
    else if constexpr (std::is_polymorphic_v<Plain<T>>) return dynamic_cast<const Class *>(&value) != nullptr;
    else return false;
}

}  // namespace tested_builtins
