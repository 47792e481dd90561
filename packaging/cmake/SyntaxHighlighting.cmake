# Provides the target flakescope::SyntaxHighlighting.
#
# Debian 12 packages KSyntaxHighlighting for Qt 5 only, but its Qt Creator package carries a Qt 6 build with the API
# of the Qt 5 headers. `./dev setup` unpacks that library and those headers into .deps/. When they are used,
# FLAKESCOPE_PRIVATE_LIBRARY names the file that an installation has to bring along.

add_library(flakescope::SyntaxHighlighting INTERFACE IMPORTED)

find_package(KF6SyntaxHighlighting QUIET)
set(unpacked "${PROJECT_SOURCE_DIR}/.deps/ksyntaxhighlighting")
if(KF6SyntaxHighlighting_FOUND)
    target_link_libraries(flakescope::SyntaxHighlighting INTERFACE KF6::SyntaxHighlighting)
elseif(EXISTS "${unpacked}/lib/libKSyntaxHighlighting.so.9")
    set(FLAKESCOPE_PRIVATE_LIBRARY "${unpacked}/lib/libKSyntaxHighlighting.so.9")
    target_include_directories(flakescope::SyntaxHighlighting INTERFACE
        "${unpacked}/include" "${unpacked}/include/KSyntaxHighlighting")
    target_link_libraries(flakescope::SyntaxHighlighting INTERFACE "${FLAKESCOPE_PRIVATE_LIBRARY}" Qt6::Gui)
else()
    message(FATAL_ERROR
        "KSyntaxHighlighting for Qt 6 was not found. On Debian 12 or 13, run ./dev setup. "
        "Elsewhere, install the development package of KDE Frameworks 6's syntax-highlighting.")
endif()
