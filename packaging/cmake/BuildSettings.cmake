# How everything is compiled, and flakescope_library(), which makes a target of a folder.

option(FLAKESCOPE_QT "Build the window and the PDF module; without them, flakescope-cli needs no Qt" ON)
set(FLAKESCOPE_SANITIZE "" CACHE STRING "Instrument the build: address, thread or fuzzer (needs clang)")
option(FLAKESCOPE_WERROR "Treat compiler warnings as errors" OFF)
option(FLAKESCOPE_BUNDLES "Compile sources in bundles, which makes a whole build quicker and an edit slower" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# -O3 makes the build slower and the programs no faster.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
include(GNUInstallDirs)
# The programs find their files relative to themselves, so that an installation works from any folder.
set(FLAKESCOPE_PRIVATE_DIR "${CMAKE_INSTALL_LIBDIR}/flakescope")
file(RELATIVE_PATH FLAKESCOPE_LIBRARIES_FROM_BIN "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/flakescope")
# The moc of Qt 6.4 stumbles over <concepts> if no other standard header came first, and needs nothing from it.
set(CMAKE_AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}")
endif()

# Designated initialisers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
                    -Woverloaded-virtual -Wimplicit-fallthrough -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 sees overlapping copies in std::string's operator+ (its bug 105329).
    add_compile_options(-Wno-restrict)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 14)
    # GCC 14 takes the value of an empty std::optional for one that is read.
    add_compile_options(-Wno-maybe-uninitialized)
endif()
if(FLAKESCOPE_WERROR)
    add_compile_options(-Werror)
endif()
if(FLAKESCOPE_SANITIZE)
    include(Sanitizers)
endif()
include(Bundles)

# flakescope_library(NAME FOLDER [FLAT] [PUBLIC targets...] [PRIVATE targets...])
# makes flakescope_NAME from every source in FOLDER and, unless FLAT, in the folders below it.
function(flakescope_library name folder)
    cmake_parse_arguments(PARSE_ARGV 2 arg "FLAT" "" "PUBLIC;PRIVATE")
    set(mode GLOB_RECURSE)
    if(arg_FLAT)
        set(mode GLOB)
    endif()
    file(${mode} sources CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(flakescope_${name} STATIC ${sources})
    target_link_libraries(flakescope_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# For code that waits on the user: Qt's headers compile much sooner at -O1.
function(flakescope_widget_code target)
    set_target_properties(${target} PROPERTIES AUTOMOC ON)
    if(NOT FLAKESCOPE_SANITIZE)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
endfunction()

# CMake 3.25 does not run moc again when a glob brings a new header, unless its time stamps are gone.
file(GLOB_RECURSE moc_stamps "${PROJECT_BINARY_DIR}/*/timestamp")
if(moc_stamps)
    file(REMOVE ${moc_stamps})
endif()
