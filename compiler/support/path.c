// Splits and joins paths at '/'.
#include "support/path.h"

#include <string.h>

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(struct arena *arena, const char *path) {
    size_t length = (size_t)(path_name(path) - path);
    return arena_copy(arena, path, length > 1 ? length - 1 : length);
}

const char *path_extension(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

const char *path_stem(struct arena *arena, const char *path) {
    const char *name = path_name(path);
    return arena_copy(arena, name, (size_t)(path_extension(path) - name));
}

const char *path_join(struct arena *arena, const char *folder, const char *name) {
    if (*name == '/' || !*folder || strcmp(folder, ".") == 0) {
        return name;
    }
    return arena_format(arena, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
                        name);
}
