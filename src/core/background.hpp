#pragma once

namespace sheaf {

/// Tells the system that nobody is waiting on the calling thread, so that waking it never takes a core from a frame.
void mark_thread_as_background();

}  // namespace sheaf
