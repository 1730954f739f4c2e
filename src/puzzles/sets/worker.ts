import { parentPort, workerData } from 'node:worker_threads';
import { work } from './threads.js';

for (const built of work(workerData)) parentPort?.postMessage(built);
