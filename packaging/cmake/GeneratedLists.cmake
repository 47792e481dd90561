# Lists that the build makes, so that a new format is one new file. Each goes to generated/NAME.

# flakescope_embed(NAME FILE...) writes {"file name", "its text"}, for each file.
function(flakescope_embed name)
    set(entries "")
    foreach(file IN LISTS ARGN)
        cmake_path(GET file FILENAME file_name)
        file(READ "${file}" text)
        string(APPEND entries "{\"${file_name}\", R\"json(${text})json\"},\n")
    endforeach()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    file(CONFIGURE OUTPUT "generated/${name}" CONTENT "@entries@" @ONLY)
endfunction()

# flakescope_list_profiles(NAME FOLDER) writes FLAKESCOPE_PROFILE(function) for each `Profile function() {` in a source
# below FOLDER. The sources are looked at whenever one is added or removed.
function(flakescope_list_profiles name folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
    set(entries "")
    foreach(source IN LISTS sources)
        file(STRINGS "${source}" definitions REGEX "^Profile [a-zA-Z0-9]+Profile\\(\\)")
        foreach(definition IN LISTS definitions)
            string(REGEX REPLACE "^Profile ([a-zA-Z0-9]+).*" "FLAKESCOPE_PROFILE(\\1)\n" entry "${definition}")
            string(APPEND entries "${entry}")
        endforeach()
    endforeach()
    file(CONFIGURE OUTPUT "generated/${name}" CONTENT "@entries@" @ONLY)
endfunction()
