# shellcheck shell=bash
# Serves the contexts in tested_contexts. The loop is in no function, so that a submission's "declare" makes globals.
# shellcheck disable=SC2154 # The generated file, which sources this one, sets the variables.

# Scripts use the low descriptors themselves.
exec 253>&3 254<&4 3>&- 4<&-

tested_folder=${0%/*}
# shellcheck source=/dev/null
source "$tested_folder/tested-runtime.sh"
tested_inspect "$tested_folder" "$tested_submission"

printf '{"event":"ready"}\n' >&253
while read -r -u 254 tested_order; do
  if tested_needs_own_shell "${tested_contexts[tested_order]}"; then
    tested_run_alone "$tested_folder" "${tested_contexts[tested_order]}"
  else
    (
      SECONDS=0
      eval "${tested_contexts[tested_order]}"
    )
  fi
  printf '{"event":"end","exit":%d}\n' $? >&253
done
