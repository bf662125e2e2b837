// The media player in Boost.MSM.
#include "common.hpp"

enum {
    insert,
    loaded,
    load_failed,
    play,
    pausing,
    resume,
    stop,
    track_end,
    next,
    eject,
    low_battery,
    events
};

template <int id> struct plain : boost::msm::front::state<> {};
using no_media = plain<0>;
using loading = plain<1>;
using ready = plain<2>;
using playing = plain<3>;
using paused = plain<4>;

struct player : machine<player> {
    using initial_state = no_media;
    // clang-format off
    using transition_table = table<
        Row<no_media, event<insert>, loading, effect<1>>,
        Row<loading, event<loaded>, ready, effect<2>>,
        Row<loading, event<load_failed>, no_media, effect<3>>,
        Row<ready, event<play>, playing, effect<4>, holds<1>>,
        Row<ready, event<eject>, no_media, effect<5>>,
        Row<playing, event<pausing>, paused, effect<6>>,
        Row<playing, event<::stop>, ready, effect<7>>,
        Row<playing, event<track_end>, ready, effect<8>>,
        Row<playing, event<next>, none, effect<9>>,
        Row<playing, event<low_battery>, paused, effect<10>>,
        Row<paused, event<resume>, playing, effect<11>>,
        Row<paused, event<::stop>, ready, effect<7>>>;
    // clang-format on
};

static state_machine<player> instance;

void bench_init() {
    instance.start();
}

void bench_dispatch(uint8_t id) {
    dispatch(instance, id, std::make_integer_sequence<int, events>{});
}
