// One attempt at a call. Wherever there is doubt, its writer asks it to choose, and the search tries other answers.
import type { Value } from '../../python/core/value';
import type { Dialect } from './dialects';
import type { Outline } from './outline';
import { declareSizes, type Given, mentions, type Role } from './sizes';

/** The option taken at each point of doubt, where it is not the first. */
export type Choices = ReadonlyMap<string, number>;

/** The notebook at the place where the call will stand. */
export interface Surroundings {
  readonly outline: Outline;
  readonly dialect: Dialect;
  readonly variables: ReadonlyMap<string, Value>;
  /** Whether reading the name would work there. */
  knows(name: string): boolean;
}

const LONGEST_LINE = 64;
const IMPORTS: ReadonlyMap<string, string> = new Map([
  ['SimpleNamespace', 'types'],
  ['create_mask', 'torch.nn.attention.flex_attention'],
  ['flex_attention', 'torch.nn.attention.flex_attention'],
]);

/** A line that is too long for a cell gets one argument a line. */
export function callText(callee: string, items: readonly string[]): string {
  const line = `${callee}(${items.join(', ')})`;
  if (line.replace(/«[^»]*»/g, 'XX').length <= LONGEST_LINE - 8) return line;
  return `${callee}(\n${items.map((item) => `    ${item.replaceAll('\n', '\n    ')},\n`).join('')})`;
}

export class Draft {
  /** How many options each point of doubt had, in the order that they came up. */
  readonly doubts = new Map<string, number>();
  readonly given = new Map<string, Given>();
  /** The size that stands for each axis that the code names, so that tensors agree on it. */
  readonly axes = new Map<string, string>();
  /** For FlexAttention, whose masks need more than a handful of positions to show their pattern. */
  isForModifier = false;
  /** Whether a constructor has set the sizes that the inputs have to match. */
  isForLayer = false;
  /** A statement that the trial runs after the call, and that fails if the call is of no use although it ran. */
  check = '';
  /** The variable that takes the call's value. */
  result = '';
  private expected = '';
  private readonly imports = new Set<string>();
  private readonly lines: string[] = [];
  private readonly claimed = new Set<string>();

  constructor(
    readonly surroundings: Surroundings,
    private readonly choices: Choices,
    readonly isPaddedLeft = false,
  ) {}

  get dialect(): Dialect {
    return this.surroundings.dialect;
  }

  choose<Option>(key: string, options: readonly Option[]): Option {
    const distinct = [...new Set(options)];
    this.doubts.set(key, distinct.length);
    const chosen = this.choices.get(key) ?? 0;
    return distinct[chosen < distinct.length ? chosen : 0];
  }

  /** Whether the lines so far use a size. */
  has(role: Role): boolean {
    return this.given.has(role) || mentions(this.lines.join('\n') + this.expected, role);
  }

  /** Counts the sizes in an argument whose line is not written yet. */
  expect(text: string): void {
    this.expected += text;
  }

  /** The first of these names that hides nothing, or else the first with a number after it. */
  claim(...names: string[]): string {
    const isFree = (name: string): boolean => !this.claimed.has(name) && !this.surroundings.knows(name);
    let name = names.find(isFree);
    for (let number = 2; name === undefined; number++) name = [`${names[0]}${number}`].find(isFree);
    return this.reserve(name);
  }

  /** For a name that has to be exactly this. */
  reserve(name: string): string {
    this.claimed.add(name);
    return name;
  }

  write(line: string): void {
    this.lines.push(line);
  }

  writeImport(line: string): void {
    this.imports.add(line);
  }

  assign(wanted: string, value: string, otherwise = `example_${wanted}`): string {
    const name = this.claim(wanted, otherwise);
    this.write(`${name} = ${value}`);
    return name;
  }

  finish(): string {
    const body = this.nameProduct(this.lines.join('\n'));
    for (const [name, module] of IMPORTS)
      if (body.includes(`${name}(`) && !this.surroundings.knows(name))
        this.imports.add(`from ${module} import ${name}`);
    const least: Record<string, number> = this.isForModifier ? { sequence: 10, keys: 12 } : {};
    const sized = declareSizes(body, this.given, (...names) => this.claim(...names), least);
    return [[...this.imports].join('\n'), sized].filter(Boolean).join('\n\n');
  }

  /** The number of positions in an image or a window gets a name if it is needed more than once. */
  private nameProduct(body: string): string {
    const [product] = /(«frames» \* )?«(height|window)» \* «(width|height|window)»/.exec(body) ?? [];
    if (product === undefined || body.split(product).length < 3) return body;
    const name = this.claim('N', 'positions');
    return `${name} = ${product}\n${body.replaceAll(product, name)}`;
  }
}
