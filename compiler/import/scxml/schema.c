// Holds a document against the part of SCXML that can be imported, so that the later steps meet
// nothing that they would pass over.
#include "import/scxml/chart.h"

#include "support/suggest.h"

#include <string.h>

#define SCXML_NAMESPACE "http://www.w3.org/2005/07/scxml"
#define CONTENT "raise send cancel assign log "
#define HANDLERS "onentry onexit transition datamodel "

// Each word of a list is followed by a space.
static const struct rule {
    const char *name, *attributes, *required, *children;
} rules[] = {
    {"scxml", "initial name version datamodel binding ", NULL,
     "state parallel final datamodel transition "},
    {"state", "id initial ", NULL, HANDLERS "state parallel final history initial "},
    {"parallel", "id ", NULL, HANDLERS "state parallel history "},
    {"final", "id ", NULL, "onentry onexit "},
    {"history", "id type ", NULL, "transition "},
    {"initial", "id ", NULL, "transition "},
    {"transition", "event cond target type ", NULL, CONTENT "if "},
    {"onentry", "", NULL, CONTENT "if "},
    {"onexit", "", NULL, CONTENT "if "},
    {"if", "cond ", "cond", CONTENT "if elseif else "},
    {"elseif", "cond ", "cond", ""},
    {"else", "", NULL, ""},
    {"raise", "event ", "event", ""},
    {"send", "event eventexpr target targetexpr type typeexpr id delay delayexpr ", NULL, ""},
    {"cancel", "sendid sendidexpr ", NULL, ""},
    {"log", "label expr ", NULL, ""},
    {"datamodel", "", NULL, "data "},
    {"data", "id expr ", "id", ""},
    {"assign", "location expr ", "location", ""},
};

static const struct {
    const char *element, *attribute, *values;
} choices[] = {
    {"scxml", "binding", "early late "},
    {"history", "type", "shallow deep "},
    {"transition", "type", "external internal "},
};

#define EVENT_DATA "events carry no object data here", "keep the values in <data>, with <assign>"

// Elements and attributes.
static const struct refusal {
    const char *name, *reason, *help;
} refusals[] = {
    {"script", "an agent runs no scripts", "use <assign> and <if>, or move the code into C"},
    {"invoke", "an agent starts no other session or service",
     "nest the other chart's states here, or let C start the work and send an event at its end"},
    {"foreach", "data can only be integers and booleans", "write out each round"},
    {"donedata", EVENT_DATA},
    {"param", EVENT_DATA},
    {"content", EVENT_DATA},
    {"namelist", EVENT_DATA},
    {"idlocation", "data can only be integers and booleans", "give the <send> an 'id'"},
    {"src", "no other file is loaded", "write what it holds here"},
    {"include", "no other file is loaded", "write what it holds here"},
};

static bool is_listed(const char *list, const char *word) {
    for (; *list; list += strcspn(list, " ") + 1) {
        if (strcspn(list, " ") == strlen(word) && !strncmp(list, word, strlen(word))) {
            return true;
        }
    }
    return false;
}

static void help_with_list(struct diagnostics *diagnostics, const char *list, const char *word) {
    struct suggestion suggestion = {.wanted = word};
    struct text all = {.arena = diagnostics->arena};
    for (; *list; list += strcspn(list, " ") + 1) {
        const char *listed = arena_copy(diagnostics->arena, list, strcspn(list, " "));
        suggest_consider(&suggestion, listed);
        text_format(&all, "%s%s", all.length ? ", " : "it can be one of: ", listed);
    }
    if (!report_suggestion(diagnostics, &suggestion)) {
        report_help(diagnostics, "%s", all.length ? text_string(&all) : "remove it");
    }
}

static bool is_refused(struct diagnostics *diagnostics, struct syntax_name name, bool is_element) {
    for (const struct refusal *refusal = refusals; refusal < refusals + COUNT_OF(refusals);
         refusal++) {
        if (strcmp(refusal->name, name.text) != 0) {
            continue;
        }
        report_error(diagnostics, name.location,
                     is_element ? "cannot import <%s>: %s" : "cannot import '%s': %s", name.text,
                     refusal->reason);
        report_help(diagnostics, "%s", refusal->help);
        return true;
    }
    return false;
}

