# Hookwright's runtime (MIT): commands, logs and notifications. `hookwright update` replaces this file.
# shellcheck shell=bash
# shellcheck disable=SC2016 # The single-quoted texts are jq programs.
# shellcheck disable=SC2034,SC2154 # common.sh sets and reads these variables.
job='' job_watch='' job_dir='' job_status=0 job_ending='' own_marker=''

# A command runs in its own process group, so nothing else would end it when the hook ends.
end_job() {
  local group
  for group in $job $job_watch; do kill -KILL -- "-$group" 2>/dev/null || true; done
  [[ -z $job_dir ]] || rm -rf -- "$job_dir"
  [[ -z $own_marker ]] || rmdir -- "$own_marker" 2>/dev/null || true
  job='' job_watch='' job_dir='' own_marker=''
}

# The hooks of one event run at the same time, so a linter would read a file while a formatter rewrites it. A command
# that may write the edited file leaves a marker, which has the same name in all three runtimes.
# find_marker COMMAND: sets `marker`, or fails if the command is not about an edited file.
find_marker() {
  [[ $event == PostToolUse && $1 == *'"$1"'* ]] || return 1
  find_file
  [[ -f $file ]] || return 1
  marker=${TMPDIR:-${TEMP:-/tmp}}/hookwright-writing-$(printf '%s' "$file" | LC_ALL=C tr -cd 'A-Za-z0-9' | tail -c 150)
}

