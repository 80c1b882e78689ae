#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "voxel/streaming/column_mesher.hpp"

namespace sheaf::voxel {

/// Threads that do jobs in order of urgency, and hand each one's result back to the thread that owns them.
class Workers {
public:
    /// Runs on the owner's thread.
    using Finish = std::function<void()>;
    /// Runs on a worker, with that worker's mesher.
    using Job = std::function<Finish(ColumnMesher&)>;

    /// `types` must outlive it.
    Workers(int count, const BlockTypes& types);

    /// Whether there are few enough jobs that a new one would not go stale while it waits.
    bool has_room() const { return unfinished_ < 48 * threads_.size(); }
    bool idle() const { return unfinished_ == 0; }

    /// The job with the lowest `delay` goes first. None starts before `start`.
    void add(double delay, Job job);
    void start();

    /// Finishes the jobs that are done, and tells whether there were any. If one threw, this throws the same.
    bool finish_done_jobs();

    /// Returns when every job is done.
    void wait();

private:
    void work(const std::stop_token& stop, const BlockTypes& types);

    std::size_t unfinished_ = 0;
    std::multimap<double, Job> added_;

    std::mutex mutex_;
    std::condition_variable_any job_added_;
    std::condition_variable job_done_;
    std::multimap<double, Job> waiting_;
    std::deque<Finish> done_;

    std::vector<std::jthread> threads_;
};

}  // namespace sheaf::voxel
