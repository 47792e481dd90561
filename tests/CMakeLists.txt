# Two test programs keep linking quick. Each file NameTest.cpp holds the class NameTest and is one CTest test.

flakescope_library(test_support support PUBLIC flakescope_report Qt6::Test PRIVATE LibArchive::LibArchive)
target_include_directories(flakescope_test_support PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(flakescope_test_support PRIVATE
    FLAKESCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FLAKESCOPE_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

if(FLAKESCOPE_SANITIZE)
    target_compile_definitions(flakescope_test_support PUBLIC FLAKESCOPE_INSTRUMENTED)
endif()

function(flakescope_test_program name main)
    list(TRANSFORM ARGN APPEND "/*Test.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    if(FLAKESCOPE_SANITIZE STREQUAL "thread") # only what runs threads
        list(FILTER sources INCLUDE REGEX "/tests/(logdiff|search|snapshot|suspects|trials)/|/(Input|Pipe)Test")
    elseif(FLAKESCOPE_SANITIZE) # these start the CLI hundreds of times, on samples that SamplesTest reads too
        list(FILTER sources EXCLUDE REGEX "/(Golden|Released)Test")
    endif()
    add_executable(${name} ${main} ${sources})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE flakescope_test_support)
    # What tests check is not how fast their own code runs.
    target_compile_options(${name} PRIVATE -O0)
    if(Qt6_VERSION VERSION_GREATER_EQUAL 6.8) # whose QTRY macros narrow their own timeouts
        target_compile_options(${name} PRIVATE -Wno-conversion)
    endif()
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM class)
        add_test(NAME ${class} COMMAND ${name} ${class})
        set_tests_properties(${class} PROPERTIES TIMEOUT 600 ENVIRONMENT QT_QPA_PLATFORM=offscreen)
    endforeach()
endfunction()

flakescope_test_program(core-tests CoreMain.cpp text run rules input formats assemble symbols grouping stats snapshot
                        search suspects compare logdiff status trends trials experiments report source history fuzz)

add_library(flakescope_exercise STATIC fuzz/Exercise.cpp fuzz/OtherInput.cpp)
target_include_directories(flakescope_exercise PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(flakescope_exercise PUBLIC flakescope_experiments PRIVATE SQLite::SQLite3)
target_link_libraries(core-tests PRIVATE flakescope_exercise flakescope_experiments SQLite::SQLite3)

# Only the fuzzer preset can link it. Other builds compile it, which keeps it in order and gives clang-tidy its flags.
if(FLAKESCOPE_SANITIZE STREQUAL "fuzzer")
    add_executable(fuzz-readers fuzz/main.cpp)
    target_link_options(fuzz-readers PRIVATE -fsanitize=fuzzer)
else()
    add_library(fuzz-readers OBJECT fuzz/main.cpp)
endif()
target_link_libraries(fuzz-readers PRIVATE flakescope_exercise)

# The experiments' policies, thousands of times: `./dev simulate`.
file(GLOB simulations CONFIGURE_DEPENDS bench/simulate-*.cpp)
foreach(source IN LISTS simulations)
    cmake_path(GET source STEM simulation)
    add_executable(${simulation} EXCLUDE_FROM_ALL ${source})
    target_include_directories(${simulation} PRIVATE "${PROJECT_SOURCE_DIR}")
    target_link_libraries(${simulation} PRIVATE flakescope_experiments)
endforeach()

# These need a cluster, so CTest does not know them: `./dev slurm`.
if(NOT FLAKESCOPE_SANITIZE)
    add_executable(slurm-tests CoreMain.cpp slurm/SlurmTest.cpp)
    set_target_properties(slurm-tests PROPERTIES AUTOMOC ON)
    target_link_libraries(slurm-tests PRIVATE flakescope_test_support)
    target_compile_options(slurm-tests PRIVATE -O0 $<$<VERSION_GREATER_EQUAL:${Qt6_VERSION},6.8>:-Wno-conversion>)
endif()

add_test(NAME Layers COMMAND "${CMAKE_COMMAND}" -D "top=${PROJECT_SOURCE_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake")

if(FLAKESCOPE_QT)
    flakescope_test_program(app-tests AppMain.cpp tables views gui cli)
    target_link_libraries(app-tests PRIVATE flakescope_gui)
    add_dependencies(app-tests flakescope-cli flakescope)

    add_executable(take-screenshots EXCLUDE_FROM_ALL screenshots/main.cpp)
    add_executable(bench-window EXCLUDE_FROM_ALL bench/main.cpp)
    foreach(tool IN ITEMS take-screenshots bench-window)
        target_link_libraries(${tool} PRIVATE flakescope_gui flakescope_test_support)
        target_compile_options(${tool} PRIVATE -O0)
    endforeach()
endif()

flakescope_bundle_targets()
