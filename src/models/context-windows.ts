/** The first match counts. A figure is the input that every model of the family takes, on any account. */
const openAiFamilies: [RegExp, number][] = [
  [/^gpt-[56].*-chat/, 128_000],
  // OpenAI sets 128,000 tokens of these windows aside for the output.
  [/^gpt-6/, 922_000],
  [/^gpt-5/, 272_000],
  [/^gpt-4\.1/, 1_000_000],
  [/^(gpt-4o|chatgpt-4o|gpt-4-turbo|gpt-4-\d+-preview|gpt-oss|o1-mini|o1-preview)/, 128_000],
  [/^gpt-4(-|$)/, 8192],
  [/^gpt-3\.5/, 16_385],
  [/^(o\d|claude-)/, 200_000],
  [/^(gemini-|kimi-k3|deepseek-(flash|v4))/, 1_000_000],
  // Earlier releases under these names have smaller windows.
  [/^(codestral(-latest|-25|$)|devstral-2512|mistral-small-26)/, 256_000],
  [/^(deepseek-v[3-9]|kimi-k2|grok-[3-9]|mistral-(large|medium))/, 128_000],
  [/^deepseek-(chat|reasoner)/, 64_000],
]

/** Ollama's own default on most machines. */
const ollamaTokens = 4096
const unknownTokens = 32_768

/** The context window as far as a model's name tells. */
export function assumedContextTokens(provider: string, model: string): number {
  if (provider === 'ollama') return ollamaTokens
  if (provider !== 'openai') return 200_000
  // Gateways put the maker before the name, as in `google/gemini-2.5-pro`.
  const name = model.slice(model.lastIndexOf('/') + 1).toLowerCase()
  return openAiFamilies.find(([family]) => family.test(name))?.[1] ?? unknownTokens
}
