// The entry point of aic.
#include <stdio.h>

int main(void) {
    return puts("aic " AIC_COMPILER_VERSION) < 0;
}
