file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp cli/*.h)
add_executable(flakescope-cli ${cli_sources})
target_link_libraries(flakescope-cli PRIVATE flakescope_experiments CLI11::CLI11 ${CMAKE_DL_LIBS})
target_include_directories(flakescope-cli PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(flakescope-cli PRIVATE FLAKESCOPE_VERSION="${PROJECT_VERSION}"
    FLAKESCOPE_LIBRARIES_FROM_BIN="${FLAKESCOPE_LIBRARIES_FROM_BIN}" FLAKESCOPE_PDF_MODULE="flakescope-pdf.so")
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
    add_custom_command(TARGET flakescope-cli POST_BUILD BYPRODUCTS "${PROJECT_BINARY_DIR}/flakescope-cli.1"
        COMMAND flakescope-cli __manual > "${PROJECT_BINARY_DIR}/flakescope-cli.1" VERBATIM)
endif()

if(FLAKESCOPE_QT)
    # All that the CLI needs of Qt. It loads this only to write a PDF.
    add_library(flakescope-pdf MODULE pdf/PdfModule.cpp pdf/PdfWriter.h)
    target_link_libraries(flakescope-pdf PRIVATE flakescope_pdf)
    target_link_options(flakescope-pdf PRIVATE LINKER:--as-needed)
    target_compile_definitions(flakescope-pdf PRIVATE FLAKESCOPE_VERSION="${PROJECT_VERSION}")
    set_target_properties(flakescope-pdf PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
    add_dependencies(flakescope-cli flakescope-pdf)

    # The window is a library, so that the tests drive the very code that users get.
    flakescope_library(gui gui PUBLIC flakescope_views)
    flakescope_widget_code(flakescope_gui)
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_DATADIR BASE_DIRECTORY "${CMAKE_INSTALL_FULL_BINDIR}" OUTPUT_VARIABLE data)
    target_compile_definitions(flakescope_gui
        PUBLIC FLAKESCOPE_VERSION="${PROJECT_VERSION}"
        PRIVATE FLAKESCOPE_DATA_FROM_BIN="${data}/flakescope")

    add_executable(flakescope gui/main.cpp)
    target_link_libraries(flakescope PRIVATE flakescope_gui)
endif()

flakescope_bundle_targets()
