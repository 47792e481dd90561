cmake_minimum_required(VERSION 3.25)
project(flakescope VERSION 0.1.0 DESCRIPTION "Explorer for test logs and crashes" LANGUAGES CXX)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/packaging/cmake")
include(BuildSettings)
include(Dependencies)

add_subdirectory(models)
if(FLAKESCOPE_QT)
    add_subdirectory(views)
    add_subdirectory(app)
    add_subdirectory(packaging)
endif()

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