static void check_attributes(struct diagnostics *diagnostics, const struct xml_element *element,
                             const struct rule *rule) {
    FOR_EACH(struct xml_attribute, attribute, element->attributes) {
        const struct syntax_name name = attribute.name;
        if (strchr(name.text, ':') || is_listed(rule->attributes, name.text) ||
            is_refused(diagnostics, name, false)) {
            continue;
        }
        // Other tools add their own to the root, where they say nothing of behavior.
        if (element->parent) {
            report_error(diagnostics, name.location, "<%s> has no attribute '%s'", rule->name,
                         name.text);
        } else {
            report_warning(diagnostics, "not-imported", name.location,
                           "<scxml> has no attribute '%s', so it is ignored", name.text);
        }
        help_with_list(diagnostics, rule->attributes, name.text);
    }
    if (rule->required && !xml_find(element, rule->required)) {
        report_error(diagnostics, element->name.location, "<%s> needs the attribute '%s'",
                     rule->name, rule->required);
        report_help(diagnostics, "add %s=\"...\"", rule->required);
    }
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const struct xml_attribute *chosen = xml_find(element, choices[i].attribute);
        if (!chosen || !xml_is(element, choices[i].element) ||
            is_listed(choices[i].values, chosen->value.text)) {
            continue;
        }
        report_error(diagnostics, chosen->value.location, "'%s' is not a %s of <%s>",
                     chosen->value.text, chosen->name.text, rule->name);
        help_with_list(diagnostics, choices[i].values, chosen->value.text);
    }
}

// Editors keep their layout in elements of their own. Among statements, any other is an action.
static void check_foreign(struct diagnostics *diagnostics, const struct xml_element *element,
                          const struct rule *around) {
    const struct location location = element->name.location;
    const char *written = location_text(diagnostics->arena, location);
    if (is_listed("editorinfo layout metadata ", element->name.text)) {
        return;
    }
    if (scxml_is_state(element->parent) || !element->parent->parent) {
        report_warning(diagnostics, "not-imported", location,
                       "<%s> is not in SCXML's namespace, so it is ignored", written);
        return;
    }
    report_error(diagnostics, location, "cannot import <%s> in <%s>: it is not part of SCXML",
                 written, around->name);
    report_help(diagnostics, "remove it; C can watch the states and the data instead");
}

static void check_element(struct diagnostics *diagnostics, struct xml_element *element) {
    const struct rule *rule = rules;
    while (!xml_is(element, rule->name)) {
        rule++;
    }
    check_attributes(diagnostics, element, rule);
    const bool holds_value = xml_is(element, "data") || xml_is(element, "assign");
    if (element->text.length && !holds_value) {
        report_error(diagnostics, snippet_location(element->text), "<%s> cannot hold text",
                     rule->name);
        report_help(diagnostics, "remove it, or make it a comment: <!-- ... -->");
    }
    size_t kept = 0;
    FOR_EACH(struct xml_element *, child, element->children) {
        if (is_refused(diagnostics, child->name, true)) {
            continue;
        }
        if (holds_value) {
            report_error(diagnostics, child->name.location, "cannot import XML as object data");
            report_help(diagnostics, "data can only be integers and booleans");
        } else if (strcmp(child->space, element->space) != 0 &&
                   strcmp(child->space, SCXML_NAMESPACE) != 0 && *child->space) {
            check_foreign(diagnostics, child, rule);
        } else if (is_listed(rule->children, child->name.text)) {
            check_element(diagnostics, child);
            element->children.items[kept++] = child;
        } else {
            report_error(diagnostics, child->name.location, "<%s> cannot stand in <%s>",
                         child->name.text, rule->name);
            help_with_list(diagnostics, rule->children, child->name.text);
        }
    }
    element->children.count = kept;
}

void scxml_check_schema(struct diagnostics *diagnostics, struct xml_element *root) {
    if (xml_is(root, "scxml")) {
        check_element(diagnostics, root);
        return;
    }
    report_error(diagnostics, root->name.location, "expected <scxml>, found <%s>", root->name.text);
    report_help(diagnostics, "put the states inside <scxml xmlns=\"" SCXML_NAMESPACE "\">");
}
