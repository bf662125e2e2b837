// Writes verdicts as JUnit XML, which CI servers read.
#include "simulate/suite.h"
#include "support/markup.h"

static void add_attribute(struct text *out, const char *name, const char *value) {
    text_format(out, " %s=\"", name);
    text_add_markup(out, value);
    text_add(out, "\"");
}

static void add_case(struct text *out, const struct suite *suite, const struct verdict *verdict) {
    text_add(out, "    <testcase");
    add_attribute(out, "name", verdict->test->name);
    add_attribute(out, "classname", suite->tables->agent->declared.name);
    add_attribute(out, "file", verdict->test->location.source->path);
    text_format(out, " line=\"%u\"", location_line(verdict->test->location));
    if (verdict->has_passed) {
        text_add(out, "/>\n");
        return;
    }
    struct text report = {.arena = out->arena};
    failure_render(&verdict->failure, NULL, false, &report);
    text_add(out, ">\n      <failure");
    add_attribute(out, "message", verdict->failure.message);
    text_add(out, ">");
    text_add_markup(out, text_string(&report));
    text_add(out, "</failure>\n    </testcase>\n");
}

void suites_write_junit(struct text *out, const struct suite *suites, size_t count) {
    text_add(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    for (const struct suite *suite = suites; suite < suites + count; suite++) {
        text_add(out, "  <testsuite");
        add_attribute(out, "name", suite->tables->agent->declared.name);
        text_format(out, " tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n", suite->verdicts.count,
                    suite_failures(suite));
        for (size_t i = 0; i < suite->verdicts.count; i++) {
            add_case(out, suite, &suite->verdicts.items[i]);
        }
        text_add(out, "  </testsuite>\n");
    }
    text_add(out, "</testsuites>\n");
}
