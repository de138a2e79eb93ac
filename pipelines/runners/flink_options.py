"""The options of Beam's runner for Flink. They are declared in Java, so Python's parser does not know them."""

import argparse

_NUMBERS = """
    auto_watermark_interval checkpoint_timeout_millis checkpointing_interval environment_expiration_millis
    execution_retry_delay file_input_split_max_size_m_b job_check_interval_in_secs latency_tracking_interval
    max_bundle_size max_bundle_time_mills min_pause_between_checkpoints num_concurrent_checkpoints
    number_of_execution_retries shutdown_sources_after_idle_ms source_static_split_threshold_mb
"""
_TEXTS = """
    checkpointing_mode execution_mode_for_batch flink_conf_dir report_checkpoint_duration savepoint_path
    state_backend state_backend_factory state_backend_storage_path
"""
_OFF_BY_DEFAULT = """
    allow_non_restored_state auto_balance_write_files_sharding_enabled disable_metrics enable_stable_input_drain
    externalized_checkpoints_enabled faster_copy finish_bundle_before_checkpointing force_unaligned_checkpoint_enabled
    load_balance_bundles object_reuse re_iterable_group_by_key_result retain_externalized_checkpoints_on_cancellation
    unaligned_checkpoint_enabled use_data_stream_for_batch
"""
_ON_BY_DEFAULT = "attached_mode fail_on_checkpointing_errors force_slot_sharing_group operator_chaining"


def add_flink_options(parser: argparse.ArgumentParser) -> None:
    for name in _NUMBERS.split():
        parser.add_argument(f"--{name}", type=int)
    for name in _TEXTS.split():
        parser.add_argument(f"--{name}")
    for name in _OFF_BY_DEFAULT.split():
        parser.add_argument(f"--{name}", action="store_const", const=True)
    for name in _ON_BY_DEFAULT.split():
        parser.add_argument(f"--{name}", choices=("true", "false"))
