// The cleaning robot in Boost.MSM, which tries the rows of a table from the last to the first.
#include "common.hpp"

enum { power, start, stop, tick, bump, arrived, done, battery, error, reset, events };

// A state that calls fx(id) on entry and fx(id + 1) on exit.
template <int id, class Base> struct noisy : Base {
    template <class... Ignored> void on_entry(Ignored &&...) {
        fx(id);
    }
    template <class... Ignored> void on_exit(Ignored &&...) {
        fx(id + 1);
    }
};

template <int id> using leaf = noisy<id, boost::msm::front::state<>>;

template <int id, class Initial, class... Rows>
struct parent : noisy<id, machine<parent<id, Initial, Rows...>>> {
    using initial_state = Initial;
    using transition_table = table<Rows...>;
};

template <int id, class... Parts> using composite = state_machine<parent<id, Parts...>>;

using off = leaf<1>;
using dozing = leaf<7>;
using listening = leaf<9>;
using cruise = leaf<15>;
using avoid = leaf<17>;
using sweep = leaf<21>;
using mop = leaf<23>;
using bulk = leaf<27>;
using trickle = leaf<29>;
using fault = leaf<31>;

// clang-format off
using idle = composite<5, dozing,
    Row<dozing, event<bump>, listening>,
    Row<listening, event<tick>, dozing, effect<107>, holds<3>>>;
using travel = composite<13, cruise,
    Row<cruise, event<bump>, avoid, effect<112>>,
    Row<cruise, event<tick>, none, effect<113>>,
    Row<avoid, event<done>, cruise>,
    Row<avoid, event<tick>, cruise, effect<114>, holds<5>>>;
using clean = composite<19, sweep,
    Row<sweep, event<done>, mop, none, holds<6>>,
    Row<sweep, event<tick>, none, effect<116>>,
    Row<mop, event<reset>, sweep, effect<117>>>;
using working = composite<11, travel,
    Row<travel, event<arrived>, clean, effect<111>>,
    Row<clean, event<done>, travel, effect<115>>>;
using charging = composite<25, bulk,
    Row<bulk, event<battery>, trickle, effect<119>>,
    Row<trickle, event<tick>, bulk, none, holds<7>>>;
using on = composite<3, idle,
    Row<idle, event<start>, working, effect<106>, holds<2>>,
    Row<idle, event<battery>, charging>,
    Row<working, event<stop>, idle, effect<108>>,
    Row<working, event<battery>, charging, effect<109>, holds<4>>,
    Row<working, event<bump>, none, effect<110>>,
    Row<charging, event<start>, working, effect<106>, holds<2>>,
    Row<charging, event<done>, idle, effect<118>>>;

struct robot : machine<robot> {
    using initial_state = off;
    using transition_table = table<
        Row<off, event<power>, on, effect<101>>,
        Row<on, event<power>, off, effect<102>>,
        Row<on, event<error>, none, effect<104>>,
        Row<on, event<error>, fault, effect<103>, holds<1>>,
        Row<on, event<tick>, none, effect<105>>,
        Row<fault, event<reset>, off, effect<121>>,
        Row<fault, event<reset>, on, effect<120>, holds<1>>,
        Row<fault, event<tick>, none, effect<122>>>;
};
// clang-format on

static state_machine<robot> instance;

void bench_init() {
    instance.start();
}

void bench_dispatch(uint8_t id) {
    dispatch(instance, id, std::make_integer_sequence<int, events>{});
}
