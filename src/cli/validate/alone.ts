// `hookwright validate` as a program of its own, which the launcher starts.
import './direct-stdout.ts';
import { register } from '../commands/validate.ts';
import { runProgram } from '../program.ts';

export { languagesRead } from '../../analysis/parsers.ts';

void runProgram(register);
