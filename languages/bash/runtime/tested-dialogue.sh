# shellcheck shell=bash
# Every shell of a context with a dialogue starts with this. Bash shows the prompt of "read -p" only at a terminal.

# Descriptors 250 and 251 stand for the terminal: they are the context's stdout and stdin, whatever a script redirects.
read() {
  builtin local OPTIND=1 OPTARG tested_option tested_prompt='' tested_descriptor=0
  while builtin getopts :ersa:d:i:n:N:p:t:u: tested_option; do
    case $tested_option in
      p) tested_prompt=$OPTARG ;;
      u) tested_descriptor=$OPTARG ;;
      *) ;;
    esac
  done
  if [[ /dev/fd/$tested_descriptor -ef /dev/fd/251 ]]; then
    builtin printf %s "$tested_prompt" >&250
  fi
  # shellcheck disable=SC2162 # The options are the caller's.
  builtin read "$@"
}
