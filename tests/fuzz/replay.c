// replay FILE...: runs each through the target of its ending, whole and then cut short at some
// places. None may crash, and some must get all the way, or the targets would prove nothing.
#include "support/path.h"
#include "support/source.h"
#include "support/system.h"
#include "targets.h"

enum { CUTS = 4 };

int main(int argc, char **argv) {
    struct arena arena = {0};
    int whole = 0;
    for (int i = 1; i < argc; i++) {
        struct text file = {.arena = &arena};
        const char *problem = system_read_file(argv[i], SOURCE_MAX_BYTES, &file);
        if (problem) {
            fprintf(stderr, "%s: %s\n", argv[i], problem);
            return 1;
        }
        const char *ending = path_extension(argv[i]);
        for (size_t cut = CUTS; cut > 0; cut--) {
            whole += fuzz_target(ending + (*ending == '.'), text_string(&file),
                                 file.length * cut / CUTS);
        }
    }
    arena_free(&arena);
    printf("%d files; %d runs got all the way\n", argc - 1, whole);
    return whole == 0;
}
