import { InputError } from '../../core/errors.js';
import type { ModelArms } from '../../models/connect.js';
import type { Access } from '../../models/providers/endpoint.js';
import { parseModel } from '../../models/providers/services.js';

/**
 * Where the judge is reached, and with which key. The judge's key must never go to a tested model's server, nor the
 * reverse, so the judge shares an address only with a model whose key is its own anyway.
 */
export function judgeAccess(
  judge: string,
  given: { judgeBaseUrl?: string; baseUrl?: string },
  tested: ModelArms[],
): Access {
  const { provider, service } = parseModel(judge);
  if (given.judgeBaseUrl !== undefined) {
    if (!URL.canParse(given.judgeBaseUrl))
      throw new InputError('--judge-base-url needs an address, such as http://localhost:8000/v1');
    return { baseUrl: given.judgeBaseUrl, keyVariable: 'JUDGE_API_KEY', keyOptional: service?.keyOptional };
  }
  const served = tested.flatMap(({ arms, access }) => arms.map(({ model }) => ({ ...parseModel(model), access })));
  const sibling = served.find((each) => each.provider === provider);
  if (sibling) return { ...sibling.access, price: undefined };
  if (served.every((each) => !each.service)) return { baseUrl: given.baseUrl };
  if (service && !service.address) throw new InputError(`${judge} needs a server of its own. Add --judge-base-url.`);
  return {};
}
