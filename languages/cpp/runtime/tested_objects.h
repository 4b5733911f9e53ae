// Reports a value with the fields of its objects, each object once. TESTED_FIELDS lists the members to try.
#include "tested_values.h"

namespace tested_harness {

struct ObjectTable {
    struct Entry {
        const void *address;
        void (*put)(const void *);
        int depth;
    };
    // The names of the fields, each between spaces. It is null unless this testcase asks for objects.
    const char *names = nullptr;
    int most_depth = 0, depth = 0;
    std::vector<Entry> entries;
    // An object shares its address with its first field, so the type counts too.
    std::map<std::pair<const void *, const void *>, std::size_t> places;
};

inline ObjectTable object_table;

inline void ask_fields(int most_depth, const char *names) { object_table = {names, most_depth}; }

inline bool is_asked(const char *label) {
    for (const char *from = object_table.names; *from; from++) {
        std::size_t same = 0;
        while (label[same] && label[same] == from[same]) same++;
        if (!label[same]) return true;
    }
    return false;
}

// The compiler ends this function's name with "T = Node<int>]".
template <class T> void put_class_name() {
    const char *name = __PRETTY_FUNCTION__;
    while (*name++ != '=') {}
    std::size_t size = 0;
    for (name++; name[size] != '<' && name[size] != ']' && name[size] != ';';) size++;
    tested_put_string(name, size);
}

template <class T> void put_object(const void *address) {
    [[maybe_unused]] const T &object = *static_cast<const T *>(address);
    const char *found = nullptr;
    // Of the spellings of a name, which come in a row, only the first counts.
    [[maybe_unused]] auto put_field = [&](const char *label, std::size_t size, const auto &held) {
        if (!tested_harness::is_asked(label) || (found && __builtin_strcmp(found, label) == 0)) return;
        tested_put(found ? R"(,["text",)" : R"(["text",)");
        tested_put_string(label + 1, size - 3);
        tested_put("],");
        tested_harness::put(held);
        found = label;
    };
    tested_put(R"(,["fields",[)");
#define TESTED_FIELD(label, member) \
    if constexpr (requires { typename Plain<decltype(object.member)>; }) put_field(label, sizeof label, object.member);
    TESTED_FIELDS
    tested_put("],");
    tested_harness::put_class_name<T>();
    tested_put("]");
}

template <class T> bool put_reference(const T &value) {
    if (!object_table.names) return false;
    if constexpr (requires { requires ObjectPointer<decltype(value.lock())>; }) {
        return tested_harness::put_reference(value.lock());
    } else if constexpr (ObjectPointer<T>) {
        value ? tested_harness::put(*value) : tested_harness::put(nullptr);
    } else if constexpr (std::is_class_v<T>) {
        static const char type = 0;
        auto [entry, is_new] = object_table.places.try_emplace({&value, &type}, object_table.entries.size());
        if (is_new) object_table.entries.push_back({&value, put_object<T>, object_table.depth + 1});
        char digits[24] = {}, *first = digits + sizeof digits - 1;
        for (std::size_t rest = entry->second; rest || !*first; rest /= 10) *--first = '0' + rest % 10;
        tested_put(R"(["reference",")");
        tested_put(first);
        tested_put("\"]");
    } else {
        return false;
    }
    return true;
}

template <class T> void put_with_objects(const T &value) {
    if (!object_table.names) return tested_harness::put(value);
    tested_put(R"(["objects",[)");
    tested_harness::put(value);
    for (std::size_t i = 0; i < object_table.entries.size() && object_table.entries[i].depth <= object_table.most_depth; i++) {
        const ObjectTable::Entry entry = object_table.entries[i];
        object_table.depth = entry.depth;
        entry.put(entry.address);
    }
    tested_put("]]");
}

}  // namespace tested_harness
