#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <list>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

using namespace std;
using Numbers = vector<intmax_t>;
using Counts = map<string, intmax_t>;
using Mixed = vector<variant<intmax_t, double, string>>;

const string GREETING = "hello";
static int calls;

void write_text(const string &text) { cout << text << '\n'; }
void write_error(const string &text) { cerr << text << '\n'; }
void write_count() { cout << ++calls << '\n'; }

static void copy_line_of(istream &in) {
    string line;
    getline(in, line);
    write_text(line);
}

void write_file_line(const string &name) {
    ifstream file(name);
    copy_line_of(file);
}

void copy_line() { copy_line_of(cin); }

void ask_line(const string &prompt) {
    cout << prompt;
    copy_line();
}

void exit_now() {
    write_text("leaving");
    exit(3);
}

string join_texts(const string &left, const string &right) { return left + right; }
int difference(int left, int right) { return left - right; }
void raise_error(const string &text) { throw runtime_error(text); }
string greet(const string &name = "world") { return "hello " + name; }

struct Tally {
    int total;
    explicit Tally(int start) : total(start) {}
    int add(int amount) { return total += amount; }
};

int echo_integer(int value) { return value; }
int8_t echo_int8(int8_t value) { return value; }
uint8_t echo_uint8(uint8_t value) { return value; }
int16_t echo_int16(int16_t value) { return value; }
uint16_t echo_uint16(uint16_t value) { return value; }
int32_t echo_int32(int32_t value) { return value; }
uint32_t echo_uint32(uint32_t value) { return value; }
long long echo_int64(long long value) { return value; }
uint64_t echo_uint64(uint64_t value) { return value; }
double echo_real(double value) { return value; }
float echo_single_precision(float value) { return value; }
double echo_double_precision(double value) { return value; }
long double echo_double_extended(long double value) { return value; }
string echo_text(string value) { return value; }
string echo_string(const string &value) { return value; }
char echo_char(char value) { return value; }
bool echo_boolean(bool value) { return value; }
nullptr_t echo_nothing(nullptr_t value) { return value; }
const char *echo_null(const char *value) { return value; }
int *echo_undefined(int *value) { return value; }
Numbers echo_sequence(const Numbers &value) { return value; }
Numbers echo_array(Numbers value) { return value; }
list<intmax_t> echo_list(list<intmax_t> value) { return value; }
set<intmax_t> echo_set(const set<intmax_t> &value) { return value; }
tuple<int, int> echo_tuple(tuple<int, int> value) { return value; }
Counts echo_map(const Counts &value) { return value; }
Counts echo_dictionary(Counts value) { return value; }
Counts echo_object(Counts value) { return value; }
vector<Numbers> echo_nested(const vector<Numbers> &value) { return value; }
map<string, vector<double>> echo_table(map<string, vector<double>> value) { return value; }
template <class T> T echo_any(T value) { return value; }
Mixed echo_mixed(Mixed value) { return value; }

int main(int argc, char *argv[]) {
    const string action = argc > 1 ? argv[1] : "";
    if (action == "list") {
        for (int i = 2; i < argc; i++) write_text(argv[i]);
    } else if (action == "copy") {
        for (char c; cin.get(c);) cout << c;
    } else if (action == "count") {
        write_count();
    } else if (action == "exit") {
        exit_now();
    }
}
