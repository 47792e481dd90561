# What `cmake --install` puts where, and the packages that CPack makes of it.

set(app_id io.github.flakescope.flakescope)
set(doc_dir "${CMAKE_INSTALL_DATAROOTDIR}/doc/flakescope")
set(resources "${PROJECT_SOURCE_DIR}/resources")

install(TARGETS flakescope-cli)
install(DIRECTORY "${resources}/example" "${resources}/example-after" "${resources}/example-source"
        DESTINATION "${CMAKE_INSTALL_DATADIR}/flakescope")
install(FILES flakescope-cli.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES flakescope-cli.bash DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions" RENAME flakescope-cli)
install(FILES "${PROJECT_SOURCE_DIR}/README.md" NOTICES.md DESTINATION "${doc_dir}")
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION "${doc_dir}" RENAME copyright)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" DESTINATION "${doc_dir}")

# These two are compiled in, so their notices travel with the programs.
foreach(package IN ITEMS libcli11-dev nlohmann-json3-dev)
    install(FILES "/usr/share/doc/${package}/copyright" DESTINATION "${doc_dir}/licences" RENAME ${package} OPTIONAL)
endforeach()

if(FLAKESCOPE_QT)
    install(TARGETS flakescope)
    install(TARGETS flakescope-pdf LIBRARY DESTINATION "${FLAKESCOPE_PRIVATE_DIR}")
    install(FILES flakescope.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
    install(FILES "${resources}/icon.svg" DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps" RENAME ${app_id}.svg)
    install(FILES ${app_id}.desktop DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/applications")
    install(FILES ${app_id}.metainfo.xml DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/metainfo")
endif()

if(FLAKESCOPE_PRIVATE_LIBRARY)
    install(FILES "${FLAKESCOPE_PRIVATE_LIBRARY}" DESTINATION "${FLAKESCOPE_PRIVATE_DIR}")
    install(FILES "${PROJECT_SOURCE_DIR}/.deps/ksyntaxhighlighting/copyright" DESTINATION "${doc_dir}/licences" RENAME ksyntaxhighlighting)
    set_target_properties(flakescope PROPERTIES INSTALL_RPATH "$ORIGIN/${FLAKESCOPE_LIBRARIES_FROM_BIN}")
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_PACKAGE_CONTACT "The flakescope authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Reads the raw logs of repeated test runs and says how often they crash, in\nwhich test, whether it is one bug or several, and what sets the bad runs apart.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(FLAKESCOPE_QT)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS qt6-wayland)
endif()
include(CPack)
