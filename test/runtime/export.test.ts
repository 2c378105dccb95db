import { expect, test } from 'vitest';
import { open, printed } from './support';

async function exported(text: string, format: 'npy' | 'code', position = -1) {
  const opened = await open(text);
  return opened.service.inspect('export', 'cell 1', {
    pictureId: opened.scene.pictures.at(position).picture.id,
    format,
  });
}
async function contentOf(...args: Parameters<typeof exported>): Promise<Blob> {
  const answer = await exported(...args);
  if ('refusal' in answer) throw new Error(answer.refusal);
  return answer.content;
}

const FLOATS = "[[0.1, -0.0, 1e-40, 3e38], [float('nan'), float('inf'), -float('inf'), 1 / 3]]";
test.each([
  [`np.array(${FLOATS}, np.float32).T`, 'v.dtype, v.shape, v.tolist()'],
  ['np.array([2**64 - 1], np.uint64)', 'v.dtype, v.tolist()'],
  ['np.zeros((2, 0, 3), bool)', 'v.dtype, v.shape'],
  ['np.ma.array([1, 2], mask=[True, False])', 'v, v.data'],
  [`torch.tensor(${FLOATS}).bfloat16()`, 'type(v), v.dtype, v.tolist()'],
  ['torch.tensor(-2**63)', 'type(v), v.dtype, v.tolist()'],
  [`tf.constant(${FLOATS}, tf.float64)`, 'type(v), v.dtype, v.numpy().tolist()'],
  ['Nd4j.createFromArray([1, 2]).castTo(DataType.LONG)', 'v.dataType(), v.tolist()'],
])('the code for %s makes it again', async (expression, facts) => {
  const text = `from nd4j import *\nv = ${expression}`;
  const code = await (await contentOf(text, 'code')).text();
  const original = await printed(`${text}\nprint(${facts})`);
  expect(original).not.toContain('Error');
  expect(await printed(`${code}print(${facts})`)).toBe(original);
});

test('a file holds the version that is drawn', async () => {
  const cells = async (position: number): Promise<number[]> => [
    ...new Uint8Array(await (await contentOf('x = np.uint8([1, 2])\nx[0] = 7', 'npy', position)).arrayBuffer(), 128),
  ];
  expect([await cells(0), await cells(-1)]).toEqual([
    [1, 2],
    [7, 2],
  ]);
});

test('says what bfloat16 becomes, and refuses what is too large', async () => {
  expect(await exported('v = torch.ones(2).bfloat16()', 'npy')).toMatchObject({
    remark: expect.stringContaining('float32'),
  });
  expect(await exported('v = np.zeros((200, 101))', 'code')).toEqual({
    refusal: 'v has 20,200 cells, and code is written for up to 20,000. Save it as .npy instead.',
  });
});
