// A wish that is better served by something other than a hook.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ruleClashes } from '../../advise/existing-setup.ts';
import { destinationOfRules, permissionRule, ruleFault, rulesIn } from '../../advise/routes/permission-rule.ts';
import type { Destination, Route, Rules, Wish } from '../../advise/routes/route.ts';
import { BACK, type Candidate, type Conversation, type Settled } from './conversation.ts';
import type { Dialogue } from './dialogue.ts';
import { beside } from './prompt-text.ts';

function candidateFor(wish: string, { name, label, reason }: Route, destination: Destination): Candidate {
  return { wish, mechanism: name, label, reason, destination };
}

/** Shows rules with what they miss and what they clash with, and gives them as a candidate to write. */
export function presentRules({ dialogue, configuration, layout }: Conversation, wish: string, rules: Rules): Candidate {
  const destination = destinationOfRules(rules, layout.scope);
  const { misses = [], oneRun } = destination.permission ?? {};
  const label = rules.behaviour.replace(/^./, (letter) => letter.toUpperCase());
  dialogue.say(`A permission rule, in ${destination.file}`, [
    ...beside(label, rules.rules),
    ...beside('It misses', misses),
    ...beside('One run', oneRun ? [`\`${oneRun}\``] : []),
  ]);
  for (const note of [...destination.notes, ...ruleClashes(rules, configuration)]) dialogue.warn(note);
  return { ...candidateFor(wish, permissionRule, destination), writesRules: true };
}

async function askRules(dialogue: Dialogue, current: Rules): Promise<Rules> {
  const behaviour = await dialogue.choose({
    message: 'What do the calls get?',
    choices: [
      { value: 'deny', label: 'Deny them' },
      { value: 'ask', label: 'Ask me each time' },
      { value: 'allow', label: 'Allow them without asking' },
    ] as const,
    initial: current.behaviour,
    needs: 'The words name no command, path or tool. Give the rule with --deny, --ask or --allow.',
  });
  const rules: string[] = [];
  for (;;) {
    const rule = await dialogue.text({
      message: rules.length === 0 ? 'The rule?' : 'Another rule? Leave it empty to go on.',
      initial: current.rules[rules.length] ?? '',
      example: rules.length === 0 ? 'Bash(terraform apply *), or Edit(/migrations/**)' : undefined,
      required: rules.length === 0,
      check: ruleFault,
    });
    if (!rule) return { behaviour, rules };
    rules.push(rule);
  }
}

async function settleRules(conversation: Conversation, wish: Wish): Promise<Settled> {
  const { dialogue } = conversation;
  let rules = rulesIn(wish);
  for (let edits = rules.rules.length === 0; ; edits = true) {
    if (edits) rules = await askRules(dialogue, rules);
    const candidate = presentRules(conversation, wish.description, rules);
    const answer = await dialogue.choose({
      message: 'Is that right?',
      choices: [
        { value: 'write', label: 'Yes, add it to the plan' },
        { value: 'show', label: 'Yes, but I will add it myself' },
        { value: 'edit', label: 'Change the rule…' },
        { value: 'back', label: 'Choose another match', hint: 'a hook sees more spellings' },
      ],
      initial: 'write',
    });
    if (answer !== 'edit') return answer === 'back' ? BACK : [{ ...candidate, writesRules: answer === 'write' }];
  }
}

export async function settleRoute(conversation: Conversation, wish: Wish, route: Route): Promise<Settled> {
  if (route === permissionRule) return settleRules(conversation, wish);
  const has = (path: string): boolean => existsSync(join(conversation.layout.site.projectDir, path));
  return [candidateFor(wish.description, route, route.destination(wish, has, conversation.repository))];
}
