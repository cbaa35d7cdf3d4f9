// How people ask for the recipes that check, assist, inform or record.
import { demands, type Reading } from './reading.ts';
import {
  EDIT,
  FINISH,
  NOT,
  PASS,
  QUIT,
  REQUIRE,
  SHELL,
  START,
  TELL,
  TESTS,
  WITH_FINISH,
  WITH_START,
} from './vocabulary.ts';

const ON_EDIT = `${EDIT} after afterwards once source apply pipe single script module working`;
const CHECK = `${TESTS} typecheck type_check tsc mypy build compile lint the_check our_check all_check <command>`;
const WITH_CHECK = `${PASS} unit full type typescript execute first unless until without while before prior may allow only gate`;
/** "Don't run the tests before…" asks for no gate. */
const NO_CHECK = /\b(don'?t|do not|never|stop|no need to) (run|running|bother)/;
const JUDGE =
  'judge review check evaluate assess grade verify vet decide opinion look confirm inspect audit double_check';
export const WAITING =
  'wait input attention idle stuck question permission approval approve need_me need_my need_something blocked ask';
export const SOUND = 'sound chime ding noise audio tone jingle audible';
const COMPACTION = 'compact compaction /compact condense summarise summarisation compress context_window context_reset';

export const HELPERS: Readonly<Record<string, readonly Reading[]>> = {
  'format-on-edit': [
    {
      needs: ['format reformat autoformat beautify prettify tidy indentation code_style <command>'],
      words: `${ON_EDIT} fix clean up neat correct nicely consistent style whitespace standard`,
    },
  ],
  'lint-on-edit': [
    {
      needs: ['lint static_analysis <command>'],
      words: `${ON_EDIT} ${TELL} check error warning problem issue finding wrong mistake violation complaint result output fix catch flag find found`,
    },
  ],
  'check-before-commit': [
    demands(`${REQUIRE} before ahead prior first gate`, {
      needs: [CHECK, 'commit push', `before ahead prior first unless until without while gate only ${PASS}`],
      words: `${WITH_CHECK} git change ci local after_the_test after_test once`,
      unless: new RegExp(
        `${NO_CHECK.source}|^(?!.*\\b(before|ahead|prior|unless|until|without|while|if|when|only|fail\\w*|broken|red|gate|first)\\b)|\\b(commit|push)\\w* before\\b`,
      ),
    }),
  ],
  'test-gate': [
    demands(`${REQUIRE} run check verify make keep`, {
      needs: [CHECK, `${FINISH} keep_going keep_working`, `${TESTS} ${PASS} typecheck tsc mypy lint compile build`],
      words: `${WITH_CHECK} ${WITH_FINISH} fix call instead continue send_it_back change consider`,
      unless: new RegExp(
        `${NO_CHECK.source}|^prevent (?!.*\\b(finish|stopp|end|done|claim|declar|wrap|hand|say))|\\bafter (\\w+ ){0,2}chang`,
      ),
    }),
    demands(REQUIRE, { needs: [CHECK, 'must_pass have_to_pass has_to_pass need_to_pass'], words: `${PASS} unit` }),
  ],
  'llm-review': [
    {
      needs: ['llm model haiku sonnet an_ai another_ai second_ai by_ai', JUDGE],
      words: `${FINISH} ${WITH_FINISH} ask second small cheap fast separate request all part fully sanity address handle`,
    },
  ],
  'agent-verify': [
    {
      needs: [
        'subagent sub_agent an_agent another_agent second_agent separate_agent independent_agent reviewer_agent fresh_agent verifier',
        JUDGE,
        `${FINISH} claim`,
      ],
      words: `${WITH_FINISH} spawn send launch independent independently change edit exist against true match diff real`,
    },
  ],
  'subagent-report': [
    demands(`${REQUIRE} make send_back`, {
      needs: ['subagent sub_agent delegated', 'section heading summary evidence structure format <sections>'],
      words:
        'report answer result final message response reply output include contain end finish return list lack missing without fixed send back provide',
    }),
  ],
  'auto-approve': [
    {
      needs: [
        'approve allow accept ask prompt permission confirmation dialog click nag bother pester interrupt',
        'read_only readonly harmless safe benign only_read just_read only_look ls cat grep git_status',
      ],
      words: `${SHELL} ${NOT} stop prevent skip many fewer less without yes git log diff find operation obviously`,
      unless: /^(always )?(ask|prompt|confirm)|\b(never|don'?t|not|stop) (auto.?)?(allow|approv|accept)/i,
    },
  ],
  'use-runner': [
    {
      needs: ['<runner> runner', 'prefix prepend rewrite through via front become turn instead wrap under use run go'],
      words: `${SHELL} bare plain raw tool script call forget rather_than invoke start environment venv virtualenv`,
    },
  ],
  'failure-advice': [
    {
      needs: ['<advice>'],
      words: `${SHELL} ${TELL} fail failure error say message output suggest hint explain point advise hit throw`,
    },
    {
      needs: ['hint advice tip suggest recover explain advise', 'fail failure error'],
      words: `${SHELL} ${TELL} common known usual familiar fix tool call after hit`,
    },
  ],
  remind: [
    {
      needs: ['<text>', '<files>'],
      words: `${EDIT} ${TELL} reminder about note mention under inside folder directory dir open once session first`,
    },
  ],
  checkpoint: [
    {
      needs: [
        'checkpoint snapshot backup back_up restore_point safety_copy safety_net copy save stash preserve recover undo roll_back',
        'uncommitted untracked unsaved working_tree work change checkpoint snapshot',
      ],
      unless:
        /^(?!.*\b(checkpoint|snapshot|back|restor|recover|undo|copy|uncommitted|untracked))|\bcommit\b(?!.*checkpoint)|\b(delet|wip|destroy|rm|reset|restor|roll|undo)\w* (\w+ ){0,2}(checkpoint|snapshot|backup)|^(undo|roll|restore|recover)/,
      words: `${SHELL} ${EDIT} git before ahead risky destructive dangerous destroy delete wipe lose loss ruin break undo recover restore roll rollback
        ${FINISH} ${WITH_FINISH} commit wip progress private ref hidden state current first rm reset operation potentially later`,
    },
  ],
  'keep-context': [
    {
      needs: [
        COMPACTION,
        'keep save preserve restore remember forget lose lost survive carry reinject inject retain remind bring hold hang_on reload',
      ],
      words: `${NOT} stop prevent before after afterwards across context chat conversation history note plan task todo list state important request ask
        instruction requirement track progress re window long memory key detail edit recent latest middle`,
      unless: /\b(stop|prevent|no|never) (auto.?)?compact|\b(conversation|history) before/i,
    },
  ],
  'session-context': [
    {
      needs: [`${START} session`, 'branch git uncommitted dirty repo_state state_of_the_repo'],
      words: `${TELL} ${WITH_START} status state current change modified pending context ahead behind summary info information overview prime rundown picture brief where
        working_tree list name stand`,
    },
  ],
  'session-env': [
    {
      needs: ['<variables>'],
      words: `${SHELL} ${START} ${WITH_START} set export define environment env variable var available call`,
    },
    {
      needs: [
        'node_modules/.bin .venv/bin venv .venv virtualenv virtual_environment local_binaries <path>',
        'path activate active available',
      ],
      words: `${SHELL} ${START} ${WITH_START} add prepend python local set tool binary program executable first`,
    },
  ],
  'audit-log': [
    {
      needs: [
        'log record audit trail track history write_down journal capture trace',
        'command tool action call everything activity audit operation edit what',
      ],
      words: `${SHELL} ${EDIT} usage invocation single perform timestamp jsonl json later review compliance security failure disk local paper full
        complete list down afterwards purpose session save store append result name`,
    },
  ],
  'session-summary': [
    {
      needs: ['summary summarise recap stats statistics total count tally how_many number metric', `session ${QUIT}`],
      words: `log record write save note down report store append tool call prompt edit touch change failure usage per after conversation short
        brief done much`,
    },
  ],
  notify: [
    {
      needs: [
        `notify notification alert ping bell beep buzz popup pop_up toast banner nudge tell_me let_me_know heads_up signal shout message_me ${SOUND} slack discord ntfy`,
      ],
      words: `${FINISH} ${WITH_FINISH} ${WAITING} play ring send show post message desktop terminal macos mac linux system native push channel
        team know heads hear drop shoot screen computer via webhook topic`,
      // A moment that is neither of its two.
      unless:
        /\bbefore\b|\b(when|whenever|if|each time|every time)\b(?!.*\b(finish|done|complet|stop|end|wrap|ready|over|turn|hand|wait|input|attention|idle|stuck|question|permission|approv|need|block|ask|want))/,
    },
  ],
  webhook: [
    {
      needs: ['webhook endpoint http <url>', 'post send forward hit call report stream ship notify ping fire push'],
      words: 'event payload json request url server service data web internal',
    },
  ],
  'mcp-call': [{ needs: ['mcp', 'call invoke trigger use run fire', '<event>'], words: 'tool server' }],
  'run-command': [
    {
      needs: ['run execute call trigger launch fire invoke kick_off', '<command> script', '<event>'],
      words: `${SHELL} ${TELL} custom output`,
    },
  ],
};
