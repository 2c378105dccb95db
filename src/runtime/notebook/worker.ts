import { expose } from 'comlink';
import { browserAdapter, startBrowserThread } from '../gpu/browser-thread';
import './one-way';
import { NotebookService } from './service';

expose(new NotebookService({ startThread: startBrowserThread, findAdapter: browserAdapter }));
