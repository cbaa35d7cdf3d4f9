// Keys are drawn at run time, so that the repository holds nothing for a scanner to find.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import RandExp from 'randexp';
import { describe, expect, test } from 'vitest';
import { findSecret, hideSecrets } from '../../runtime/node/secret-checks.ts';
import { redact, sourceOf } from '../../runtime/node/secrets.ts';
import table from '../../runtime/secret-patterns.json' with { type: 'json' };
import { madeUp, redacted } from '../../src/cases/redact.ts';
import { callPython } from '../runtime/python/support.ts';
import { run, sandbox } from '../support/sandbox.ts';

const read = (file) => readFileSync(join(import.meta.dirname, file), 'utf8');
const linesOf = (file) =>
  read(file)
    .trim()
    .split('\n')
    .map((line) => line.replaceAll('⏎', '\n'));
/** It has no telling shape, so only its name or position gives it away. In leaks.txt, § stands for it. */
const SECRET = 'wombatfig';
const LEAKS = linesOf('leaks.txt').map((line) => line.replaceAll('§', SECRET));
const ORDINARY = linesOf('ordinary.txt');

const numbers = fc.sample(fc.nat(), { numRuns: 20_011, seed: 1, unbiased: true });
let drawn = 0;
const randInt = (from, to) => from + (numbers[drawn++ % numbers.length] % (to - from + 1));
const draw = (source, flags = '') => Object.assign(new RandExp(source, flags), { randInt }).gen();
const key = (shape) => draw(shape.replaceAll('§', '[A-Za-z0-9]').replaceAll('#', '[a-f0-9]'));

const KEYS = Object.entries({
  'a GitHub token': 'ghp_§{36}',
  'a GitLab token': 'glrt-t1_§{20}',
  'a Slack webhook': 'https://hooks\\.slack\\.com/triggers/T[A-Z]{8}/\\d{13}/#{32}',
  'a Discord webhook': 'https://discord\\.com/api/webhooks/\\d{18}/§{68}',
  'a Telegram bot token': 'https://api\\.telegram\\.org/bot\\d{10}:AA§{33}/getMe',
  'an Anthropic key': 'sk-ant-api03-§{93}AA',
  'an OpenRouter key': 'sk-or-v1-#{64}',
  'a Groq key': 'gsk_§{52}',
  'an xAI key': 'xai-§{80}',
  'a Replicate token': 'r8_§{37}',
  'a Databricks token': 'dapi#{32}',
  'a Docker Hub token': 'dckr_pat_§{27}',
  'a Supabase key': 'sbp_#{40}',
  'a Twilio key': 'SK#{32}',
  'a Mailchimp key': '#{32}-us14',
  'a Vault token': 'hvs\\.CAES§{91}',
  'an Azure client secret': '§{3}8Q~§{34}',
}).map(([kind, shape]) => [kind, key(shape)]);

const RANDOM_WORDS = ['§{32}', '§{48}', '#{32}', '#{40}', '[a-z0-9]{40}', '§{9}/§{12}/§{17}'].map(key);

async function inJq(filter, texts) {
  const box = sandbox({ files: { 'facts.json': { secrets: table } } });
  const program = `${read('../../runtime/bash/secrets.jq')} map(${filter})`;
  const options = { env: { PATH: process.env.PATH }, input: JSON.stringify(texts) };
  const result = await run('jq', ['--slurpfile', 'facts', box.path('facts.json'), program], options);
  expect(result.stderr).toBe('');
  return result.json();
}

const REDACTORS = {
  node: async (texts) => texts.map(redact),
  python: (texts) => callPython(texts.map((text) => ['secrets.redact', [text, 20_000]])),
  jq: (texts) => inJq('for_log(20000)', texts),
};

describe.each(Object.entries(REDACTORS))('%s', (_, redactAll) => {
  test('a name or a position gives a secret away', async () => {
    const results = await redactAll(LEAKS);
    expect(results.filter((text) => text.includes(SECRET))).toEqual([]);
    expect(results).toEqual(LEAKS.map(redact));
  });

  test('ordinary text stays readable', async () => {
    expect(await redactAll(ORDINARY)).toEqual(ORDINARY);
  });

  test('keys and random words go', async () => {
    const texts = [...RANDOM_WORDS, ...KEYS.map(([, text]) => text)];
    const results = await redactAll(texts.map((text) => `用${text} now`));
    expect(results.filter((result, at) => result.includes(texts[at].slice(-20, -8)))).toEqual([]);
  });
});

test('a key is named by its provider, in Node and jq, and so is its made-up twin', async () => {
  const kinds = KEYS.map(([kind]) => kind);
  const texts = KEYS.map(([, text]) => text);
  expect(texts.map((text) => findSecret(text))).toEqual(kinds);
  expect(await inJq('{prompt: .} | secret_kind([])', texts)).toEqual(kinds);
  const twins = redacted(texts, madeUp);
  expect(twins.map((text) => findSecret(text))).toEqual(kinds);
  expect(twins.filter((twin, at) => twin.includes(texts[at].slice(-20, -8)))).toEqual([]);
});

test('no hint skips a text that its pattern matches, and every key can match', () => {
  const faults = table.patterns.flatMap((row) => {
    const flags = row.ignoreCase ? 'i' : '';
    const drawable = sourceOf(row)
      .replace(/\(\?<[!=](?:\\.|[^)])*\)/g, '')
      .replace(/\{(\d),\d{2,}\}/g, '{$1,9}');
    const texts = Array.from({ length: 30 }, () => `${draw(drawable, flags)}@host.org`);
    const matched = texts
      .map((text) => (flags ? text.toLowerCase() : text))
      .filter((text) => text.match(new RegExp(sourceOf(row), flags)));
    if (row.use === 'block' && matched.length === 0) return [`${row.name} never matches`];
    return matched.filter((text) => !row.hints.split(' ').some((hint) => text.includes(hint)));
  });
  expect(faults).toEqual([]);
});

test('a message keeps code, and a lower-case name is no key', () => {
  const code = 'token: string; const key = cache.get(name); if (API_KEY==other) {}';
  expect(hideSecrets(code)).toBe(code);
  expect(findSecret('class="ico-arrowleftcirclefilledoutlinesmall gldt-some-long-class-name-here"')).toBeUndefined();
});

test('a key, a flag or a sibling name marks a value in structured input', () => {
  const input = {
    credentials: { login: SECRET },
    args: ['--db-pass', SECRET, 'app'],
    env: [{ name: 'MAIL_PASS', value: SECRET }],
    pin: 4821,
    limit: 5,
  };
  expect(JSON.stringify(redacted(input))).not.toMatch(/wombat|4821/);
  expect(redacted(input)).toMatchObject({ args: ['--db-pass', '[redacted]', 'app'], limit: 5 });
});
