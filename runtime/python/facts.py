"""Facts.

Written by `npm run docs` from the contract, the Node runtime and secret-patterns.json.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The decisions that the host acts on at each event.
DECISIONS = {
    "SessionStart": "context warn",
    "Setup": "",
    "InstructionsLoaded": "",
    "UserPromptSubmit": "block context warn halt",
    "UserPromptExpansion": "block context warn halt",
    "PreSkillShellCommand": "deny warn halt",
    "MessageDisplay": "",
    "PreToolUse": "deny ask approve rewrite context warn halt",
    "PermissionRequest": "deny approve",
    "PermissionDenied": "",
    "PostToolUse": "block context warn halt",
    "PostToolUseFailure": "block context warn",
    "PostToolBatch": "block context warn halt",
    "Notification": "",
    "SubagentStart": "context warn",
    "SubagentStop": "block blockOnce context warn halt",
    "TaskCreated": "block",
    "TaskCompleted": "block",
    "Stop": "block blockOnce context warn halt",
    "StopFailure": "",
    "Interrupt": "",
    "TeammateIdle": "block warn halt",
    "ConfigChange": "block",
    "CwdChanged": "warn",
    "DirectoryAdded": "warn",
    "FileChanged": "warn",
    "WorktreeCreate": "",
    "WorktreeRemove": "",
    "PreCompact": "block",
    "PostCompact": "",
    "PreModelSwitch": "deny ask approve warn",
    "PostModelSwitch": "context warn",
    "Elicitation": "block",
    "ElicitationResult": "block",
    "SessionEnd": "",
}
CONTEXT_CAP = 10000
MAX_PAYLOAD_MEGABYTES = 32
# The field of a tool's input without which a guard would pass the call unseen.
KEY_FIELDS = {"Bash": "command", "PowerShell": "command", "Write": "file_path", "Edit": "file_path", "Read": "file_path"}
DATA_FOLDER = ".claude/hook-data"
LOG_VERSION = 1
# The input fields that say what a call was about. The others can hold a file's contents.
LOGGED_FIELDS = ["command", "file_path", "notebook_path", "path", "pattern", "url", "query", "subagent_type", "skill"]
SECRET_PLACEHOLDER = "EXAMPLE|x{8}|X{8}"
# The use, the name, texts of which every match holds one, and a pattern whose second group is the secret.
SECRET_PATTERNS = (
    ("block", "a private key", "-----BEGIN", r"()(-----BEGIN[A-Z ]{0,20} PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]){1,16}(?:[A-Za-z0-9+/=]{16}|Proc-Type[^-]{0,40}-Info[^\n]{0,80})[^-]{0,8000})"),
    ("block", "an AWS access key", "AKIA ASIA", r"()(\b(?:AKIA|ASIA)[A-Z0-9]{16}\b)"),
    ("block", "an AWS secret key", "aws", "(?i)(aws_?secret_?(?:access_?)?key[\"']?\\s{0,3}[=:]\\s{0,3}[\"']?)([A-Za-z0-9/+]{40}(?![A-Za-z0-9/+]))"),
    ("block", "a GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", r"()(\b(?:gh[pousr]_[A-Za-z0-9]{36,255}|github_pat_[A-Za-z0-9_]{50,255}))"),
    ("block", "a GitLab token", "glpat-", r"()(\bglpat-[A-Za-z0-9_-]{20,255})"),
    ("block", "a Slack token", "xox xapp-", r"()(\b(?:xox[abeprs]|xapp)-[0-9]{1,20}-[A-Za-z0-9-]{10,255})"),
    ("block", "a Slack webhook", "hooks.slack.com", r"(hooks\.slack\.com/services/)(T[A-Z0-9]{6,14}/B[A-Z0-9]{6,14}/[A-Za-z0-9]{20,60})"),
    ("block", "a Stripe key", "k_live_ whsec_", r"()(\b(?:[sr]k_live_[A-Za-z0-9]{20,255}|whsec_[A-Za-z0-9]{32,255}))"),
    ("block", "a Google API key", "AIza GOCSPX-", r"()(\b(?:AIza[A-Za-z0-9_-]{35}|GOCSPX-[A-Za-z0-9_-]{28}))"),
    ("block", "an Anthropic key", "sk-ant-", r"()(\bsk-ant-[a-z]{2,8}[0-9]{2}-[A-Za-z0-9_-]{32,255})"),
    ("block", "an OpenAI key", "sk-", r"()(\bsk-(?:(?:proj|svcacct|admin)-[A-Za-z0-9_-]{40,255}|[A-Za-z0-9]{48}\b))"),
    ("block", "an npm token", "npm_", r"()(\bnpm_[A-Za-z0-9]{36}\b)"),
    ("block", "a PyPI token", "pypi-AgE", r"()(\bpypi-AgE[A-Za-z0-9_-]{50,500})"),
    ("block", "a SendGrid key", "SG.", r"()(\bSG\.[A-Za-z0-9_-]{22}\.[A-Za-z0-9_-]{43})"),
    ("block", "a Hugging Face token", "hf_", r"()(\bhf_[A-Za-z]{34}\b)"),
    ("block", "a Shopify token", "shp", r"()(\bshp(?:at|ca|pa|ss)_[A-Za-z0-9]{32,64})"),
    ("block", "a DigitalOcean token", "_v1_", r"()(\bdo[por]_v1_[a-f0-9]{64})"),
    ("block", "an Azure storage key", "AccountKey=", "(AccountKey=)((?!Eby8vdM02x)[A-Za-z0-9+/]{86}==)"),
    ("block", "a password in an address", "://", "(://[A-Za-z0-9_.%-]{0,64}:)((?=[^\\s@/]{0,99}[0-9])(?![$%]|[Pp]ass|secret)[^\\s@/{}<>\"'`]{8,100}(?=@(?!localhost|127\\.|[a-z.]{0,30}example\\.)[A-Za-z0-9-]{1,63}\\.))"),
    ("hide", "a password in an address", "://", r"(://[^\s:@/]{0,64}:)([^\s@/]{1,200}(?=@))"),
    ("hide", "a test key", "k_test_ sk-", r"()(\b(?:[sr]k_test_[A-Za-z0-9]{16,255}|sk-[A-Za-z0-9_-]{32,255}))"),
    ("hide", "a JSON Web Token", "eyJ", r"()((?<![A-Za-z0-9_-])eyJ[A-Za-z0-9_-]{8,2000}\.[A-Za-z0-9_-]{8,8000}\.[A-Za-z0-9_-]{0,2000})"),
    ("hide", "an authorization header", "authorization bearer", "(?i)((?:authorization[\"']?:\\s{0,3}[\"']?(?:basic|token)|\\bbearer)\\s{1,3})((?![a-z]{1,15}\\b)[A-Za-z0-9._~+/=-]{6,2000})"),
    ("hide", "a secret variable", "SECRET TOKEN PASSW KEY", "((?:SECRET|TOKEN|PASSWORD|PASSWD|API_?KEY|ACCESS_KEY|PRIVATE_KEY)[A-Z0-9_]{0,30}=)((?![\"']?\\$)(?:\"[^\"\\n]{1,2000}\"|'[^'\\n]{1,2000}'|[^\\s\"']{1,2000}))"),
    ("log", "a named secret", "passw passphrase secret token key credential authorization cookie signature", "(?i)((?:password|passwd|passphrase|secret|token|api[_-]?key|access[_-]?key|private[_-]?key|credential|authorization|cookie|signature)[A-Za-z0-9_-]{0,30}[\"']?\\s{0,3}[=:]\\s{0,3})((?:\"[^\"\\n]{1,2000}\"|'[^'\\n]{1,2000}'|[^\\s\"']{1,2000}))"),
    ("log", "a secret argument", "passw passphrase secret token key -u mysql mariadb sshpass login", "(?i)((?:--[a-z-]{0,20}(?:password|passphrase|secret|token|key)\\s{1,3}|\\s(?:-u|--user)[\\s=]{0,3}[\"']?[^\\s:]{1,64}:|\\b(?:mysql|mariadb)[a-z]{0,8}\\s(?:[^\\n|;&]{0,200}\\s)?-p|\\b(?:sshpass|login)\\s(?:[^\\n|;&]{0,200}\\s)?-p\\s{0,3}))((?:\"[^\"\\n]{1,2000}\"|'[^'\\n]{1,2000}'|[^\\s\"']{1,2000}))"),
)
# Programs that run the command in their arguments.
WRAPPERS: dict[str, dict[str, Any]] = {
    "sudo doas pkexec": {"valued": "-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir", "folder": "-D --chdir", "idle": "-l --list"},
    "env": {"valued": "-u -C -S -P --unset --chdir --split-string", "folder": "-C --chdir", "script": "-S --split-string"},
    "timeout gtimeout": {"valued": "-s -k --signal --kill-after", "skip": 1},
    "nice ionice": {"valued": "-n -c --adjustment --class"},
    "nohup setsid builtin busybox unbuffer chronic noglob fakeroot torsocks xvfb-run cross-env shx corepack": {},
    "caffeinate": {"valued": "-t -w"},
    "command": {"idle": "-v -V"},
    "exec": {"valued": "-a"},
    "time": {"valued": "-f -o --format --output"},
    "stdbuf": {"valued": "-i -o -e"},
    "strace ltrace": {"valued": "-e -o -p -s"},
    "taskset chrt chroot gosu su-exec": {"skip": 1},
    "flock": {"valued": "-w -E -c --timeout", "skip": 1, "script": "-c"},
    "script": {"valued": "-c --command", "skip": 1, "script": "-c --command"},
    "dotenv": {"valued": "-e -v -c -f"},
    "npx bunx pnpx": {"valued": "-p -c --package --call", "script": "-c --call"},
    "uvx": {"valued": "-p --from --with --python"},
    "npm": {"subcommands": "exec x", "valued": "-c -w --package --call --prefix --workspace", "script": "-c --call"},
    "pnpm yarn bun": {"subcommands": "exec dlx x", "direct": "prisma rimraf", "valued": "-C -F --dir --filter --cwd", "folder": "-C --dir --cwd"},
    "uv poetry pipenv pdm hatch rye pixi pipx conda mamba micromamba doppler op railway": {"subcommands": "run", "valued": "-n -p -C --name --prefix --with --python --project --directory --group --extra --env-file --package", "folder": "--directory"},
    "bundle rbenv pyenv asdf": {"subcommands": "exec"},
    "direnv mise aws-vault": {"subcommands": "exec", "skip": 1},
}
