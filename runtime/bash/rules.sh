# Hookwright's runtime for Bash 3.2 and later (MIT). `hookwright update` replaces this file.
# Claude Code checks permission rules only after a rewrite, so a call that a deny or ask rule may name
# is not rewritten. `rewrite` loads this file.
# shellcheck shell=bash
# shellcheck disable=SC2016 # The single-quoted texts are jq programs.
# shellcheck disable=SC2154 # common.sh sets these variables.

# The rules with a pattern in a flag's values or a YAML list, as settings.
listed_rules='def listed: {permissions: {deny: [scan("[\\w*-]+\\([\\s\\S]*?\\)(?=$|[\\s,\u0027\"\\]])")]}};'

# Each flag that holds rules, as settings or as the name of their file. A dash inside a rule's brackets or a JSON string starts no flag.
rule_flags='
  scan(" --(disallowed-?[tT]ools|(?:managed-)?settings)[ =](?=((?:\"(?:\\\\.|[^\"\\\\])*\"|\\([^)]*\\)|(?! -)[\\s\\S])*))")
  | .[1] as $values
  | if .[0] | endswith("settings") | not
    then $values | listed
    else ($values | scan("^\\s*\\{[\\s\\S]*\\}") | fromjson) // ($values | sub("(?<=\\.json) [\\s\\S]*|\\s+$"; ""))
    end'

