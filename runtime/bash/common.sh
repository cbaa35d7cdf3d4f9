# Hookwright's runtime for Bash 3.2 and later (MIT). `hookwright update` replaces this file.
# Conditions set `match` and succeed or fail. Decisions answer Claude Code and end the script.
# shellcheck shell=bash
# shellcheck disable=SC2016 # The single-quoted texts are jq programs.
# shellcheck disable=SC2034 # Hooks read these variables.
# shellcheck disable=SC1090,SC1091 # The other files are checked by themselves.
# Bash cannot read CRLF line ends, so a file that was saved with them is read again without. Until then, a line must
# end in a comment or an assignment, which takes in the CR.
hook_line_end=
[[ -z $hook_line_end ]] || { source() { eval "$(tr -d '\r' <"$1")"; } && source "${BASH_SOURCE[0]}"; return; } #
if [[ -z ${BASH_EXECUTION_STRING-} && -f $0 ]] && IFS= read -r hook_line_end <"$0" && [[ $hook_line_end == *$'\r' ]]; then
  exec "$BASH" -c "$(tr -d '\r' <"$0")" "$0" "$@"
fi
set -Eeuo pipefail
# What the hook or its children print goes to stderr, where it cannot spoil the answer. That goes to descriptor 7.
exec 7>&1 >&2

hook_lib=${BASH_SOURCE[0]%/*}
hook_name=hook hook_fail=open hook_observes=false hook_repeats=false hook_has_answered=false
hook_site='' payload='' event='' match='' cwd=$PWD project_dir=$PWD

# query [JQ OPTION...] FILTER: runs a filter of hook.jq on the payload.
query() {
  local program
  program="$(<"$hook_lib/secrets.jq") $(<"$hook_lib/hook.jq") ${*: -1}"
  [[ $program != *$'\r'* ]] || program=$(tr -d '\r' <<<"$program")
  printf '%s' "$payload" | jq -j --slurpfile facts "$hook_lib/facts.json" --arg hook "$hook_name" "${@:1:$#-1}" "$program"
}

# Sets `hook_site` to the line of the hook's own files that is running, such as " (.claude/hooks/guard.sh:12)".
hook_find_site() {
  local depth file
  for ((depth = 1; depth <= ${#FUNCNAME[@]}; depth++)); do
    file=${BASH_SOURCE[depth]:-$0}
    [[ ${FUNCNAME[depth]-} != start_hook && ${FUNCNAME[depth]-} != hook_on_exit ]] || return 0
    # In a script with CRLF line ends, the runtime's functions have no file.
    [[ $file != "$hook_lib"/* && $file != environment ]] || continue
    if [[ $file == *.claude/* ]]; then file=.claude/${file##*.claude/}; else file=${file##*/}; fi
    hook_site=" ($file:${BASH_LINENO[depth - 1]})"
    return 0
  done
}

# fail MESSAGE: the hook's own error. A guard then blocks; any other hook lets the action go ahead.
fail() {
  hook_has_answered=true
  hook_find_site
  printf 'Hook %s failed: %s%s\n' "$hook_name" "$1" "$hook_site" >&2
  if [[ $hook_fail == open || $hook_repeats == true ]]; then exit 0; fi
  echo 'It blocks when it cannot decide. Tell the user; do not work around it.' >&2
  [[ $event == PermissionRequest ]] || exit 2
  # Exit 2 has no effect on this event.
  echo '{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"deny","message":"A hook failed. Tell the user."}}}' >&7
  exit 0
}

# pass: no objection, in silence.
pass() {
  hook_has_answered=true
  exit 0
}

# Bash 3.2 reports some fatal errors as exit 0, so only a decision counts as an answer.
hook_on_exit() {
  local status=$?
  if declare -F end_job >/dev/null; then end_job; fi
  [[ $hook_has_answered == true || -z $hook_site ]] || fail "a command ended with code $status"
  [[ $hook_has_answered == true ]] || fail "it ended with code $status before deciding; for no objection, call pass"
}

