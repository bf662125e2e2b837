# The addon is slow, so the test takes one sample: a machine with trees, timers and an inbox.
aic_script_test(safety.misra no_sanitizer misra modem)
aic_script_test(safety.stack targets stack cortex-m0)
