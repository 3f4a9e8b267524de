package diag

import (
	"path/filepath"
	"slices"
)

func actingSettings() []Setting {
	return slices.Concat(limitSettings(), shapeSettings(), captureSettings(), reportSettings(), faultSettings(), diskSettings(),
		rankSettings())
}

func limitSettings() []Setting {
	return []Setting{
		acts("disable", false, "Compiles nothing new.").from("TORCH_COMPILE_DISABLE", "TORCHDYNAMO_DISABLE").keyed(),
		acts("suppress_errors", false, "Runs eagerly, with a warning, where the compiler or a back end fails.").
			from("TORCHDYNAMO_SUPPRESS_ERRORS"),
		acts("recompile_limit", 8, "How many graphs may begin at one place before other calls run eagerly there."),
		acts("accumulated_recompile_limit", 256, "The same limit for all the places in one compiled function together."),
		acts("fail_on_recompile_limit_hit", false, "Raises FailOnRecompileLimitHit at either limit."),
		acts("error_on_recompile", false, "Raises RecompileError, which names the guard, in place of recompiling."),
		alias("cache_size_limit", "recompile_limit"),
		alias("accumulated_cache_size_limit", "accumulated_recompile_limit"),
		alias("fail_on_cache_limit_hit", "fail_on_recompile_limit_hit"),
		alias("skip_code_recursive_on_cache_limit_hit", "skip_code_recursive_on_recompile_limit_hit"),
	}
}

func shapeSettings() []Setting {
	return []Setting{
		acts("assume_static_by_default", true, "Without it, dynamic=None means dynamic=True.").keyed(),
		acts("automatic_dynamic_shapes", true, "Makes a size or a number symbolic once it has changed.").
			from("TORCH_DYNAMO_AUTOMATIC_DYNAMIC_SHAPES").keyed(),
		acts("specialize_int", false, "Compiles anew for each value of a Python int.").keyed(),
		acts("specialize_float", false, "Compiles anew for each value of a Python float.").keyed(),
		acts("force_parameter_static_shapes", true, "Keeps the sizes of parameters constant.").keyed(),
		acts("force_nn_module_property_static_shapes", true,
			"Keeps the sizes of a module's other tensors constant under dynamic=True, until they change.").keyed(),
		acts("allow_ignore_mark_dynamic", false, "Allows code to force a size that mark_dynamic has marked.").keyed(),
		acts("automatic_dynamic_shapes_mark_as", "dynamic",
			"With unbacked, a symbolic size of 0 or 1 is no cause to recompile: if the graph cannot serve it, it runs eagerly.").
			among("dynamic", "unbacked").keyed(),
		acts("prefer_deferred_runtime_asserts_over_guards", false,
			"A failed torch._check or assert on a symbolic size just raises, and is no cause to recompile.").keyed(),
	}
}

func captureSettings() []Setting {
	return []Setting{
		acts("compiled_autograd", false, "Keeps backward() in the graph, so a training step is one program.").keyed(),
		acts("trace_autograd_ops", false, "The same: backward() and autograd.grad() stay in the graph.").keyed(),
		acts("compiled_autograd_kwargs_override", Dict{},
			"Its fullgraph says whether a backward pass that cannot stay in the graph is an error.").keyed(),
		acts("rewrite_assert_with_torch_assert", true, "Checks an assert on a tensor in the graph, with no break.").keyed(),
		acts("do_not_emit_runtime_asserts", false, "Leaves those checks out.").
			from("TORCH_DYNAMO_DO_NOT_EMIT_RUNTIME_ASSERTS").keyed(),
		acts("replay_side_effects", true, "Without it, a graph's writes to Python objects are dropped.").keyed(),
		acts("side_effect_replay_policy", "info", "Whether such writes give a warning or an error.").
			among("silent", "info", "warn", "error").keyed(),
		acts("trace_numpy", true, "Keeps NumPy calls in the graph. Without it, each is a graph break.").keyed(),
		acts("numpy_default_float", "float64", "The dtype of NumPy's floats in a graph, where a call names none.").
			among("float16", "float32", "float64").keyed(),
		acts("numpy_default_complex", "complex128", "The same for complex numbers.").among("complex64", "complex128").keyed(),
		acts("numpy_default_int", "int64", "The same for integers.").among("int8", "int16", "int32", "int64").keyed(),
		acts("allow_empty_graphs", false, "Gives a user's back end the graphs that have no operators too.").keyed(),
		acts("nontraceable_tensor_subclasses", Set{}, "Tensors of these classes break the graph.").keyed(),
		acts("reorderable_logging_functions", Set{}, "Calls of these, such as print, wait until the graph has run.").keyed(),
		acts("ignore_logging_functions", Set{}, "Calls of these are left out of compiled code.").keyed(),
		alias("ignore_logger_methods", "ignore_logging_functions"),
		acts("capture_profiler_record_function", false,
			"Keeps record_function's ranges in compiled code, by ending the graph at each.").keyed(),
		acts("debug_backend_override", "", `Back ends by the graph's number, as in "0-2:eager;>5:aot_eager".`).
			from("TORCH_COMPILE_OVERRIDE_BACKENDS").keyed(),
	}
}

