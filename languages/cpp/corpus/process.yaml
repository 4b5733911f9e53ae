- name: reads and prints around main
  source: |
    #include <cstdlib>
    #include <iostream>
    using namespace std;
    int read_number() { int n; cin >> n; return n; }
    int given = read_number();
    struct Loud { const char *name; ~Loud() { cout << name << " gone\n"; } } global{"global"};
    int main() {
        Loud local{"local"};
        atexit([] { cout << "handler\n"; });
        static Loud late{"static"};
        cout << given << '\n';
        exit(given);
    }
  runs: [{stdin: "3\n"}]
- name: mixes unsynchronised streams
  source: |
    #include <cstdio>
    #include <iostream>
    int main() {
        std::ios_base::sync_with_stdio(false);
        printf("from printf\n");
        std::cout << "from cout\n";
    }
  runs: [{}]
- name: handles what nobody catches
  source: |
    #include <iostream>
    struct Guard { ~Guard() { std::cout << "unwound\n"; } };
    int main() {
        std::set_terminate([] { std::cout << "fatal" << std::endl; std::exit(4); });
        Guard guard;
        throw 1;
    }
  runs: [{}]
- name: counts its allocations
  source: |
    #include <cstdio>
    #include <cstdlib>
    int allocations;
    void *operator new(size_t size) { allocations++; return malloc(size); }
    int main() try {
        new int;
        throw allocations;
    } catch (int count) {
        printf("%d\n", count);
    }
  runs: [{}]
- name: has a method called main
  source: |
    #include <iostream>
    struct Game {
        static void main() { std::cout << "playing\n"; return; }
    };
    int main() { Game::main(); }
  runs: [{}]
- name: waits for a thread
  source: |
    #include <iostream>
    #include <thread>
    int main() { int n = 0; std::thread worker([&] { n = 7; }); worker.join(); std::cout << n << '\n'; }
  runs: [{}]
