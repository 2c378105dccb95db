import './learn-button.css';
import { GraduationCap } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { deferred } from '../chrome/deferred';
import { dismissLearn, followAddress, openLearn, useLearnWindow } from './window';

const LearnWindow = deferred(async () => (await import('./LearnWindow')).LearnWindow);

export function LearnButton(): ReactNode {
  const isOpen = useLearnWindow((state) => state.isOpen);
  useEffect(() => {
    followAddress();
    addEventListener('popstate', followAddress);
    return () => removeEventListener('popstate', followAddress);
  }, []);
  return (
    <>
      <button type="button" className="button learn-button" aria-haspopup="dialog" onClick={() => openLearn()}>
        <GraduationCap aria-hidden="true" /> Learn
      </button>
      {isOpen && <LearnWindow onClose={dismissLearn} />}
    </>
  );
}