func reportSettings() []Setting {
	return []Setting{
		acts("verbose", false, "Shows Magneto's own frames in messages.").from("TORCHDYNAMO_VERBOSE"),
		acts("log_file_name", nil, "A file to which logs are appended, besides standard error."),
		acts("log_graph_in_out_metadata", false, "Logs the layouts of each graph's inputs and outputs."),
		acts("log_compilation_metrics", true, "Keeps a record of each graph for utils.get_compilation_metrics()."),
		acts("pt2_compile_id_prefix", nil, "Goes before each graph's number in logs and profiles.").
			from("PT2_COMPILE_ID_PREFIX"),
		acts("record_runtime_overhead", true, "Shows the time spent compiling in profiles."),
		acts("cprofile", false, "Prints the time that each stage of each compilation takes.").from("TORCH_COMPILE_CPROFILE"),
		acts("dynamo_profiler", false, "Prints the time spent recording each Python function. A path also gets a pstats file.").
			from("TORCH_COMPILE_DYNAMO_PROFILER").parsedBy(flagOrPath),
		acts("_save_config_ignore",
			Set{"constant_functions", "repro_after", "repro_level", "skipfiles_inline_module_allowlist"},
			"The settings that save_config leaves out."),
	}
}

func faultSettings() []Setting {
	return []Setting{
		acts("verify_correctness", false, "Raises if a new graph's results or gradients differ from eager's.").keyed(),
		acts("repro_tolerance", 0.001, "How far floats may differ in that comparison."),
		acts("repro_ignore_non_fp", false, "Compares only floats.").from("TORCHDYNAMO_REPRO_IGNORE_NON_FP"),
		acts("repro_forward_only", false, "Leaves the backward pass out of it, and out of scripts.").
			from("TORCHDYNAMO_REPRO_FORWARD_ONLY"),
		acts("same_two_models_use_fp64", true, "Allows a result that is about as near to a run in float64 as eager's is."),
		acts("repro_after", nil, "With dynamo or aot, a graph on which the back end fails is written as a script.").
			among("dynamo", "aot").from("TORCHDYNAMO_REPRO_AFTER").keyed(),
		acts("repro_level", 2, "1 writes the whole graph, and 2 shrinks it. 3 also writes each graph beforehand. "+
			"4 also counts wrong results as failures.").from("TORCHDYNAMO_REPRO_LEVEL"),
		acts("replay_record_enabled", false, "Saves a call whose capture fails, for torch._dynamo.replay.").
			from("TORCH_COMPILE_REPLAY_RECORD"),
		acts("debug_dir_root", "./torch_compile_debug", "Where those scripts and calls go.").from("TORCH_COMPILE_DEBUG_DIR").
			parsedBy(func(parent string) any { return filepath.Join(parent, "torch_compile_debug") }),
	}
}

func diskSettings() []Setting {
	return []Setting{
		acts("caching_precompile", false, "Keeps the machine code of kernels across runs.").from("TORCH_CACHING_PRECOMPILE"),
		acts("strict_precompile", false, "Raises PackageError, in place of a warning, if it cannot be kept.").
			from("TORCH_STRICT_PRECOMPILE"),
		acts("automatic_dynamic_local_pgo", true, "Remembers across runs with one job_id which sizes and numbers vary.").
			from("TORCH_DYNAMO_AUTOMATIC_DYNAMIC_LOCAL_PGO"),
		acts("job_id", nil, "Names the job for that.").from("TORCH_COMPILE_JOB_ID", "TORCH_COMPILE_STICKY_PGO_KEY"),
		acts("cache_key_tag", "", "Runs with different tags share nothing.").from("TORCH_COMPILE_CACHE_KEY_TAG"),
		acts("force_disable_caches", false, "Neither reads nor keeps anything on disk.").
			from("TORCH_COMPILE_FORCE_DISABLE_CACHES", "TORCHINDUCTOR_FORCE_DISABLE_CACHES"),
	}
}

func rankSettings() []Setting {
	return []Setting{
		acts("optimize_ddp", true, "Sends each bucket of gradients while the rest of a compiled backward graph runs.").
			among("ddp_optimizer", "python_reducer", "python_reducer_without_compiled_forward", "no_optimization"),
		acts("enable_compiler_collectives", false, "Makes symbolic the sizes that differ between ranks.").
			from("TORCH_COMPILER_COLLECTIVES"),
	}
}
