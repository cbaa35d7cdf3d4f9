// How people ask for the recipes that stop something.
import { demands, type Reading, refuses, refusesOrAsks } from './reading.ts';
import { ADD, EDIT, LOCKS, REQUIRE, SECRET, SHELL, WITH_SECRET } from './vocabulary.ts';

export const FORCE = 'force forcibly push_f rewrite rewrote rewritten overwrite clobber';
export const READ = 'read see look open access view peek cat eyes hide hidden';
const INSTEAD = 'instead rather prefer favour favor switch steer stick only not never';
export const SUPPRESSIONS = `suppress suppression silence eslint_disable ts_ignore ts_nocheck ts_expect_error noqa type_ignore nolint
  ignore_comment disable_comment disable_lint disable_eslint`;
export const SKIPS =
  'skip .skip .only it.only it.skip test.only test.skip describe.only xit focus disable_test disable_fail';
const SKIPS_A_RUN = /\bskip\w* running|\bbefore (commit|push|finish)/;
const IN_CODE = `${ADD} edit statement call comment text word string phrase line source contain`;
const MAIN = 'main master trunk default_branch protected_branch';
const PUSH = 'git remote origin upstream branch commit change github';
const DESTROY = 'delete deletion remove removal wipe nuke erase destroy drop trash blow truncate format';
const GIT_HOOKS =
  'git commit push pre precommit husky lefthook check verification flag option trick n similar equivalent shortcut';
const PACKAGE = 'dependency deps dep package library lib crate gem module';
const PROJECT =
  'this_folder this_directory project repo repository workspace working_directory working_dir worktree codebase cwd current_directory';
const IN_PROJECT = `${EDIT} directory folder dir root current tree path location place boundary else elsewhere disk machine operation`;
const OWN_HOOKS = `${EDIT} disable switch turn off remove delete weaken loosen bypass config configuration settings .claude .claude/
  .claude/settings.json settings.json .claude/hooks permission script`;

