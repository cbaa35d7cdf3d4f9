import { type Cell, fixedCell, type Value } from '../values.ts';

export class Scope {
  readonly cells = new Map<string, Cell>();
  /** Python's `global` and `nonlocal` names. */
  readonly outerNames = new Set<string>();

  constructor(
    readonly parent?: Scope,
    /** A JavaScript block, which a `var` or an undeclared variable outlives. */
    readonly isBlock: boolean = false,
  ) {}

  declare(name: string, value: Value): void {
    this.cells.set(name, fixedCell(value));
  }

  find(name: string): Cell | undefined {
    return this.cells.get(name) ?? this.parent?.find(name);
  }

  /** The cell that an assignment writes to. In Python that is the function's own, unless it says otherwise. */
  cellFor(name: string, reachesOut: boolean): Cell {
    const isOuter = reachesOut || this.outerNames.has(name);
    const found = isOuter ? this.find(name) : this.cells.get(name);
    if (found) return found;
    if (this.parent && (this.isBlock || this.outerNames.has(name))) return this.parent.cellFor(name, reachesOut);
    this.cells.set(name, []);
    return this.cells.get(name) as Cell;
  }
}
