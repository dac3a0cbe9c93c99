// Writes a tiny llama model in the GGUF format, version 3. Its weights are made up: it babbles lower-case letters and
// never stops by itself, but real servers load it, count its tokens and hold it to a grammar.

const [width, hidden, heads, alignment] = [64, 128, 2, 32]
const [float32, normalToken, unknownToken, controlToken, byteToken] = [0, 1, 2, 3, 6]

const number = (Type) => (value) => Buffer.from(Type.of(value).buffer)
const [u32, i32, f32] = [Uint32Array, Int32Array, Float32Array].map(number)
const u64 = (value) => number(BigUint64Array)(BigInt(value))
const text = (value) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)])
const typeIds = new Map([
  [u32, 4],
  [i32, 5],
  [f32, 6],
  [text, 8],
])
const listType = 9

const entry = (key, write, value) =>
  Array.isArray(value)
    ? [text(key), u32(listType), u32(typeIds.get(write)), u64(value.length), ...value.map((item) => write(item))]
    : [text(key), u32(typeIds.get(write)), write(value)]

const range = (length, make) => Array.from({ length }, (_, index) => make(index))

const vocabulary = [
  ['<unk>', unknownToken],
  ['<s>', controlToken],
  ['</s>', controlToken],
  ...range(256, (byte) => [`<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`, byteToken]),
  ['▁', normalToken],
  ...range(94, (index) => [String.fromCharCode(33 + index), normalToken]),
]

const chatTemplate =
  '{% for message in messages %}{{ message.role }}: {{ message.content }}\n{% endfor %}' +
  '{% if add_generation_prompt %}assistant: {% endif %}'

function tensors() {
  let seed = 1
  const noise = () => {
    seed = (seed * 48271) % 2147483647
    return (seed / 2147483647 - 0.5) * 0.04
  }
  const matrix = (columns, rows, first = noise) => ({
    shape: [columns, rows],
    values: range(columns * rows, (index) => (index % columns ? noise() : first(index / columns))),
  })
  const ones = { shape: [width], values: range(width, () => 1) }
  // Every embedding is large in its first dimension, which the output turns into a liking for letters.
  const liking = (token) => (/^[a-z]$/.test(vocabulary[token][0]) ? 2 : -2)
  return Object.entries({
    token_embd: matrix(width, vocabulary.length, () => 1),
    'blk.0.attn_norm': ones,
    ...Object.fromEntries(['q', 'k', 'v', 'output'].map((part) => [`blk.0.attn_${part}`, matrix(width, width)])),
    'blk.0.ffn_norm': ones,
    'blk.0.ffn_gate': matrix(width, hidden),
    'blk.0.ffn_up': matrix(width, hidden),
    'blk.0.ffn_down': matrix(hidden, width),
    output_norm: ones,
    output: matrix(width, vocabulary.length, liking),
  })
}

const padded = (bytes) => Buffer.concat([bytes], Math.ceil(bytes.length / alignment) * alignment)

export function tinyModel(contextLength) {
  const metadata = [
    entry('general.architecture', text, 'llama'),
    entry('general.file_type', u32, float32),
    entry('llama.context_length', u32, contextLength),
    entry('llama.embedding_length', u32, width),
    entry('llama.feed_forward_length', u32, hidden),
    entry('llama.block_count', u32, 1),
    entry('llama.attention.head_count', u32, heads),
    entry('llama.attention.head_count_kv', u32, heads),
    entry('llama.attention.layer_norm_rms_epsilon', f32, 1e-5),
    entry('llama.rope.dimension_count', u32, width / heads),
    entry('tokenizer.ggml.model', text, 'llama'),
    entry(
      'tokenizer.ggml.tokens',
      text,
      vocabulary.map(([token]) => token),
    ),
    entry(
      'tokenizer.ggml.scores',
      f32,
      vocabulary.map(() => 0),
    ),
    entry(
      'tokenizer.ggml.token_type',
      i32,
      vocabulary.map(([, type]) => type),
    ),
    entry('tokenizer.ggml.bos_token_id', u32, 1),
    entry('tokenizer.ggml.eos_token_id', u32, 2),
    entry('tokenizer.chat_template', text, chatTemplate),
  ]
  const [index, data] = [[], []]
  let offset = 0
  for (const [name, { shape, values }] of tensors()) {
    index.push(text(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(float32), u64(offset))
    data.push(padded(Buffer.from(Float32Array.from(values).buffer)))
    offset += data.at(-1).length
  }
  const head = [Buffer.from('GGUF'), u32(3), u64(data.length), u64(metadata.length), ...metadata.flat(), ...index]
  return Buffer.concat([padded(Buffer.concat(head)), ...data])
}
