#include <iostream>
#include <string>

std::string rot13(std::string text) {
    for (char &c : text) {
        const int lower = c | 32;
        if (lower >= 'a' && lower <= 'z') c += lower < 'n' ? 13 : -13;
    }
    return text;
}

int main() {
    for (std::string line; std::getline(std::cin, line);) std::cout << rot13(line) << '\n';
}
