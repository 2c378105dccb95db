/** One piece of Python text: a file, or a cell of a notebook. */
export interface Source {
  readonly name: string;
  readonly text: string;
}

/** A stretch of a source. Offsets count UTF-16 units, as editors do; `line` is that of `start`, from 1. */
export interface Span {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
  readonly line: number;
}

export function textOf({ source, start, end }: Span): string {
  return source.text.slice(start, end);
}

export type Stretch = Pick<Span, 'source' | 'start' | 'end'>;

export function encloses(outer: Stretch, inner: Stretch): boolean {
  return outer.source === inner.source && outer.start <= inner.start && inner.end <= outer.end;
}

/** Text that CPython would refuse before running any of it. */
export class ParseError extends Error {
  constructor(
    readonly type: 'SyntaxError' | 'IndentationError' | 'TabError',
    message: string,
    readonly span: Span,
  ) {
    super(message);
  }
}
