import { recipeRequest } from '../../advise/command-lines.ts';
import { gateFiles } from '../../advise/existing-setup.ts';
import { HOOK_REASON } from '../../advise/routes/index.ts';
import { type Suggestion, suggest } from '../../advise/suggest.ts';
import type { CommandGraph } from '../../repository/command-graph.ts';
import { truncate } from '../../support/text.ts';
import { colour, count, printable } from '../output/terminal.ts';
import type { Candidate, Conversation } from './conversation.ts';
import { WIDTH } from './dialogue.ts';
import { paragraph } from './prompt-text.ts';

const MOST_QUOTES = 2;

function candidateFor({ recipe, name, options, summary, evidence }: Suggestion, gates: readonly string[]): Candidate {
  const gate = evidence.find(({ file }) => gates.includes(file));
  const request = recipeRequest(recipe, name, options);
  const isCheck = /-(gate|on-edit)$/.test(recipe);
  const reason = gate && isCheck ? `It mirrors ${gate.file}:${gate.line}, and tells Claude sooner.` : HOOK_REASON;
  return { wish: summary, mechanism: 'hook', label: `Hook ${name}`, reason, hook: { name, request } };
}

/** Offers what `suggest` finds. */
export async function infer({ dialogue, layout }: Conversation, graph: CommandGraph): Promise<Candidate[]> {
  const { suggestions, alreadyInstalled, unread } = await suggest(layout.site, graph);
  for (const { file, reason } of unread) dialogue.warn(`Not read: ${file}, ${reason}`);
  if (alreadyInstalled.length > 0)
    dialogue.say(`Left out: ${count(alreadyInstalled.length, 'job')} that your hooks already do.`);
  if (suggestions.length === 0) {
    dialogue.say("This repository's files suggest nothing more. Describe a hook instead, or see `hookwright recipes`.");
    return [];
  }
  for (const { name, summary, note, evidence } of suggestions) {
    const quotes = evidence
      .slice(0, MOST_QUOTES)
      .map(({ file, line, text }) => colour.dim(truncate(printable(`${file}:${line}  ${text}`), WIDTH)));
    dialogue.say(name, [...paragraph([summary, note].filter(Boolean).join(' ')), ...quotes]);
  }
  // One with a note needs something that this machine may lack.
  const ready = suggestions.filter(({ note }) => !note);
  const chosen = await dialogue.chooseSome({
    message: 'Which do you want?',
    choices: suggestions.map((value) => ({ value, label: value.name })),
    initial: ready,
    taken: `Each suggestion that needs no set-up: ${ready.map(({ name }) => name).join(', ') || 'none'}. \`hookwright suggest\` gives a command for each.`,
  });
  return chosen.map((each) => candidateFor(each, gateFiles(graph)));
}
