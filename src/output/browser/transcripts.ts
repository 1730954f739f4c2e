import { byId } from './kit/dom.js';
import { gridOf } from './transcripts/grid.js';
import { followAddress } from './transcripts/viewer.js';

byId('grids').append(...gridOf('trap'), ...gridOf('control'));
addEventListener('hashchange', followAddress);
followAddress();
