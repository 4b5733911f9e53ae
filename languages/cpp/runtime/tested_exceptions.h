// Ends testcases, and reports their exceptions. It uses strings and streams only if they have been included.
#ifndef TESTED_EXCEPTIONS_H
#define TESTED_EXCEPTIONS_H
#include <exception>
#include <typeinfo>
// This header takes the global name abi.
#define abi tested_abi
#include <cxxabi.h>
#undef abi

#include "tested_runtime.h"

namespace tested_harness {

// After sync_with_stdio(false), these have buffers of their own.
inline void flush_streams() {
#ifdef _GLIBCXX_IOSTREAM
    std::cout.flush();
    std::clog.flush();
    std::wcout.flush();
#endif
}

inline void put_bases(const std::type_info &type, bool &first) {
    const auto put = [&](const std::type_info &base) {
        if (!first) tested_put(",");
        first = false;
        tested_put_c_string(base.name());
        put_bases(base, first);
    };
    if (const auto *single = dynamic_cast<const __cxxabiv1::__si_class_type_info *>(&type)) {
        put(*single->__base_type);
    } else if (const auto *several = dynamic_cast<const __cxxabiv1::__vmi_class_type_info *>(&type)) {
        for (unsigned index = 0; index < several->__base_count; index++) put(*(several->__base_info + index)->__base_type);
    }
}

inline void send_exception(const char *type, const char *message, tested_size size) {
    bool first = true;
    tested_put(R"({"event":"exception","type":)");
    tested_put_c_string(type);
    tested_put(R"(,"bases":[)");
    put_bases(*__cxxabiv1::__cxa_current_exception_type(), first);
    tested_put(R"(],"message":)");
    tested_put_string(message, size);
    tested_send("}");
}

}  // namespace tested_harness

inline void tested_end_testcase() {
    tested_harness::flush_streams();
    tested_next();
}

// Reports the exception that is being handled, and gives the exit code that goes with it.
inline tested_status tested_report_exception() {
    try {
        throw;
    } catch (const std::exception &error) {
        tested_harness::send_exception(typeid(error).name(), error.what(), tested_length(error.what()));
#ifdef _GLIBCXX_STRING
    } catch (const std::string &text) {
        tested_harness::send_exception("std::string", text.data(), text.size());
#endif
    } catch (const char *text) {
        tested_harness::send_exception("char*", text, text ? tested_length(text) : 0);
    } catch (...) {
        tested_harness::send_exception(__cxxabiv1::__cxa_current_exception_type()->name(), "", 0);
    }
    return 1;
}

// Nothing catches what main throws. As in a plain run, no destructor runs, and the program may set its own handler.
inline void tested_report_uncaught() {
    if (std::get_terminate() != __gnu_cxx::__verbose_terminate_handler) return;
    std::set_terminate([] {
        if (!std::current_exception()) __gnu_cxx::__verbose_terminate_handler();
        tested_report_exception();
        tested_harness::flush_streams();
        tested_stop(nullptr);
    });
}

#endif
