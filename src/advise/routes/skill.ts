import { eventsNamedIn } from '../event-phrases.ts';
import { asSentence, componentFolder, nameFor, type Route } from './route.ts';

const PROCEDURE =
  /\b(checklist|procedure|playbook|runbook|step.by.step|(these|several|the following) steps|slash command|walk (me |us )?through|(teach|show) claude how)\b|(?<!\S)\/[a-z-]+ command\b|\bfirst\b.*\bthen\b|,.*,.*\bthen\b/i;

/** What waits for the user's word has no event. */
const ON_DEMAND = /\b(when(ever)? I (say|ask|tell)|on (demand|request|my (word|command|signal)))\b/i;

function stepsIn(description: string): string[] {
  const steps = description.replace(/^[^:]*:\s/, '').split(/[,;]\s*(?:(?:and )?then |and )?|\s(?:and )?then\s/);
  return steps.filter((step) => step.trim() !== '').map(asSentence);
}

export const skill: Route = {
  name: 'skill',
  label: 'Skill',
  reason: 'A procedure of several steps takes judgement, and Claude loads a skill when it is needed.',
  keywords: `procedure steps checklist process workflow repeatable reusable routine playbook runbook guide teach
    template scaffold demand slash`,
  applies: ({ description }) =>
    (PROCEDURE.test(description) || ON_DEMAND.test(description)) && eventsNamedIn(description).length === 0,
  destination({ description, scope }) {
    const name = nameFor(description, 'procedure');
    const steps = stepsIn(description).map((step, index) => `${index + 1}. ${step}`);
    return {
      file: `${componentFolder(scope)}skills/${name}/SKILL.md`,
      text: `---\nname: ${name}\ndescription: ${JSON.stringify(asSentence(description))}\n---\n\n${steps.join('\n')}\n`,
      notes: [`Say in the description when to use it. You can also start it with /${name}.`],
    };
  },
};
