#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { codeOf } from '../core/errors.js';
import { runProgram } from './program.js';

// V8 would compile the reader's long patterns twice, which took a quarter of a short command's time.
setFlagsFromString('--no-regexp-tier-up');

// A reader that closes the pipe, as `head` does, has all that it wants.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') throw error;
  });
}

process.exitCode = await runProgram(process.argv.slice(2));
