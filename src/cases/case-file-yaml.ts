import { isDeepStrictEqual } from 'node:util';
import { isSeq, parseDocument as parseYaml, stringify } from 'yaml';
import { parseDocument } from '../support/parse-document.ts';
import { UserError } from '../support/user-error.ts';
import { type Case, type CaseFile, caseFileSchema } from './case-schema.ts';

const STYLE = { lineWidth: 0, aliasDuplicateObjects: false } as const;

export function newCaseFile(file: CaseFile): string {
  return stringify(file, STYLE);
}

/** The text with the case inserted after the last one, where they are a block list. Nothing else changes. */
function appended(text: string, testCase: Case): string | undefined {
  const list = parseYaml(text).get('cases', true);
  if (!isSeq(list) || list.flow || !list.range) return undefined;
  const [start, , end] = list.range;
  const margin = text.slice(text.lastIndexOf('\n', start) + 1, start);
  const before = text.slice(0, end).replace(/\n[ \t]+$/, '\n');
  const item = `${before.endsWith('\n') ? '' : '\n'}${stringify([testCase], STYLE).replace(/^(?=.)/gm, margin)}`;
  return before + item.replaceAll('\n', text.includes('\r\n') ? '\r\n' : '\n') + text.slice(before.length);
}

/** The text of a case file with the case added, or replacing the one of the same name. */
export function withCase(file: string, text: string, testCase: Case, mayReplace: boolean): string {
  const casesIn = (yaml: string): Case[] => parseDocument(file, yaml, caseFileSchema).cases;
  const cases = casesIn(text);
  const plain: Case = JSON.parse(JSON.stringify(testCase));
  const at = cases.findIndex(({ name }) => name === testCase.name);
  if (isDeepStrictEqual(cases[at], plain)) return text;
  if (at >= 0 && !mayReplace) {
    throw new UserError(
      `${file} already has a case named "${testCase.name}". Choose another name, or add --yes to replace it.`,
    );
  }
  const inserted = at < 0 ? appended(text, plain) : undefined;
  if (inserted && isDeepStrictEqual(parseYaml(inserted, { merge: true }).toJS().cases, [...cases, plain]))
    return inserted;
  const document = parseYaml(text);
  document.setIn(['cases', at < 0 ? cases.length : at], document.createNode(plain));
  return document.toString(STYLE);
}
