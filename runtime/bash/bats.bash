# Hookwright's helpers for bats tests (MIT). `hookwright update` replaces this file.
# shellcheck shell=bash
# shellcheck disable=SC2154 # Bats sets status and output, and the test file sets hook.

setup() {
  export CLAUDE_PROJECT_DIR=$BATS_TEST_TMPDIR/project CLAUDE_ENV_FILE=$BATS_TEST_TMPDIR/env-file
  export HOME=$CLAUDE_PROJECT_DIR/home PATH=$BATS_TEST_TMPDIR/stubs:$PATH
  mkdir -p "$HOME" "$BATS_TEST_TMPDIR/stubs"
  cd "$CLAUDE_PROJECT_DIR" || return
}

# put_file PATH TEXT
put_file() {
  mkdir -p -- "$(dirname -- "$1")"
  printf '%s' "$2" >"$1"
}

commit_project() {
  git init --quiet
  git symbolic-ref HEAD refs/heads/main
  git add --all
  git -c user.name=Test -c user.email=test@example.com commit --quiet --allow-empty --message=Start
}

# stub NAME EXIT STDOUT STDERR: puts a program with a fixed answer first on PATH.
stub() {
  local program=$BATS_TEST_TMPDIR/stubs/$1
  printf '#!%s\n: >%q\nprintf %%s %q\nprintf %%s %q >&2\nexit %d\n' "$BASH" "$program.ran" "$3" "$4" "$2" >"$program"
  chmod +x "$program"
}

# fire PAYLOAD: runs the hook; /project in the payload becomes the test's own project.
fire() {
  local payload
  payload=$(jq -Rrn --arg text "$1" '$text | split("\"/project") | join(env.CLAUDE_PROJECT_DIR | tojson[:-1])')
  status=0
  output=$(bash "$BATS_TEST_DIRNAME/$hook" <<<"$payload" 2>"$BATS_TEST_TMPDIR/stderr") || status=$?
}

complain() {
  printf '%s\nexit: %s\nstdout: %s\nstderr: %s\n' "$1" "$status" "$output" "$(<"$BATS_TEST_TMPDIR/stderr")"
  return 1
}

assert_success() {
  [[ $status == 0 ]] || complain 'The hook did not exit 0.'
}

# assert_decision block|ask|approve|none
assert_decision() {
  local decision=block
  if [[ $status != 2 ]]; then
    assert_success || return
    decision=$(jq -rs '.[0] | .hookSpecificOutput as $own
      | if ($own.hookEventName // "" | endswith("Stop")) and $own.additionalContext then "block"
        else $own.permissionDecision // $own.decision.behavior // .decision // "none" end
      | {deny: "block", allow: "approve"}[.] // .' <<<"$output")
  fi
  [[ $decision == "$1" ]] || complain "The decision is $decision, not $1."
}

assert_silent() {
  [[ -z $output ]] || complain 'The hook was not silent.'
}

assert_says() {
  local said
  said=$(jq -r '.. | strings' <<<"$output" 2>/dev/null || true)
  [[ $output$said$(<"$BATS_TEST_TMPDIR/stderr") == *"$1"* ]] || complain "The hook did not say: $1"
}

assert_file_has() {
  [[ $(<"$1") == *"$2"* ]] || complain "$1 does not hold: $2"
}

assert_ran() {
  [[ -e $BATS_TEST_TMPDIR/stubs/$1.ran ]] || complain "$1 did not run."
}

refute_ran() {
  [[ ! -e $BATS_TEST_TMPDIR/stubs/$1.ran ]] || complain "$1 ran."
}

refute_anywhere() {
  if [[ $output == *"$1"* ]] || grep -rqsF -- "$1" "$BATS_TEST_TMPDIR/stderr" .claude; then complain "It gave away: $1"; fi
}
