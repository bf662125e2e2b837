#!/usr/bin/env bash
# The VS Code extension keeps up with the grammar and with the form of messages.
# shellcheck source=tests/cli/expect.bash
. "$(dirname "$0")/expect.bash"

extension=$root/grammar/vscode
patterns=$(grep -E '"(match|begin)":' "$extension/ai.tmLanguage.json")
mapfile -t keywords < <(grep -oE '[A-Z]+ "[a-z]+"' "$root/grammar/ai.y" | cut -d '"' -f 2)
((${#keywords[@]} > 50)) || fail "the keywords of ai.y were not found"
for keyword in "${keywords[@]}"; do
    [[ $patterns =~ [^a-z]${keyword}[^a-z] ]] || fail "'$keyword' is not highlighted"
done

matcher=$(sed -n 's/.*"regexp": "\(.*\)",/\1/p' "$extension/package.json")
printf '\n  tree\n' >"my agent.ai"
message=$("$AIC" check "my agent.ai" 2>&1 | head -n 1) || true
[[ $message =~ $matcher && ${BASH_REMATCH[*]:1} == "my agent.ai 2 7 error expected a name"* ]] ||
    fail "the problem matcher misreads: $message"
