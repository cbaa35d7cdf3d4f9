import type { Rule } from '../rule.ts';
import { hostValidator } from './config/host-validator.ts';
import { CONFIG_RULES } from './config/index.ts';

export const RULES: readonly Rule[] = [...CONFIG_RULES, hostValidator];
