# Hookwright's runtime (MIT): running for another agent. `hookwright update` replaces this file.
# shellcheck shell=bash
# shellcheck disable=SC2016 # The single-quoted texts are jq programs.
# shellcheck disable=SC2034,SC2154 # common.sh sets and reads these variables.

# run_for_agent [ARGUMENT...]: runs the script once for each payload that Claude Code would have sent, and answers.
run_for_agent() {
  local program payloads each output answers=''
  program=$(<"$hook_lib/agents.jq")
  payloads=$(query "$program"' payloads[] | tojson + "\n"' 2>/dev/null) || fail 'malformed payload: it cannot be translated'
  while IFS= read -r each; do
    # A hook that runs out of time lets the call through.
    if [[ $hook_fail == closed && $SECONDS -ge 4 ]]; then
      answers+='"The hook could not check so many files in time. Change fewer files in one call."'
      break
    fi
    output=$("$BASH" "$0" "$@" <<<"$each" 7>&-) || output='"A hook failed, and blocks when it cannot decide. Tell the user; do not work around it."'
    [[ $output != '"'* || $hook_fail == closed ]] || output=''
    answers+=${output:-'{}'}
    [[ $output != *'"permissionDecision":"deny"'* ]] || break
  done <<<"$payloads"
  output=$(payload=$payload$answers query --slurp "$program"' .[1:] as $answers | .[0] | answer_for_agent($answers)') ||
    fail 'the agent does not take its answer'
  hook_has_answered=true
  [[ -z $output ]] || printf '%s\n' "$output" >&7
  exit 0
}
