import { useRef } from 'react';
import { isSameData } from '../../pictures/same-data';

/** The earlier value for as long as new ones equal it. Each run sends every picture anew, and most have not changed. */
export function useStable<Data>(value: Data): Data {
  const last = useRef(value);
  if (!isSameData(last.current, value)) last.current = value;
  return last.current;
}
