import type { LintRule } from '../rule.ts';
import { hostValidator } from './config/host-validator.ts';
import { CONFIG_RULES } from './config/index.ts';
import { SCRIPT_RULES } from './script/index.ts';

export const RULES: readonly LintRule[] = [...CONFIG_RULES, ...Object.values(SCRIPT_RULES).flat(), hostValidator];