# The first rule whose words stand, in their order, in a field that the rewrite changes. That is true of more calls than
# Claude Code matches. Rules for Read and Edit also hold for the files that some programs and redirects name.
rule_naming='
  def spaced_words: [ascii_downcase | split("\"") | join("") | split("\u0027") | join("")
    | scan("[a-z0-9_.*-]+") | select(test("[^.]")) | " \(.) "];
  def stands_in($text): [spaced_words[] | split("*")[] | select(test("[^ ]"))] as $pieces
    | any($text, ($text | gsub("\\\\\n?"; ""));
        reduce $pieces[] as $piece (spaced_words | join(""); (. // "" | index($piece)) as $at
          | if $at then .[$at + ($piece | length):] else null end) != null);
  def is_shell: IN("Bash", "PowerShell", "Monitor");
  def from_file_use: scan("(?:[<>]|(?<![\\w.-])(?:cd|ls|find|cat|head|tail|sort|uniq|wc|cut|paste|column|tr|file|stat"
    + "|diff|cmp|comm|awk|sed|strings|hexdump|od|xxd|base64|nl|tac|less|more|[ef]?grep|rg|jq|git|tee|touch|mkdir|rm"
    + "|rmdir|mv|cp|ln|dd|\\w+sum)(?![\\w.-]))[\\s\\S]*");
  .tool_name as $name
  | first(
      (.tool_input | to_entries[] | select(.key as $key | .value as $old | $changes | has($key) and .[$key] != $old))
        as {$key, $value}
      | ($value | tostring) as $text
      | $rules | split("\n")[] | select(. != "") | fromjson
      | select(capture("^\\s*(?<tool>[^(]+)\\((?<pattern>[\\s\\S]*)\\)\\s*$") as {$tool, $pattern}
        | if $tool | IN("Read", "Edit", "Write") then
            $pattern | gsub("\\?|\\[.*?\\]|\\{.*?\\}"; "*")
            | if $key == "command" then stands_in("\($cwd) \($text | from_file_use)")
              else ($key | endswith("path")) and stands_in("\($cwd) \($text) \($real)") end
          else
            ($tool | if $name | is_shell then is_shell else sub("^Task$"; "Agent") | stands_in($name) end)
            and ($pattern | stands_in(if $key == "command" then $text else "domain \($key) \($text)" end))
          end))'

# Prints the paths that settings may be at.
settings_files() {
  local config_dir=${CLAUDE_CONFIG_DIR:-${HOME-}/.claude} top=$project_dir checkout='' folder
  # Local settings also come from the top of the repository, and in a worktree from the main checkout.
  while [[ $top == */* && ! -e $top/.git ]]; do top=${top%/*}; done
  if [[ -f $top/.git ]]; then checkout=$(sed -n 's|^gitdir: \(.*\)\.git/worktrees/.*|\1|p' "$top/.git"); fi
  [[ $checkout == /* || $checkout == ?:* ]] || checkout=$top/$checkout
  printf '%s\n' "$config_dir"/{settings,remote-settings}.json "$project_dir/.claude/settings.json" \
    {"$project_dir","$top","$checkout"}/.claude/settings.local.json
  for folder in /etc/claude-code '/Library/Application Support/ClaudeCode' 'C:/Program Files/ClaudeCode'; do
    printf '%s\n' "$folder"/managed-settings{.json,.d/*.json}
  done
  printf '%s\n' '/Library/Managed Preferences'/{.,"${USER-}"}/com.anthropic.claudecode.plist
}

is_windows() {
  [[ $OSTYPE == msys* || $OSTYPE == cygwin* ]]
}

# Prints the arguments of the Claude Code that started this hook, joined by spaces.
claude_command_line() {
  local pid=${CLAUDE_PID:-$PPID}
  if is_windows; then
    powershell -NoProfile -Command "(Get-CimInstance Win32_Process -Filter ProcessId=$pid).CommandLine" |
      jq -Rsj 'gsub("\\\\(?<quote>\")|\""; .quote // "")'
  elif [[ -r /proc/$pid/cmdline ]]; then
    tr '\0' ' ' <"/proc/$pid/cmdline"
  else
    ps -ww -o args= -p "$pid" 2>/dev/null || true
  fi
}

registry_policies() {
  local hive
  is_windows || return 0
  for hive in HKLM HKCU; do reg query "$hive\\SOFTWARE\\Policies\\ClaudeCode" || true; done | jq -Rc 'scan("\\{.*\\}") | fromjson'
}

# Prints the rules of skills, as settings. The transcript names those of any skill in use, a plugin's too. It is written
# a moment late, or not at all, so the user's and the project's skills count whether they are in use or not.
skill_rules() {
  local page
  grep -sF '"skillDenies":' "$(field transcript_path)" | tail -n 2 | jq -Rc '{permissions: {deny: fromjson?.skillDenies}}' || true
  for page in {"${CLAUDE_CONFIG_DIR:-${HOME-}/.claude}","$project_dir/.claude"}/{skills/*,commands{,/*,/*/*,/*/*/*}}/*.md; do
    if [[ -f $page ]]; then printf '%s\0' "$page"; fi
  done | xargs -0 grep -ih -A50 '^disallowed-\{0,1\}tools *:' /dev/null |
    jq -Rsc "$listed_rules"'scan("(?i)(?:^|\n)disallowed-?tools *:(.*(?:\n(?!\\w|--).*)*)")[0] | listed' || true
}

settings_text() {
  if [[ $1 == *.plist ]]; then plutil -convert json -o - "$1"; else cat "$1"; fi
}

rules_unreadable() {
  warn "A hook left this call as it is: it cannot read the permission rules in $1. Make that valid JSON, saved as UTF-8."
}

# keep_to_rules JSON [OUTPUT]: ends the script, with these output fields alone, if a deny or ask rule may name what these changes replace.
keep_to_rules() {
  local restricting='.permissions | (.deny, .ask) | arrays[] | strings' line rules flags source file files=()
  local on_stdin=' --(initialize-fields[ =][^ ]*(settings|disallowedTools)|managed-settings-in-initialize)'
  line=$(claude_command_line) || rules_unreadable "Claude Code's command line"
  if [[ ${CLAUDE_CODE_ENTRYPOINT-} == sdk-[tp][sy]* && $line == *' --input-format'* || $line =~ $on_stdin ]]; then
    warn 'A hook left this call as it is: a program drives this session, and can set permission rules that no process sees. To rewrite here, install the hook in Node with --in-process --scope user.'
  fi
  flags=$(jq -Rsc "$listed_rules $rule_flags" <<<"$line" 2>/dev/null) || rules_unreadable --settings
  rules=$(registry_policies 2>/dev/null) || rules_unreadable 'the registry'
  rules=$(jq -c "objects | $restricting" <<<"$flags $rules $(skill_rules)")
  while IFS= read -r source; do
    if [[ -e $source ]]; then files+=("$source"); fi
  done <<<"$(settings_files)"
  while IFS= read -r source; do
    if [[ $source == /* ]]; then files+=("$source"); elif [[ -n $source ]]; then files+=("$project_dir/$source"); fi
  done <<<"$(jq -r strings <<<"$flags")"
  for source in ${files[@]+"${files[@]}"}; do
    # Reading anything but a file could wait without end.
    [[ -f $source ]] || rules_unreadable "$source"
    rules+=$'\n'$(settings_text "$source" | jq -c "$restricting" 2>/dev/null) || rules_unreadable "$source"
  done
  [[ $rules == *\(* ]] || return 0
  find_file
  if found --arg rules "$rules" --argjson changes "$1" --arg cwd "$cwd" --arg real "$(real_path "$file")" "$rule_naming"; then
    [[ -z ${2-} ]] || answer extra '' "$2"
    pass
  fi
}

# keep_output_to_rules JSON: the same for output fields that hold a whole new input.
keep_output_to_rules() {
  local changes rest
  changes=$(query --argjson fields "$1" '(.tool_input // {} | map_values(null)) + ($fields | .updatedInput // .decision.updatedInput // empty)')
  rest=$(jq -c 'del(.updatedInput, (.permissionDecision | select(. == "allow")), (.decision | select(.behavior == "allow")))' <<<"$1")
  [[ -z $changes ]] || keep_to_rules "$changes" "$rest"
}
