int main(void) {
    return undeclared; // mistake here
}
