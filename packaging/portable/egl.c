// Part of the preloaded library. Where a Wayland compositor leaves the title bar to the program, as GNOME's does, Qt
// draws one only if EGL has a display, though it draws it in software. The bundle can load no GL driver, so this
// gives Qt a display, with which nothing can be rendered.

#include <stdint.h>

enum { kTrue = 1, kExtensions = 0x3055 };

void* eglGetPlatformDisplay(unsigned, void* native, const intptr_t*) {
    return native;
}

unsigned eglInitialize(void*, int32_t* major, int32_t* minor) {
    if (major && minor) {
        *major = 1;
        *minor = 5;
    }
    return kTrue;
}

unsigned eglTerminate(void*) {
    return kTrue;
}

const char* eglQueryString(void* display, int32_t name) {
    return !display && name == kExtensions ? "EGL_EXT_platform_base EGL_EXT_platform_wayland" : "";
}
