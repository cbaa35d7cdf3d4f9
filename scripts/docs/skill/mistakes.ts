import type { Severity } from '../../../src/validate/rule.ts';
import { RULES } from '../../../src/validate/rules/index.ts';

const HEADINGS: Record<Severity, string> = {
  error: 'Errors: Claude Code does not do what is written',
  warning: 'Warnings: likely mistakes',
  info: 'Matters of taste',
};

export function mistakesPage(): string {
  const sections = Object.entries(HEADINGS).map(([level, heading]) => {
    const entries = RULES.filter(({ severity }) => severity === level)
      .toSorted((a, b) => a.id.localeCompare(b.id, 'en'))
      .map(({ id, summary, explanation, fixable }) =>
        [`- **${id}**:`, summary, explanation, ...(fixable ? ['`--fix` corrects it.'] : [])].join(' '),
      );
    return `## ${heading}\n\n${entries.join('\n')}`;
  });
  return `# Common mistakes\n\n\`validate\` finds each of these, and names it as here.\n\n${sections.join('\n\n')}`;
}
