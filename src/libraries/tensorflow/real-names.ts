// Public names of TensorFlow that this library lacks. Using one is unsupported, where any other missing name is a mistake.

const ROOT_NAMES = `
  compiler core tsl v2
  AggregationMethod CriticalSection DeviceSpec Graph IndexedSlicesSpec Operation OptionalSpec RaggedTensorSpec
  RegisterGradient SparseTensorSpec TensorArraySpec TypeSpec VariableAggregation VariableSynchronization approx_top_k
  as_string audio autodiff check_pinned compat complex complex128 complex64 conv
  conv2d_backprop_filter_v2 conv2d_backprop_input_v2 data distribute dtensor edit_distance eig eigvals
  extract_volume_patches feature_column fftnd fingerprint get_current_name_scope grad_pass_through gradients graph_util
  guarantee_const hessians histogram_fixed_width_bins ifftnd import_graph_def init_scope initializers io irfftnd
  is_symbolic_tensor keras lite load_library load_op_library lookup losses make_ndarray make_tensor_proto
  matrix_square_root metrics mlir no_gradient nondifferentiable_batch_function optimizers parallel_stack profiler qint16
  qint32 qint8 quantization queue quint16 quint8 ragged_fill_empty_rows ragged_fill_empty_rows_grad random_index_shuffle
  raw_ops register_tensor_conversion_function required_space_to_batch_paddings resource rfftnd saved_model security sets
  string strings summary sysconfig test timestamp tools tpu train tuple
  type_spec_from_value types variable_creator_scope variant xla python`;

const MATH_NAMES = `
  accumulate_n angle approx_max_k approx_min_k bessel_i0 bessel_i0e bessel_i1 bessel_i1e betainc conj digamma erfcinv
  erfinv igamma igammac imag lbeta lgamma ndtri nextafter polygamma real sobol_sample special zeta`;

const NN_NAMES = `
  RNNCellDeviceWrapper RNNCellDropoutWrapper RNNCellResidualWrapper all_candidate_sampler approx_max_k approx_min_k
  atrous_conv2d_transpose avg_pool3d batch_norm_with_global_normalization collapse_repeated
  compute_accidental_hits conv1d_transpose conv2d_transpose conv3d conv3d_transpose conv_transpose crelu
  ctc_beam_search_decoder ctc_greedy_decoder ctc_loss ctc_unique_labels
  depthwise_conv2d_backprop_filter depthwise_conv2d_backprop_input embedding_lookup_sparse erosion2d
  fixed_unigram_candidate_sampler fractional_avg_pool fractional_max_pool isotonic_regression
  learned_unigram_candidate_sampler local_response_normalization log_poisson_loss lrn max_pool3d max_pool_with_argmax
  nce_loss normalize_moments pool safe_embedding_lookup_sparse sampled_softmax_loss scale_regularization_loss
  separable_conv2d sufficient_statistics with_space_to_batch`;

const LINALG_NAMES = `
  LinearOperator LinearOperatorAdjoint LinearOperatorBlockDiag LinearOperatorBlockLowerTriangular
  LinearOperatorCirculant LinearOperatorCirculant2D LinearOperatorCirculant3D LinearOperatorComposition
  LinearOperatorDiag LinearOperatorFullMatrix LinearOperatorHouseholder LinearOperatorIdentity LinearOperatorInversion
  LinearOperatorKronecker LinearOperatorLowRankUpdate LinearOperatorPermutation LinearOperatorScaledIdentity
  LinearOperatorToeplitz LinearOperatorTridiag LinearOperatorZeros adjoint banded_triangular_solve cholesky
  cholesky_solve cross eig eigh eigh_tridiagonal eigvals eigvalsh experimental expm logdet logm lstsq lu
  lu_matrix_inverse lu_reconstruct lu_solve matrix_rank pinv qr slogdet sqrtm svd triangular_solve tridiagonal_matmul
  tridiagonal_solve`;

const RANDOM_NAMES = `
  Algorithm all_candidate_sampler create_rng_state fixed_unigram_candidate_sampler fold_in gamma get_global_generator
  learned_unigram_candidate_sampler log_uniform_candidate_sampler poisson set_global_generator stateless_binomial
  stateless_gamma stateless_parameterized_truncated_normal stateless_poisson uniform_candidate_sampler`;

const DEBUGGING_NAMES = `
  assert_integer assert_proper_iterable assert_same_float_dtype assert_scalar disable_check_numerics
  disable_traceback_filtering enable_check_numerics enable_traceback_filtering experimental get_log_device_placement
  is_numeric_tensor is_traceback_filtering_enabled set_log_device_placement`;

/** Of a module that is not listed, any name may be real. */
export const MODULE_NAMES: ReadonlyMap<string, string> = new Map([
  ['tensorflow', ROOT_NAMES],
  ['tensorflow.math', MATH_NAMES],
  ['tensorflow.nn', NN_NAMES],
  ['tensorflow.linalg', LINALG_NAMES],
  ['tensorflow.random', RANDOM_NAMES],
  ['tensorflow.debugging', DEBUGGING_NAMES],
]);

export const TENSOR_NAMES = `
  OVERLOADABLE_OPERATORS backing_device consumers cpu eval experimental_ref gpu graph is_packed name op value_index`;

export const VARIABLE_NAMES = `
  SaveSliceInfo aggregation batch_scatter_update constraint count_up_to create eval experimental_ref from_proto graph
  handle initial_value initialized_value initializer is_initialized load op read_value_no_copy synchronization to_proto`;

export const SHAPE_NAMES = `
  as_proto assert_is_fully_defined assert_same_rank cast dims experimental_as_proto experimental_from_proto
  experimental_type_proto flatten from_tensors is_subtype_of most_specific_common_supertype
  most_specific_compatible_shape placeholder_value to_tensors with_rank_at_most`;
