import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';

export interface RecordedCase {
  readonly suite: string;
  readonly id: string;
  readonly code: string;
}

export function readJsonLines<Row>(file: URL): Row[] {
  const lines = readFileSync(file, 'utf8').split('\n');
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

const FOLDER = new URL('./suites/', import.meta.url);

export const SUITES = readdirSync(FOLDER).map((name) => name.replace(/\.jsonl$/, ''));

export const casesOf = (...suites: string[]): RecordedCase[] =>
  suites.flatMap((suite) =>
    readJsonLines<RecordedCase>(new URL(`${suite}.jsonl`, FOLDER)).map((recorded) => ({ ...recorded, suite })),
  );

export const hashOf = ({ code }: RecordedCase): number => createHash('sha256').update(code).digest().readUInt32BE();

/**
 * So many of the cases, or with SWEEP=all every one. They are chosen by a hash rather than by position or by a shuffle,
 * so that a new case displaces at most one, and no commit fails on old cases that it happened to bring in.
 */
export function sampleOf(cases: RecordedCase[], count: number): RecordedCase[] {
  if (process.env.SWEEP === 'all') return cases;
  const ranked = cases.map((recorded) => ({ recorded, rank: hashOf(recorded) }));
  return ranked
    .sort((one, other) => one.rank - other.rank)
    .slice(0, count)
    .map(({ recorded }) => recorded);
}
