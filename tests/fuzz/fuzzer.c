// libFuzzer's entry. AIC_FUZZ_TARGET names the target.
#include "targets.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const char *ending = getenv("AIC_FUZZ_TARGET");
    fuzz_target(ending ? ending : "ai", (const char *)bytes, length);
    return 0;
}
