# The builds of `./dev sanitize` and `./dev fuzz`. They need clang, and are made to compile quickly.

if(FLAKESCOPE_SANITIZE STREQUAL "address")
    set(CMAKE_CXX_FLAGS_RELEASE "-O0 -gline-tables-only -D_GLIBCXX_ASSERTIONS")
    set(sanitizers -fsanitize=address,undefined)
    add_compile_options(-fno-sanitize-recover=all)
elseif(FLAKESCOPE_SANITIZE STREQUAL "thread")
    set(CMAKE_CXX_FLAGS_RELEASE "-O0 -gline-tables-only")
    set(sanitizers -fsanitize=thread)
elseif(FLAKESCOPE_SANITIZE STREQUAL "fuzzer")
    set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS")
    set(sanitizers -fsanitize=address,undefined)
    add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-recover=all)
else()
    message(FATAL_ERROR "FLAKESCOPE_SANITIZE must be address, thread or fuzzer, not '${FLAKESCOPE_SANITIZE}'")
endif()
# libstdc++ 12's stable_sort calls a function that it has itself deprecated, which clang reports.
add_compile_options(${sanitizers} -Wno-deprecated-declarations)
add_link_options(${sanitizers})

# Most of the time goes into parsing the same headers, so the targets of a folder share one precompiled header.
# precompile_in(FOLDER FIRST HEADERS...): FIRST makes it, and its flags must suit the folder's other libraries.
function(flakescope_precompile_in folder first)
    target_precompile_headers(${first} PRIVATE ${ARGN})
    get_directory_property(targets DIRECTORY "${PROJECT_SOURCE_DIR}/${folder}" BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_target_property(type ${target} TYPE)
        get_target_property(own ${target} PRECOMPILE_HEADERS)
        if(type STREQUAL "STATIC_LIBRARY" AND NOT own)
            target_precompile_headers(${target} REUSE_FROM ${first})
        endif()
    endforeach()
endfunction()

add_compile_options(-pthread) # some dependencies bring it, and a shared header must agree with all its users

function(flakescope_precompile_headers)
    set(standard <algorithm> <array> <chrono> <deque> <filesystem> <functional> <map> <memory> <mutex> <optional>
                 <ranges> <set> <span> <stop_token> <string> <unordered_map> <unordered_set> <vector>)
    flakescope_precompile_in(models flakescope_text ${standard} <fmt/core.h>)
    foreach(target IN ITEMS flakescope_test_support core-tests)
        target_precompile_headers(${target} PRIVATE ${standard} <QTest>)
    endforeach()
    if(FLAKESCOPE_QT)
        target_precompile_headers(flakescope_charts PRIVATE ${standard} <QPainter>)
        foreach(target IN ITEMS flakescope_views flakescope_gui)
            target_precompile_headers(${target} PRIVATE ${standard} <QAbstractItemView> <QApplication> <QPainter>)
        endforeach()
        target_precompile_headers(app-tests PRIVATE ${standard} <QAbstractItemView> <QApplication> <QTest>)
    endif()
endfunction()
if(BUILD_TESTING OR NOT DEFINED BUILD_TESTING)
    cmake_language(DEFER CALL flakescope_precompile_headers)
endif()
