/* The media player as a switch on the state. TICKS adds the timer, and REGION the second region. */
#include "bench.h"

enum { NO_MEDIA, LOADING, READY, PLAYING, PAUSED };
enum {
    INSERT,
    LOADED,
    LOAD_FAILED,
    PLAY,
    PAUSE,
    RESUME,
    STOP,
    TRACK_END,
    NEXT,
    EJECT,
    LOW_BATTERY
};

static uint8_t state;

#ifdef TICKS
static uint32_t paused_at;

int bench_tick(void) {
    if (state == PAUSED && bench_now - paused_at >= 1U) {
        fx(12);
        state = READY;
    }
    return 2;
}
#endif

static void go(uint8_t target, uint8_t effect) {
    fx(effect);
    state = target;
}

static void pause(uint8_t effect) {
    go(PAUSED, effect);
#ifdef TICKS
    paused_at = bench_now;
#endif
}

static void dispatch_playing(uint8_t event) {
    if (event == PAUSE) {
        pause(6);
    } else if (event == STOP) {
        go(READY, 7);
    } else if (event == TRACK_END) {
        go(READY, 8);
    } else if (event == NEXT) {
        fx(9);
    } else if (event == LOW_BATTERY) {
        pause(10);
    }
}

static void dispatch_player(uint8_t event) {
    switch (state) {
    case NO_MEDIA:
        if (event == INSERT) {
            go(LOADING, 1);
        }
        break;
    case LOADING:
        if (event == LOADED) {
            go(READY, 2);
        } else if (event == LOAD_FAILED) {
            go(NO_MEDIA, 3);
        }
        break;
    case READY:
        if (event == PLAY && cond(1)) {
            go(PLAYING, 4);
        } else if (event == EJECT) {
            go(NO_MEDIA, 5);
        }
        break;
    case PLAYING:
        dispatch_playing(event);
        break;
    default:
        if (event == RESUME) {
            go(PLAYING, 11);
        } else if (event == STOP) {
            go(READY, 7);
        }
    }
}

void bench_init(void) {
    state = NO_MEDIA;
}

void bench_dispatch(uint8_t event) {
    dispatch_player(event);
#ifdef REGION
    static bool is_dim;
    if (event == (is_dim ? INSERT : LOW_BATTERY)) {
        fx(is_dim ? 13 : 12);
        is_dim = !is_dim;
    }
#endif
}
