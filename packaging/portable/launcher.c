// Stands in the bundle where a program was installed, and starts that program with the bundle's own loader and
// libraries. It is linked statically, so it needs nothing of the system but the kernel.
//
// PROGRAM is the program's name, and RUNTIME the way from the launcher's folder to lib/portable.

#define _GNU_SOURCE
#include "hidden.h"

#include <err.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { kTrouble = 2 };

static char* joined(const char* first, const char* second) {
    char* text = NULL;
    if (asprintf(&text, "%s%s", first, second) < 0)
        err(kTrouble, "cannot start");
    return text;
}

static int isCalled(const char* variable, const char* name) {
    return strncmp(variable, name, strlen(name)) == 0 && variable[strlen(name)] == '=';
}

int main(int argc, char** argv) {
    char self[PATH_MAX];
    if (!realpath("/proc/self/exe", self))
        err(kTrouble, "cannot find its own folder through /proc/self/exe");
    char* const folder = joined(self, "");
    strrchr(folder, '/')[1] = '\0';
    const char* const runtime = joined(folder, RUNTIME);

    // What these name was built for the system's C library, and is meant for the trials.
    for (char** variable = environ; *variable; ++variable) {
        if (isCalled(*variable, "LD_PRELOAD") || isCalled(*variable, "LD_AUDIT"))
            *variable = joined(HIDDEN_PREFIX, *variable);
    }

    // A link to the loader, which gives the process the program's name.
    char* const loader = joined(runtime, "/loaders/" PROGRAM);
    // The loader splits its lists at colons and spaces, so they must not hold the bundle's path.
    char* const start[] = {loader,
                           "--inhibit-cache",
                           "--library-path",
                           "$ORIGIN/../libraries",
                           "--preload",
                           "libflakescope-portable.so",
                           "--argv0",
                           self,
                           joined(runtime, "/programs/" PROGRAM)};
    const size_t count = sizeof start / sizeof *start;
    char** const arguments = calloc(count + (size_t)argc + 1, sizeof *arguments);
    if (!arguments)
        err(kTrouble, "cannot start");
    memcpy(arguments, start, sizeof start);
    for (int i = 1; i < argc; ++i)
        arguments[count + (size_t)i - 1] = argv[i];
    execv(loader, arguments);
    err(kTrouble, "works only inside its bundle, or through a symbolic link; %s cannot be started", loader);
}
