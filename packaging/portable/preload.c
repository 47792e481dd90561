// Loaded into each program of the bundle. It keeps the bundle's libraries to the bundle's plug-ins and data, without
// changing the environment: trials, git and the editor inherit `environ`, whereas libraries ask getenv().

#define _GNU_SOURCE
#include "hidden.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <iconv.h>
#include <limits.h>
#include <nss.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

/// What the libraries get for a variable, whatever the user has set.
struct Answer {
    const char* name;
    const char* place; ///< below lib/portable; without one, the variable seems unset
    char path[PATH_MAX];
};

static struct Answer answers[] = {
    {.name = "FONTCONFIG_FILE", .place = "fonts.conf"},
    {.name = "XKB_CONFIG_ROOT", .place = "xkb"},
    {.name = "XLOCALEDIR", .place = "compose"},
    {.name = "__EGL_VENDOR_LIBRARY_FILENAMES", .place = "no-drivers"},
    {.name = "FONTCONFIG_PATH"},
    {.name = "FONTCONFIG_SYSROOT"},
    {.name = "QT_PLUGIN_PATH"},
    {.name = "QT_QPA_GENERIC_PLUGINS"},
    {.name = "QT_QPA_PLATFORM_PLUGIN_PATH"},
    {.name = "QT_QPA_PLATFORMTHEME"},
    {.name = "QT_STYLE_OVERRIDE"},
    {.name = "QT_WAYLAND_CLIENT_BUFFER_INTEGRATION"},
    {.name = "QT_WAYLAND_DECORATION"},
    {.name = "QT_WAYLAND_SHELL_INTEGRATION"},
};
enum { kAnswerCount = sizeof answers / sizeof *answers };

static char runtime[PATH_MAX];

/// Leaves the path empty if it is too long, so that it opens nothing.
static void findInRuntime(char path[static PATH_MAX], const char* folder, const char* name) {
    if (snprintf(path, PATH_MAX, "%s/%s%s", runtime, folder, name) >= PATH_MAX)
        path[0] = '\0';
}

static char* usersVariable(const char* name) {
    const size_t length = strlen(name);
    for (char** variable = environ; variable && *variable; ++variable) {
        if (strncmp(*variable, name, length) == 0 && (*variable)[length] == '=')
            return *variable + length + 1;
    }
    return NULL;
}

static char spareCache[PATH_MAX];

/// Fontconfig complains once per folder of fonts if it has nowhere to keep its cache, as in many containers.
static void findSpareCache(void) {
    const char* const cache = usersVariable("XDG_CACHE_HOME");
    const char* const home = usersVariable("HOME");
    if (cache || (home && access(home, W_OK) == 0))
        return;
    snprintf(spareCache, sizeof spareCache, "/tmp/flakescope-cache-%u", geteuid());
    mkdir(spareCache, S_IRWXU);
    struct stat found;
    if (lstat(spareCache, &found) != 0 || found.st_uid != geteuid() || found.st_mode != (S_IFDIR | S_IRWXU))
        spareCache[0] = '\0';
}

char* getenv(const char* name) {
    for (struct Answer* answer = answers; answer != answers + kAnswerCount; ++answer) {
        if (strcmp(name, answer->name) == 0)
            return answer->place ? answer->path : NULL;
    }
    if (strcmp(name, "XDG_CACHE_HOME") == 0) {
        static pthread_once_t once = PTHREAD_ONCE_INIT;
        pthread_once(&once, findSpareCache);
        if (spareCache[0])
            return spareCache;
    }
    return usersVariable(name);
}

char* secure_getenv(const char* name) {
    return getauxval(AT_SECURE) ? NULL : getenv(name);
}

/// The loader falls back on the system's folders, whose libraries (GL drivers, debuginfod) need the system's C library.
void* dlopen(const char* name, int flags) {
    void* (*next)(const char*, int) = NULL;
    *(void**)&next = dlsym(RTLD_NEXT, "dlopen");
    if (!name || strchr(name, '/'))
        return next(name, flags);
    char path[PATH_MAX];
    findInRuntime(path, "libraries/", name);
    return next(path, flags);
}

/// The C library reads GCONV_PATH once, straight from `environ`, when the first converter is opened. It splits it at
/// colons, so the folder goes by a descriptor; the converter is never closed, so its module needs that only now.
static void loadOwnConverter(void) {
    char text[PATH_MAX];
    findInRuntime(text, "", "gconv");
    const int folder = open(text, O_PATH | O_CLOEXEC);
    snprintf(text, sizeof text, "GCONV_PATH=/proc/self/fd/%d", folder);
    char** const users = environ;
    environ = (char*[]){text, NULL};
    iconv_open("UTF-8", "UTF-16LE"); // a failure shows when a log needs it
    environ = users;
    close(folder);
}

__attribute__((constructor)) static void enterBundle(void) {
    for (char** variable = environ; *variable; ++variable) {
        if (strncmp(*variable, HIDDEN_PREFIX, strlen(HIDDEN_PREFIX)) == 0)
            *variable += strlen(HIDDEN_PREFIX);
    }

    if (!realpath("/proc/self/exe", runtime)) // the loader
        abort();
    *strrchr(runtime, '/') = '\0';
    for (struct Answer* answer = answers; answer != answers + kAnswerCount; ++answer) {
        if (answer->place)
            findInRuntime(answer->path, "", answer->place);
    }

    loadOwnConverter();
    // These services are part of the C library. The others are modules of the system's.
    __nss_configure_lookup("passwd", "files");
    __nss_configure_lookup("group", "files");
    __nss_configure_lookup("hosts", "files dns");
}
