// The fires of hooks in transcripts, one at a time and in bounded memory.
import { blocksOf, type Entry, readTranscript } from '../../../runtime/node/transcript-reader.ts';
import { isObject, type JsonObject } from '../../support/json.ts';
import { copyDetector } from '../replay/calls.ts';
import { type Identity, identify, type KnownHook } from './known-hooks.ts';
import { type Run, RunReader } from './records.ts';

/** Not yet redacted: `describeFire` gives what may be shown. */
export interface Fire extends Run {
  id: string;
  time: string;
  session: string;
  agent?: string;
  cwd?: string;
  identity: Identity;
  call?: { tool: string; input: JsonObject };
}

export interface FireFilter {
  /** A name, or else a part of a command. */
  hook?: string;
  /** Milliseconds since 1970. */
  since?: number;
  /** The start of an id. */
  session?: string;
}

/** How far one transcript has been read. */
interface Place {
  offset: number;
  runs: RunReader;
  calls: Map<unknown, Fire['call']>;
}

/** More calls than Claude makes at once. */
const REMEMBERED_CALLS = 64;
const ID_LENGTH = 8;

function rememberCalls(entry: Entry, calls: Place['calls']): void {
  for (const { type, id, name, input } of blocksOf(entry)) {
    if (type !== 'tool_use' || !isObject(input)) continue;
    calls.set(id, { tool: String(name), input });
    if (calls.size > REMEMBERED_CALLS) calls.delete(calls.keys().next().value);
  }
}

export class FireReader {
  /** Lines that are not JSON objects. */
  unreadableLines = 0;
  readonly #known: readonly KnownHook[];
  readonly #filter: FireFilter;
  readonly #places = new Map<string, Place>();
  readonly #isCopy = copyDetector();

  constructor(known: readonly KnownHook[], filter: FireFilter = {}) {
    this.#known = known;
    this.#filter = filter;
  }

  /** The fires from byte `start` on. Of a file that `isGrowing`, a later call gives only those added since. */
  *read(file: string, { start = 0, isGrowing = false } = {}): Generator<Fire> {
    const place = this.#places.get(file) ?? {
      offset: start,
      runs: new RunReader(this.#known.flatMap(({ labels }) => labels)),
      calls: new Map(),
    };
    if (isGrowing) this.#places.set(file, place);
    for (const { entry, end } of readTranscript(file, place.offset)) {
      if (!entry) {
        this.unreadableLines += 1;
        continue;
      }
      // A line that is still being written is read again next time.
      place.offset = end;
      if (entry.type === 'assistant') rememberCalls(entry, place.calls);
      else yield* this.#fires(place.runs.read(entry), file, place);
    }
    if (!isGrowing) yield* this.#fires(place.runs.flush(), file, place);
  }

  *#fires(found: readonly { entry: Entry; run: Run }[], file: string, { calls }: Place): Generator<Fire> {
    const { since = 0, session: wanted = '' } = this.#filter;
    for (const { entry, run } of found) {
      const [time = '', session = '', uuid = '', agent, cwd] = ['timestamp', 'sessionId', 'uuid', 'agentId', 'cwd'].map(
        (key) => (typeof entry[key] === 'string' ? entry[key] : undefined),
      );
      if ((since > 0 && !(Date.parse(time) >= since)) || !session.startsWith(wanted)) continue;
      if (uuid && this.#isCopy(uuid, file)) continue;
      const call = calls.get(run.toolUseId);
      const identity = identify(run, call?.tool, this.#known);
      if (!this.#isWanted(identity)) continue;
      const place = found.filter((each) => each.entry === entry).findIndex((each) => each.run === run);
      const id = uuid.slice(0, ID_LENGTH) + (place > 0 ? `-${place}` : '');
      yield { ...run, id, time, session, agent, cwd, identity, call };
    }
  }

  #isWanted({ hook, name }: Identity): boolean {
    const { hook: wanted } = this.#filter;
    if (wanted === undefined || wanted === name) return true;
    return !this.#known.some((each) => each.name === wanted) && hook.includes(wanted);
  }
}
