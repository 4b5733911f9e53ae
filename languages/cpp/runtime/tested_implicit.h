// What a submission may use without including it.
#include <any>
#include <array>
#include <cmath>
#include <concepts>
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

#include "tested_values.h"
