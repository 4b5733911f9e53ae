version: 1
extends: c
title: C++
extensions: [cpp, cc, cxx]
submission: "{{.Namespace}}.cpp"
sources: ["**/*.cpp", "**/*.h", "**/*.hpp", "**/*.tpp"]

constructs:
  - function_calls
  - objects
  - exceptions
  - assignments
  - global_variables
  - default_parameters
  - heterogeneous_collections
  - heterogeneous_arguments
  - readable_fields
types:
  # Existing suites expect reals as Python TESTed rounded them.
  rounding: "%.6g"
  supported: [integer, int8, uint8, int16, uint16, int32, uint32, int64, uint64, real, single_precision, double_precision, double_extended, text, string, char, boolean, nothing, sequence, array, list, tuple, set, map, dictionary]
  reduced: [undefined, "null", object]

naming: {variable: camel_case, property: camel_case, class: pascal_case, constant: macro_case}

data:
  compiler: g++
  extension: cpp
  flags: []
  standards: [gnu++20, gnu++17]
  harness_words: [any, auto, bool, catch, char, class, const, double, "false", float, if, int, list, long, map, return, set, static, std, string, struct, "true", try, tuple, variant, vector, void]
  # No member has one of these names.
  keywords: [alignas, alignof, and, asm, auto, bitand, bitor, bool, break, case, catch, char, class, compl, concept, const, constexpr, continue,
    decltype, default, delete, do, double, else, enum, explicit, export, extern, "false", float, for, friend, goto, if, inline, int, long,
    mutable, namespace, new, noexcept, not, nullptr, operator, or, private, protected, public, register, requires, return, short, signed,
    sizeof, static, struct, switch, template, this, throw, "true", try, typedef, typeid, typename, typeof, union, unsigned, using, virtual,
    void, volatile, while, xor]
  check_names: [Message, EvaluationResult]
  # A function of one of these names may lose a call, without an error, to an implicit header's or to a built-in.
  library_names: >-
    ^(?:a?(?:sin|cos|tan)h?|atan2|(?:exp|log)(?:2|10|m1|1p|b)?|pow|sqrt|cbrt|hypot|lerp|beta|erfc?|[lt]?gamma|ceil|floor|trunc|l?l?r(?:ound|int)|fmod|remainder|fma|fm(?:in|ax)|fdim|(?:f|l|ll)?abs|copysign|signbit|is(?:nan|inf|finite|normal|greater|less|ascii|x?digit|alpha|alnum|upper|lower|space|punct)|to(?:upper|lower|ascii)|(?:str|mem)[a-z]{3,4}|apply|visit|tie|get|erase|erase_if|to_array|quoted)$
  # C++20's library would take the submission's own calls from a function with one of these names.
  new_in_library: '[\w>][\s*&]+(?:erase|erase_if|midpoint|lerp|ssize|to_array|shift_(?:left|right)|popcount|rot[lr]|bit_(?:width|ceil|floor)|cmp_(?:equal|less|greater))\s*\('
  blank_collection: '^(?:std::(?:vector|list|set|map)<){1,2}std::any(?:, std::any)?>+$'
  variant_order: [std::intmax_t, double, std::string, bool]
  type_names:
    integer: std::intmax_t
    bigint: std::intmax_t
    int8: std::int8_t
    uint8: std::uint8_t
    int16: std::int16_t
    uint16: std::uint16_t
    int32: std::int32_t
    uint32: std::uint32_t
    int64: std::int64_t
    uint64: std::uint64_t
    real: double
    single_precision: float
    double_precision: double
    double_extended: long double
    fixed_precision: double
    text: std::string
    string: std::string
    char: char
    boolean: bool
    nothing: std::nullptr_t
    undefined: std::nullptr_t
    "null": std::nullptr_t
    any: std::any
    sequence: std::vector
    array: std::vector
    list: std::list
    tuple: std::tuple
    set: std::set
    map: std::map
    dictionary: std::map
    object: std::map

tools:
  g++:
    install: apt-get install g++

