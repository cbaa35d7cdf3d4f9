import { existsSync, realpathSync } from 'node:fs';
import { needsMatchOn, refusalsOf } from '../../../analysis/refusal-intent.ts';
import { ONLY_GOOD_BLOCKS } from '../../examples.ts';
import { rewritten } from './support/code-edits.ts';
import { shellGuard, shellScript } from './support/examples.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

/** macOS and Fedora have bash as /bin/sh. Debian and Ubuntu have dash. */
const shIsDash = (): boolean => existsSync('/bin/sh') && realpathSync('/bin/sh').endsWith('dash');

const RESULTS: Record<string, string> = {
  '[[ … ]]': 'this test is always false',
  '== in a test': 'this test is always false',
  source: 'the file is not loaded',
  '&>': 'the command runs in the background, with its output showing',
  'echo -e': '-e is printed too',
};

export const bashSyntaxInSh = scriptRule({
  id: 'bash-syntax-in-sh',
  severity: 'error',
  summary: 'Code that `/bin/sh` runs uses syntax that only bash has.',
  explanation:
    'Claude Code runs a command line with `/bin/sh`, even with `"shell": "bash"`, and so it does a script that starts `#!/bin/sh` or has no `#!` line. On Debian and Ubuntu that is dash, where `[[` is never true and `<<<` is a syntax error. Move the code into a script that starts `#!/bin/bash`, and do not start it with `sh`. It is an error where `/bin/sh` is dash and the hook cannot do without that syntax.',
  bad: shellGuard(shellScript().replace('/bin/bash', '/bin/sh')),
  proof: shIsDash() ? ONLY_GOOD_BLOCKS : undefined,
  unsafelyFixable: true,
  *judge(hook) {
    const { facts, configured } = hook;
    const needsBash = refusalsOf(hook).every((one) => needsMatchOn(one, (tag) => tag === 'bashism'));
    for (const { at, what, fatal, isConditional } of firstOfEach(facts.bashisms, (one) => one.what)) {
      const result = RESULTS[what] ?? (fatal ? 'the script stops with exit 2 before it decides' : 'it does not work');
      const advice =
        at.in === configured.source
          ? 'Move the code into a script that starts #!/bin/bash.'
          : 'Start the script with #!/bin/bash, and do not run it with sh.';
      const isGrave = fatal ? !isConditional : result === RESULTS['[[ … ]]'] && needsBash && !facts.ranUnknownCode;
      const message = `This runs under /bin/sh, which on Debian and Ubuntu is not bash and lacks ${what}: ${result}. ${advice}`;
      const firstLine = { in: at.in, offset: 0, length: at.in.text.search(/\s*$/m) };
      const unsafeFix = rewritten(firstLine, [/^#! ?(\/bin\/|\/usr\/bin\/env )sh$/, '#!/usr/bin/env bash']);
      yield { at, message, severity: isGrave && shIsDash() ? 'error' : 'warning', unsafeFix };
    }
  },
});
