# Hookwright's runtime for Bash 3.2 and later (MIT). `hookwright update` replaces this file.
# Claude Code checks permission rules only after a rewrite, so a call that a deny or ask rule may name
# is not rewritten. `rewrite` loads this file.
# shellcheck shell=bash
# shellcheck disable=SC2016 # The single-quoted texts are jq programs.
# shellcheck disable=SC2154 # common.sh sets these variables.

# Each flag that holds rules, as settings or as the name of their file. A dash inside a rule's brackets or a JSON string starts no flag.
rule_flags='
  scan(" --(disallowed-?[tT]ools|(?:managed-)?settings)[ =](?=((?:\"(?:\\\\.|[^\"\\\\])*\"|\\([^)]*\\)|(?! -)[\\s\\S])*))")
  | .[1] as $values
  | if .[0] | endswith("settings") | not
    then {permissions: {deny: [$values | scan("[\\w*-]+\\([\\s\\S]*?\\)(?=$|[\\s,])")]}}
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

# Prints the arguments of the Claude Code that started this hook, joined by spaces.
claude_command_line() {
  local pid=${CLAUDE_PID:-$PPID}
  if [[ -r /proc/$pid/cmdline ]]; then
    tr '\0' ' ' <"/proc/$pid/cmdline"
  else
    ps -ww -o args= -p "$pid" 2>/dev/null || true
  fi
}

settings_text() {
  if [[ $1 == *.plist ]]; then plutil -convert json -o - "$1"; else cat "$1"; fi
}

rules_unreadable() {
  warn "A hook left this call as it is: it cannot read the permission rules in $1. Make that valid JSON, saved as UTF-8."
}

# keep_to_rules JSON [OUTPUT]: ends the script, with these output fields alone, if a deny or ask rule may name what these changes replace.
keep_to_rules() {
  local restricting='.permissions | (.deny, .ask) | arrays[] | strings' rules flags source file files=()
  flags=$(claude_command_line | jq -Rsc "$rule_flags" 2>/dev/null) || rules_unreadable --settings
  rules=$(jq -c "objects | $restricting" <<<"$flags")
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
