#include "core/background.hpp"

#include <pthread.h>

namespace sheaf {

void mark_thread_as_background() {
    const sched_param priority{};
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &priority);  // if it is refused, the thread runs as any other
}

}  // namespace sheaf
