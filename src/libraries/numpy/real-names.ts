// The names in NumPy 2.5. Using one that we lack is unsupported; any other name is an AttributeError.

export const NUMPY_NAMES = `
  _CopyMode _NoValue _core doc matlib matrixlib version
  False_ ScalarType True_ abs absolute acos acosh add all allclose amax amin angle any append apply_along_axis
  apply_over_axes arange arccos arccosh arcsin arcsinh arctan arctan2 arctanh argmax argmin argpartition argsort
  argwhere around array array2string array_equal array_equiv array_repr array_split array_str asanyarray asarray
  asarray_chkfinite ascontiguousarray asfortranarray asin asinh asmatrix astype atan atan2 atanh atleast_1d atleast_2d
  atleast_3d average bartlett base_repr binary_repr bincount bitwise_and bitwise_count bitwise_invert
  bitwise_left_shift bitwise_not bitwise_or bitwise_right_shift bitwise_xor blackman block bmat bool bool_ broadcast
  broadcast_arrays broadcast_shapes broadcast_to busday_count busday_offset busdaycalendar byte bytes_ c_ can_cast
  cbrt cdouble ceil char character choose clip clongdouble column_stack common_type complex128 complex256 complex64
  complexfloating compress concat concatenate conj conjugate convolve copy copysign copyto core corrcoef correlate cos
  cosh count_nonzero cov cross csingle ctypeslib cumprod cumsum cumulative_prod cumulative_sum datetime64
  datetime_as_string datetime_data deg2rad degrees delete diag diag_indices diag_indices_from diagflat diagonal diff
  digitize divide divmod dot double dsplit dstack dtype dtypes e ediff1d einsum einsum_path emath empty empty_like
  equal errstate euler_gamma exceptions exp exp2 expand_dims expm1 extract eye f2py fabs fft fill_diagonal finfo fix
  flatiter flatnonzero flexible flip fliplr flipud float128 float16 float32 float64 float_power floating floor
  floor_divide fmax fmin fmod format_float_positional format_float_scientific frexp from_dlpack frombuffer fromfile
  fromfunction fromiter frompyfunc fromregex fromstring full full_like gcd generic genfromtxt geomspace get_include
  get_printoptions getbufsize geterr geterrcall gradient greater greater_equal half hamming hanning heaviside
  histogram histogram2d histogram_bin_edges histogramdd hsplit hstack hypot i0 identity iinfo imag index_exp indices
  inexact inf info inner insert int16 int32 int64 int8 int_ intc integer interp intersect1d intp invert is_busday
  isclose iscomplex iscomplexobj isdtype isfinite isfortran isin isinf isnan isnat isneginf isposinf isreal isrealobj
  isscalar issubdtype iterable ix_ kaiser kron lcm ldexp left_shift less less_equal lexsort lib linalg linspace
  little_endian load loadtxt log log10 log1p log2 logaddexp logaddexp2 logical_and logical_not logical_or logical_xor
  logspace long longdouble longlong ma mask_indices matmul matrix matrix_transpose matvec max maximum may_share_memory
  mean median memmap meshgrid mgrid min min_scalar_type minimum mintypecode mod modf moveaxis multiply nan nan_to_num
  nanargmax nanargmin nancumprod nancumsum nanmax nanmean nanmedian nanmin nanpercentile nanprod nanquantile nanstd
  nansum nanvar ndarray ndenumerate ndim ndindex nditer negative nested_iters newaxis nextafter nonzero not_equal
  number object_ ogrid ones ones_like outer packbits pad partition percentile permute_dims pi piecewise place poly
  poly1d polyadd polyder polydiv polyfit polyint polymul polynomial polysub polyval positive pow power printoptions
  prod promote_types ptp put put_along_axis putmask quantile r_ rad2deg radians random ravel ravel_multi_index real
  real_if_close rec recarray reciprocal record remainder repeat require reshape resize result_type right_shift rint
  roll rollaxis roots rot90 round s_ save savetxt savez savez_compressed sctypeDict searchsorted select
  set_printoptions setbufsize setdiff1d seterr seterrcall setxor1d shape shares_memory short show_config show_runtime
  sign signbit signedinteger sin sinc single sinh size sort sort_complex spacing split sqrt square squeeze stack std
  str_ strings subtract sum swapaxes take take_along_axis tan tanh tensordot test testing tile timedelta64 trace
  transpose trapezoid tri tril tril_indices tril_indices_from trim_zeros triu triu_indices triu_indices_from
  true_divide trunc typecodes typename typing ubyte ufunc uint uint16 uint32 uint64 uint8 uintc uintp ulong ulonglong
  union1d unique unique_all unique_counts unique_inverse unique_values unpackbits unravel_index unsignedinteger
  unstack unwrap ushort vander var vdot vecdot vecmat vectorize void vsplit vstack where zeros zeros_like
`;

export const NDARRAY_NAMES = `
  T all any argmax argmin argpartition argsort astype base byteswap choose clip compress conj conjugate copy ctypes
  cumprod cumsum data device diagonal dot dtype dump dumps fill flags flat flatten getfield imag item itemsize mT max
  mean min nbytes ndim nonzero partition prod put ravel real repeat reshape resize round searchsorted setfield
  setflags shape size sort squeeze std strides sum swapaxes take to_device tobytes tofile tolist trace transpose var
  view __array__ __array_finalize__ __array_function__ __array_namespace__ __array_priority__ __array_struct__
  __array_ufunc__ __array_wrap__ __dlpack__
`;
