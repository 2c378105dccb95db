import { ASSIGNMENT_CASES } from './indexing/assignments';
import { SELECTION_CASES } from './indexing/selections';
import { describeCases } from './support';

describeCases({ ...ASSIGNMENT_CASES, ...SELECTION_CASES });