# path_entry FOLDER: prints a folder that exists, and a colon. On Windows a virtual environment's bin is Scripts, and
# pwd spells C: without its colon.
path_entry() {
  local folder=$1
  [[ -e $folder || $folder != */bin || ! -e ${folder%/bin}/pyvenv.cfg ]] || folder=${folder%/bin}/Scripts
  [[ -d $folder ]] || return 0
  [[ $folder == /* ]] || folder=$(cd -- "$folder" && pwd)
  printf '%s:' "$folder"
}

# In a UTF-8 locale the tr of macOS stops at a byte that is no character, as where output was cut.
drop_nul() { LC_ALL=C tr -d '\000'; }

# Prints PATH with the project's own programs first, nearest to the file first, so that nothing needs npx.
search_path() {
  local folder=${file%/*} folders=()
  while [[ $folder == "$work_dir"/* ]]; do folders+=("$folder") && folder=${folder%/*}; done
  for folder in ${folders[@]+"${folders[@]}"} "$work_dir" "$project_dir"; do
    path_entry "$folder/node_modules/.bin"
    path_entry "$folder/.venv/bin"
  done
  printf '%s:/bin' "$PATH"
}

# Prints the end of the last command's output, without colours and secrets.
job_tail() {
  payload=$({ tail -c 20000 "$job_dir/out" && echo && tail -c 20000 "$job_dir/err"; } | drop_nul) \
    query --raw-input --slurp '.[-20000:] | split("\u001b") | .[:1] + (.[1:] | map(sub("^\\[[0-9;?]*[A-Za-z]"; "")))
      | join("") | for_message(20006) | split("\n") | map(select(. != ""))[-40:] | join("\n") | .[-4000:]'
}

# At the end of a turn, Claude is told of any failure of a check, even that it could not start.
is_gate() { [[ $event == Stop || $event == SubagentStop ]]; }

# watch_job SECONDS: ends the command when it takes too long or prints too much.
watch_job() {
  (sleep "$1" && : >"$job_dir/late" && kill -KILL -- "-$job") &
  until is_flooded; do sleep 0.5; done
  kill -KILL -- "-$job"
}

is_flooded() { [[ -n $(find "$job_dir/out" "$job_dir/err" -size +16777216c) ]]; }

# export_fields COMMAND: exports the payload fields that it names, such as HOOKWRIGHT_FIELD_tool_input__command.
export_fields() {
  local rest=$1 name value
  while [[ $rest =~ HOOKWRIGHT_FIELD_([A-Za-z0-9_]+)(.*) ]]; do
    name=${BASH_REMATCH[1]} rest=${BASH_REMATCH[2]}
    # The dot keeps line breaks at the end.
    value=$(field "${name//__/.}" && echo .) || return
    export "HOOKWRIGHT_FIELD_$name=${value%.}"
  done
}

# run_job SECONDS COMMAND [STDIN]: "$1" in the command is the event's file. Fails if it needs one and there is none,
# or if it has itself started this session. `job_ending` is set if it gave no answer of its own.
run_job() {
  own_marker='' end_job
  find_work_dir
  find_file
  [[ -e $file && $(real_path "$file") == "$(real_path "$work_dir")"/* ]] || file=''
  if [[ -z $file && $2 == *'"$1"'* ]]; then return 1; fi
  # Lists the commands that the hooks above this process are running.
  local running=${HOOKWRIGHT_RUNNING-} seconds=$1
  if [[ $running == *"<$2>"* ]]; then
    # Skipping a guard's check would let the call through.
    [[ $event != PreToolUse && $event != PermissionRequest ]] || fail 'its command would start itself again'
    return 1
  fi
  # Claude Code ignores a hook that outlasts its timeout, so the time already spent is subtracted.
  if is_gate && ((SECONDS > 1)); then seconds=$((${1%.*} > SECONDS ? ${1%.*} - SECONDS + 1 : 1)); fi
  job_dir=$(mktemp -d) || fail 'it cannot make a temporary folder'
  printf '%s' "${3-}" >"$job_dir/in"
  touch "$job_dir/out" "$job_dir/err"
  set -m
  (cd "$work_dir" && export_fields "$2" && PATH=$(search_path) && NO_COLOR=1 HOOKWRIGHT_RUNNING="$running<$2>" exec sh -c "$2" sh ${file:+"$file"}) \
    <"$job_dir/in" >"$job_dir/out" 2>"$job_dir/err" 7>&- &
  job=$!
  watch_job "$seconds" </dev/null >/dev/null 2>&1 7>&- &
  job_watch=$!
  set +m
  disown "$job_watch"
  job_status=0
  wait "$job" 2>/dev/null || job_status=$?
  # What it left running in the background is meant to stay.
  job='' job_ending=''
  if [[ -e $job_dir/late ]]; then
    job_ending="did not finish in $1 s"
  elif is_flooded; then
    job_ending='printed more than 16777216 bytes'
  elif [[ $job_status == 12[67] ]]; then
    job_ending='could not run, as a program is missing or cannot start'
  elif ((job_status > 128 && job_status < 160)); then
    job_ending="was ended by signal $((job_status - 128))"
  fi
}

# job_failed COMMAND: fails the hook. The user is told of each kind of failure once per session.
job_failed() {
  local ending=${job_ending:-exited with code $job_status} message told session
  message=$(job_tail)
  message="its command $ending${message:+: $message}"
  [[ $hook_fail == open ]] || fail "$message"
  session=$(field session_id)
  told=$(data_path "told-$(cksum <<<"$1 $ending" | tr -d ' ')") || told=/dev/null
  [[ ! -f $told || $(<"$told") != "$session" ]] || fail "$message"
  printf '%s' "$session" >"$told" || true
  fail_aloud "$message"
}

# fail_aloud MESSAGE: fails the hook, and tells the user.
fail_aloud() {
  local message=$1 notice
  # Claude Code hides the stderr of a hook that exits 0.
  if notice=$(query --arg text "Hook $hook_name failed: $message" 'answer("warn"; $text; null)' 2>/dev/null); then
    printf '%s\n' "$notice" >&7
    fail "$message"
  fi
  hook_has_answered=true
  printf 'Hook %s failed: %s\n' "$hook_name" "$message" >&2
  exit 1
}

# prints SECONDS COMMAND: runs it with the payload on stdin; `match` is what it printed. A crash fails the hook.
prints() {
  run_job "$1" "$2" "$payload" || return 1
  match=$(head -c 20000 "$job_dir/out" | drop_nul)
  [[ $match == *[![:space:]]* ]] || match=''
  # A pipeline has the code of its last program only.
  if [[ -z $match ]] && grep -q '^sh: .*not found$' "$job_dir/err"; then
    job_ending=${job_ending:-could not run, as a program is missing or cannot start}
  fi
  # Exit 1 without a complaint is an answer: "no" from grep or test, and "they differ" from diff.
  if [[ $job_status == 1 ]] && ! grep -q '[^[:space:]]' "$job_dir/err"; then
    if [[ -z $match || ($match == 0 && $2 == *grep*) ]]; then return 1; fi
    if grep -qwE 'diff|cmp' <<<"$2"; then job_status=0; fi
  fi
  [[ $job_status == 0 && -z $job_ending ]] || job_failed "$2"
  [[ -n $match ]]
}

# run SECONDS COMMAND: runs it for its effect, with the payload on stdin. If it fails, so does the hook.
run() {
  if find_marker "$2"; then
    mkdir -- "$marker" 2>/dev/null || true
    own_marker=$marker
  fi
  run_job "$1" "$2" "$payload" || pass
  [[ $job_status == 0 && -z $job_ending ]] || job_failed "$2"
  pass
}

# found_no_tests COMMAND: whether the check whose output is in `match` failed only because the project has no tests.
found_no_tests() {
  # In `pytest && mypy`, the failure has kept another check from running.
  [[ $1 != *'&&'* || ${1##*&&} =~ test|jest|mocha ]] &&
    grep -qiE -e 'no tests ran|^(error:? )?no test(s| files| modules)? (found|to run|specified)|no packages to test' \
      -e 'missing script: "?test"?$' <<<"$match" &&
    ! grep -qE '[1-9][0-9]* (failed|failing|errors?)|fail [1-9]|^ *(FAIL|not ok)|^ERROR:|error TS[0-9]' <<<"$match"
}

# check_after_writers SECONDS COMMAND: runs a check, and again if another hook has changed the file meanwhile.
check_after_writers() {
  local before started=$SECONDS seconds=${1%.*}
  before=$(cksum <"$file")
  run_job "$1" "$2" || return 1
  # Another hook's command may start a little later than this one.
  [[ $job_status == 0 ]] || sleep 0.5
  while [[ -d $marker ]] && ((2 * (SECONDS - started) < seconds)); do sleep 0.05; done
  [[ $(cksum <"$file") == "$before" ]] || run_job "$1" "$2"
}

# fails SECONDS COMMAND [CODE...]: runs a check; `match` is the end of its output. The codes are those of findings.
fails() {
  if find_marker "$2"; then check_after_writers "$1" "$2"; else run_job "$1" "$2"; fi || return 1
  [[ $job_status != 0 || -n $job_ending ]] || return 1
  if [[ $# -gt 2 && " ${*:3} " != *" $job_status "* ]]; then job_ending=${job_ending:-exited with code $job_status}; fi
  if [[ -n $job_ending ]] && ! is_gate; then job_failed "$2"; fi
  match=$(job_tail)
  if [[ -n $job_ending ]]; then
    match=${match:+$match$'\n'}"It $job_ending."
  elif is_gate && found_no_tests "$2"; then
    return 1
  fi
  match=${match:-It exited with code $job_status.}
}

# Gives Claude the branch, how far it is from its upstream, and the changed files.
git_context() {
  # Run only to tell the user that it is missing.
  command -v git >/dev/null || run 8 'git --version'
  find_work_dir
  local status text
  # Without the first flag, `git status` takes the index lock, which can make Claude's own git commands fail.
  status=$(git -C "$work_dir" --no-optional-locks -c core.quotePath=false -c color.status=false \
    status --porcelain --branch 2>/dev/null) || pass
  text=$(payload=$status query --raw-input --slurp 'split("\n") | .[0] as $header | .[1:] as $files
    | def distance($word): "\(($header | capture("[\\[ ]\($word) (?<count>\\d+)").count) // 0) \($word)";
    ($header | ltrimstr("## ") | ltrimstr("No commits yet on ") | split(" [")[0] | split("...")) as [$branch, $upstream]
    | (if $header | endswith("[gone]") then "gone" else "\(distance("ahead")), \(distance("behind"))" end) as $tracking
    | ["Branch: \($branch)", "Upstream: \(if $upstream then "\($upstream) (\($tracking))" else "none" end)",
       "Changed files: \($files | length | if . == 0 then "none" else . end)", $files[:40][],
       ($files | length - 40 | select(. > 0) | "and \(.) more")] | join("\n")')
  add_context "$text"
}

# set_env NAME VALUE: sets a variable for Claude's later shell commands.
set_env() {
  [[ -n ${CLAUDE_ENV_FILE-} ]] || fail 'CLAUDE_ENV_FILE is not set'
  jq -nj --arg name "$1" --arg value "$2" --arg rest "${3-}" '"export \($name)=\($value | @sh)\($rest)\n"' >>"$CLAUDE_ENV_FILE"
}

# add_to_path FOLDER...: puts those of the project's folders that exist first on PATH, for Claude's later commands.
add_to_path() {
  find_work_dir
  local folder joined=''
  for folder in "$@"; do
    [[ $folder == /* || $folder == [A-Za-z]:* ]] || folder=$work_dir/$folder
    joined=$joined$(path_entry "$folder")
  done
  [[ -z $joined ]] || set_env PATH "${joined%:}" ':"$PATH"'
}

# log_event NAME MAX_BYTES: appends a line to a file in .claude/hook-data, with no secret and no file's contents.
log_event() {
  local line
  line=$(query log_line)
  append_record "$1" "$2" "$line"
  pass
}

# log_refusals FILE MAX_BYTES TOOLS: a line for each refused call of the session that the log does not hold yet.
# Only the transcripts tell of every refusal. grep picks the few lines that jq has to parse.
log_refusals() {
  local session transcript log id entry line
  session=$(query '.transcript_path // ""')
  [[ -f $session ]] || pass
  while IFS= read -r transcript; do
    while read -r id entry; do
      [[ -n ${log-} ]] || log=$(data_path "$1") || fail 'it cannot make .claude/hook-data'
      if grep -qsF "\"call\":\"$id\"" "$log" "$log.1"; then continue; fi
      line=$(query --argjson entry "$entry" --arg tools "$3" \
        --slurpfile replies <(grep -aF "\"id\":\"$id\"" "$transcript" || true) '.session_id as $session
        | first($replies[].message.content[]? | select(.id == $entry.call)) | select(.name | test($tools))
        | {time: $entry.time, session: $session, event: "Refused", call: .id}
        + ({tool_name: .name, tool_input: .input} | call_record)
        + {reason: ($entry.text | split("\n")[0] // "" | for_log(500))} | record')
      # Hooks that run in the background can overlap.
      if [[ -n $line ]] && is_first_time "$1-$id"; then append_record "$1" "$2" "$line"; fi
    done < <({ grep -aF -e '"toolDenialKind":' -e '"decision":"reject"' "$transcript" || true; } | jq -rR 'fromjson?
      | select(.toolDenialKind or .permissionDecision.decision == "reject") | .timestamp as $time | .message.content[0]?
      | "\(.tool_use_id) \({time: $time, call: .tool_use_id, text: (.content | strings // .[0].text // "")[:11000]})"')
  done < <(printf '%s\n' "$session" && { find "${session%.jsonl}/subagents" -name '*.jsonl' 2>/dev/null || true; })
  pass
}

# is_first_time KEY: succeeds for only one of the calls in a session or a subagent, even among parallel ones.
is_first_time() {
  local name record
  name=$(query --arg key "$1" '"once-\($key)-\(.session_id)-\(.agent_id // "")" | gsub("[^A-Za-z0-9_-]"; "_") | .[:200]')
  # Where no record can be kept, acting again is better than never.
  record=$(data_path "$name") || return 0
  if ! (set -o noclobber && : >"$record") 2>/dev/null && [[ -e $record ]]; then return 1; fi
  find "${record%/*}" -name 'once-*' -mtime +30 -delete 2>/dev/null || true
}

# Sets `title` and `message`, or ends the hook if there is no news.
find_notice() {
  local one_line='for_log(200) | explode | map(if . < 32 or (. > 126 and . < 160) then 32 else . end) | implode'
  title=$(query --arg name "${project_dir##*/}" "\"Claude Code in \" + \$name | $one_line")
  # Agents in the background wake Claude when they end. A command, such as a server, may never end.
  message=$(query '(.background_tasks // []) as $tasks | .message // if .hook_event_name != "Stop" then .hook_event_name
    elif any($tasks[]; .type == "subagent" or .type == "workflow") then empty
    elif $tasks == [] then "Claude has finished."
    else "Claude has paused. Background tasks still running: \($tasks | length)." end | tostring | '"$one_line")
  [[ -n $message ]] || pass
}

# notify desktop|terminal|sound: shows the message on the desktop or plays a sound, or else has the terminal show it and ring.
notify() {
  local title message
  find_notice
  if [[ $1 == sound ]] && {
    afplay /System/Library/Sounds/Glass.aiff || paplay /usr/share/sounds/freedesktop/stereo/complete.oga ||
      canberra-gtk-play --id=complete
  } >/dev/null 2>&1; then pass; fi
  if [[ $1 == desktop ]]; then
    if notify-send -- "$title" "$message" >/dev/null 2>&1; then pass; fi
    # The texts are arguments of the script, never part of it.
    if osascript -e 'on run argv' -e 'display notification (item 2 of argv) with title (item 1 of argv)' -e 'end run' \
      "$title" "$message" >/dev/null 2>&1; then pass; fi
  fi
  answer terminal $'\e]9;'"$title: $message"$'\a\a'
}

# post_to_chat slack|discord|ntfy VARIABLE: posts the message to the address in that variable.
post_to_chat() {
  local title message body url type=application/json address='^https?://[^[:space:]"\\]+$'
  find_notice
  read -r url <<<"${!2-}"
  url=${url%$'\r'}
  [[ $url =~ $address ]] || fail_aloud "$2 holds no http or https address. Export it before you start Claude Code."
  [[ $1 != ntfy ]] || type=text/plain
  # Neither body lets the text mention anyone.
  body=$(query --arg service "$1" --arg text "$title: $message" \
    '{slack: ({text: ($text | escaped)} | tojson), discord: ({content: $text, allowed_mentions: {parse: []}} | tojson), ntfy: $text}[$service]')
  # The address is a secret, so it stays out of the list of processes.
  curl -fsg -m 8 -K - -H "Content-Type: $type" --data-raw "$body" <<<"url = \"$url\"" >/dev/null 2>&1 ||
    fail_aloud "nothing reached $1: curl exited with code $?. Check $2."
  pass
}
