# What `cmake --install` puts where, and the packages that CPack makes of it.

set(app_id io.github.flakescope.flakescope)
set(doc_dir "${CMAKE_INSTALL_DATAROOTDIR}/doc/flakescope")
set(resources "${PROJECT_SOURCE_DIR}/resources")

function(install_program name manual)
    set(share "${CMAKE_INSTALL_DATAROOTDIR}")
    install(TARGETS ${name})
    install(FILES "${manual}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" OPTIONAL)
    install(FILES completions/${name}.bash DESTINATION "${share}/bash-completion/completions" RENAME ${name})
    foreach(folder IN ITEMS site-functions vendor-completions) # below /usr, Debian's zsh looks only in the second
        install(FILES completions/${name}.zsh DESTINATION "${share}/zsh/${folder}" RENAME _${name})
    endforeach()
    install(FILES completions/${name}.fish DESTINATION "${share}/fish/vendor_completions.d")
endfunction()

install_program(flakescope-cli "${PROJECT_BINARY_DIR}/flakescope-cli.1")
install(DIRECTORY "${resources}/example" "${resources}/example-after" "${resources}/example-source"
        DESTINATION "${CMAKE_INSTALL_DATADIR}/flakescope")
install(PROGRAMS "${resources}/demo/make-project.sh" DESTINATION "${CMAKE_INSTALL_DATADIR}/flakescope/demo")
install(FILES "${PROJECT_SOURCE_DIR}/README.md" NOTICES.md DESTINATION "${doc_dir}")
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION "${doc_dir}" RENAME copyright)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" DESTINATION "${doc_dir}")

# These two are compiled in, so their notices travel with the programs.
foreach(package IN ITEMS libcli11-dev nlohmann-json3-dev)
    install(FILES "/usr/share/doc/${package}/copyright" DESTINATION "${doc_dir}/licences" RENAME ${package} OPTIONAL)
endforeach()

if(FLAKESCOPE_QT)
    install_program(flakescope "${CMAKE_CURRENT_SOURCE_DIR}/flakescope.1")
    install(TARGETS flakescope-pdf LIBRARY DESTINATION "${FLAKESCOPE_PRIVATE_DIR}")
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
