# Hookwright's runtime (MIT): other agents' payloads and answers. `hookwright update` replaces this file.
def renamed($names): with_entries(.key |= ($names[.] // .));
def translate($key; $names): if $names[.[$key] | tostring] then .[$key] |= $names[.] else . end;
def input_names($agent; $tool): first($agent.inputs | to_entries[] | select(.key | split(" ") | any(. == $tool)).value) // {};

# The calls of Write and Edit that do what the text of an apply_patch does. A deleted file is written empty.
def writes_in_patch($cwd):
  reduce split("\n")[] as $line ([];
    ((select($line | contains("*** ")) | $line
      | capture("^\\s*\\*\\*\\* (?<verb>Add File|Delete File|Update File|Move to): *(?<path>.*\\S)")) // null) as $header
    | if $header then . + [$header]
      elif length > 0 and ($line[:1] | IN("+", "-")) then .[length - 1][$line[:1]] += $line[1:] + "\n"
      else . end)
  | map({file_path: (if $cwd == "" or (.path | test("^([A-Za-z]:)?[/\\\\]")) then .path else "\($cwd)/\(.path)" end)} as $file
    | if .verb | IN("Add File", "Delete File") then {tool_name: "Write", tool_input: ($file + {content: (.["+"] // "")})}
      else {tool_name: "Edit", tool_input: ($file + {old_string: (.["-"] // ""), new_string: (.["+"] // "")})} end);

# The text of a patch, which Copilot sends as the whole input and Codex as its `command`.
def patch_text: (if .tool_name == "apply_patch" then (.tool_input | objects | .command) // .tool_input else .tool_input end | strings) // null;

# For an agent with answerKeys.
def with_known_keys($keys):
  def known: with_entries(select(.key | IN($keys | split(" ")[])));
  if .hookSpecificOutput then .hookSpecificOutput |= (known
    | if .updatedInput and (.permissionDecision | not) then error("this agent takes a rewrite only beside an approval")
      elif .permissionDecision != "allow" then del(.updatedInput)
      elif .updatedInput then . else del(.permissionDecision, .permissionDecisionReason) end) else . end
  | known;

# What Claude Code would have sent: one payload for each file of a patch, and for each path of a search.
def payloads:
  agent as $agent | patch_text as $patch | delpaths([[$facts[0].agents[].mark]] | transpose) | renamed($agent.fields)
  | translate("hook_event_name"; $agent.events) | translate("tool_name"; $agent.tools) | translate("source"; {new: "startup"})
  | if has("stop_hook_active") then .stop_hook_active |= (IN(false, null, 0) | not) else . end
  | if (.tool_response | objects | has("text_result_for_llm")) // false
    then .tool_response |= . + {stdout: .text_result_for_llm} else . end
  | if .tool_name == "Bash" and (.tool_response | type) == "string" then .tool_response |= {stdout: .} else . end
  | . as $payload | .tool_input as $given
  | if $patch then $patch | writes_in_patch($payload.cwd // "") | map($payload + .)
    elif $given | type == "object" then $given | renamed(input_names($agent; $payload.tool_name))
      | if $given.paths and (.path | type == "array" and length > 0) then [. + {path: .path[]}] else [.] end
      | map($payload + {tool_input: .})
    else [] end
  | if length == 0 then [$payload] else . end;

# Merges the answers to those payloads: the strictest decision, with every text that goes with it.
def merged($event):
  def strictness: {deny: 3, ask: 2, allow: 0}[.hookSpecificOutput | .permissionDecision // .decision.behavior // ""] // 1;
  (map(strictness) | max) as $strictest
  | map(if strictness == $strictest then . else del(.hookSpecificOutput | .permissionDecision, .permissionDecisionReason, .decision) end)
  | . as $answers | reduce .[] as $answer ({}; . * $answer)
  | reduce (["reason"], ["hookSpecificOutput", "permissionDecisionReason"], ["hookSpecificOutput", "additionalContext"]) as $path (.;
      if getpath($path) then setpath($path; [$answers[] | getpath($path) | strings] | join("\n") | clip($facts[0].contextCap)) else . end);

# $answers as the agent reads them. A text among them is the reason of an exit 2, which that agent would lose or ignore.
def answer_for_agent($answers):
  agent as $agent | .tool_input as $given | patch_text as $patch | payloads[0] as {hook_event_name: $event, tool_name: $tool}
  | $answers
  | map(if type != "string" then . elif $event != "PreToolUse" then {decision: "block", reason: .}
      else {hookSpecificOutput: {hookEventName: $event, permissionDecision: "deny", permissionDecisionReason: .}} end)
  | merged($event) | (.hookSpecificOutput // {}) as $specific
  | del(.hookSpecificOutput.decision)
  | if $agent.contextKey then del(.hookSpecificOutput.additionalContext) + {($agent.contextKey): $specific.additionalContext} else . end
  | . + {behavior: $specific.decision.behavior, message: $specific.decision.message}
  | if $agent.insteadOfAsk and $specific.permissionDecision == "ask"
    then .hookSpecificOutput |= (.permissionDecision = "deny" | .permissionDecisionReason += $agent.insteadOfAsk) else . end
  | if $specific.updatedInput | not then .
    elif ($answers | length) > 1 or $patch then error("it cannot rewrite a patch, or a search of several paths")
    else .hookSpecificOutput.updatedInput |= renamed(input_names($agent; $tool)
      | with_entries(select(.key | in($given)) | {key: .value, value: .key})) end
  | if $agent.answerKeys then with_known_keys($agent.answerKeys | "\(.any) \(.[$event])") else . end
  | present | select(length > 0) | tojson;
