// The dtypes that each operation declares, in the order in which its error lists them. Others take any dtype.

const FLOATS = 'bfloat16 half float double';
const COMPLEX = 'complex64 complex128';
const ACTIVATIONS = 'half bfloat16 float double';
const SIGNED = `${FLOATS} int8 int16 int32 int64`;
const REAL = 'float double int32 uint8 int16 int8 int64 bfloat16 uint16 half uint32 uint64';
const ORDERED = `${REAL} qint8 quint8 qint32 qint16 quint16`;
const NUMBERS =
  'float double int32 uint8 int16 int8 complex64 int64 qint8 quint8 qint32 bfloat16 qint16 quint16 uint16 complex128 half uint32 uint64';

const OPERATIONS_BY_DTYPES: readonly (readonly [dtypes: string, operations: string])[] = [
  [`${FLOATS} uint8 uint16 uint32 uint64 int8 int16 int32 int64 ${COMPLEX}`, 'AddV2'],
  [`${FLOATS} uint8 int8 uint16 int16 int32 int64 ${COMPLEX} uint32 uint64`, 'Sub'],
  [`${FLOATS} uint8 int8 uint16 int16 int32 uint32 uint64 int64 ${COMPLEX}`, 'Mul RealDiv FloorDiv TruncateDiv'],
  [`int8 int16 int32 int64 uint8 uint16 uint32 uint64 ${FLOATS}`, 'FloorMod'],
  [`int32 int64 ${FLOATS}`, 'TruncateMod'],
  [`bfloat16 float half double int8 int16 int32 int64 ${COMPLEX}`, 'Pow'],
  [`${FLOATS} int8 uint8 int16 uint16 int32 uint32 int64 uint64`, 'Maximum Minimum'],
  [`${FLOATS} int32 int64 ${COMPLEX}`, 'SquaredDifference'],
  [`half float bfloat16 double ${COMPLEX}`, 'DivNoNan'],
  [
    `${FLOATS} ${COMPLEX}`,
    'MulNoNan Sqrt Rsqrt Exp Expm1 Log Log1p Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh Sigmoid',
  ],
  [`${ACTIVATIONS} ${COMPLEX}`, 'Xlogy Xdivy Xlog1py'],
  [FLOATS, 'Atan2 Erf Erfc Floor Ceil Rint IsNan IsInf IsFinite CumulativeLogsumexp CheckNumerics'],
  [
    REAL,
    'Less LessEqual Greater GreaterEqual Relu6 TopKV2 SegmentMax SegmentMin UnsortedSegmentMax UnsortedSegmentMin',
  ],
  [`${REAL} qint8`, 'Relu'],
  [`${SIGNED} ${COMPLEX}`, 'Neg Sign Round Reciprocal'],
  [SIGNED, 'Abs'],
  [`${SIGNED} uint8 uint16 uint32 uint64 ${COMPLEX}`, 'Square'],
  [`${SIGNED} uint16 uint32`, 'Range'],
  [
    NUMBERS,
    `Sum Prod Mean EuclideanNorm Cumsum Cumprod BiasAdd
     SegmentSum SegmentMean SegmentProd UnsortedSegmentSum UnsortedSegmentProd`,
  ],
  [`${NUMBERS} variant`, 'AddN'],
  [ORDERED, 'Max Min'],
  [`${ORDERED} bool`, 'ArgMax ArgMin'],
  [`${FLOATS} int32 int64 uint8 uint16 uint32 uint64 ${COMPLEX}`, 'MatMul'],
  [`${FLOATS} int16 int32 int64 uint8 uint16 uint32 uint64 ${COMPLEX}`, 'BatchMatMulV2'],
  ['int8 int16 int32 int64 uint8 uint16 uint32 uint64', 'BitwiseAnd BitwiseOr BitwiseXor Invert LeftShift RightShift'],
  [
    ACTIVATIONS,
    `AvgPool LeakyRelu Elu Selu Softplus Softsign Softmax LogSoftmax L2Loss
     SoftmaxCrossEntropyWithLogits SparseSoftmaxCrossEntropyWithLogits`,
  ],
  [`double float half ${COMPLEX}`, 'MatrixInverse MatrixSolve Cholesky'],
  [`half float double ${COMPLEX}`, 'MatrixDeterminant'],
  [`${ACTIVATIONS} int32`, 'Conv2D'],
  [`${ACTIVATIONS} int32 int64 uint8 int16 int8 uint16 qint8`, 'MaxPool'],
  [
    `${FLOATS} int64 int32 uint8 uint16 uint32 uint64 int8 int16 ${COMPLEX} qint8 quint8 qint16 quint16 qint32`,
    'Bitcast',
  ],
  ['int32 int64', 'InvertPermutation UnravelIndex'],
];

const UNSIGNED = 'uint8 uint16 uint32 uint64';

/** Dtypes that an operation declares, and for which the CPU has no kernel. */
const WITHOUT_KERNEL: readonly (readonly [dtypes: string, operations: string])[] = [
  [`int8 int16 int32 int64 ${UNSIGNED}`, 'RealDiv Reciprocal'],
  ['half bfloat16', 'TruncateMod Rint'],
  ['bool int8 int16 uint8 uint16 uint32 uint64', 'Einsum'],
  ['bool', 'TensorScatterAdd TensorScatterSub TensorScatterMax TensorScatterMin UpperBound LowerBound'],
  [UNSIGNED, 'MatMul BatchMatMulV2'],
  ['int8 int16 uint16 uint32', 'Range'],
  ['half', 'MatrixSolve Cholesky MatrixDeterminant'],
];

function byOperation(table: typeof WITHOUT_KERNEL): ReadonlyMap<string, readonly string[]> {
  return new Map(
    table.flatMap(([dtypes, operations]) => operations.split(/\s+/).map((name) => [name, dtypes.split(' ')] as const)),
  );
}

export const DECLARED_DTYPES = byOperation(OPERATIONS_BY_DTYPES);
export const DTYPES_WITHOUT_KERNEL = byOperation(WITHOUT_KERNEL);
