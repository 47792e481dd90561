# A target per folder. Dependencies point up this list, never down; tests/layers.cmake checks the includes.

include(GeneratedLists)

flakescope_library(text text PUBLIC fmt::fmt PRIVATE PkgConfig::RE2 PkgConfig::PCRE2 PkgConfig::GLib PkgConfig::XXHash)
target_include_directories(flakescope_text PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")

flakescope_library(run run PUBLIC flakescope_text Threads::Threads)

flakescope_library(rules rules PUBLIC flakescope_run PRIVATE nlohmann_json::nlohmann_json)
file(GLOB format_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/formats/*.json")
flakescope_embed(default-rules.inc "${PROJECT_SOURCE_DIR}/resources/default-rules.json")
flakescope_embed(formats.inc ${format_files})
target_include_directories(flakescope_rules PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

flakescope_library(input input PUBLIC flakescope_run PRIVATE LibArchive::LibArchive)
flakescope_library(formats formats PUBLIC flakescope_input flakescope_rules
                   PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
# In a bundle, GCC soon stops inlining, and each comparison with a literal becomes two calls.
target_compile_options(flakescope_formats PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>)
flakescope_list_profiles(profiles.inc formats)
target_include_directories(flakescope_formats PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
flakescope_library(assemble assemble PUBLIC flakescope_formats)
flakescope_library(symbols symbols PUBLIC flakescope_run PkgConfig::LibDw)
flakescope_library(grouping grouping PUBLIC flakescope_formats)
flakescope_library(source source PUBLIC flakescope_grouping)
flakescope_library(stats stats PUBLIC flakescope_grouping)
flakescope_library(history history PUBLIC flakescope_grouping PRIVATE SQLite::SQLite3 PkgConfig::GLib PkgConfig::XXHash)
flakescope_library(snapshot snapshot PUBLIC flakescope_assemble flakescope_history flakescope_stats flakescope_symbols
                   PRIVATE PkgConfig::XXHash)
flakescope_library(search search PUBLIC flakescope_snapshot)
flakescope_library(suspects suspects PUBLIC flakescope_snapshot)
flakescope_library(compare compare PUBLIC flakescope_suspects)
flakescope_library(logdiff logdiff PUBLIC flakescope_suspects)
flakescope_library(status status PUBLIC flakescope_snapshot)
flakescope_library(trends trends PUBLIC flakescope_status)
flakescope_library(report report PUBLIC flakescope_compare flakescope_logdiff flakescope_search flakescope_source
                   flakescope_status flakescope_trends
                   PRIVATE nlohmann_json::nlohmann_json PkgConfig::GLib)
flakescope_library(trials trials PUBLIC flakescope_symbols PRIVATE PkgConfig::GLib)
flakescope_library(experiments experiments PUBLIC flakescope_report flakescope_trials
                   PRIVATE nlohmann_json::nlohmann_json PkgConfig::GLib)

if(FLAKESCOPE_QT)
    flakescope_library(tables tables PUBLIC flakescope_report Qt6::Core Qt6::Concurrent)
    set_target_properties(flakescope_tables PROPERTIES AUTOMOC ON)
endif()

flakescope_bundle_targets()