cache:
  headers:
    - run: '{{include "flags" .}} -std=gnu++20 tested_implicit.h'
    - run: '{{include "flags" .}} -std=gnu++20 tested_iostream.h'
      alongside: true

outline:
  strings:
    - '\b(?:u8|[uUL])?R"(?:\([\s\S]*?\)|[^\s()"]+\([\s\S]*?\)[^\s()"]+)"'
    # Code that is switched off, and the end of a block that only looks like a loop.
    - '^[ \t]*#[ \t]*if[ \t]+(?:0|false)[ \t\r]*(?:/[/*].*)?\n(?:[ \t]*#[ \t]*if.*\n(?:.*\n)*?[ \t]*#[ \t]*endif.*\n|.*\n)*?[ \t]*#[ \t]*(?:else|elif|endif)'
    - '\bwhile\s*\(\s*(?:0|false)\s*\)'
  keywords: if|else|for|while|do|switch|case|return|goto|sizeof|defined|_Static_assert|_Generic|catch|throw|new|delete|constexpr|decltype|noexcept|requires|and|or|not|co_return|co_yield
  classes: ['\b(?:class|struct)\s+(?P<name>\w+)\s*(?:final\s*)?(?::[^;{}()]*)?\{']
  functions:
    - '(?:(?P<class>\w+)(?:<[^<>;]*>)?::)?(?P<name>~?\w+|operator\s*(?:\(\)|[^\w\s(]+))\s*\('
    - '(?P<name>\w+)\s*=\s*\[[\w&=*, ]*\]\s*\('
  body: '(?:\s|const|noexcept|override|final|mutable|&)*(?:->[\w\s:<>,*&]+|:(?:\s*[\w:<>]+\s*(?:\([^;{}]*\)|\{[^;{}]*\})\s*,?)+\s*)?\{'
  calls: ['(?:(?P<type>\w+|\w*<[\w:,* ]+>+)[ \t]+)?(?P<qualifier>(?:\w*\s*(?:::|\.|->)\s*)*)(?P<name>\w+)(?:<[\w:, ]*>)?\s*\(']
  loops: ['\b(?:for|while)\s*\(']
  macros: ['^[ \t]*#[ \t]*define[ \t]+(?P<name>\w+)(?:\([^()\n]*\))?(?P<body>(?:\\\r?\n|.)*)']
  passed: ['[(,{]\s*&?(?:(?:std)?::)?(?P<name>\w+)\s*[,)}]', '[^=!<>]=\s*&?(?:(?:std)?::)?(?P<name>\w+)\s*;']
  parameters: ['\(\s*\*\s*(?P<name>\w+)\s*\)\s*\(', '[\w>][\s*&]+(?P<name>\w+)\s*[,)]']
  before_outer_call: '[=(]'
  imports: ['^[ \t]*#[ \t]*include[ \t]*[<"](?P<name>[^>"\n]+)']
  libraries: std|ranges|views
  library_prefix: std
  library_functions: min|max|abs|pow|sqrt|gcd|lcm|swap|sort|reverse|rotate|find|count|search|binary_search|merge|partition|copy|fill|equal|remove|replace|unique|accumulate|transform|(?:min|max)_element|is_sorted|distance|getline|to_string
  library_methods: size|length|empty|clear|push|pop|top|front|back|(?:push|pop|emplace)_\w+|insert|erase|find|count|contains|at|begin|end|get|swap|sort|reverse|remove|append

diagnostics:
  message: '^(?P<file>[^:\n]+):(?P<line>\d+):(?:(?P<column>\d+):)? (?:fatal )?(?P<severity>error|warning): (?P<text>.*)'
  missing:
    - 'undefined reference to [`''‘](?:__real_)?(?:\w+::)*(?P<name>\w+)'
    - 'error: [''‘](?:::)?(?P<name>\w+)[''’] (?:was not declared|does not name a type|is not a member of|has not been declared)'
    - 'has no member named [''‘](?P<name>\w+)'
  out_of_memory: '^St9bad_alloc\b'
