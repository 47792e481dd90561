cmake_minimum_required(VERSION 3.22...3.25)
project(flakescope VERSION 0.1.0 DESCRIPTION "Explorer for test logs and crashes" LANGUAGES CXX)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/packaging/cmake")
include(BuildSettings)
include(Dependencies)

add_subdirectory(models)
if(FLAKESCOPE_QT)
    add_subdirectory(views)
endif()
if(FLAKESCOPE_QT OR NOT FLAKESCOPE_SANITIZE) # the tests that are instrumented without Qt start no program of ours
    add_subdirectory(app)
    add_subdirectory(packaging)
endif()

include(CTest)
if(BUILD_TESTING AND TARGET Qt6::Test)
    add_subdirectory(tests)
endif()