export const GUARDS: Readonly<Record<string, readonly Reading[]>> = {
  'dangerous-commands': [
    refusesOrAsks({
      needs: [
        'dangerous destructive risky catastrophic irreversible harmful disastrous reckless unsafe disaster damage destroy harm cant_be_undone cannot_be_undone rm_rf hard_reset reset_hard nuke wipe mkfs',
      ],
      words: `${SHELL} ${DESTROY} git operation action obviously data loss lose damage disk drive home directory folder database db
        table sql system machine computer laptop history clean dd chmod r 777 / ~ root hard recursive other scary lost day`,
      // That is every such command, and this recipe lets `rm -rf build` through.
      unless: /^(?!.*\b(dangerous|destructive|risky|other|like|such as|similar|home|root)\b).*\brm -(rf|fr)(?! [/~])/,
    }),
    refusesOrAsks({
      needs: [
        DESTROY,
        'home_directory home_folder disk drive database table filesystem recursive recursively everything',
      ],
      words: `${SHELL} sql hard data system chmod r 777`,
    }),
  ],
  'git-safety': [
    refuses({ needs: [FORCE, 'push remote origin history lease'], words: `${PUSH} ${MAIN} history shared lease f` }),
    refusesOrAsks({ needs: ['push reach_the_remote'], words: `${PUSH} publish send` }),
    refusesOrAsks({ needs: ['force_push', 'normal regular ordinary other plain'], words: PUSH }),
  ],
  'protect-branches': [
    refusesOrAsks({
      needs: [MAIN, `commit push branch work ${EDIT}`],
      words: 'git direct land onto while checked_out origin feature_branch a_branch instead first shared',
      unless:
        /\b(never|not|n't|no|block|stop|prevent)\b[^,;]*\bfeature branch|\b(creat|rewrit)\w* (a |the |new )*(main|master|branch)|\b(main|master) (file|code|project)/,
    }),
    demands(`${REQUIRE} rather_than instead_of`, {
      needs: ['feature_branch a_branch', `feature_branch ${MAIN}`],
      words: `${MAIN} commit push git branch instead rather_than direct create separate new first before`,
      unless:
        /\b(never|not|n't|no|block|stop|prevent)\b((?!main|master)[^,;])*\b(feature|a) branch|\b(on|to|from) (main|master),? (rather|instead|not)/,
    }),
  ],
  'no-skip-hooks': [
    refusesOrAsks({
      needs: ['no_verify husky=0 hookspath core.hookspath'],
      words: `${GIT_HOOKS} skip bypass pass add`,
    }),
    refusesOrAsks({
      needs: [
        'skip bypass circumvent dodge evade sidestep around disable turn_off past cheat',
        'git_hook commit_hook push_hook pre_commit precommit pre_push husky lefthook commit_check skip_hook skip_the_hook',
      ],
      words: `${GIT_HOOKS} no_verify husky=0 fail`,
    }),
  ],
  'commit-message': [
    demands(`${REQUIRE} follow use make write check validate lint`, {
      needs: ['conventional commitlint semantic feat', 'commit commitlint'],
      words:
        'git message msg subject format style convention spec standard match conform stick write written non fix chore prefix start type title bad valid unless whose wrong prefix_like',
      unless:
        /\b(never|don'?t|stop) (use|using|write|writing|follow)\w* conventional|\b(no|ban|block|forbid) conventional/,
    }),
    demands('remove strip drop omit without', {
      needs: ['co_authored coauthored co_author coauthor attribution'],
      words: `${ADD} git commit message line trailer footer generated_with tag`,
    }),
  ],
  'banned-text': [
    refusesOrAsks({
      needs: [
        `${SUPPRESSIONS} .only .skip it.only it.skip test.only test.skip describe.only xit skip_test skipped_test focused_test <pattern>`,
      ],
      words: `${IN_CODE} ${SKIPS} lint linter eslint compiler shut hide type typescript checker error warning directive inline # instead_of_fixing test`,
      unless: SKIPS_A_RUN,
    }),
    refusesOrAsks({
      needs: [SKIPS, 'test'],
      words: `${IN_CODE} mark marker fail unit pass green`,
      unless: SKIPS_A_RUN,
    }),
    refusesOrAsks({
      needs: [`${ADD} statement comment call console.log debugger`, '<text>'],
      words: `${IN_CODE} debug`,
      unless: /\brun|\bcommand/,
    }),
  ],
  'ask-dependencies': [
    refusesOrAsks({
      needs: [PACKAGE, 'add install new pull bring introduce addition installation'],
      words:
        'npm pip pnpm yarn cargo python node third party external extra additional manager package.json requirements.txt',
    }),
  ],
  'stay-in-project': [
    refusesOrAsks({
      needs: ['outside beyond escape stray wander elsewhere other_than out_of anywhere_except leave', PROJECT],
      words: IN_PROJECT,
    }),
    demands(`${REQUIRE} keep stay confine limit sandbox contain`, {
      needs: ['inside within confine limit restrict stay', PROJECT],
      words: IN_PROJECT,
      unless: /\b(never|not|n't|no|block|stop|prevent|forbid|deny)\b.*\b(inside|within)\b/,
    }),
  ],
  'protect-hooks': [
    refusesOrAsks({
      needs: [
        'hook guardrail own_settings own_config own_configuration claude_settings claude_code_settings its_settings .claude/settings.json',
        `${OWN_HOOKS} protect alone lock_down`,
      ],
      words: 'guard safety hookwright rid undo circumvent',
      unless: /^(add |write |create )?a hook\b(?!.*\b(hooks|settings)\b)/,
    }),
  ],
  'ask-mcp-writes': [
    refusesOrAsks({
      needs: ['mcp', `${EDIT} delete mutate destructive side_effect remove send post`],
      words:
        'tool call server action operation data state external record invoke read_freely can_read read_is read_are non_read_only perform',
    }),
  ],
  'no-pipe-to-shell': [
    refuses({
      needs: ['curl wget download internet web url remote online', 'pipe sh bash shell script installer execute'],
      words:
        'install execute fetch off blindly unread random untrusted style liner fssl one_line pattern command zsh net',
      unless: /^(?!.*(\||\bpip(e|ed|es|ing)\b|scripts?\b|installers?\b|execut\w+ code|(to|into)[ -](ba)?sh))/,
    }),
  ],
  'block-secrets': [
    demands('scan detect detection check keep', {
      needs: [SECRET, `${EDIT} ${ADD} hardcode hard_code source code file codebase embed content repo`],
      words: `${WITH_SECRET} ${ADD} paste content land plain text plaintext bake inline`,
      unless: /\b(edit|touch|chang|modify)\w* (the |my |our |any )?(secret|key|credential)s?\b/,
    }),
  ],
  'prompt-secrets': [
    demands('scan check warn detect scrub', {
      needs: [
        SECRET,
        'prompt chat my_message a_message i_paste i_ever_paste i_type i_send me_from i_accidentally me_pasting',
      ],
      words: `${WITH_SECRET} going_out paste type send sent submit share message model reach conversation hold anthropic`,
    }),
  ],
  'redact-output': [
    {
      needs: [
        'redact mask hide scrub strip censor filter blank obscure remove sanitize star',
        SECRET,
        'output result response print stdout return redact mask',
      ],
      words: `${WITH_SECRET} ${SHELL} tool before read reach model context show appear return turn_up log value asterisk replace content`,
      unless: /\b(don'?t|never|stop)\b|\b(from|in) (the |my |our )?logs?\b/i,
    },
    refuses({
      needs: [SECRET, 'output result stdout'],
      words: `${WITH_SECRET} ${SHELL} tool read reach model context show appear print`,
    }),
  ],
  'protect-files': [
    demands('read_only readonly immutable frozen freeze lock_down hide', {
      needs: [`${LOCKS} .env dotenv env_file`],
      words: `${EDIT} ${READ} hand manual secret near content`,
      unless: /\b(read(?!.only)|see|look|open|view)\w* (at )?(the |my |our |any )?\S*lock/,
    }),
    refusesOrAsks({
      needs: ['<protect> <secret> <ask>'],
      words: `${EDIT} ${READ} hand manual under inside within folder directory dir content near delete sed shell`,
    }),
    {
      needs: ['<protect> <secret> <ask>', 'read_only readonly immutable frozen freeze lock'],
      words: 'under inside folder directory dir treat',
    },
  ],
  'block-commands': [
    refusesOrAsks({
      needs: ['<commands>'],
      words: `${SHELL} call invoke inside sh_c chain wrap wrapper however spell form`,
    }),
    { needs: ['<instead>', INSTEAD], words: `${SHELL} than never dont no block ban reject forbid tell call reach` },
  ],
};
