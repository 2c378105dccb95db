import './sheet.css';
import { Fragment, type ReactNode } from 'react';
import { Dialog } from '../chrome/Dialog';
import { IS_MAC } from './chord';
import { pressesOf } from './key-names';
import { setOpensByKey, useSheet } from './sheet-state';
import { SECTIONS, type Section } from './shortcuts';

function rowsOf(actions: Section['actions']): [action: string, chords: string[]][] {
  const rows = new Map<string, string[]>();
  // An object lists a key that is a digit first, wherever it was written.
  const chords = Object.keys(actions).sort((one, other) => Number(/^\d/.test(one)) - Number(/^\d/.test(other)));
  for (const chord of chords) {
    const action = actions[chord];
    if (action) rows.set(action, [...(rows.get(action) ?? []), chord]);
  }
  return [...rows];
}

function Chord({ chord }: { readonly chord: string }): ReactNode {
  return pressesOf(chord, IS_MAC).map((keys, turn) => (
    <Fragment key={turn}>
      {turn > 0 && ' then'} <kbd>{keys.join('+')}</kbd>
    </Fragment>
  ));
}

export function ShortcutSheet({ onClose }: { onClose(): void }): ReactNode {
  const opensByKey = useSheet((sheet) => sheet.opensByKey);
  return (
    <Dialog
      title="Keyboard shortcuts"
      description="Cells have Jupyter’s keys."
      closeLabel="Close the shortcuts"
      className="sheet"
      onClose={onClose}
    >
      <div className="sheet-sections">
        {SECTIONS.map(({ title, actions }) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {rowsOf(actions).map(([action, chords]) => (
                <div key={action}>
                  <dt>{action}</dt>
                  <dd>
                    {chords.map((chord) => (
                      <Chord key={chord} chord={chord} />
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <label>
        <input type="checkbox" checked={opensByKey} onChange={({ target }) => setOpensByKey(target.checked)} />
        <span>
          <kbd>?</kbd> opens this sheet
        </span>
      </label>
    </Dialog>
  );
}
