#!/usr/bin/env bash
# Runs the gate for action.yml. Inputs arrive as variables, so none of them is ever read as code.
set -uo pipefail

out=${INPUT_OUT:-tripodcheck-report}
arguments=("--out=$out" "--format=markdown${INPUT_FORMAT:+,$INPUT_FORMAT}")
[[ -n ${INPUT_DATA:-} ]] && arguments+=("--data=$INPUT_DATA")
[[ -n ${INPUT_BASELINE:-} ]] && arguments+=("--baseline=$INPUT_BASELINE")
[[ ${INPUT_GATE:-true} == false ]] && arguments+=(--no-gate)

# The log quotes titles and site names, which the runner must not take for its own commands.
token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
log=$(mktemp)
trap 'rm -f "$log"' EXIT
echo "::stop-commands::$token"
tripodcheck run "${arguments[@]}" -- "${INPUT_PROTOCOL:-}" 2>&1 | tee "$log"
status=${PIPESTATUS[0]}
echo "::$token::"

echo "status=$status" >> "$GITHUB_OUTPUT"
if grep -q '^Wrote ' "$log"; then # or else any report there is an earlier run's
  cat -- "$out/report.md" >> "$GITHUB_STEP_SUMMARY"
else
  printf 'tripodcheck judged nothing.\n\n%s\n' "$(sed 's/^/    /' "$log")" >> "$GITHUB_STEP_SUMMARY"
fi

case $status in
  0) ;;
  1) echo "::error title=Release gate closed::A gated check failed. The log ends with what would unblock it." ;;
  2) echo "::error title=Bad input::The protocol or the data could not be used. The log says why." ;;
  3) echo "::error title=Release gate closed::No gated check failed, but the evidence does not settle every one." ;;
  *) echo "::error title=tripodcheck broke down::This is no verdict on the model." ;;
esac
exit "$status"
