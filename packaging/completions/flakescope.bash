# shellcheck shell=bash
# Bash completion for flakescope. Whatever is no option is a path.

_flakescope() {
    COMPREPLY=()
    if [ "$3" = --source ]; then
        compopt +o default -o dirnames
    elif [[ $2 == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "--symbols --source --help --version" -- "$2")
    fi
}

complete -o default -F _flakescope flakescope
