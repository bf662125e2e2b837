/* The player meets two sentries. He stands his ground before one, and hides from the other. */
#include "sentry.h"
#include "story.h"

static bool player_is_visible;

bool sentry_get_sees_player(sentry_t *self) {
    (void)self;
    return player_is_visible;
}

void sentry_do_say(sentry_t *self, sentry_line_t line) {
    (void)self;
    SAY("  sentry: \"%s\"", WORD(line, "Stop, I'll shoot!|Gone."));
}

void sentry_do_set_ai_control(sentry_t *self, bool on) {
    (void)self;
    SAY("  AI control is %s", WORD(on, "off|on"));
}

static void finish_phrase(sentry_t *sentry) {
    story_wait(1200);
    SAY("The phrase ends.");
    sentry_send_phrase_ended(sentry);
}

static void meet_sentry(bool hides) {
    sentry_t sentry;
    player_is_visible = false;
    SAY("A sentry takes his post.");
    sentry_init(&sentry);
    sentry_start(&sentry);

    story_wait(1000);
    SAY("The player steps into view.");
    player_is_visible = true;
    sentry_tick(&sentry);

    SAY("The player %s.", WORD(hides, "stands his ground|ducks behind a crate"));
    player_is_visible = !hides;
    while (!sentry_in(&sentry, SENTRY_STATE_MAIN_AI_CONTROL)) {
        finish_phrase(&sentry);
    }
    sentry_tick(&sentry);
}

int main(void) {
    meet_sentry(false);
    story_wait(5000);
    meet_sentry(true);
    return 0;
}