# start_hook NAME PURPOSE open|closed FIRST_EVENT [--observe]: reads and checks the payload, and sets `event`.
start_hook() {
  hook_name=$1 hook_fail=$3 event=$4
  if [[ ${5-} == --observe ]]; then hook_observes=true hook_fail=open; fi
  trap hook_on_exit EXIT
  trap '[[ $- != *e* ]] || hook_find_site' ERR
  trap 'exit 1' INT TERM HUP
  command -v jq >/dev/null || fail 'jq is not on PATH. Install it'
  payload=$(head -c 33554433)
  [[ ${#payload} -le 33554432 ]] || fail 'the payload is larger than the limit of 32 MB'
  local header fault
  # jq would quote the payload in its error, and that may hold a secret.
  header=$(query --slurp header 2>/dev/null) || fail 'malformed payload: stdin is not JSON'
  if [[ $header == agent ]]; then
    source "$hook_lib/agents.sh"
    run_for_agent "${@:5}"
  fi
  {
    IFS= read -r fault
    [[ $fault == none ]] || fail "malformed payload: $fault"
    IFS= read -r event
    IFS= read -r hook_repeats
    IFS= read -r cwd || true
  } <<<"$header"
  cwd=${cwd:-$PWD}
  project_dir=${CLAUDE_PROJECT_DIR:-$cwd}
  if [[ $2 == gate && $hook_repeats == true ]]; then pass; fi
}

# field PATH: prints a payload field, such as tool_input.command. Anything but text comes as JSON.
field() {
  query --arg path "$1" 'field($path) // "" | without_nul'
}

# field_text PATH: prints the start of a field, for a message.
field_text() {
  query --arg path "$1" 'field($path) // "" | without_nul | for_message(2000)'
}

# unless CONDITION...: the condition does not hold. It leaves `match` alone, and `allow` does not apply to it.
unless() {
  local match='' allow=()
  ! "$@"
}

# found [JQ OPTION...] FILTER: sets `match` to what the filter gives, and succeeds if that is anything.
found() {
  match=$(query "$@") || fail 'jq could not check a condition'
  [[ -n $match ]]
}

# matches PATH REGEX [i]: a payload field matches; `i` ignores letter case.
matches() {
  found --arg path "$1" --arg pattern "$2" --arg flags "${3-}" 'matching($path; $pattern; $flags)'
}

# tool_words REGEX: the tool's name matches, without its server and as lower-case words.
tool_words() {
  found --arg pattern "$1" '{words: tool_words} | matching("words"; $pattern; "")'
}

# lacks PATH SECTION...: a payload field has no heading for some of the sections.
lacks() {
  found --arg path "$1" --arg sections "$(printf '%s\n' "${@:2}")" 'lacking($path; $sections | split("\n"))'
}

# Sets `work_dir`: the project's root, or the same folder in the worktree that Claude has entered.
find_work_dir() {
  local top=$cwd project_top=$project_dir
  while [[ $top == */* && ! -e $top/.git ]]; do top=${top%/*}; done
  while [[ $project_top == */* && ! -e $project_top/.git ]]; do project_top=${project_top%/*}; done
  work_dir=$project_dir
  if [[ -f $top/.git && $(<"$top/.git") == */worktrees/* ]]; then work_dir=$top${project_dir#"$project_top"}; fi
}

# real_path FILE: prints it with its symbolic links followed, as far as it exists.
real_path() {
  local path=$1 rest='' target
  for _ in 1 2 3 4 5 6 7 8; do
    [[ -L $path ]] || break
    target=$(readlink "$path")
    if [[ $target == /* ]]; then path=$target; else path=${path%/*}/$target; fi
  done
  while [[ $path == /?* && ! -d $path ]]; do rest=/${path##*/}$rest path=${path%/*}; done
  printf '%s%s' "$(cd -P "$path/" 2>/dev/null && pwd || printf '%s' "$path")" "$rest"
}

# Sets `file`: the absolute path that the event names, or nothing.
find_file() {
  file=$(query --arg cwd "$cwd" 'named_file($cwd)') || fail 'jq could not read the file name'
}

# file_matches GLOB...: the file that a tool names matches, in .gitignore's style, and none of `allow` does.
file_matches() {
  find_file
  [[ -n $file ]] || return 1
  find_work_dir
  local real_roots
  real_roots=$(real_path "$project_dir" && echo && real_path "$work_dir")
  found --arg file "$file" --arg real "$(real_path "$file")" --arg roots "$work_dir"$'\n'"$project_dir"$'\n'"$real_roots" \
    --arg globs "$(printf '%s\n' "$@")" --arg allow "$(printf '%s\n' ${allow[@]+"${allow[@]}"})" \
    '[$file, $real] | listed_file($roots | split("\n"); $globs | split("\n"); $allow | split("\n"))'
}

# has_secret: the prompt, or what a tool is about to write, holds a key or a token. `match` is its kind.
has_secret() {
  local exceptions=(${allow[@]+"${allow[@]}"}) allow=()
  if [[ ${#exceptions[@]} -gt 0 ]] && file_matches "${exceptions[@]}"; then return 1; fi
  found --arg known "$(printf '%s\n' ${exceptions[@]+"${exceptions[@]}"})" 'secret_kind($known | split("\n"))'
}

# writes_secret: a command holds a key, and writes text to a file. With no parser, this does not tell which text.
writes_secret() {
  local writer='\b(echo|printf|cat)\b[\s\S]*(?<![2=-])>\s*(?![\s>&]|/dev/)|\btee\s|\b(sed|perl)\s+(-\w+\s+)*(-\w*i|--in-place)'
  found --arg writer "$writer" '.tool_input.command | strings | select(test($writer))' && has_secret
}

# project_has NAME...: one of these is at the top of the project.
project_has() {
  find_work_dir
  for match in "$@"; do
    if [[ -e $work_dir/$match ]]; then return 0; fi
  done
  return 1
}

# data_path NAME: prints the path of a log or state file, in a folder that keeps itself out of git.
data_path() {
  local folder=${HOOKWRIGHT_DATA_DIR:-$project_dir/.claude/hook-data}
  mkdir -p "$folder" || return
  [[ -e $folder/.gitignore ]] || echo '*' >"$folder/.gitignore"
  printf '%s' "$folder/$1"
}

# append_record NAME MAX_BYTES LINE: one write, so that parallel runs do not mix. A full file becomes NAME.1.
append_record() {
  local log
  log=$(data_path "$1") || fail 'it cannot make .claude/hook-data'
  find "$log.lock" -prune -mmin +1 -exec rmdir {} + 2>/dev/null || true
  # Under a lock, or a parallel run would move the new log over the one just rotated.
  if [[ -n $(find "$log" -size "+$2c" 2>/dev/null) ]] && mkdir "$log.lock" 2>/dev/null; then
    find "$log" -size "+$2c" -exec mv -f "$log" "$log.1" \; 2>/dev/null || true
    rmdir "$log.lock"
  fi
  # Through cat, because Bash writes a long line in several pieces.
  (umask 077 && cat <<<"$3" >>"$log") || fail "it cannot write $log"
}

# answer KIND TEXT [JSON]: gives one decision in the way that the event takes it. JSON holds other output fields.
answer() {
  local arguments=(--arg kind "$1" --arg text "${2:0:20000}") output
  if [[ $hook_repeats == true && ($1 == blockOnce || $1 == context) ]]; then pass; fi
  if [[ $hook_observes == true ]]; then
    output=$(query "${arguments[@]}" 'observation($kind; $text)') || fail 'jq could not write the log line'
    append_record "$hook_name.observed.jsonl" 5242880 "$output"
    pass
  fi
  output=$(query "${arguments[@]}" --argjson extra "${3:-null}" 'answer($kind; $text; $extra)') ||
    fail "it could not give the decision $1"
  hook_has_answered=true
  printf '%s\n' "$output" >&7
  exit 0
}

# Refuses a tool call. Claude reads the reason, so say what to do instead.
deny() { answer deny "$1"; }
# Makes the user confirm. Where nobody can, as under `claude -p`, the call is refused.
ask() { answer ask "$1"; }
# Skips the permission prompt. For "no objection", use pass.
approve() { answer approve "${1-}"; }
# rewrite JSON: changes these fields of the tool's input and keeps the others. It approves nothing.
rewrite() {
  source "$hook_lib/rules.sh"
  keep_to_rules "$1"
  answer rewrite '' "$1"
}
# Stops the event's action. After a tool call nothing is undone: Claude reads the reason.
block() { answer block "$@"; }
# Makes Claude go on with this reason, unless a stop hook already has in this turn.
block_once() { answer blockOnce "$1"; }
# Gives Claude a section of text, tagged with the hook's name.
add_context() { answer context "$1"; }
# Shows the user a message. Claude does not read it.
warn() { answer warn "$1"; }
# Ends the turn and shows the user why.
halt() { answer halt "$1"; }
# output JSON: sets the event's other output fields, such as sessionTitle or worktreePath.
output() {
  if [[ $1 == *updatedInput* ]]; then
    source "$hook_lib/rules.sh"
    keep_output_to_rules "$1"
  fi
  answer extra '' "$1"
}
