# Hookwright's runtime (MIT): commands, logs and notifications. `hookwright update` replaces this file.
# shellcheck shell=bash
# shellcheck disable=SC2016 # The single-quoted texts are jq programs.
# shellcheck disable=SC2154 # common.sh sets these variables.
job='' job_watch='' job_dir='' job_status=0

# A command runs in its own process group, so nothing else would end it when the hook ends.
end_job() {
  local group
  for group in $job $job_watch; do kill -KILL -- "-$group" 2>/dev/null || true; done
  [[ -z $job_dir ]] || rm -rf -- "$job_dir"
  job='' job_watch='' job_dir=''
}

# Prints PATH with the project's own programs first, nearest to the file first, so that nothing needs npx.
search_path() {
  local folder=${file%/*} folders=()
  while [[ $folder == "$work_dir"/* ]]; do folders+=("$folder") && folder=${folder%/*}; done
  for folder in ${folders[@]+"${folders[@]}"} "$work_dir" "$project_dir"; do
    printf '%s:' "$folder/node_modules/.bin" "$folder/.venv/bin"
  done
  printf '%s:/bin' "$PATH"
}

# Prints the end of the last command's output, without colours and secrets.
job_tail() {
  payload=$({ tail -c 20000 "$job_dir/out" && echo && tail -c 20000 "$job_dir/err"; } | tr -d '\000') \
    query --raw-input --slurp '.[-20000:] | split("\u001b") | .[:1] + (.[1:] | map(sub("^\\[[0-9;?]*[A-Za-z]"; "")))
      | join("") | for_message(20006) | split("\n") | map(select(. != ""))[-40:] | join("\n") | .[-4000:]'
}

# run_job SECONDS COMMAND [STDIN]: "$1" in the command is the event's file. Fails if it needs one and there is none.
run_job() {
  end_job
  find_work_dir
  find_file
  [[ -e $file && $(real_path "$file") == "$(real_path "$work_dir")"/* ]] || file=''
  if [[ -z $file && $2 == *'"$1"'* ]]; then return 1; fi
  job_dir=$(mktemp -d) || fail 'it cannot make a temporary folder'
  printf '%s' "${3-}" >"$job_dir/in"
  set -m
  (cd "$work_dir" && PATH=$(search_path) && NO_COLOR=1 exec sh -c "$2" sh ${file:+"$file"}) \
    <"$job_dir/in" >"$job_dir/out" 2>"$job_dir/err" &
  job=$!
  (sleep "$1" && : >"$job_dir/late" && kill -KILL -- "-$job") </dev/null >/dev/null 2>&1 &
  job_watch=$!
  set +m
  disown "$job_watch"
  job_status=0
  wait "$job" 2>/dev/null || job_status=$?
  # What it left running in the background is meant to stay.
  job=''
  [[ ! -e $job_dir/late ]] || fail "its command did not finish in $1 s"
  [[ $job_status != 127 ]] || fail "its command needs a program that is missing: $(job_tail)"
}

# prints SECONDS COMMAND: runs it with the payload on stdin; `match` is what it printed. Its failure is the hook's own.
prints() {
  run_job "$1" "$2" "$payload" || return 1
  [[ $job_status == 0 ]] || fail "its command exited with code $job_status: $(job_tail)"
  match=$(head -c 20000 "$job_dir/out" | tr -d '\000')
  [[ $match == *[![:space:]]* ]]
}

# run SECONDS COMMAND: runs it for its effect.
run() {
  prints "$@" || true
  pass
}

# fails SECONDS COMMAND: runs a check; `match` is the end of its output.
fails() {
  run_job "$1" "$2" || return 1
  [[ $job_status != 0 ]] || return 1
  match=$(job_tail)
  match=${match:-It exited with code $job_status.}
}

# Gives Claude the branch, how far it is from its upstream, and the changed files.
git_context() {
  command -v git >/dev/null || fail 'git was not found'
  find_work_dir
  local status text
  # Without the first flag, `git status` takes the index lock from under Claude's own commands.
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
    [[ $folder == /* ]] || folder=$work_dir/$folder
    [[ ! -e $folder ]] || joined=$joined:$folder
  done
  [[ -z $joined ]] || set_env PATH "${joined#:}" ':"$PATH"'
}

# log_event NAME MAX_BYTES: appends a line to a file in .claude/hook-data, with no secret and no file's contents.
log_event() {
  local line
  line=$(query log_line)
  append_record "$1" "$2" "$line"
  pass
}

# notify desktop|terminal: shows the event's message on the desktop, or else has the terminal show it and ring.
notify() {
  local one_line='for_log(200) | explode | map(if . < 32 or (. > 126 and . < 160) then 32 else . end) | implode'
  local title message
  title=$(query --arg name "${project_dir##*/}" "\"Claude Code in \" + \$name | $one_line")
  message=$(query '.message // if .hook_event_name == "Stop" then "Claude has finished." else .hook_event_name end
    | tostring | '"$one_line")
  if [[ $1 == desktop ]]; then
    if notify-send -- "$title" "$message" >/dev/null 2>&1; then pass; fi
    # The texts are arguments of the script, never part of it.
    if osascript -e 'on run argv' -e 'display notification (item 2 of argv) with title (item 1 of argv)' -e 'end run' \
      "$title" "$message" >/dev/null 2>&1; then pass; fi
  fi
  answer terminal $'\e]9;'"$title: $message"$'\a\a'
}
