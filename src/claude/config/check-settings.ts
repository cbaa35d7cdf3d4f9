import { SETTINGS_SHAPE } from '../contract/generated/settings.ts';
import { kindOf, type SettingShape } from '../contract/settings-shape.ts';
import type { Fault, ValuePath } from './model.ts';
import { describeValue, entriesOf, isObject } from './values.ts';

function expectation({ expected, refuses }: SettingShape): string {
  if (expected !== 'a number') return expected;
  const range = refuses.includes('zero') ? ' above 0' : refuses.includes('negative') ? ' of 0 or more' : '';
  return `${refuses.includes('fraction') ? 'a whole number' : 'a number'}${range}`;
}

function check(value: unknown, shape: SettingShape, path: ValuePath): Fault[] {
  if (shape.refuses.includes(kindOf(value)) && !shape.choices?.includes(value as string)) {
    const cause = `the setting "${path.join('.')}" is ${describeValue(value)}`;
    return [{ kind: 'setting', skips: 'file', cause, advice: `It must be ${expectation(shape)}.`, path }];
  }
  const { members, each } = shape;
  if (members && isObject(value))
    return Object.entries(members).flatMap(([key, member]) => check(value[key], member, [...path, key]));
  if (!each) return [];
  const children = Array.isArray(value) ? [...value.entries()] : entriesOf(value);
  return children.flatMap(([step, child]) => check(child, each, [...path, step]));
}

/** The settings, other than hooks, whose values make Claude Code skip their whole file. */
export function checkSettings(settings: unknown): Fault[] {
  return check(settings, SETTINGS_SHAPE, []);
}
