# A target per folder. Dependencies point up this list, never down; tests/layers.cmake checks the includes.

flakescope_library(text text PUBLIC fmt::fmt PRIVATE PkgConfig::RE2)
target_include_directories(flakescope_text PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")

flakescope_library(trial trial PUBLIC flakescope_text Threads::Threads)

flakescope_library(rules rules PUBLIC flakescope_trial PRIVATE nlohmann_json::nlohmann_json)
set(default_rules "${PROJECT_SOURCE_DIR}/resources/default-rules.json")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${default_rules}")
file(READ "${default_rules}" default_rules_text)
file(CONFIGURE OUTPUT generated/default-rules.inc CONTENT "R\"json(@default_rules_text@)json\"\n" @ONLY)
target_include_directories(flakescope_rules PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

flakescope_library(input input PUBLIC flakescope_trial PRIVATE LibArchive::LibArchive PkgConfig::Vectorscan)
flakescope_library(parse parse PUBLIC flakescope_input flakescope_rules PRIVATE pugixml::pugixml)
flakescope_library(analysis analysis PUBLIC flakescope_rules)
flakescope_library(snapshot snapshot PUBLIC flakescope_parse flakescope_analysis)
flakescope_library(report report PUBLIC flakescope_snapshot PRIVATE nlohmann_json::nlohmann_json)

if(FLAKESCOPE_QT)
    flakescope_library(tables tables PUBLIC flakescope_report Qt6::Core Qt6::Concurrent)
    set_target_properties(flakescope_tables PROPERTIES AUTOMOC ON)
endif()
