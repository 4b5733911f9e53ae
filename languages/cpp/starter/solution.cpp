#include <string>

std::string greet(const std::string &name) {
    return "Hello, " + name + "!";
}
