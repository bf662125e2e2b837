// The names that -Wno- takes.
#ifndef AIC_CLI_WARNING_NAMES_H
#define AIC_CLI_WARNING_NAMES_H

#include "cli/cli.h"

// False after a usage error.
bool cli_check_warning_name(const struct cli_invocation *invocation, const char *name);

#endif
