# shellcheck shell=bash
# What generated code calls. A submission may define functions with the names of built-in commands.

# A subshell is quick, but differs from a shell of its own in its process id, its signals and its jobs.
tested_notices_subshell='\$\$|\$\{\$\}|BASHPID|BASH_SUBSHELL|PPID|(^|[^[:alnum:]_])(kill|trap|jobs|source)[^[:alnum:]_]|(^|[[:space:]])\. '
# A script that compares $0 with something wants to know whether it is run or sourced.
tested_asks_if_sourced=$'BASH_SOURCE|(\\[|test |case )[^\n]*\\$\\{?0'

tested_next() {
  builtin printf '{"event":"next"}\n' >&253
  TMOUT='' builtin read -r -u 254 _
}

tested_show_prompts() {
  exec 250>&1 251<&0
  export BASH_ENV=${BASH_SOURCE[0]%/*}/tested-dialogue.sh
  # shellcheck source=/dev/null
  source "$BASH_ENV"
}

# tested_value TEXT [STATUS] reports a value, and returns the status.
tested_value() {
  builtin printf -v tested_text '%s%n' "${1-}" tested_size
  builtin printf '{"event":"value","bytes":%d}\n%s' "${tested_size?}" "${tested_text?}" >&253
  builtin return "${2-0}"
}

# tested_value_of TEXT reports the value of a suite's own code, and keeps the status that its expansion left.
tested_value_of() {
  tested_value "${1-}" "$?"
}

# Without sourcepath, a program on PATH that has the submission's name is not taken for it.
tested_before_loading() {
  builtin shopt -u sourcepath
  BASH_ARGV0=$tested_name_while_loading
}

tested_after_loading() {
  builtin shopt -s sourcepath
  BASH_ARGV0=$tested_submission
}

# tested_inspect FOLDER SUBMISSION decides how contexts must run.
tested_inspect() {
  local source
  source=$(<"$1/$2")
  tested_submission=$2 tested_name_while_loading=$2 tested_alone=
  if [[ $source =~ $tested_asks_if_sourced ]]; then
    tested_name_while_loading=bash
  fi
  if [[ $source =~ $tested_notices_subshell ]]; then
    tested_alone=yes
  fi
}

# tested_run_alone FOLDER CODE runs a context in a new shell.
tested_run_alone() {
  "$BASH" "$1/tested-alone.sh" "$tested_submission" "$tested_name_while_loading" 252<<<"$2"
}

# tested_needs_own_shell CODE. After an error in an expansion a shell goes on with the next testcase, and a subshell ends.
tested_needs_own_shell() {
  [[ $tested_alone || $1 == *$'\ntested_next\n'* || $1 == *'$$'* ]]
}
