import { runCaseFile } from '../../src/cases/run-cases.ts';
import { RECIPES } from '../../src/recipes/index.ts';
import { sheetOf } from '../../src/recipes/sheet.ts';
import { installer } from '../install/support.ts';
import { sandbox } from '../support/sandbox.ts';

/** Every recipe in every language that it claims, as `add` is asked for it. */
export const REQUESTS = RECIPES.map(sheetOf).flatMap(({ name, languages, options }) => {
  const required = options.flatMap((option) => (option.required ? [[option.name, [option.example]]] : []));
  return languages.map((language) => ({ recipe: name, language, options: Object.fromEntries(required) }));
});

/** Each recipe once, with the languages taking turns. */
export const SAMPLE = RECIPES.map(({ name }, index) => {
  const own = REQUESTS.filter(({ recipe }) => recipe === name);
  return own[index % own.length];
});

export function installed(request, files = {}) {
  const box = sandbox({ files, git: true });
  const hooks = installer(box);
  hooks.add(request);
  const caseFile = `.claude/hooks/${request.recipe}.cases.yaml`;
  return { box, hooks, caseFile, runCases: (options) => runCaseFile(caseFile, box.site, options) };
}

/** Everything that a result complains of, so that a failure shows its cause. */
export const complaints = ({ failures, warnings, cases, stress }) => [
  ...failures,
  ...warnings,
  ...cases.flatMap((each) => each.failures.map((failure) => `${each.name}: ${failure}`)),
  ...stress.flatMap(({ id, status, details }) => (status === 'exposed' ? `${id}: ${details.join(' ')}` : [])),
];
