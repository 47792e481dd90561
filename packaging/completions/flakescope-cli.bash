# shellcheck shell=bash
# Bash completion for flakescope-cli, which itself says what may come next (app/cli/Usage.h).

_flakescope_cli() {
    local line=${COMP_LINE:0:COMP_POINT} words answer at
    # Not COMP_WORDS, which are also split at = and :
    # shellcheck disable=SC2162 # a backslash keeps a word together
    IFS=$' \t' read -a words <<<"$line"
    [[ $line != *[[:blank:]] || $line == *\\? ]] || words+=("")
    mapfile -t answer < <("${1/#\~\//$HOME/}" __complete "${words[@]:1}" 2>/dev/null)
    COMPREPLY=()
    case ${answer[0]:-files} in
    words)
        answer=("${answer[@]:1}")
        COMPREPLY=("${answer[@]%%$'\t'*}")
        ;;
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
    command)
        for ((at = 1; at < COMP_CWORD; at++)); do
            [ "${COMP_WORDS[at]}" != -- ] || break
        done
        if declare -F _command_offset >/dev/null; then # from bash-completion
            _command_offset $((at + 1))
        elif ((COMP_CWORD == at + 1)) && [[ $2 != */* ]]; then
            mapfile -t COMPREPLY < <(compgen -c -- "$2")
        else
            compopt -o default
        fi
        ;;
    esac
}

complete -F _flakescope_cli flakescope-cli
