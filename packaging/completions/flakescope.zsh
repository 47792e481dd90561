#compdef flakescope

_arguments -S \
    '*--symbols[Name frames by this program, library or debug file, or by a folder of them]:path:_files' \
    '--source=[Show the source of frames from this checkout]:folder:_files -/' \
    '(- *)'{-h,--help}'[Print the help]' \
    '(- *)--version[Print the version]' \
    '*:path:_files'
