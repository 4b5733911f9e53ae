version: 1
extends: c
title: C++
extensions: [cpp, cc, cxx]
submission: "{{.Namespace}}.cpp"
sources: ["*.cpp", "*.h", "*.hpp", "*.tpp"]

constructs:
  - function_calls
  - objects
  - exceptions
  - assignments
  - global_variables
  - default_parameters
  - heterogeneous_collections
  - heterogeneous_arguments
types:
  # Existing suites expect reals as Python TESTed rounded them.
  rounding: "%.6g"
  supported: [integer, int8, uint8, int16, uint16, int32, uint32, int64, uint64, real, single_precision, double_precision, double_extended, text, string, char, boolean, nothing, sequence, array, list, tuple, set, map, dictionary]
  reduced: [undefined, "null", object]

naming: {variable: camel_case, property: camel_case, class: pascal_case, constant: macro_case}

data:
  compiler: g++
  extension: cpp
  flags: [-std=c++20]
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

diagnostics:
  message: '^(?P<file>[^:\n]+):(?P<line>\d+):(?:(?P<column>\d+):)? (?:fatal )?(?P<severity>error|warning): (?P<text>.*)'
  missing:
    - 'undefined reference to [`''](?:__real_)?(?:\w+::)*(?P<name>\w+)'
    - 'error: ‘(?P<name>\w+)’ (?:was not declared|does not name a type|is not a member of|has not been declared)'
    - 'has no member named ‘(?P<name>\w+)’'
  out_of_memory: '^St9bad_alloc\b'
