/* The runtime's way to the C library.
 *
 * A submission may define a write, malloc or snprintf of its own, and the linker would
 * give the runtime that one. So the runtime looks its functions up in the library itself. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define EACH_FUNCTION(DO) \
    DO(_exit) DO(calloc) DO(close) DO(fcntl) DO(fflush) DO(fork) DO(perror) DO(raise) DO(read) DO(setvbuf) \
    DO(sigaction) DO(sigaltstack) DO(snprintf) DO(strtof) DO(wait4) DO(write)

#define DECLARE(name) __typeof__(name) *name;
static struct { EACH_FUNCTION(DECLARE) } library;

#define FIND(name) library.name = dlsym(RTLD_NEXT, #name);
static void find_library(void) { EACH_FUNCTION(FIND) }
