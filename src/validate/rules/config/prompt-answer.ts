import { SETTINGS_FILE } from '../../examples.ts';
import type { FileTree } from '../../rule.ts';
import { handlerRule } from './support/config-rule.ts';
import { placeIn } from './support/walk-config.ts';

const OTHER_ANSWER =
  /["']?\b(decision|permissionDecision)["']?\s*:|\b(return|respond|reply|answer|output|say)\b[^.\n]{0,40}(["'`](approve|block|deny|allow)["'`]|\bapprove\b.{1,12}\b(block|deny)\b)/i;
const UNSET_VARIABLE = /\$\{?(TOOL_\w+|USER_PROMPT|TRANSCRIPT_PATH|CLAUDE_TOOL_\w+|FILE_PATH)\b/;

function stopPrompt(prompt: string): FileTree {
  return { [SETTINGS_FILE]: { hooks: { Stop: [{ hooks: [{ type: 'prompt', prompt }] }] } } };
}

export const promptAnswer = handlerRule({
  id: 'prompt-answer',
  summary: 'A prompt handler asks for an answer, or uses a variable, that Claude Code does not have.',
  explanation:
    'The model behind a `prompt` or `agent` handler can only answer `{"ok": true}` or `{"ok": false, "reason": "…"}`. Asking it for "approve" or "block" leaves it to guess which you mean. `$ARGUMENTS` is the one variable: it becomes the payload, which is otherwise appended.',
  bad: stopPrompt('Were the tests run? $ARGUMENTS Answer "approve" or "block".'),
  good: stopPrompt('Were the tests run? $ARGUMENTS Answer {"ok": true}, or {"ok": false, "reason": "…"}.'),
  proof: undefined,
  *judge(configured) {
    const { handler } = configured;
    if (handler.type !== 'prompt' && handler.type !== 'agent') return;
    if (OTHER_ANSWER.test(handler.prompt) && !/\bok["']?\s*[:=]/.test(handler.prompt)) {
      const message =
        'Claude Code accepts only {"ok": true} or {"ok": false, "reason": "…"} from the model. Ask for that.';
      yield { at: placeIn(configured, 'prompt'), message };
    }
    const variable = UNSET_VARIABLE.exec(handler.prompt)?.[1];
    if (variable) {
      const message = `Claude Code does not expand ${variable} in a prompt. Write $ARGUMENTS, which becomes the whole payload.`;
      yield { at: placeIn(configured, 'prompt'), message };
    }
  },
});
