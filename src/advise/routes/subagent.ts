import { eventsNamedIn } from '../event-phrases.ts';
import { asSentence, componentFolder, nameFor, type Route } from './route.ts';

/** Reading a change for one kind of fault takes judgement, and no event marks a pull request. */
const REVIEWS = /\b(review|audit)\w* (\w+ ){0,3}(prs?|pull requests?|diffs?|code|changes) for\b/i;

export const subagent: Route = {
  name: 'subagent',
  label: 'Subagent',
  reason: 'A persona needs its own prompt, context and list of tools, which a hook cannot give.',
  keywords: 'persona role act specialist expert personality character pretend dedicated',
  applies: ({ description }) =>
    /\b((act|behave|respond|answer|talk|review)\w* (\w+ ){0,2}(as|like) an?|persona|pretend|role.?play|(take|play) the role|you are an?|(specialist|specialised|specialized|dedicated|expert) (\w+ ){0,2}(agent|assistant|reviewer))\b|^an? (\w+ ){1,3}who\b/i.test(
      description,
    ) ||
    (REVIEWS.test(description) && eventsNamedIn(description).length === 0),
  destination({ description, scope }) {
    const name = nameFor(description, 'specialist');
    const sentence = asSentence(description);
    return {
      file: `${componentFolder(scope)}agents/${name}.md`,
      text: `---\nname: ${name}\ndescription: ${JSON.stringify(sentence)}\ntools: Read, Grep, Glob\n---\n\n${sentence}\n`,
      notes: ['Its hard limits belong in `tools`. Add Bash or Edit there only if it needs them.'],
    };
  },
};
