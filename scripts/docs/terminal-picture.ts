// docs/demo.svg: a dead hook is found, fixed and proved, drawn from the commands' real output.
import { shellWord } from '../../src/support/shell-quote.ts';
import { inExampleProject } from '../example-project.ts';

const STEPS = [
  { about: 'Find: this guard looks installed, and stops nothing.', args: ['validate'] },
  { about: 'Fix it.', args: ['validate', '--fix', '--unsafe', '--yes'] },
  { about: 'Prove it in the real Claude Code, offline.', args: ['try', '--host', '--bash', 'make deploy'] },
];

const ESCAPE = '\u001B';
const COLOURS: Record<string, string> = { 31: '#ff7b72', 32: '#7ee787', 33: '#e3b341', 36: '#79c0ff' };
const [TEXT, DIM, BACKGROUND] = ['#e6edf3', '#9198a1', '#0d1117'];
const [COLUMNS, COLUMN_WIDTH, LINE_HEIGHT, PADDING] = [80, 8.5, 18, 18];

const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** One line with terminal colour codes, as SVG spans. Its spaces do not break, so that no viewer drops them. */
function spansOf(line: string): string {
  let [colour, weight]: (string | undefined)[] = [];
  return line
    .split(`${ESCAPE}[`)
    .map((piece, at) => {
      const [, code = '', text = piece] = (at > 0 && /^(\d+)m(.*)$/.exec(piece)) || [];
      if (['1', '2', '22'].includes(code)) weight = code;
      else if (code) colour = COLOURS[code];
      const fill = colour ?? (weight === '2' ? DIM : TEXT);
      const bold = weight === '1' ? ' font-weight="bold"' : '';
      return text && `<tspan fill="${fill}"${bold}>${escaped(text).replaceAll(' ', '\u00A0')}</tspan>`;
    })
    .join('');
}

export async function terminalPicture(): Promise<string> {
  const session = await inExampleProject({ FORCE_COLOR: '1' }, (run) =>
    STEPS.map(({ about, args }) => {
      const { status, stdout, stderr } = run(args, 'pipe');
      const command = `hookwright ${args.map(shellWord).join(' ')}`;
      if (status !== 0) throw new Error(`${command} failed:\n${stdout}${stderr}`);
      return `${ESCAPE}[36m# ${about}\n${ESCAPE}[1m$ ${command}\n${stdout.trimEnd()}`;
    }),
  );
  const lines = session.join('\n\n').split('\n');
  const [width, height] = [COLUMNS * COLUMN_WIDTH + 2 * PADDING, lines.length * LINE_HEIGHT + 2 * PADDING];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14">`,
    '<title>Hookwright finds a dead hook, fixes it, and proves it in the real Claude Code</title>',
    `<rect width="100%" height="100%" rx="8" fill="${BACKGROUND}"/>`,
    ...lines.flatMap((line, at) =>
      line ? `<text x="${PADDING}" y="${PADDING + 13 + at * LINE_HEIGHT}">${spansOf(line)}</text>` : [],
    ),
    '</svg>\n',
  ].join('\n');
}
