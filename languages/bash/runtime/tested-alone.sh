# shellcheck shell=bash
# Runs the one context whose code is on descriptor 252.
# shellcheck disable=SC2034 # The runtime reads the variables.

# shellcheck source=/dev/null
source "${0%/*}/tested-runtime.sh"
tested_submission=$1 tested_name_while_loading=$2 tested_code=$(</dev/fd/252)
exec 252<&-
set --
eval "$tested_code"
