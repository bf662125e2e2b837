// File names as text. Nothing here looks at the disk.
#ifndef AIC_SUPPORT_PATH_H
#define AIC_SUPPORT_PATH_H

#include "support/arena.h"

// The parts of "agents/guard.ai" are "agents", "guard.ai", "guard" and ".ai". A missing one is "".
const char *path_folder(struct arena *arena, const char *path);
const char *path_name(const char *path);
const char *path_stem(struct arena *arena, const char *path);
const char *path_extension(const char *path);

// `name` as seen from `folder`; just `name` if that is absolute, or the folder is "" or ".".
const char *path_join(struct arena *arena, const char *folder, const char *name);

#endif
