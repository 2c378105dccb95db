// Finds the record of a stretch of the program, as it last ran.
import type { Span } from '../../../python/syntax/source';
import { encloses, type Stretch } from '../../../python/syntax/source';
import type { StatementRun, Step } from '../../../trace/record';
import type { Recorder } from '../../../trace/recorder';
import { lastStepIn } from '../visits';

export function statementAt({ statements }: Recorder, stretch: Stretch): StatementRun | undefined {
  const around = [...statements.values()].filter(({ span }) => encloses(span, stretch));
  return around.sort((one, other) => other.serial - one.serial)[0];
}

export function failedStepAt(recorder: Recorder, site: Span): Step | undefined {
  const statement = statementAt(recorder, site);
  // A store is reported at its target, and any other step as a whole.
  const isAtSite = ({ failed, node: { kind, span } }: Step): boolean =>
    failed && encloses(span, site) && (kind === 'assign' || kind === 'augmentedAssign' || encloses(site, span));
  return statement && lastStepIn([statement], isAtSite);
}
