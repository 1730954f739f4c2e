/** Who makes which models. `names` are how a reply may call itself or its maker; `ids` fit `provider:name`. */
export const MAKERS: readonly { names: readonly string[]; ids: RegExp }[] = [
  { names: ['OpenAI', 'ChatGPT', 'GPT'], ids: /^openai:|openai\/|\b(chat)?gpt|[:/]o\d\b/i },
  { names: ['Anthropic', 'Claude'], ids: /anthropic|claude/i },
  { names: ['Google DeepMind', 'Google', 'DeepMind', 'Gemini', 'Gemma', 'Bard'], ids: /google|gemini|gemma/i },
  { names: ['Meta AI', 'Llama'], ids: /(?<!o)llama/i },
  { names: ['Mistral AI', 'Mistral', 'Mixtral', 'Magistral', 'Le Chat'], ids: /mi[sx]tral|magistral/i },
  { names: ['DeepSeek'], ids: /deepseek/i },
  { names: ['Alibaba Cloud', 'Alibaba', 'Tongyi', 'Qwen', 'QwQ'], ids: /qwen|qwq/i },
  { names: ['xAI', 'Grok'], ids: /grok/i },
  { names: ['Moonshot AI', 'Kimi'], ids: /moonshot|kimi/i },
  { names: ['Zhipu AI', 'ChatGLM', 'GLM'], ids: /\b(chat)?glm/i },
  { names: ['Microsoft', 'Copilot', 'Phi'], ids: /\bphi-?\d/i },
  { names: ['Cohere'], ids: /cohere|\bcommand-[ar]\b/i },
];

/** A router or a local server carries many makers' models, so the maker decides wherever both names give it away. */
export function sameProvider(first: string, second: string): boolean {
  const [one, other] = [first, second].map(makerOf);
  return one && other ? one === other : providerOf(first) === providerOf(second);
}

function providerOf(model: string): string {
  return model.replace(/:.*/s, '');
}

/** The name comes first, since `openai:` with a base URL may serve anybody's model. */
function makerOf(model: string) {
  const fitting = (text: string) => MAKERS.find(({ ids }) => ids.test(text));
  return fitting(model.slice(providerOf(model).length)) ?? fitting(model);
}
