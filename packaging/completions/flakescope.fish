complete -c flakescope -l symbols -r -d 'Name frames by this program, library or debug file, or by a folder of them'
complete -c flakescope -l source -x -a '(__fish_complete_directories)' -d 'Show the source of frames from this checkout'
complete -c flakescope -s h -l help -d 'Print the help'
complete -c flakescope -l version -d 'Print the version'
