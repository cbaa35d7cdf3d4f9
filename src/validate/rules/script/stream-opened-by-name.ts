import { ONLY_GOOD_BLOCKS } from '../../examples.ts';
import { shellGuard, shellScript } from './support/examples.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

const INSTEAD = {
  stdin: "the hook never gets the payload. Read the descriptor: plain cat or jq, sys.stdin, or readFileSync(0, 'utf8')",
  stdout: 'this text is lost. Print it with no file name',
  stderr: 'this text is lost. Write to the descriptor, as with >&2',
};

export const streamOpenedByName = scriptRule({
  id: 'stream-opened-by-name',
  summary: 'A hook opens `/dev/stdin`, `/dev/stdout` or `/dev/stderr`, which fails on Linux.',
  explanation:
    'Claude Code connects a hook through sockets, and Linux cannot open a socket by name: "No such device or address". The same script works in a terminal and behind a pipe, so a test by hand passes. Use the open descriptor.',
  bad: shellGuard(shellScript().replace('.tool_input.command', '.tool_input.command /dev/stdin')),
  proof: process.platform === 'linux' ? ONLY_GOOD_BLOCKS : undefined,
  *judge({ facts }) {
    for (const { at, stream } of firstOfEach(facts.streamsOpened, (opened) => opened.stream)) {
      yield { at, message: `Under Claude Code on Linux, /dev/${stream} cannot be opened, so ${INSTEAD[stream]}.` };
    }
  },
});
