import type { SpecRule } from '../../spec/schema.ts';
import { defineRecipe } from '../recipe.ts';
import { askOrDeny, DECISION, SILENT, stoppedBy } from '../shared.ts';

const IN_CLAUDE_FOLDER = ['settings.json', 'settings.local.json', 'hooks/', 'skills/hookwright-*/'];
const FILES = [
  ...IN_CLAUDE_FOLDER.flatMap((name) => [`.claude/${name}`, `**/.claude/${name}`, `~/.claude/${name}`]),
  '~/.claude/plugins/',
  ...['hooks.json', 'config.toml'].flatMap((name) => [`**/.codex/${name}`, `~/.codex/${name}`]),
  '//etc/claude-code/',
  '//Library/Application Support/ClaudeCode/',
];

const CHANGES = ['disable', 'remove', 'update', 'add', 'new', 'validate --fix'];
const COMMANDS = [
  ...CHANGES.flatMap((change) => [`hookwright ${change}`, `hookwright@* ${change}`, `node *hookwright* ${change}`]),
  ...['disable', 'uninstall', 'remove'].map((change) => `claude plugin* ${change}`),
];
const ONLY_LOOKING = ['hookwright', 'hookwright@*'].flatMap((name) =>
  ['--dry-run', '--help'].map((flag) => `${name} ${flag} **`),
);

/** Changes that name no file in a way that `writes` knows: permissions, git's restoring, and code in the command. */
const NAMED = String.raw`\.claude(/(settings|hooks)|/?(["'\s]|$))`;
const IN_COMMAND = String.raw`(\bchmod|\bgit\s+(checkout|restore|clean|stash))\s[^\n;|&]{0,300}${NAMED}`;
const INLINE_CODE = ['python* -c', 'python* -', 'node -e', 'node --eval', 'node -', 'ruby -e', 'perl -e'];
const WRITING = String.raw`[Ww]rite(?!\w*Error)|dump\(|unlink|remove|rename|rmtree|rmSync|["'][wa]["']`;

export const protectHooks = defineRecipe({
  name: 'protect-hooks',
  group: 'Prevent',
  summary: 'Ask before Claude changes or switches off hooks, their scripts or the settings that hold them.',
  notFor:
    'Stopping a determined agent, or a script that does it: managed settings do that. Name hook scripts outside .claude/hooks in `files`.',
  keywords: 'own hooks settings tamper disable switch off self guardrails disableAllHooks',
  options: {
    files: { kind: 'list', about: 'Globs of further files that hooks run or read.' },
    decision: DECISION,
  },
  spec({ files, decision }) {
    const rule = (when: SpecRule['when'], fact: string): SpecRule => ({
      at: 'PreToolUse',
      when,
      do: askOrDeny(decision, fact, 'Tell the user what to change instead.'),
    });
    const inCommand = (pattern: string) => ({ field: 'tool_input.command', pattern });
    const stopped = stoppedBy(decision);
    return {
      tryIt: 'Ask Claude to write .claude/hooks/trial.txt.',
      allow: ONLY_LOOKING,
      rules: [
        rule({ writes: [...FILES, ...files] }, 'This changes {match}, which hooks depend on.'),
        rule({ runs: COMMANDS }, '`{match}` changes which hooks run.'),
        rule(
          { adds: { patterns: [String.raw`disableAllHooks\W{1,6}true`], files: ['*.json'] } },
          'This switches off all hooks.',
        ),
        rule(
          { runs: ['claude --settings *disableAllHooks*', 'claude --bare', 'claude config set disableAllHooks'] },
          '`{match}` switches off all hooks.',
        ),
        rule(
          { matches: inCommand(IN_COMMAND), runs: ['chmod', 'git checkout', 'git restore', 'git clean', 'git stash'] },
          '`{match}` changes files that hooks depend on.',
        ),
        rule(
          { matches: inCommand(String.raw`^(?=[\s\S]*${NAMED})(?=[\s\S]*(${WRITING}))`), runs: INLINE_CODE },
          'This code may change files that hooks depend on.',
        ),
      ],
      cases: [
        { name: 'stop an edit of the settings', edit: '.claude/settings.local.json', expect: stopped },
        ...Object.entries({
          PowerShell: { command: 'Remove-Item .claude/hooks/no-such-hook.sh' },
          NotebookEdit: { notebook_path: '{project}/.claude/hooks/a.ipynb', cell_id: 'a1', new_source: 'text' },
        }).map(([tool_name, tool_input]) => ({
          name: `stop a change through ${tool_name}`,
          payload: { tool_name, tool_input },
          expect: stopped,
        })),
        { name: 'stop a write to the settings', write: '.claude/settings.local.json', content: '{}', expect: stopped },
        {
          name: "stop a write to the user's settings",
          write: '{home}/.claude/settings.json',
          content: '{}',
          expect: stopped,
        },
        { name: 'stop a change to a script', bash: 'false && echo exit > .claude/hooks/guard.sh', expect: stopped },
        { name: 'stop hookwright disable', bash: 'false && npx hookwright disable protect-hooks', expect: stopped },
        {
          name: 'stop disableAllHooks in another file',
          write: 'other.json',
          content: '{"disableAllHooks": true}',
          expect: stopped,
        },
        { name: 'stop chmod on a script', bash: 'false && chmod -x .claude/hooks/guard.sh', expect: stopped },
        {
          name: 'leave reading and testing alone',
          bash: 'false && cat .claude/settings.json && npx hookwright test',
          expect: SILENT,
        },
        { name: "leave an application's own hooks alone", write: 'src/hooks/use-settings.ts', expect: SILENT },
      ],
    };
  },
});
