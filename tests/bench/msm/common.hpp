// What both Boost.MSM machines use: no queue, no exceptions, and a type for each event.
#pragma once

#include "bench.h"

#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>

using boost::msm::back::state_machine;
using boost::msm::front::none;
using boost::msm::front::Row;
template <class... Rows> using table = boost::mpl::vector<Rows...>;

template <int id> struct event {};

template <int id> struct effect {
    template <class... Ignored> void operator()(Ignored &&...) const {
        fx(id);
    }
};

template <int id> struct holds {
    template <class... Ignored> bool operator()(Ignored &&...) const {
        return cond(id);
    }
};

template <class Self> struct machine : boost::msm::front::state_machine_def<Self> {
    using no_exception_thrown = int;
    using no_message_queue = int;
    template <class... Ignored> void no_transition(Ignored &&...) {}
};

template <class Machine, int... ids>
void dispatch(Machine &instance, uint8_t id, std::integer_sequence<int, ids...>) {
    (void)((id == ids && (instance.process_event(event<ids>{}), true)) || ...);
}
