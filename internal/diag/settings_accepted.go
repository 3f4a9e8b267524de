package diag

// unneeded is settings that do nothing for one reason.
type unneeded struct {
	reason   string
	settings []Setting
}

func acceptedSettings() (all []Setting) {
	for _, group := range unneededGroups {
		for _, setting := range group.settings {
			setting.Role, setting.Doc = Accepted, group.reason
			all = append(all, setting)
		}
	}
	return all
}

var unneededGroups = []unneeded{
	{
		"Capture runs the real interpreter, so all Python is followed, with no list of what to skip or inline.",
		[]Setting{
			{Name: "skipfiles_inline_module_allowlist", Default: Dict{}},
			{Name: "allowed_functions_module_string_ignorelist", Default: Set{
				"torch._decomp", "torch._prims", "torch._refs", "torch.distributions", "torch.testing",
			}},
			{Name: "skip_torchrec", Default: true},
			{Name: "dont_skip_tracing", Default: false},
			{Name: "allow_rnn", Default: false},
			{Name: "enable_trace_contextlib", Default: true},
			{Name: "enable_trace_unittest", Default: false},
			{Name: "enable_faithful_generator_behavior", Default: true},
			{Name: "inline_inbuilt_nn_modules", Default: true},
			{Name: "nested_graph_breaks", Default: false},
			{Name: "traceable_tensor_subclasses", Default: Set{}},
			{Name: "capture_autograd_function", Default: true},
			{Name: "capture_func_transforms", Default: true},
			{Name: "raise_on_ctx_manager_usage", Default: true},
			{Name: "graph_break_on_nn_param_ctor", Default: true},
			{Name: "wrap_top_frame", Default: false},
			{Name: "minimum_call_count", Default: 1},
			{Name: "skip_code_recursive_on_recompile_limit_hit", Default: true},
			{Name: "skip_fsdp_hooks", Default: true},
			{Name: "inline_torch_dispatch_torch_compile", Default: true},
			{Name: "constant_fold_autograd_profiler_enabled", Default: false},
			{Name: "enable_dynamo_decompositions", Default: true},
			{Name: "error_on_dynamo_callback_in_fullgraph_compiled_code", Default: false},
			{Name: "skip_fwd_side_effects_in_bwd_under_checkpoint", Default: false},
		},
	},
	{
		"A guard on an unchanged object costs one comparison, so none is left out and there is one way to check them.",
		[]Setting{
			{Name: "guard_nn_modules", Default: true},
			{Name: "guard_nn_modules_using_dict_tags", Default: true},
			{Name: "use_lamba_guard_for_object_aliasing", Default: false},
			{Name: "skip_fsdp_guards", Default: true},
			{Name: "skip_nnmodule_hook_guards", Default: true},
			{Name: "skip_no_tensor_aliasing_guards_on_parameters", Default: true},
			{Name: "skip_tensor_guards_with_matching_dict_tags", Default: true},
			{Name: "skip_guards_on_constant_func_defaults", Default: false},
			{Name: "assume_dunder_attributes_remain_unchanged", Default: true},
			{Name: "use_recursive_dict_tags_for_guards", Default: false},
			{Name: "max_saved_pointers_for_recursive_dict_tags_check", Default: 256},
			{Name: "enable_cpp_guard_manager", Default: true},
			{Name: "enable_cpp_symbolic_shape_guards", Default: false},
			{Name: "enable_cpp_framelocals_guard_eval", Default: true},
			{Name: "_unsafe_skip_fsdp_module_guards", Default: false, Variables: []string{"UNSAFE_SKIP_FSDP_MODULE_GUARDS"}},
			{Name: "report_guard_failures", Default: true},
		},
	},
	{
		"Any size or number can be symbolic, those from a tensor's data too.",
		[]Setting{
			{Name: "dynamic_shapes", Default: true},
			{Name: "capture_scalar_outputs", Default: false, Variables: []string{"TORCHDYNAMO_CAPTURE_SCALAR_OUTPUTS"}},
			{Name: "capture_dynamic_output_shape_ops", Default: false, Variables: []string{"TORCHDYNAMO_CAPTURE_DYNAMIC_OUTPUT_SHAPE_OPS"}},
			{Name: "force_unspec_int_unbacked_size_like_on_torchrec_kjt", Default: false},
			{Name: "allow_unspec_int_on_nn_module", Default: false},
		},
	},
	{
		"The back end always drops dead code, shares the code of repeated layers, and packs weights without freezing them.",
		[]Setting{
			{Name: "dead_code_elimination"},
			{Name: "prepare_freezing", Default: false, Variables: []string{"TORCHDYNAMO_PREPARE_FREEZING"}},
			{Name: "use_graph_deduplication", Default: false},
			{Name: "track_nodes_for_deduplication", Default: false},
			{Name: "graph_deduplication_lint", Default: false},
			{Name: "enable_invoke_subgraph_regional_compile", Default: false},
			{Name: "install_free_tensors", Default: false},
			{Name: "debug_inductor_config_override", Default: ""},
			{Name: "use_lazy_graph_module", Default: true, Variables: []string{"TORCH_COMPILE_USE_LAZY_GRAPH_MODULE"}},
		},
	},
	{
		"Recording uses the operators' own shape rules and the one tape, with no fake tensors.",
		[]Setting{
			{Name: "fake_tensor_cache_enabled", Default: true, Variables: []string{"TORCH_FAKE_TENSOR_DISPATCH_CACHE"}},
			{Name: "fake_tensor_cache_crosscheck_enabled", Default: false, Variables: []string{"TORCH_FAKE_TENSOR_DISPATCH_CACHE_CROSSCHECK"}},
			{Name: "fake_tensor_disable_inference_mode", Default: true},
			{Name: "raise_on_unsafe_aot_autograd", Default: false},
			{Name: "_autograd_backward_strict_mode_banned_ops", Default: List{
				"layout", "is_neg", "is_conj", "is_pinned",
			}},
			{Name: "_autograd_backward_strict_mode_conditional_banned_ops", Default: List{
				"stride", "storage_offset", "is_contiguous",
			}},
			{Name: "leaf_function_validate_outputs", Default: false},
			{Name: "leaf_function_check_escaped_gradients", Default: false},
		},
	},
	{
		"Magneto writes no TorchScript or exported program, and has no symbolic tracing, sparse tensors, CUDA or remote cache.",
		[]Setting{
			{Name: "error_on_nested_jit_trace", Default: true},
			{Name: "error_on_nested_fx_trace", Default: true},
			{Name: "force_compile_during_fx_trace", Default: false},
			{Name: "capture_sparse_compute", Default: true},
			{Name: "install_free_tensors_for_export", Default: true},
			{Name: "cudagraph_backend_keep_input_mutation", Default: false},
			{Name: "cudagraph_backend_support_input_mutation", Default: false},
			{Name: "only_allow_pt2_compliant_ops", Default: false},
			{Name: "_custom_ops_profile"},
			{Name: "automatic_dynamic_remote_pgo"},
			{Name: "enable_aot_compile", Default: true},
			{Name: "optimize_ddp_lazy_compile", Default: false},
			{Name: "use_numpy_random_stream", Default: false},
		},
	},
	{
		"It is for the upkeep of PyTorch's own compiler on CPython.",
		[]Setting{
			{Name: "base_dir", Default: ""},
			{Name: "issue_3_13_0_warning", Default: true},
			{Name: "debug_force_nested_calls", Default: false},
			{Name: "debug_force_graph_break_on_leaf_return", Default: false},
			{Name: "debug_disable_compile_counter", Default: false},
			{Name: "record_compile_time_instruction_count", Default: false},
			{Name: "inject_BUILD_SET_unimplemented_TESTING_ONLY", Default: false},
			{Name: "run_gc_after_compile", Default: true, Variables: []string{"TORCH_DYNAMO_RUN_GC_AFTER_COMPILE"}},
			{Name: "invalidate_compile_context_weakrefs"},
		},
	},
}
