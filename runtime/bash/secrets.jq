# Hookwright's runtime (MIT): the part that finds and hides secrets. `hookwright update` replaces this file.
def clip($limit): if length > $limit then .[:$limit - 6] + " [cut]" else . end;
# Compiling every pattern would take longer than the rest of the hook, so only those with a hint in the text.
def patterns_for($uses):
  (split("\u0000") | join(" ")) as $text | $facts[0].secrets.patterns[] | select(.use | IN($uses[]))
  | (.hints | split(" ")) as $hints
  | select(if .ignoreCase then $text | test($hints | join("|"); "i") else $hints == [] or any($hints[]; inside($text)) end);
def secrets_in($pattern):
  (reduce ($facts[0].secrets.parts | to_entries[]) as $part
    ("(\($pattern.before // ""))(\($pattern.pattern))"; split($part.key) | join($part.value))) as $source
  | match($source; if $pattern.ignoreCase then "gi" else "g" end).captures[1];
def without_secrets($uses):
  reduce patterns_for($uses) as $pattern (.;
    reduce ([secrets_in($pattern)] | reverse[]) as $secret (.;
      .[:$secret.offset] + "[redacted]" + .[$secret.offset + $secret.length:]));
def clean($limit; $uses): .[:$limit + 10000] | without_secrets($uses) | clip($limit);
def for_message($limit): clean($limit; ["block", "hide"]);
def for_log($limit): clean($limit; ["block", "hide", "log"]);
def secret_kind($known):
  ([.tool_input // ., .tool_input.edits[]?] | map(objects)) as $edits
  | ([$edits[].old_string | strings] | join("\n")) as $before
  | [$edits[] | .content, .new_string, .new_source, .command | strings] + [.prompt | strings] | join("\n")
  | first(patterns_for(["block"]) as $pattern | secrets_in($pattern).string
      | select(. as $secret | test($facts[0].secrets.placeholder) or IN($known[]) or ($before | contains($secret)) | not)
      | $pattern.name) // "";

# What a log keeps of a tool call
def without_heredoc: .[:11000] | sub("(?<opening><<[^\n]*)\n[\\s\\S]*"; "\(.opening) [cut]");
def call_record: if has("tool_input") | not then {} else {
  tool: .tool_name,
  input: (.tool_input | with_entries(select(.key | IN($facts[0].loggedFields[])) | select(.value | type == "string")
    | .value |= (without_heredoc | for_log(500))))
} end;
