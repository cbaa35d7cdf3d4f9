import { defineRecipe } from '../recipe.ts';
import { SILENT } from '../shared.ts';

export const autoApprove = defineRecipe({
  name: 'auto-approve',
  group: 'Assist',
  summary: 'Approve shell commands that only read, so that you are asked less.',
  notFor: 'A few fixed commands, which allow rules in the permissions cover with no script.',
  keywords: `permission prompts dialog confirmations fatigue tired annoying clicking yes asking auto approve accept
    allow safe read-only harmless ls cat grep status`,
  options: { also: { kind: 'list', about: 'Further commands that count as reading, such as "kubectl get".' } },
  spec: ({ also }) => ({
    tryIt: 'Run `hookwright try --event PermissionRequest --bash "git status"`.',
    rules: [{ at: 'PermissionRequest', when: { readOnly: also }, do: { approve: 'It only reads.' } }],
    moreCases: [
      { name: 'leave a redirect alone', bash: 'git status > status.txt', expect: SILENT },
      { name: 'leave a substitution that writes alone', bash: 'ls "$(touch new-file)"', expect: SILENT },
    ],
  }),
});
