// What a submission may use without including it.
#include <any>
#include <array>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <fstream>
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

#include "tested_calls.h"
#include "tested_exceptions.h"
#include "tested_text.h"
#include "tested_values.h"
