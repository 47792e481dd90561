# The libraries that flakescope stands on. `./dev setup` installs them on Debian.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(GLib REQUIRED IMPORTED_TARGET glib-2.0>=2.66)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(LibDw REQUIRED IMPORTED_TARGET libdw libelf)
find_package(LibArchive REQUIRED)
find_package(pugixml REQUIRED)
find_package(SQLite3 3.34 REQUIRED)
pkg_check_modules(XXHash REQUIRED IMPORTED_TARGET libxxhash>=0.8)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(CLI11 REQUIRED)

if(FLAKESCOPE_QT)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent Gui Network Test Widgets)
    include(SyntaxHighlighting)
else()
    find_package(Qt6 6.4 QUIET COMPONENTS Core Test) # for the tests of the core
endif()
