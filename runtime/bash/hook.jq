# Hookwright's runtime (MIT): the part that reads and writes JSON. `hookwright update` replaces this file.
def without_nul: split("\u0000") | join("");
def field($paths): [($paths | split("|")[]) as $path | try getpath($path | split(".") | map(tonumber? // .)) catch null | values][0]
  | if . == null or type == "string" then . else tojson end;

# The payload
def fault:
  if type != "object" then "it is not a JSON object"
  elif $facts[0].decisions[.hook_event_name | tostring] == null then "hook_event_name names no known event"
  elif .hook_event_name == "UserPromptSubmit" and (.prompt | type) != "string" then "it has no prompt"
  elif .hook_event_name | test("ToolUse|^Permission|^PreSkill") | not then null
  elif (.tool_name | type) != "string" or (.tool_input | type) != "object" then "it has no tool_name or no tool_input"
  else $facts[0].keyFields[.tool_name] as $key
    | if $key and (.tool_input[$key] | type) != "string" then "it has no tool_input.\($key)" else null end
  end;
# Null for Claude Code. agents.jq translates for the others.
def agent: first(objects as $sent | $facts[0].agents[] | select(($sent[.mark] != null and $sent[.beside // .mark] != null and ((.without // "") | in($sent) | not))
  or .events[$sent.hook_event_name | tostring] or .tools[$sent.tool_name | tostring])) // null;
def header: if length != 1 then "stdin is not JSON" elif .[0] | agent then "agent" else .[0]
  | fault // "none\n\(.hook_event_name)\n\(.stop_hook_active == true)\n\(.cwd | strings // "")" end;

# Text
def matching($path; $pattern; $flags):
  field($path) // empty | match($pattern; $flags).string | without_nul | clip(2000)
  # A match of no characters is still a match, and must not read as false.
  | if test("[^\n]") then . else "(empty)" end;
def tool_words: .tool_name | sub("^mcp__.*?__"; "") | [scan("[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")] | join(" ") | ascii_downcase;
def lacking($path; $sections):
  field($path) // empty | split("\n") | map(.[:300] | ascii_downcase | sub("^[\\s#*_>\\d.)-]+"; "")) as $starts
  | $sections | map(select(ascii_downcase as $section | $starts | any(startswith($section)) | not)) | join(", ");

# Paths
def normal: split("\\") | join("/") | split("/")
  | (if .[0] // "" | test("^[A-Za-z]:$") then .[0] | ascii_upcase else "" end) as $drive
  | reduce .[1:][] as $name ([]; if $name == ".." then .[:-1] elif $name == "" or $name == "." then . else . + [$name] end)
  | $drive + "/" + join("/");
def named_file($cwd):
  (.tool_input // .) | .file_path // .notebook_path // .path | strings | select(. != "" and length <= 4096) | without_nul
  | if test("^([A-Za-z]:)?[/\\\\]") then . elif startswith("~/") then env.HOME + .[1:] else $cwd + "/" + . end | normal;
def glob_pattern:
  (if test("/.") then "^" else "(^|/)" end) as $start
  | (if endswith("/") then "/" else "(/|$)" end) as $stop
  | [ltrimstr("/") | rtrimstr("/") | scan("\\*\\*/|\\*\\*|\\[[^\\]]+\\]|\\\\?.")
      | {"**/": "(.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}[.]
        // if test("^\\[.") then sub("^\\[!"; "[^") elif test("^\\\\?\\w") then .[-1:] else "\\" + .[-1:] end]
  | $start + join("") + $stop;
# The last glob that fits decides, and one that starts with ! takes the file off the list.
def is_listed($globs; $inside):
  . as $file
  | reduce ($globs[] | select(. != "")) as $glob (false;
      if $glob | ltrimstr("!") | if startswith("~/") then "/" + env.HOME + .[1:] else . end
        | (if startswith("//") then .[1:] else . end | glob_pattern) as $pattern
        | if startswith("//") then [$file[1:]] elif $inside != [] then $inside
          elif test("/.") and (startswith("**/") | not) then [] else [$file[1:]] end
        | any(test($pattern; "ip"))
      then $glob | startswith("!") | not else . end);
def listed_file($roots; $globs; $allow):
  first(.[] | normal | . as $file
    | [$roots[] | normal + "/" | . as $root | $file | select(startswith($root)) | ltrimstr($root)] as $inside
    | select(is_listed($globs; $inside) and (is_listed($allow; $inside) | not)) | $inside[0] // .) // "";

# Logs
def present: with_entries(select(.value != null));
def record: {v: 1, time: (now | todate)} + present | tojson;
def observation($kind; $text): {event: .hook_event_name, decision: $kind, reason: ($text | for_log(500))} + call_record | record;
def log_line: {session: .session_id, event: .hook_event_name, agent: .agent_type, call: .tool_use_id} + call_record
  + {error: ((.error | strings | .[:11000] | split("\n")[0] // "" | for_log(500)) // null)} | record;

# Answers
def escaped: reduce (["&", "&amp;"], ["<", "&lt;"], [">", "&gt;"]) as [$from, $to] (.; split($from) | join($to));
# Claude Code counts UTF-16 units, of which a character outside the basic plane takes two.
def fitted($limit): ([explode[] | select(. > 65535)] | length) as $wide | clip([$limit - $wide, $limit / 2 | floor] | max);
def section: "<hook-context hook=\"\($hook)\">\n\(escaped | fitted($facts[0].contextCap - 200))\n</hook-context>";
def answer($kind; $given; $extra):
  .hook_event_name as $event
  # Claude Code tells nobody which hook refused a call or a prompt in JSON, so the reason does. `log` reads this.
  | (if $kind == "deny" or ($kind == "block" and $event == "UserPromptSubmit") then " (hook: \($hook))" else "" end) as $signature
  | ($given | for_message($facts[0].contextCap) | fitted($facts[0].contextCap - ($signature | length))
    | if . == "" then $signature[1:] else . + $signature end) as $text
  | (if $kind == "approve" then "allow" else $kind end) as $behavior
  | def specific($fields): if $fields then {hookSpecificOutput: ({hookEventName: $event} + $fields)} else {} end;
    if $kind | IN($facts[0].decisions[$event][], "terminal", "extra") | not then error("\($event) ignores \($kind)")
    elif $event == "WorktreeCreate" then $extra.worktreePath
    else
      if $kind == "block" or $kind == "blockOnce" then {decision: "block", reason: $text} + specific($extra)
      elif $kind == "halt" then {continue: false, stopReason: $text}
      elif $kind == "warn" then {systemMessage: $text}
      elif $kind == "terminal" then {terminalSequence: $text}
      # An approval gets the input, as below.
      elif $kind == "extra" and $extra.decision.behavior == "allow" and .tool_name != "AskUserQuestion"
      then specific($extra + {decision: ({updatedInput: .tool_input} + $extra.decision)})
      elif $kind == "extra" then specific($extra)
      elif $kind == "context" then specific({additionalContext: ($text | section)})
      elif $kind == "rewrite" then specific({updatedInput: (.tool_input + $extra)})
      # Claude Code ignores an approval of a plan that comes without an input.
      elif $event == "PreToolUse" and $kind == "approve" and .tool_name == "ExitPlanMode"
      then specific({permissionDecision: $behavior, permissionDecisionReason: $text, updatedInput: .tool_input})
      elif $event != "PermissionRequest" then specific({permissionDecision: $behavior, permissionDecisionReason: $text})
      elif $kind == "deny" then specific({decision: {behavior: $behavior, message: $text}})
      # With an input, Claude Code checks deny and ask rules again; without one, an approval beats an ask rule.
      # For a question, the input would be an empty answer.
      elif .tool_name == "AskUserQuestion" then specific({decision: {behavior: $behavior}})
      else specific({decision: {behavior: $behavior, updatedInput: .tool_input}})
      end | tojson
    end;
